#include "core/analysis/ranges/control_graph.h"

#include "core/analysis/budgets.h"
#include "core/analysis/ranges/widening.h"
#include "core/analysis/solver/cell_types.h"

#include <algorithm>
#include <deque>
#include <map>

namespace pathfront::inline analysis {
namespace {

constexpr Widening::Patience kControlPatience{12, 12};
constexpr std::size_t kMostBranches = 8; ///< of one action that are kept apart
constexpr std::int64_t kJoinsOfStatement = 50;
constexpr std::int64_t kJoinsOfHiddenNode = 5;

/// A key only decides which runs are joined, so two that collide cost precision and never a wrong proof.
std::uint64_t mixed(std::uint64_t key, std::uint64_t more) {
    key = (key ^ (key >> 31U)) * 0x9e3779b97f4a7c15 + more + 1;
    return key ^ (key >> 29U);
}

/// The operations that lists, maps, loops and procedures add to an action, which its few statements do not show.
std::int64_t hiddenWorkOf(const Model& model, const Expr& expr, bool isHidden) {
    std::int64_t nodes = isHidden ? 1 : 0;
    if (expr.kind == Expr::Kind::Call) {
        const Function& function = model.functions[expr.index];
        nodes += hiddenWorkOf(model, function.body, isHidden || function.hidden);
    }
    for (const Expr& operand : expr.operands) {
        nodes += hiddenWorkOf(model, operand, isHidden);
    }
    return nodes;
}

std::int64_t hiddenWorkOf(const Model& model, const std::vector<Statement>& statements, bool isHidden) {
    std::int64_t nodes = 0;
    for (const Statement& statement : statements) {
        for (const Expr& operand : statement.operands) {
            nodes += hiddenWorkOf(model, operand, isHidden);
        }
        nodes += hiddenWorkOf(model, statement.then, isHidden || statement.form == Statement::Form::Round) +
                 hiddenWorkOf(model, statement.otherwise, isHidden);
    }
    return nodes;
}

/// The runs that took one way through an action.
struct BranchRuns {
    std::uint64_t key = 0;
    RangeStore store;
};

void executeApart(RangeEvaluator& evaluator, std::span<const Statement> statements, std::vector<BranchRuns>& all) {
    for (const Statement& statement : statements) {
        if (statement.kind != Statement::Kind::If || 2 * all.size() > kMostBranches) {
            std::ranges::for_each(all, [&](BranchRuns& runs) { evaluator.execute({&statement, 1}, runs.store); });
            continue;
        }
        std::vector<BranchRuns> otherwise;
        for (BranchRuns& runs : all) {
            auto [yes, no] = evaluator.split(statement.operands[0], std::move(runs.store));
            otherwise.push_back({mixed(runs.key, 0), std::move(no)});
            runs = {mixed(runs.key, 1), std::move(yes)};
        }
        executeApart(evaluator, statement.then, all);
        executeApart(evaluator, statement.otherwise, otherwise);
        std::ranges::move(otherwise, std::back_inserter(all));
        std::erase_if(all, [](const BranchRuns& runs) { return !runs.store.live(); });
    }
    std::erase_if(all, [](const BranchRuns& runs) { return !runs.store.live(); });
}

} // namespace

class ControlGraph::Builder {
public:
    Builder(ControlGraph& graph, Precision precision, const std::vector<bool>& closed, std::int64_t budget)
        : graph_(graph), model_(graph.model_), table_(graph.table_), ranges_(graph.ranges_), precision_(precision),
          closed_(closed), work_(budget), widening_(model_, ranges_.codes(), kControlPatience),
          isCompared_(model_.variableCells) {
        for (int t = 0; t < std::ssize(model_.transitions); ++t) {
            hiddenWork_.push_back(kJoinsOfHiddenNode * hiddenWorkOf(model_, model_.transitions[t].action, false));
            for (const auto& [cell, range] : ranges_.codes().boundsOf(t).ranges) {
                if (cell < model_.variableCells && range.single()) {
                    isCompared_[cell] = true;
                }
            }
        }
    }

