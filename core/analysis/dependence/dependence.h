#pragma once

#include "core/analysis/dependence/chart_links.h"
#include "core/analysis/dependence/control_dependence.h"
#include "core/analysis/dependence/data_dependence.h"

// Dependence analysis gives the affecting and critical transitions of a target, by which a front's tests are scored. It
// takes the transitive closure of control and data dependence, as Yano, Martins and de Sousa (2011) do. The closure
// visits each transition once and never lists the edges, so it costs O(n log n) for n transitions, plus a pass over the
// graph for each variable that is read. The space is linear. The closure is a breadth-first search backward from the
// target, so it also gives a shortest chain of dependences that explains each transition.

namespace pathfront::inline analysis {

/// (a, b): transition b depends on transition a.
using DependenceEdge = std::pair<int, int>;

/// Both lists are in file order.
struct TargetSets {
    std::vector<int> affecting; ///< the target, and all that it depends on, directly or not
    std::vector<int> critical;  ///< outside `affecting`, but sharing a source state with a member of it
};

/// Why a transition is among a target's affecting or critical ones.
struct Influence {
    enum class Kind {
        Target,
        Data,    ///< it writes what `on` reads
        Control, ///< it decides whether the source of `on` is reached
        Signal,  ///< it raises the event that `on` needs, or enters or exits a state that `on` asks about
        Critical ///< it is not affecting, but leaves the same state as `on`, which is
    };

    int transition = 0;
    Kind kind = Kind::Target;
    int on = -1;                ///< a transition
    std::vector<int> variables; ///< for Data: those that the one writes and the other reads
};

/// The links from a transition to the target; empty if it has no influence.
std::vector<Influence> chainFrom(const std::vector<Influence>& influences, int transition);

/// Control and data dependence between a model's transitions. Const calls are safe from several threads. It does not
/// refer to the model afterwards.
class Dependence {
public:
    Dependence(const Model& model, ControlKind kind);

    /// Both are sorted, and may be quadratically long. Signals count as control.
    std::vector<DependenceEdge> controlEdges() const;
    std::vector<DependenceEdge> dataEdges() const;

    /// Does not list the edges.
    TargetSets setsOf(int target) const { return setsOf(std::vector{target}); }

    /// Of several together.
    TargetSets setsOf(const std::vector<int>& targets) const;

    /// One link for each affecting transition, nearest to the target first, and then one for each critical transition.
    /// Following `on` gives a shortest chain to the target.
    std::vector<Influence> influencesOn(int target) const;
    /// Every data and control dependence between some transitions.
    std::vector<Influence> influencesAmong(const std::vector<int>& transitions) const;

private:
    /// influencesOn() without the variables, which take longer to list than the links do to find.
    std::vector<Influence> closureOf(const std::vector<int>& targets) const;

    /// Of the edges that control a state's transitions, those that come from outside it.
    std::vector<int> controllingEdges(const ControlDependence& control, int state) const;
    /// Each once, in file order.
    std::vector<int> directlyBefore(int dependent, Influence::Kind kind) const;
    std::vector<DependenceEdge> edgesOf(std::initializer_list<Influence::Kind> kinds) const;

    std::vector<int> source_;             ///< by transition
    std::vector<int> end_;                ///< by state, see State::end
    std::vector<std::vector<int>> nodes_; ///< of the skeleton, by source state
    Skeleton skeleton_;
    ControlDependence control_;
    DataDependence data_;
    std::optional<ChartLinks> chart_;
};

} // namespace pathfront::inline analysis
