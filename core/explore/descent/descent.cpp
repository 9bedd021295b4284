#include "core/explore/descent/descent.h"

#include "core/analysis/budgets.h"
#include "core/analysis/timing.h"
#include "core/engine/cells_table.h"
#include "core/explore/descent/descent_steps.h"
#include "core/explore/key_table.h"
#include "core/explore/watch_recorder.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <queue>

namespace pathfront::inline explore {
namespace {

class Descent {
public:
    Descent(const std::shared_ptr<const MoveRules>& rules, std::span<const ReachTarget> reachTargets,
            ReachTargetSet& wanted, const Slice& slice, const std::stop_token& stop)
        : rules_(*rules), model_(rules->machine()->model()), reachTargets_(reachTargets), wanted_(wanted),
          distances_(wanted.distances()), slice_(slice), stop_(stop), executor_(rules->machine()),
          steps_(rules, reachTargets, slice, stop) {}

    Descended run(std::int64_t budget) && {
        constexpr int kShareWithoutProgress = 12;
        budget_ = budget;
        executor_.start();
        offer({});
        for (std::size_t turn = 0;
             !result_.witness && hasBudget() && work() - workAtBest_ < budget / kShareWithoutProgress; ++turn) {
            if (std::ranges::all_of(queues_, &Queue::empty)) {
                break;
            }
            if (const std::optional<int> node = takeFrom(queues_[turn % queues_.size()])) {
                expand(*node);
            }
        }
        if (!result_.witness && !nodes_.empty()) {
            result_.nearest = inputsTo(best_);
        }
        result_.work = work();
        return std::move(result_);
    }

private:
    struct Node {
        int parent = -1;
        Stimulus stimulus;
        int state = 0;
        CellsTable::Id variables = 0;
        double distance = 0; ///< of the goal's guard
        double obstacle = 0; ///< the distance of the next guard on the way
        int record = 0;      ///< how many bests there had been when its nearest such ancestor became one
        int sinceRecord = 0;
        bool isExpanded = false;
    };

    using Entry = std::tuple<double, double, double, int>;
    using Queue = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

    std::int64_t work() const { return work_ + steps_.trials(); }

    bool hasBudget() const {
        return work() < budget_ && variables_.bytes() + nodes_.size() * 3 * sizeof(Node) < budgets::kBytesOfOneSearch &&
               !stop_.stop_requested();
    }

    std::optional<int> takeFrom(Queue& queue) {
        for (; !queue.empty(); queue.pop()) {
            if (const int node = std::get<3>(queue.top()); !std::exchange(nodes_[node].isExpanded, true)) {
                return node;
            }
        }
        return std::nullopt;
    }

    GuardDistance& distanceTo(ReachTarget reachTarget) {
        std::unique_ptr<GuardDistance>& known = guards_[reachTarget];
        if (!known) {
            known = guardDistanceOf(rules_, reachTarget);
            work_ += std::ssize(model_.transitions);
        }
        return *known;
    }

    double goalDistance(const Cells& variables, GuardDistance::Hints* hints = nullptr) {
        constexpr std::size_t kMostGoals = 8;
        double least = HUGE_VAL;
        for (const ReachTarget reachTarget : reachTargets_.first(std::min(reachTargets_.size(), kMostGoals))) {
            least = std::min(least, distanceTo(reachTarget).of(variables, hints));
        }
        return least;
    }

    double obstacleDistance(int state, const Cells& variables, GuardDistance::Hints* hints = nullptr) {
        const std::optional<int> next = wanted_.nextFrom(state);
        return next && model_.transitions[*next].guard && !model_.transitions[*next].fromRest
                   ? distanceTo({ReachTarget::Kind::Transition, *next}).of(variables, hints)
                   : 0;
    }

    /// Of the two ways to rank a node, either may be the one that leads on.
    bool isBetter(const Node& a, const Node& b) const {
        return a.distance < b.distance || (a.distance == b.distance && std::pair(distances_[a.state], a.obstacle) <
                                                                           std::pair(distances_[b.state], b.obstacle));
    }