    bool run(const std::stop_token& stop) {
        Ranges first;
        for (const int cell : table_.tracked) {
            first.push_back(ranges_.codes().initial()[cell]);
        }
        arrive(0, model_.initial, std::move(first));
        const std::size_t bytesOfRow = sizeof(Location) + table_.tracked.size() * (sizeof(Range) + 1);
        while (!waiting_.empty()) {
            if (work_ < 0 || table_.rows.size() * bytesOfRow > budgets::kBytesOfControlGraph || stop.stop_requested()) {
                return false;
            }
            visit(waiting_.front());
        }
        keepWhatIsReached();
        return true;
    }

private:
    struct Arrival {
        int transition;
        std::uint64_t key;
        Ranges row;
    };

    void visit(int location) {
        waiting_.pop_front();
        isWaiting_[location] = false;
        const int state = graph_.locations_[location].state;
        work_ -= std::ssize(ranges_.reaction().leaving(state));
        std::vector<Arrival> arrivals;
        const auto fire = [&](int index, RangeEvaluator& evaluator, RangeStore& store) {
            const Transition& transition = model_.transitions[index];
            std::vector<BranchRuns> branches{{mixed(0, index), std::move(store)}};
            executeApart(evaluator, transition.action, branches);
            work_ -=
                kJoinsOfStatement * (std::ssize(transition.action) + 1) + hiddenWork_[index] * std::ssize(branches);
            // It may be closed only because the rest of its step faults, and that fault must be seen.
            const std::vector<int>& next = ranges_.reaction().leaving(transition.target);
            const bool mayGoOn = !next.empty() && model_.transitions[next.front()].input == kNoInput;
            for (const auto& [key, after] : branches) {
                if (!closed_[index] || mayGoOn) {
                    work_ -= std::ssize(table_.tracked);
                    arrivals.push_back({index, keyOf(key, after), table_.rowAfter(after, location)});
                }
            }
        };
        ranges_.reaction().react(state, {table_, location, ranges_.codes().arguments(kNoInput)}, &graph_.faults_, fire);
        std::vector<Edge> edges;
        for (auto& [transition, key, row] : arrivals) {
            edges.push_back({transition, arrive(key, model_.transitions[transition].target, std::move(row))});
            sortFaults(graph_.faults_[transition]);
        }
        graph_.locations_[location].edges = std::move(edges);
    }

    std::uint64_t keyOf(std::uint64_t key, const RangeStore& store) const {
        if (precision_ == Precision::Values) {
            for (const int cell : table_.tracked) {
                key = isCompared_[cell] && store[cell].single() ? mixed(mixed(key, cell), store[cell].low()) : key;
            }
        }
        return key;
    }

    int arrive(std::uint64_t key, int state, Ranges arrival) {
        const auto [found, isNew] = byKey_.try_emplace({key, state}, graph_.size());
        const int location = found->second;
        bool changed = isNew;
        if (isNew) {
            graph_.locations_.push_back({state});
            growths_.emplace_back(arrival.size());
            isWaiting_.push_back(false);
            table_.rows.push_back(std::move(arrival));
        } else {
            changed = join(location, arrival);
        }
        if (changed && !isWaiting_[location]) {
            isWaiting_[location] = true;
            waiting_.push_back(location);
        }
        return location;
    }

    bool join(int location, const Ranges& arrival) {
        Ranges& row = table_.rows[location];
        bool changed = false;
        for (std::size_t slot = 0; slot < row.size(); ++slot) {
            if (const Range more = row[slot].joined(arrival[slot]); more != row[slot]) {
                std::uint8_t& times = growths_[location][slot];
                // Many arrivals before the next visit are not a loop.
                times += isWaiting_[location] || times == UINT8_MAX ? 0 : 1;
                const int cell = table_.tracked[slot];
                row[slot] = widening_.widened(cell, row[slot], more, times, table_.overall[cell]);
                changed = true;
            }
        }
        return changed;
    }

    // As ranges grow, an edge may come to lead elsewhere and leave its first location unreached.
    void keepWhatIsReached() {
        std::vector<bool> isReached(graph_.locations_.size());
        isReached[kStart] = true;
        std::vector<int> reached{kStart};
        for (std::size_t i = 0; i < reached.size(); ++i) {
            const int location = reached[i];
            graph_.inState_[graph_.locations_[location].state].push_back(location);
            for (const auto [transition, to] : graph_.locations_[location].edges) {
                graph_.firingAt_[transition].push_back(location);
                graph_.locations_[to].arrivals.push_back({transition, location});
                if (!isReached[to]) {
                    isReached[to] = true;
                    reached.push_back(to);
                }
            }
        }
    }

