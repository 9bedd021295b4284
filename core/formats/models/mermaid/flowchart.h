#pragma once

#include "core/formats/import/chart.h"
#include "core/formats/models/reading/reading.h"

#include <optional>
#include <span>

// Mermaid's flowcharts. Each `take` removes what it reads from the front of `text`.

namespace pathfront::inline formats {

enum class FlowShape { Plain, Diamond, Dot, DoubleCircle };

struct FlowNode {
    std::string_view id;
    std::string_view text; ///< empty if the id is shown
    FlowShape shape = FlowShape::Plain;
    bool stylesLink = false; ///< `e1@{ animate: true }` is no node
};

struct FlowLink {
    std::string_view label;
    bool hasHead = false;
    bool bothWays = false;
    bool invisible = false;
};

/// Refuses if there is none.
FlowNode takeFlowNode(std::string_view& text, int line);
std::optional<FlowLink> takeFlowLink(std::string_view& text, int line);
std::string_view withoutFlowQuotes(std::string_view text);

/// The statements of a Mermaid flowchart, after its header. Boxes are states, and diamonds choices.
Chart readFlowchart(std::span<const reading::Line> lines, std::string title, int headerLine);

} // namespace pathfront::inline formats