    /// Adds the executor's configuration, unless it is known or leads nowhere.
    std::optional<int> offer(Node node) {
        node.state = executor_.state();
        if (distances_[node.state] == ReachTargetSet::kOutOfReach) {
            return std::nullopt;
        }
        Cells& variables = variables_.draft();
        executor_.saveVariables(variables);
        for (int variable = 0; variable < std::ssize(slice_.variables); ++variable) {
            if (!slice_.variables[variable]) {
                rules_.forget(variable, variables);
            }
        }
        rules_.forgetDead(node.state, variables, executor_);
        node.variables = variables_.intern();
        const int index = static_cast<int>(nodes_.size());
        if (!known_.insert((std::uint64_t{node.variables} << 32U) | static_cast<std::uint32_t>(node.state)).second) {
            return std::nullopt;
        }
        node.distance = goalDistance(variables_[node.variables]);
        node.obstacle = obstacleDistance(node.state, variables_[node.variables]);
        const std::pair onTheWay(distances_[node.state], node.obstacle);
        const bool isBest = index == 0 || isBetter(node, nodes_[best_]);
        if (isBest || onTheWay < nearestOnTheWay_) {
            best_ = isBest ? index : best_;
            nearestOnTheWay_ = std::min(nearestOnTheWay_, onTheWay);
            workAtBest_ = work();
            node.record = ++records_;
        } else {
            node.record = nodes_[node.parent].record;
            node.sinceRecord = nodes_[node.parent].sinceRecord + 1;
        }
        if (isNovel(node)) {
            queues_[0].emplace(node.distance, onTheWay.first, node.obstacle, index);
            queues_[1].emplace(onTheWay.first, node.obstacle, node.distance, index);
        }
        queues_[2].emplace(-node.record, node.sinceRecord, node.distance, index);
        nodes_.push_back(std::move(node));
        return index;
    }

    bool isNovel(const Node& node) {
        const std::uint64_t place = Random::derive(
            Random::derive(std::bit_cast<std::uint64_t>(node.distance), std::bit_cast<std::uint64_t>(node.obstacle)),
            node.state);
        bool novel = seen_.insert(place).second;
        if (node.parent >= 0) {
            const std::vector<Cell>& now = variables_[node.variables].cells;
            const std::vector<Cell>& before = variables_[nodes_[node.parent].variables].cells;
            for (std::size_t cell = 0; cell < now.size(); ++cell) {
                novel = (now[cell] != before[cell] && seen_.insert(Random::derive(place + cell, now[cell])).second) ||
                        novel;
            }
        }
        return novel;
    }

    void load(int node) {
        executor_.loadVariables(variables_[nodes_[node].variables]);
        executor_.setState(nodes_[node].state);
    }

    bool achieves(int node, const Stimulus& stimulus) {
        constexpr int kFiringsOfStep = 16;
        load(node);
        recorder_.held.clear();
        const bool isFaultless =
            executor_.send(stimulus.input, stimulus.arguments, model_.watches.empty() ? nullptr : &recorder_);
        work_ += 1 + std::ssize(executor_.fired()) / kFiringsOfStep;
        return isFaultless && wanted_.achievedBy({.fired = executor_.fired(), .watches = recorder_.held}) > 0;
    }

    /// The node that a step adds, if any.
    std::optional<int> take(int from, Stimulus stimulus) {
        if (result_.witness) {
            return std::nullopt;
        }
        if (achieves(from, stimulus)) {
            if (stimulus.input == model_.wait) {
                shortenWait(from, stimulus);
            }
            result_.witness = inputsTo(from);
            result_.witness->push_back(std::move(stimulus));
            return std::nullopt;
        }
        if (const Fault& fault = executor_.fault()) {
            // So long a wait is the search's own doing.
            if (fault.kind != FaultKind::EndlessWait && std::ranges::find(faults_, fault) == faults_.end()) {
                faults_.push_back(fault);
                result_.faults.emplace_back(inputsTo(from)).push_back(std::move(stimulus));
            }
            return std::nullopt;
        }
        return executor_.fired().empty() ? std::nullopt : offer({from, std::move(stimulus)});
    }

