#pragma once

#include "core/analysis/dependence/postdominance.h"
#include "core/model/model.h"

namespace pathfront::inline analysis {

/// A transition controls those that leave a state if it leads from where that state can be avoided to where it cannot.
/// There may be quadratically many such pairs, so they are looked up and not stored.
class ControlDependence {
public:
    ControlDependence(const Model& model, ControlKind kind);

    /// The transitions that control those leaving `state`, in logarithmic time for each.
    std::vector<int> controllersOf(int state) const;
    /// Leaves a transition out of later answers, so that a closure pays for it only once.
    void forget(int transition);

private:
    void collect(std::size_t node, RankRange bound, std::vector<int>& found) const;

    Postdominance postdominance_;
    std::vector<int> byTarget_;      ///< the transitions, by the rank of their target
    std::vector<int> place_;         ///< of each transition in byTarget_
    std::vector<int> firstOfRank_;   ///< the first place whose target has at least this rank
    std::vector<RankRange> sources_; ///< a segment tree over byTarget_, of the ranks of their sources
};

} // namespace pathfront::inline analysis
