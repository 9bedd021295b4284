#pragma once

#include "ui/diagram/layout/arrange.h"
#include "ui/diagram/painting/diagram.h"

namespace pathfront {

Diagram arranged(const std::string& text, LabelMode mode = LabelMode::Whole, const ArrangeOptions& options = {});

/// Names the first label or state that lies on another or on a border, or that an edge not its own runs through.
QString firstCollision(const Diagram& diagram);
/// The same without edges, which in a crowded chart may have no way but under a label.
QString firstOverlap(const Diagram& diagram);

} // namespace pathfront
