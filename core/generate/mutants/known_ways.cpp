#include "core/generate/mutants/known_ways.h"

namespace pathfront::inline generate {

KnownWays::KnownWays(const std::shared_ptr<const MoveRules>& rules, std::span<const Inputs> tests)
    : graph_(rules), steps_(rules->machine()->model().transitions.size()) {
    constexpr std::size_t kMostSteps = 3;
    for (const Inputs& test : graph_.start() != nullptr ? tests : std::span<const Inputs>()) {
        MoveGraph::NodeId node = graph_.start()->to;
        for (const Stimulus& stimulus : test) {
            if (const MoveGraph::Move* move = graph_.follow(node, stimulus)) {
                for (const int transition : move->fired) {
                    steps_[transition].insert(steps_[transition].end(), steps_[transition].size() < kMostSteps ? 1 : 0,
                                              {node, move});
                }
                node = move->to;
            }
        }
    }
}

std::optional<Inputs> KnownWays::to(int transition) const {
    std::optional<Inputs> best;
    for (const auto& [node, move] : steps_[transition]) {
        if (Inputs way = graph_.route(node); !best || way.size() + 1 < best->size()) {
            way.push_back(graph_.stimulus(*move));
            best = std::move(way);
        }
    }
    return best;
}

} // namespace pathfront::inline generate