    void shortenWait(int from, Stimulus& wait) {
        Cell& ms = wait.arguments.cells.front();
        Stimulus shorter = wait;
        for (Cell tooShort = 0; ms - tooShort > 1;) {
            const Cell middle = shorter.arguments.cells.front() = tooShort + (ms - tooShort) / 2;
            (achieves(from, shorter) ? ms : tooShort) = middle;
        }
    }

    void expand(int from) {
        const Configuration here{{nodes_[from].state}, variables_[nodes_[from].variables]};
        GuardDistance::Hints hints;
        obstacleDistance(here.state(), here.variables, &hints);
        goalDistance(here.variables, &hints);
        std::optional<int> best;
        for (Stimulus& stimulus : steps_.from(here, hints)) {
            const std::optional<int> child = take(from, std::move(stimulus));
            best = child && isBetter(nodes_[*child], nodes_[best.value_or(from)]) ? child : best;
        }
        if (model_.wait) {
            waitLonger(from, here);
        }
        while (best && nodes_[*best].stimulus.input != model_.wait && hasBudget()) {
            const std::optional<int> next = take(*best, nodes_[*best].stimulus);
            best = next && isBetter(nodes_[*next], nodes_[*best]) ? next : std::nullopt;
        }
    }

    void waitLonger(int from, const Configuration& here) {
        constexpr int kDoublingsInVain = 12;
        const std::vector<Cell> waits = rules_.timeAndTokens().waits(here.state(), here.variables);
        double least = nodes_[from].distance + nodes_[from].obstacle;
        // Only the best is worth the many time-outs of a long wait.
        int patience = nodes_[from].sinceRecord == 0 ? kDoublingsInVain : 0;
        for (Cell ms = waits.empty() ? 0 : 2 * waits.front(); ms > 0 && ms <= limits::kLongestTime && patience-- > 0;
             ms *= 2) {
            const std::optional<int> child = take(from, waitOf(model_, ms));
            if (result_.witness || executor_.fault() || !hasBudget()) {
                return;
            }
            const double distance = child ? nodes_[*child].distance + nodes_[*child].obstacle : least;
            patience = distance < least ? kDoublingsInVain : distance > least ? std::min(patience - 1, 2) : patience;
            least = std::min(least, distance);
        }
    }

    Inputs inputsTo(int node) const {
        Inputs inputs;
        for (; node > 0; node = nodes_[node].parent) {
            inputs.push_back(nodes_[node].stimulus);
        }
        std::ranges::reverse(inputs);
        return inputs;
    }

    const MoveRules& rules_;
    const Model& model_;
    std::span<const ReachTarget> reachTargets_;
    const ReachTargetSet& wanted_;
    const std::vector<int>& distances_;
    const Slice& slice_;
    const std::stop_token& stop_;
    Executor executor_;
    WatchRecorder recorder_;
    DescentSteps steps_;
    std::map<ReachTarget, std::unique_ptr<GuardDistance>> guards_;
    std::vector<Node> nodes_;
    CellsTable variables_;
    KeyTable known_;
    KeyTable seen_;
    std::array<Queue, 3> queues_;
    int best_ = 0;
    std::pair<int, double> nearestOnTheWay_{ReachTargetSet::kOutOfReach, 0};
    int records_ = 0;
    std::vector<Fault> faults_;
    std::int64_t budget_ = 0;
    std::int64_t work_ = 0;
    std::int64_t workAtBest_ = 0;
    Descended result_;
};

} // namespace

Descended descend(const std::shared_ptr<const MoveRules>& rules, std::span<const ReachTarget> reachTargets,
                  ReachTargetSet& wanted, const Slice& slice, std::int64_t budget, const std::stop_token& stop) {
    return Descent(rules, reachTargets, wanted, slice, stop).run(budget);
}

} // namespace pathfront::inline explore