    ControlGraph& graph_;
    const Model& model_;
    RangeTable& table_;
    const ValueRanges& ranges_;
    Precision precision_;
    const std::vector<bool>& closed_;
    std::int64_t work_;                    ///< that is left
    std::vector<std::int64_t> hiddenWork_; ///< by transition
    Widening widening_;
    std::vector<bool> isCompared_; ///< by cell
    std::map<std::pair<std::uint64_t, int>, int> byKey_;
    std::vector<std::vector<std::uint8_t>> growths_; ///< of each range
    std::deque<int> waiting_;
    std::vector<bool> isWaiting_;
};

ControlGraph::ControlGraph(const Machine& machine, const ValueRanges& ranges)
    : model_(machine.model()), ranges_(ranges), table_{.overall = ranges.overall()}, inState_(model_.states.size()),
      firingAt_(model_.transitions.size()), faults_(model_.transitions.size()) {
    table_.slots.assign(model_.variableCells, -1);
    for (int cell = 0; cell < model_.variableCells; ++cell) {
        if (!table_.overall[cell].single() && variableAt(model_, cell).type->cells <= kMostFollowedCells) {
            table_.slots[cell] = static_cast<int>(table_.tracked.size());
            table_.tracked.push_back(cell);
        }
    }
}

std::unique_ptr<const ControlGraph> ControlGraph::build(const Machine& machine, const ValueRanges& ranges,
                                                        Precision precision, const std::vector<bool>& closed,
                                                        std::int64_t budget, const std::stop_token& stop) {
    std::unique_ptr<ControlGraph> graph(new ControlGraph(machine, ranges));
    return Builder(*graph, precision, closed, budget).run(stop) ? std::move(graph) : nullptr;
}

std::vector<int> ControlGraph::locationsOf(ReachTarget reachTarget) const {
    if (reachTarget.kind == ReachTarget::Kind::Transition) {
        return firingAt_[reachTarget.index];
    }
    const Watch& watch = model_.watches[reachTarget.index];
    RangeEvaluator evaluator(model_, ranges_.codes(), watch.input);
    std::vector<int> locations;
    std::ranges::copy_if(inState_[watch.state], std::back_inserter(locations), [&](int location) {
        return evaluator.split(watch.condition, {table_, location, ranges_.codes().arguments(watch.input)}).yes.live();
    });
    return locations;
}

std::vector<int> ControlGraph::distancesTo(std::span<const int> locations) const {
    std::vector<int> distances(locations_.size(), kNoWay);
    std::deque<int> queue(locations.begin(), locations.end());
    std::ranges::for_each(locations, [&](int location) { distances[location] = 0; });
    while (!queue.empty()) {
        const int location = queue.front();
        queue.pop_front();
        for (const auto [transition, from] : locations_[location].arrivals) {
            const int inputs = model_.transitions[transition].isImmediate() ? 0 : 1;
            if (distances[location] + inputs < distances[from]) {
                distances[from] = distances[location] + inputs;
                inputs == 0 ? queue.push_front(from) : queue.push_back(from);
            }
        }
    }
    return distances;
}

int ControlGraph::after(int location, std::span<const int> fired, const Cells& variables) const {
    std::vector<int> possible{location};
    for (const int transition : fired) {
        std::vector<int> next;
        for (const int from : possible) {
            for (const Edge& edge : locations_[from].edges) {
                if (edge.transition == transition && std::ranges::find(next, edge.to) == next.end()) {
                    next.push_back(edge.to);
                }
            }
        }
        if (!next.empty()) {
            possible = std::move(next);
        }
    }
    // A search may have forgotten some variables, so the ranges that fit best are taken.
    const auto misfits = [&](int candidate) {
        return std::ranges::count_if(table_.tracked, [&](int cell) {
            return !table_.at(candidate, cell).holds(ranges_.codes().codeOf(variables, cell, typeOfCell(model_, cell)));
        });
    };
    return possible.size() == 1 ? possible.front() : std::ranges::min(possible, {}, misfits);
}

} // namespace pathfront::inline analysis
