#pragma once

#include "ui/diagram/layout/nesting.h"
#include "ui/diagram/layout/ranking.h"

namespace pathfront::inline diagram {

/// Children of one container that transitions join, as a flat diagram of their own. A transition that starts or ends
/// deeper stands for one between the children that hold its ends. One to or from the container's border gets a state
/// of no size for that end.
struct LevelPart {
    DiagramContent flat;            ///< the id of each element is 1 more than its index
    std::vector<int> states;        ///< for each of `flat`, the chart's; -1 for the border
    std::vector<int> transitions;   ///< likewise
    std::optional<Ranking> ranking; ///< none if it is so large that it needs a call to Graphviz for itself
};

/// In file order, but with the initial state's part first. Each region is a part, whatever joins it to another.
std::vector<LevelPart> partsOf(const DiagramContent& content, int container);

/// Ranks many parts in each call to Graphviz. Returns why that gave no answer, if it did not.
QString rankParts(const std::vector<LevelPart*>& parts, const ArrangeOptions& options, Ranker ranker,
                  const std::stop_token& stop);

} // namespace pathfront::inline diagram
