#include "core/analysis/ranges/value_ranges.h"

#include "core/analysis/budgets.h"
#include "core/analysis/effects.h"
#include "core/analysis/graph.h"
#include "core/analysis/ranges/widening.h"
#include "core/analysis/solver/cell_types.h"
#include "core/model/limits.h"

#include <algorithm>
#include <set>
#include <utility>

namespace pathfront::inline analysis {
namespace {

constexpr std::int64_t kCostOfTransition = 50;
constexpr std::size_t kAlwaysTracked = 4;
constexpr int kMostOverallRounds = 100;
constexpr int kNarrowingRounds = 2;

} // namespace

ValueRanges::ValueRanges(const Machine& machine, const std::stop_token& stop)
    : model_(machine.model()), codes_(machine), reaction_(machine, codes_), fires_(model_.transitions.size()),
      faults_(model_.transitions.size()) {

    order_ = DepthFirst(stateGraph(model_), {model_.initial}).postorder;
    std::ranges::reverse(order_);

    const Widening widening(model_, codes_);
    findOverall(widening, stop);
    std::vector<int> cells;
    for (int cell = 0; cell < model_.variableCells; ++cell) {
        if (!table_.overall[cell].single() && variableAt(model_, cell).type->cells <= kMostFollowedCells) {
            cells.push_back(cell);
        }
    }
    std::ranges::stable_sort(cells, std::greater(), [&](int cell) { return widening.mentionsOf(cell); });
    const std::int64_t size = std::ssize(model_.transitions) + std::ssize(model_.states);
    const std::int64_t budget = budgets::kRangeJoins + budgets::kRangeJoinsPerTransition * size;
    cells.resize(std::min(cells.size(), static_cast<std::size_t>(budget / size / 8)));
    for (track(cells); !ascend(widening, budget, stop); track(cells)) {
        cells.resize(stop.stop_requested() ? 0 : std::max(cells.size() / 8, kAlwaysTracked));
    }
    for (int round = 0; round < kNarrowingRounds && !cells.empty() && !stop.stop_requested(); ++round) {
        descend();
    }
    for (const int state : order_) {
        if (reached_[state]) {
            react(state, [&](int transition, const RangeStore&) { fires_[transition] = true; }, true);
        }
    }
    noteEndlessChains();
    std::ranges::for_each(faults_, sortFaults);
}

void ValueRanges::react(int state, const Fired& fired, bool notesFaults) {
    reaction_.react(state, storeAt(state, kNoInput), notesFaults ? &faults_ : nullptr,
                    [&](int transition, RangeEvaluator& evaluator, RangeStore& store) {
                        evaluator.execute(model_.transitions[transition].action, store);
                        if (store.live()) {
                            fired(transition, store);
                        }
                    });
}

void ValueRanges::giveUpOnWritten(int fromCells) {
    std::vector<bool> written(model_.variables.size());
    for (const Effects& effects : effectsOf(model_)) {
        for (const int variable : effects.writes) {
            written[variable] = true;
        }
    }
    for (int cell = 0; cell < model_.variableCells; ++cell) {
        const Variable& variable = variableAt(model_, cell);
        if (written[&variable - model_.variables.data()] && variable.type->cells >= fromCells) {
            table_.overall[cell] = codes_.anyOf(typeOfCell(model_, cell));
        }
    }
}

// Lets any transition follow any other.
void ValueRanges::findOverall(const Widening& widening, const std::stop_token& stop) {
    Ranges& overall = table_.overall;
    overall = codes_.initial();
    track({});
    giveUpOnWritten(kMostFollowedCells + 1);
    const Ranges start = overall;
    const auto eachWrite = [&](const auto& visit) {
        for (const int state : order_) {
            react(state, [&](int /*transition*/, const RangeStore& after) {
                for (const RangeStore::Change& change : after.changes()) {
                    if (change.written) {
                        visit(change.cell, change.range);
                    }
                }
            });
        }
    };
    std::vector<int> times(overall.size());
    bool grown = true;
    for (int round = 0; grown; ++round) {
        if (round == kMostOverallRounds || stop.stop_requested()) {
            giveUpOnWritten(0);
            return;
        }
        grown = false;
        eachWrite([&](int cell, const Range& range) {
            if (const Range more = overall[cell].joined(range); more != overall[cell]) {
                const Range limit = codes_.anyOf(typeOfCell(model_, cell));
                overall[cell] = widening.widened(cell, overall[cell], more, times[cell]++, limit);
                grown = true;
            }
        });
    }
    for (int round = 0; round < kNarrowingRounds && !stop.stop_requested(); ++round) {
        Ranges written = start;
        eachWrite([&](int cell, const Range& range) { written[cell] = written[cell].joined(range); });
        if (std::exchange(overall, written) == written) {
            break;
        }
    }
}

void ValueRanges::track(std::vector<int> cells) {
    table_.tracked = std::move(cells);
    table_.slots.assign(codes_.initial().size(), -1);
    table_.rows.assign(model_.states.size(), {});
    reached_.assign(model_.states.size(), false);
    reached_[model_.initial] = true;
    Ranges& first = table_.rows[model_.initial];
    for (const int cell : table_.tracked) {
        table_.slots[cell] = static_cast<int>(first.size());
        first.push_back(codes_.initial()[cell]);
    }
}

// In sweeps through the states, widening along the transitions that lead back. False if the work runs out.
bool ValueRanges::ascend(const Widening& widening, std::int64_t budget, const std::stop_token& stop) {
    struct Growth {
        int times = 0;
        int sweep = -1; ///< of the last time, since many transitions into one state are not a loop
    };

    const std::size_t width = table_.tracked.size();
    std::vector<int> ranks(model_.states.size());
    for (int rank = 0; rank < std::ssize(order_); ++rank) {
        ranks[order_[rank]] = rank;
    }
    std::vector<Growth> growths(model_.states.size() * width);
    std::set<std::pair<int, int>> waiting = {{0, 0}}; // sweep and rank
    std::vector<std::pair<int, Ranges>> arrivals;
    while (!waiting.empty()) {
        if ((width > kAlwaysTracked && budget < 0) || (width > 0 && stop.stop_requested())) {
            return false;
        }
        const auto [sweep, rank] = waiting.extract(waiting.begin()).value();
        const int state = order_[rank];
        arrivals.clear();
        react(state, [&](int transition, const RangeStore& after) {
            arrivals.emplace_back(model_.transitions[transition].target, table_.rowAfter(after, state));
        });
        budget -= std::ssize(reaction_.leaving(state)) * (kCostOfTransition + static_cast<std::int64_t>(width));
        for (const auto& [target, arrival] : arrivals) {
            Ranges& row = table_.rows[target];
            bool changed = !reached_[target];
            reached_[target] = true;
            row.resize(width);
            const bool back = ranks[target] <= rank;
            for (std::size_t slot = 0; slot < width; ++slot) {
                if (arrival[slot] == row[slot]) {
                    continue;
                }
                Range more = row[slot].joined(arrival[slot]);
                if (back && more != row[slot] && !row[slot].empty()) {
                    Growth& growth = growths[target * width + slot];
                    growth.times += std::exchange(growth.sweep, sweep) != sweep ? 1 : 0;
                    const int cell = table_.tracked[slot];
                    more = widening.widened(cell, row[slot], more, growth.times, table_.overall[cell]);
                }
                changed |= std::exchange(row[slot], more) != more;
            }
            if (changed) {
                waiting.emplace(back ? sweep + 1 : sweep, ranks[target]);
            }
        }
    }
    return true;
}

// Narrowing, which undoes some of the widening: a state holds only what can arrive in it.
void ValueRanges::descend() {
    std::vector<std::vector<std::pair<int, RangeStore>>> leaving(model_.states.size());
    std::vector<std::vector<int>> sources(model_.states.size());
    const auto leave = [&](int state) {
        leaving[state].clear();
        if (reached_[state]) {
            react(state, [&](int transition, RangeStore& after) {
                leaving[state].emplace_back(model_.transitions[transition].target, std::move(after));
            });
        }
        std::ranges::stable_sort(leaving[state], {}, [](const auto& exit) { return exit.first; });
    };
    for (const int state : order_) {
        leave(state);
        for (const auto& [target, after] : leaving[state]) {
            if (sources[target].empty() || sources[target].back() != state) {
                sources[target].push_back(state);
            }
        }
    }
    for (const int state : order_) {
        bool entered = state == model_.initial;
        Ranges row;
        for (const int cell : table_.tracked) {
            row.push_back(entered ? codes_.initial()[cell] : Range());
        }
        for (const int source : sources[state]) {
            const auto exits =
                std::ranges::equal_range(leaving[source], state, {}, [](const auto& e) { return e.first; });
            for (const auto& [target, after] : exits) {
                entered |= source != state;
                admit(row, after, source, source == state);
            }
        }
        if (!entered || row != table_.rows[state]) {
            reached_[state] = entered && reached_[state];
            table_.rows[state] = std::move(row);
            leave(state);
        }
    }
}

void ValueRanges::admit(Ranges& row, const RangeStore& after, int source, bool loops) const {
    const Ranges arrival = table_.rowAfter(after, source);
    const auto join = [&](int slot) { row[slot] = row[slot].joined(arrival[slot]); };
    for (int slot = 0; !loops && slot < std::ssize(row); ++slot) {
        join(slot);
    }
    // A loop brings nothing new to the cells that it leaves alone.
    for (const RangeStore::Change& change : after.changes()) {
        if (loops && change.written && table_.slots[change.cell] >= 0) {
            join(table_.slots[change.cell]);
        }
    }
}

void ValueRanges::noteEndlessChains() {
    std::vector<int> inputless;
    Graph graph(model_.states.size());
    for (int index = 0; index < std::ssize(model_.transitions); ++index) {
        if (const Transition& transition = model_.transitions[index]; fires_[index] && transition.isImmediate()) {
            inputless.push_back(index);
            graph[transition.source].push_back(transition.target);
        }
    }
    const std::vector<int> leaders = componentLeaders(graph);
    // The executor blames one of the chain's last transitions, and that may be one that leads into a loop or out of it.
    const bool mayBeLong = std::ssize(inputless) > limits::kInputlessChain;
    std::vector<int> loops;
    for (const int index : inputless) {
        if (leaders[model_.transitions[index].source] == leaders[model_.transitions[index].target]) {
            loops.push_back(model_.transitions[index].source);
        }
    }
    const std::vector<bool> afterLoop = reachable(graph, loops);
    const bool longLeadIn = !loops.empty() && std::ssize(inputless) > limits::kInputlessChain / 2;
    for (const int index : inputless) {
        if (mayBeLong || longLeadIn || afterLoop[model_.transitions[index].source]) {
            faults_[index].push_back({FaultKind::EndlessChain, index, model_.transitions[index].span});
        }
    }
}

} // namespace pathfront::inline analysis
