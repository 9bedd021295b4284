#pragma once

#include "core/analysis/dependence/control_dependence.h"
#include "core/analysis/dependence/data_dependence.h"

// Dependence analysis gives the affecting and critical transitions of a target, by which a front's tests are scored. It
// takes the transitive closure of control and data dependence, as Yano, Martins and de Sousa (2011) do. The closure
// visits each transition once and never lists the edges, so it costs O(n log n) for n transitions, plus a pass over the
// graph for each variable that is read. The space is linear.

namespace pathfront::inline analysis {

/// (a, b): transition b depends on transition a.
using DependenceEdge = std::pair<int, int>;

/// Both lists are in file order.
struct TargetSets {
    std::vector<int> affecting; ///< the target, and all that it depends on, directly or not
    std::vector<int> critical;  ///< outside `affecting`, but sharing a source state with a member of it
};

/// Control and data dependence between a model's transitions. Const calls are safe from several threads. It does not
/// refer to the model afterwards.
class Dependence {
public:
    Dependence(const Model& model, ControlKind kind);

    /// Both are sorted, and may be quadratically long.
    std::vector<DependenceEdge> controlEdges() const;
    std::vector<DependenceEdge> dataEdges() const;
    /// Does not list the edges.
    TargetSets setsOf(int target) const;

private:
    ControlDependence control_;
    DataDependence data_;
    std::vector<int> source_; ///< by transition
    std::size_t stateCount_;
};

} // namespace pathfront::inline analysis
