#pragma once

#include "ui/panels/suite/suite_context.h"

class QWidget;

namespace pathfront::inline panels {

/// A matrix of the model's requirement tags against the tests that meet them.
QWidget* requirementsPage(const SuiteContext& context);

} // namespace pathfront::inline panels
