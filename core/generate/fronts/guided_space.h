#pragma once

#include "core/explore/move_graph.h"
#include "core/generate/fronts/front.h"
#include "core/generate/fronts/target_goal.h"
#include "core/search/archive.h"

namespace pathfront::inline generate {

/// What the parts of the guided search share for one target: the graph of moves, the archive and the count of work. A
/// candidate is a walk in the graph, so it holds no unexpected input and each step has its own arguments.
class GuidedSpace {
public:
    using Move = MoveGraph::Move;
    using Walk = std::vector<const Move*>;
    using Objectives = TargetGoal::Objectives;

    struct Solution {
        Walk walk;
        FoundBy means;
        std::int64_t evaluation;
    };

    GuidedSpace(const std::shared_ptr<const MoveRules>& rules, const TargetGoal& goal, int maxLength,
                const std::stop_token& stop);

    const MoveRules& rules;
    const TargetGoal& goal;
    const int maxLength;
    MoveGraph graph;
    std::int64_t evaluations = 0;
    /// What the archive has taken, with the evaluation that found it, until the owner clears this.
    std::vector<std::pair<Objectives, std::int64_t>> admitted;

    /// What a beam has proved; see SharedArchive::addProvedLimits().
    std::vector<int> mostAffecting;

    /// What a move adds to F1's distance.
    int distance(MoveGraph::NodeId from, const Move& move);

    MoveGraph::NodeId nodeAfter(std::span<const Move* const> walk) const {
        return walk.empty() ? graph.start()->to : walk.back()->to;
    }

    /// As many of the inputs as are moves.
    Walk walkOf(std::span<const Stimulus> stimuli);

    /// One evaluation. The archive is offered each beginning of the walk that fires the target.
    Objectives evaluate(const Walk& walk, FoundBy means);

    /// Whether the walk last evaluated fired a transition, or that is no member of T_affecting.
    bool lastFired(int transition) const { return seenIn_[goal.member(transition)] >= evaluations; }

    bool improves(const Objectives& objectives) { return archive_.covering(objectives) == nullptr; }

    const auto& front() const { return archive_.entries(); }

    /// The search must end: it was stopped, or its graph has taken all the memory it may.
    bool exhausted() const;

private:
    std::stop_token stop_;
    Executor executor_;
    int startDistance_;
    std::vector<int> distances_; ///< by move; -1 until worked out
    std::vector<std::int64_t> seenIn_;
    Archive<Objectives, Solution> archive_;
};

} // namespace pathfront::inline generate
