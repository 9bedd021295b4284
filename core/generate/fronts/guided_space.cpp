#include "core/generate/fronts/guided_space.h"

#include "core/analysis/budgets.h"

#include <utility>

namespace pathfront::inline generate {

GuidedSpace::GuidedSpace(const std::shared_ptr<const MoveRules>& rules, const TargetGoal& goal, int maxLength,
                         const std::stop_token& stop)
    : rules(*rules), goal(goal), maxLength(maxLength), graph(rules, stop), stop_(stop), executor_(rules->machine()),
      startDistance_(goal.start(executor_).value_or(0)), seenIn_(goal.affectingCount() + 1, -1) {
    seenIn_.back() = std::numeric_limits<std::int64_t>::max();
}

int GuidedSpace::distance(MoveGraph::NodeId from, const Move& move) {
    if (&move == graph.start()) {
        return startDistance_;
    }
    if (std::ranges::none_of(move.fired, [&](int transition) { return goal.isCritical(transition); })) {
        return 0;
    }
    distances_.resize(std::max<std::size_t>(distances_.size(), move.index + 1), -1);
    if (distances_[move.index] < 0) {
        executor_.loadVariables(graph.variables(from));
        executor_.setState(graph.state(from));
        distances_[move.index] = goal.send(executor_, move.input, graph.stimulus(move).arguments).value_or(0);
    }
    return distances_[move.index];
}

GuidedSpace::Walk GuidedSpace::walkOf(std::span<const Stimulus> stimuli) {
    Walk walk;
    for (const Stimulus& stimulus : stimuli) {
        if (const Move* move = graph.follow(nodeAfter(walk), stimulus)) {
            walk.push_back(move);
        }
    }
    return walk;
}

GuidedSpace::Objectives GuidedSpace::evaluate(const Walk& walk, FoundBy means) {
    ++evaluations;
    const int length = std::min(static_cast<int>(walk.size()), maxLength);
    int affecting = 0;
    std::int64_t sum = 0;
    MoveGraph::NodeId node = 0;
    for (int inputs = 0; inputs <= length; ++inputs) {
        const Move& move = inputs == 0 ? *graph.start() : *walk[inputs - 1];
        const int before = affecting;
        sum += distance(std::exchange(node, move.to), move);
        for (const int transition : move.fired) {
            if (!lastFired(transition)) {
                seenIn_[goal.member(transition)] = evaluations;
                ++affecting;
            }
        }
        if (affecting > before && seenIn_[0] == evaluations) {
            const Objectives objectives = goal.objectives(inputs, 0, affecting, true, sum);
            archive_.offer(objectives, [&] {
                admitted.emplace_back(objectives, evaluations);

                return Solution{{walk.begin(), walk.begin() + inputs}, means, evaluations};
            });
        }
    }
    return goal.objectives(length, 0, affecting, seenIn_[0] == evaluations, sum);
}

bool GuidedSpace::exhausted() const {
    return stop_.stop_requested() || graph.bytes() > budgets::kBytesOfGuidedSearch;
}

} // namespace pathfront::inline generate
