#pragma once

#include "ui/document/highlight.h"

class QWidget;

namespace pathfront::inline canvas {

/// A line that explains the spotlight's shading, hidden while there is none.
QWidget* shadingLegend(const Highlight& highlight);

} // namespace pathfront::inline canvas
