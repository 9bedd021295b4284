#pragma once

#include "core/import/chart.h"
#include "core/text_formats/reading.h"

#include <span>

namespace pathfront {

/// The statements of a Mermaid flowchart, after its header. Boxes are states, and diamonds choices.
Chart readFlowchart(std::span<const reading::Line> lines, std::string title, int headerLine);

} // namespace pathfront
