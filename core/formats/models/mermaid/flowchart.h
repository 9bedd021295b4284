#pragma once

#include "core/formats/import/chart.h"
#include "core/formats/models/reading/reading.h"

#include <span>

namespace pathfront::inline formats {

/// The statements of a Mermaid flowchart, after its header. Boxes are states, and diamonds choices.
Chart readFlowchart(std::span<const reading::Line> lines, std::string title, int headerLine);

} // namespace pathfront::inline formats
