#pragma once

#include "ui/panels/suite/suite_context.h"

class QWidget;

namespace pathfront::inline panels {

/// A verdict on each goal of the chosen criterion, those that need attention first. A goal that is chosen is shown on
/// the diagram.
QWidget* goalsPage(const SuiteContext& context);

/// The suite's coverage of every criterion. A click chooses one.
QWidget* criteriaPage(const SuiteContext& context);
/// A matrix of the model's requirement tags against the tests that meet them.
QWidget* requirementsPage(const SuiteContext& context);

} // namespace pathfront::inline panels
