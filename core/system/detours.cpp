#include "core/system/detours.h"

#include "core/analysis/budgets.h"

#include <unordered_set>

namespace pathfront::inline system {
namespace {

class DetourSearch {
public:
    DetourSearch(MoveGraph& graph, const TraceVariations& trace, std::size_t from)
        : graph_(graph), stimuli_(trace.stimuli()), from_(from) {
        constexpr std::size_t kMostOwnMoves = 16;
        constexpr std::size_t kLongestTail = 64;
        MoveGraph::NodeId node = graph.start()->to;
        for (std::size_t i = 0; i < stimuli_.size(); ++i) {
            if (i == from) {
                visits_.push_back({.node = node});
                seen_.insert(node);
            }
            if (i > from && stimuli_.size() - i <= kLongestTail) {
                joints_[graph.state(node)].push_back(i);
            }
            const MoveGraph::Move* move = graph.follow(node, stimuli_[i]);
            node = move != nullptr ? move->to : node;
        }
        // The failure may hang on the test's own arguments, and most likely on its last.
        for (auto own = stimuli_.rbegin(); own != stimuli_.rend() && own_.size() < kMostOwnMoves; ++own) {
            if (!own->arguments.cells.empty() && std::ranges::find(own_, *own) == own_.end()) {
                own_.push_back(*own);
            }
        }
    }

    std::vector<TraceVariations::Cut> run(std::size_t mostNodes, const std::stop_token& stop) {
        constexpr std::size_t kMostCuts = 1500;
        for (std::size_t i = 0; i < std::min(visits_.size(), mostNodes) && !stop.stop_requested(); ++i) {
            expand(i);
        }
        std::ranges::stable_sort(ways_, {}, &Way::length);
        std::vector<TraceVariations::Cut> cuts;
        for (const Way& way : std::span(ways_).first(std::min(ways_.size(), kMostCuts))) {
            cuts.push_back({from_, way.joint, routeTo(way.visit)});
            if (way.last != nullptr) {
                cuts.back().detour.push_back(graph_.stimulus(*way.last));
            }
        }
        return cuts;
    }

private:
    struct Visit {
        MoveGraph::NodeId node = 0;
        std::size_t parent = 0;
        const MoveGraph::Move* move = nullptr;
        std::size_t depth = 0;
    };

    struct Way {
        std::size_t length = 0; ///< of the whole sequence
        std::size_t visit = 0;
        std::size_t joint = 0;
        const MoveGraph::Move* last = nullptr;
    };

    void expand(std::size_t index) {
        const Visit visit = visits_[index];
        const std::size_t taken = from_ + visit.depth;
        for (const std::size_t joint : joints_[graph_.state(visit.node)]) {
            if (joint > taken) {
                ways_.push_back({taken + stimuli_.size() - joint, index, joint});
            }
        }
        if (taken + 1 >= stimuli_.size()) {
            return;
        }
        for (const MoveGraph::Move& move : graph_.moves(visit.node)) {
            offer(index, &move);
        }
        for (const Stimulus& stimulus : own_) {
            offer(index, graph_.follow(visit.node, stimulus));
        }
    }

    void offer(std::size_t parent, const MoveGraph::Move* move) {
        if (move == nullptr) {
            return;
        }
        const std::size_t depth = visits_[parent].depth + 1;
        if (move->input == stimuli_.back().input) {
            ways_.push_back({from_ + depth, parent, stimuli_.size(), move});
        }
        if (seen_.insert(move->to).second) {
            visits_.push_back({move->to, parent, move, depth});
        }
    }

    std::vector<Stimulus> routeTo(std::size_t visit) const {
        std::vector<Stimulus> route;
        for (; visit != 0; visit = visits_[visit].parent) {
            route.push_back(graph_.stimulus(*visits_[visit].move));
        }
        std::ranges::reverse(route);
        return route;
    }

    MoveGraph& graph_;
    const std::vector<Stimulus>& stimuli_;
    std::size_t from_;
    std::vector<Stimulus> own_;
    std::map<int, std::vector<std::size_t>> joints_; ///< by state: the steps that begin in it
    std::vector<Visit> visits_;
    std::unordered_set<MoveGraph::NodeId> seen_;
    std::vector<Way> ways_;
};

} // namespace

DetourFinder::DetourFinder(const MachineRef& machine, std::stop_token stop)
    : stop_(std::move(stop)), rules_(std::make_shared<const MoveRules>(machine)) {}

std::vector<TraceVariations::Cut> DetourFinder::find(const TraceVariations& trace, std::size_t from) {
    constexpr std::size_t kNodesFromTheStart = 4000;
    constexpr std::size_t kNodesFromWithin = 400;
    if (!graph_ || graph_->bytes() > budgets::kBytesOfDetours) {
        graph_.emplace(rules_, stop_);
    }
    return DetourSearch(*graph_, trace, from).run(from == 0 ? kNodesFromTheStart : kNodesFromWithin, stop_);
}

} // namespace pathfront::inline system
