#include "core/explore/path_search.h"

#include "core/analysis/budgets.h"
#include "core/explore/key_table.h"
#include "core/search/random.h"

#include <algorithm>
#include <queue>

namespace pathfront::inline explore {
namespace {

class PathFinder {
public:
    PathFinder(MoveGraph& graph, ReachTargetSet& reachTargets, const PathQuery& query)
        : graph_(graph), reachTargets_(reachTargets), query_(query) {}

    PathResult run(const std::stop_token& stop) && {
        // Most steps of a tour end here, and need no distances.
        if (query_.from && query_.taken < query_.maxLength) {
            visits_.push_back({.node = *query_.from});
            if (finishFrom(0, movesFrom(0))) {
                return std::move(result_);
            }
            visits_.clear();
        }
        distances_ = &reachTargets_.distances();
        if (query_.from) {
            offer({.node = *query_.from, .room = query_.maxLength - query_.taken});
        }
        if (query_.restartCost && graph_.start() != nullptr) {
            offer({.node = graph_.start()->to,
                   .cost = *query_.restartCost,
                   .room = query_.maxLength,
                   .restarts = true,
                   .location = locationAfter(ControlGraph::kStart, *graph_.start())});
        }
        while (!(novel_.empty() && familiar_.empty()) && hasBudget() && !stop.stop_requested()) {
            if (expand(takeNext())) {
                return std::move(result_);
            }
        }
        result_.exhausted = novel_.empty() && familiar_.empty() && !cutOff_ && !stop.stop_requested();
        for (const int visit : nearest_) {
            result_.approaches.push_back(pathTo(visit));
        }
        return std::move(result_);
    }

private:
    struct Visit {
        MoveGraph::NodeId node = 0;
        int parent = -1;
        const MoveGraph::Move* move = nullptr;
        int cost = 0;
        int room = 0; ///< inputs that the test may still take
        int level = ReachTargetSet::kOutOfReach;
        MoveGraph::NodeId anchor = 0; ///< where the level was reached; values count as changed from there
        bool restarts = false;
        int rebate = 0;   ///< on its rank, for the levels that it gained after the query's patience ran out
        int location = 0; ///< in the guide's graph
    };

    using Entry = std::tuple<int, int, int>; ///< rank, distance, visit
    using Queue = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

    bool hasBudget() const {
        return result_.work < query_.budget && graph_.bytes() < bytesAtStart_ + budgets::kBytesOfOneSearch;
    }

    int takeNext() {
        constexpr int kNovelTurns = 4;
        const bool slow = novel_.empty() || (!familiar_.empty() && ++turn_ % (kNovelTurns + 1) == 0);
        Queue& queue = slow ? familiar_ : novel_;
        const int visit = std::get<2>(queue.top());
        queue.pop();
        return visit;
    }

    std::span<const MoveGraph::Move> movesFrom(int visit) {
        const MoveGraph::NodeId node = visits_[visit].node;
        const auto moves = query_.focus.empty() ? graph_.moves(node) : graph_.someMoves(node, query_.focus);
        result_.work += std::ssize(moves) + 1;
        return moves;
    }

    bool finishFrom(int visit, std::span<const MoveGraph::Move> moves) {
        const MoveGraph::Move* best = nullptr;
        double bestMerit = 0;
        for (const MoveGraph::Move& move : moves) {
            if (reachTargets_.achievedBy(move) > 0) {
                const double merit = query_.merit ? query_.merit(move) : 0;
                if (best == nullptr || merit > bestMerit) {
                    best = &move;
                    bestMerit = merit;
                }
            }
        }
        if (best == nullptr) {
            return false;
        }
        Path path = pathTo(visit);
        path.moves.push_back(best);
        if (!query_.accepts || query_.accepts(path)) {
            result_.path = std::move(path);
        }
        return result_.path.has_value();
    }

    bool expand(int index) {
        const Visit visit = visits_[index];
        const auto moves = movesFrom(index);
        if (finishFrom(index, moves)) {
            return true;
        }
        if (const int state = graph_.state(visit.node); reachTargets_.countAt(state) > 0) {
            ++result_.misses[state];
        }
        for (const MoveGraph::Move& move : moves) {
            offer({move.to, index, &move, visit.cost + 1, visit.room - 1, visit.level, visit.anchor, visit.restarts,
                   visit.rebate, locationAfter(visit.location, move)});
        }
        return false;
    }

