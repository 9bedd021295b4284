#pragma once

#include "ui/document/spotlight.h"

class QWidget;

namespace pathfront {

/// A line that explains the spotlight's shading, hidden while there is none.
QWidget* shadingLegend(const Spotlight& spotlight);

} // namespace pathfront
