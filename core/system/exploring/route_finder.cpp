#include "core/system/exploring/route_finder.h"

namespace pathfront::inline system {

RouteFinder::RouteFinder(std::shared_ptr<const MoveRules> rules, Cell longestWait, std::stop_token stop)
    : rules_(std::move(rules)), longestWait_(longestWait), stop_(std::move(stop)) {}

bool RouteFinder::mayTake(const MoveGraph::Move& move, const std::vector<bool>& closed) const {
    return std::ranges::none_of(move.fired, [&](int transition) { return closed[transition]; }) &&
           (move.input != rules_->machine()->model().wait ||
            graph_->stimulus(move).arguments.cells.front() <= longestWait_);
}

std::optional<Route> RouteFinder::find(const Inputs& walk, std::span<const int> wanted, const std::vector<bool>& closed,
                                       std::int64_t budget) {
    constexpr std::int64_t kBytesOfRoutes = std::int64_t{24} << 20U;
    constexpr std::int64_t kBytesOfAMove = 200; // without the variables that it leads to
    constexpr int kRestartCost = 2;
    const Model& model = rules_->machine()->model();
    if (!graph_ || std::cmp_greater(graph_->bytes(), kBytesOfRoutes)) {
        graph_.emplace(rules_, stop_);
    }
    if (graph_->start() == nullptr) {
        return std::nullopt;
    }
    ReachTargetSet targets(model, closed);
    for (const int transition : wanted) {
        targets.add({ReachTarget::Kind::Transition, transition});
    }
    const auto bytesOfAMove = kBytesOfAMove + model.variableCells * static_cast<std::int64_t>(sizeof(Cell));
    const PathQuery query{.from = graph_->after(graph_->start()->to, walk),
                          .restartCost = kRestartCost,
                          .budget = std::min(budget, 2 * kBytesOfRoutes / bytesOfAMove),
                          .patience = budget / 4,
                          .accepts = [&](const Path& path) {
                              return std::ranges::all_of(
                                  path.moves, [&](const MoveGraph::Move* move) { return mayTake(*move, closed); });
                          }};
    const PathResult result = findPath(*graph_, targets, query, stop_);
    work_ += result.work + std::ssize(walk) + std::ssize(model.transitions) / 8;
    if (!result.path) {
        return std::nullopt;
    }
    Route route{.restarts = result.path->restarts};
    for (const MoveGraph::Move* move : result.path->moves) {
        route.legs.push_back({graph_->stimulus(*move), {move->fired.begin(), move->fired.end()}});
    }
    return route;
}

} // namespace pathfront::inline system
