#pragma once

#include "core/analysis/effects.h"

namespace pathfront::inline analysis {

/// How a statechart's transitions depend on one another beside its skeletons. The space is linear in its transitions
/// with their exits and entries. Each answer is in file order.
class ChartLinks {
public:
    /// Of a lowered statechart.
    explicit ChartLinks(const Model& model);

    /// Those that raise its event, make its source done, or enter or exit a state that it asks about.
    std::vector<int> signallersOf(int transition) const;
    /// Those in regions beside its own that write what it reads.
    std::vector<int> writersBeside(int transition) const;

private:
    std::shared_ptr<const Model> written_;
    std::vector<Effects> effects_;
    std::vector<std::vector<int>> writers_;    ///< by variable
    std::vector<std::vector<int>> raisers_;    ///< by input
    std::vector<std::vector<int>> finishers_;  ///< by state
    std::vector<std::vector<int>> changers_;   ///< by state
    std::vector<std::vector<int>> askedAbout_; ///< by transition
};

} // namespace pathfront::inline analysis