    int locationAfter(int location, const MoveGraph::Move& move) const {
        return query_.guide != nullptr ? query_.guide->graph.after(location, move.fired, graph_.variables(move.to)) : 0;
    }

    void offer(Visit visit) {
        static_assert(ControlGraph::kNoWay == ReachTargetSet::kOutOfReach);
        const int distance =
            query_.guide != nullptr ? query_.guide->distances[visit.location] : (*distances_)[graph_.state(visit.node)];
        if (distance == ReachTargetSet::kOutOfReach) {
            // A location is only the best guess at where a node is, so nothing is proved by it.
            cutOff_ = cutOff_ || query_.guide != nullptr;
            return;
        }
        if (std::max(distance, 1) > visit.room) {
            cutOff_ = true;
            return;
        }
        // Under a cap, a costlier way to a node is still of use if it leaves more room.
        const bool capped = query_.maxLength != PathQuery::kNoLimit;
        const int index = static_cast<int>(visits_.size());
        const auto [known, isNew] = latest_.insert(graph_.canonicalNode(visit.node), index);
        if (!isNew) {
            const Visit& other = visits_[known];
            if (capped ? visit.room <= other.room : visit.cost >= other.cost) {
                return;
            }
            known = index;
        }
        if (distance < visit.level) {
            constexpr int kRebate = 8;
            visit.rebate += result_.work > query_.patience ? kRebate : 0;
            visit.level = distance;
            visit.anchor = visit.node;
        }
        visits_.push_back(visit);
        (noteValues(visit) ? novel_ : familiar_)
            .emplace(visit.cost + distance + 2 * visit.level - visit.rebate, distance, index);
        noteApproach(index, distance);
    }

    /// True if any of them is new.
    bool noteValues(const Visit& visit) {
        const std::uint64_t place = Random::derive(2 * visit.level + (visit.restarts ? 1 : 0),
                                                   query_.guide != nullptr ? visit.location : graph_.state(visit.node));
        bool novel = seen_.insert(place).second;
        if (graph_.variablesId(visit.node) == graph_.variablesId(visit.anchor)) {
            return novel;
        }
        const std::vector<Cell>& now = graph_.variables(graph_.canonicalNode(visit.node)).cells;
        const std::vector<Cell>& before = graph_.variables(graph_.canonicalNode(visit.anchor)).cells;
        for (std::size_t cell = 0; cell < now.size(); ++cell) {
            if (now[cell] != before[cell]) {
                novel = seen_.insert(Random::derive(place + cell, now[cell])).second || novel;
            }
        }
        return novel;
    }

    void noteApproach(int visit, int distance) {
        constexpr std::size_t kApproaches = 3;
        if (distance < nearestDistance_) {
            nearestDistance_ = distance;
            nearest_.clear();
        }
        if (distance == nearestDistance_ && nearest_.size() < kApproaches) {
            nearest_.push_back(visit);
        }
    }

    Path pathTo(int visit) const {
        Path path{.restarts = visits_[visit].restarts};
        for (; visits_[visit].parent >= 0; visit = visits_[visit].parent) {
            path.moves.push_back(visits_[visit].move);
        }
        std::ranges::reverse(path.moves);
        return path;
    }

    MoveGraph& graph_;
    ReachTargetSet& reachTargets_;
    const PathQuery& query_;
    std::size_t bytesAtStart_ = graph_.bytes();
    const std::vector<int>* distances_ = nullptr;
    std::vector<Visit> visits_;
    KeyTable latest_; ///< visits, by node
    KeyTable seen_;
    Queue novel_;
    Queue familiar_;
    int turn_ = 0;
    bool cutOff_ = !query_.focus.empty();
    std::vector<int> nearest_;
    int nearestDistance_ = ReachTargetSet::kOutOfReach;
    PathResult result_;
};

} // namespace

PathResult findPath(MoveGraph& graph, ReachTargetSet& reachTargets, const PathQuery& query,
                    const std::stop_token& stop) {
    return PathFinder(graph, reachTargets, query).run(stop);
}

} // namespace pathfront::inline explore
