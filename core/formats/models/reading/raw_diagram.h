#pragma once

#include "core/formats/import/chart.h"

#include <string_view>

namespace pathfront::inline formats {

/// A chart as it was drawn: states in any order, and arrows that say nothing of priority or of what sets them off.
struct RawDiagram : Chart {
    static constexpr int kRemoved = -2; ///< the parent of a state that is to be left out

    std::vector<int> starts; ///< the dots from which initial arrows leave
    std::vector<int> forks;
    std::vector<int> joins;

    // Both refuse a diagram past the limits of size. A label reads as `event [guard] / action`.
    int addState(std::string_view name, int parent, int line, ChartState::Kind kind = ChartState::Kind::Plain);
    ChartTransition& addArrow(int source, std::vector<int> targets, std::string_view label, int line);
};

/// Makes one arrow of those that meet at a fork or a join. Branches that are not drawn as regions become regions.
void resolveForks(RawDiagram& raw);
/// Decides what sets off each arrow that has no event, and keeps every arrow within the tester's reach.
void resolveTriggers(RawDiagram& raw);

/// Applies the conventions of hand-drawn machines, with a remark for each guess.
Chart finished(RawDiagram raw);

} // namespace pathfront::inline formats
