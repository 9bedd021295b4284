#pragma once

#include "core/generate/complete/mealy_table.h"
#include "core/search/random.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

// A judge of complete suites that shares no reasoning with their generator. It knows only what the guarantee says.

namespace pathfront::testing {

/// Many transitions are loops, have output 0 or lead to one state, as in real protocols, so that states are hard to
/// separate.
inline MealyTable randomTable(Random& random, int states, int inputs, int outputs, double forbidden = 0) {
    const double loops = random.unit() * 0.5;
    const double quiet = random.unit() * 0.8;
    MealyTable table{states, inputs};
    for (int t = 0; t < states * inputs; ++t) {
        const int target = random.chance(loops) ? t / inputs : random.chance(0.15) ? states - 1 : random.below(states);
        table.entries.push_back(random.chance(forbidden)
                                    ? MealyTable::Entry()
                                    : MealyTable::Entry{target, random.chance(quiet) ? 0 : random.below(outputs)});
    }
    return table;
}

/// Enumerates every system with so many states that passes the tests, up to the numbers of its states. It runs the
/// tests, and tries each target for a transition when that is first taken.
class WrongSystems {
public:
    WrongSystems(const MealyTable& model, const std::vector<InputWord>& tests, int states)
        : model_(model), system_{states, model.inputs} {
        system_.entries.resize(static_cast<std::size_t>(states) * model.inputs);
        for (const InputWord& test : tests) {
            int node = 0;
            for (const int input : test) {
                const auto known = std::ranges::find(nodes_[node].children, input, &std::pair<int, int>::first);
                if (known != nodes_[node].children.end()) {
                    node = known->second;
                    continue;
                }
                const int state = model.at(nodes_[node].state, input).target;
                nodes_[node].children.emplace_back(input, static_cast<int>(nodes_.size()));
                node = static_cast<int>(nodes_.size());
                nodes_.push_back({state});
            }
        }
    }

    bool anyPasses() {
        std::vector<Open> open;
        return follow(0, 0, open) && choose(open, 1);
    }

private:
    struct Node {
        int state = 0; ///< of the model
        std::vector<std::pair<int, int>> children;
    };

    /// A step of a test over a transition that the system does not have yet.
    struct Open {
        int transition = 0;
        int output = 0;
        int node = 0;
    };

    bool follow(int node, int state, std::vector<Open>& open) const {
        return std::ranges::all_of(nodes_[node].children, [&](const std::pair<int, int>& child) {
            return take(
                {system_.indexOf(state, child.first), model_.at(nodes_[node].state, child.first).output, child.second},
                open);
        });
    }

    bool take(const Open& step, std::vector<Open>& open) const {
        const MealyTable::Entry& entry = system_.entries[step.transition];
        if (!entry.isAllowed()) {
            open.push_back(step);
            return true;
        }
        return entry.output == step.output && follow(step.node, entry.target, open);
    }

    bool choose(const std::vector<Open>& open, int used) {
        if (open.empty()) {
            return mayDiffer();
        }
        std::map<int, std::vector<Open>> waiting;
        for (const Open& step : open) {
            waiting[step.transition].push_back(step);
        }
        // It is quickest to begin with a transition that has few targets left, and many steps over it.
        std::vector<int> targets;
        const std::vector<Open>* chosen = nullptr;
        for (const auto& [transition, steps] : waiting) {
            std::vector<int> fitting;
            for (int target = 0; target <= used && target < system_.states; ++target) {
                if (std::vector<Open> next; give(steps.front(), target, steps, next)) {
                    fitting.push_back(target);
                }
            }
            system_.entries[transition] = {};
            if (chosen == nullptr ||
                fitting.size() * fitting.size() * chosen->size() < targets.size() * targets.size() * steps.size()) {
                targets = std::move(fitting);
                chosen = &steps;
            }
        }
        const bool found = std::ranges::any_of(targets, [&](int target) {
            std::vector<Open> next;
            return give(chosen->front(), target, open, next) && choose(next, std::max(used, target + 1));
        });
        system_.entries[chosen->front().transition] = {};
        return found;
    }

    bool give(const Open& step, int target, const std::vector<Open>& open, std::vector<Open>& next) {
        system_.entries[step.transition] = {target, step.output};
        return std::ranges::all_of(open, [&](const Open& other) { return take(other, next); });
    }

    /// A transition that no test takes may have any output.
    bool mayDiffer() const {
        std::vector<std::pair<int, int>> pairs{{0, 0}};
        std::set<std::pair<int, int>> seen{{0, 0}};
        for (std::size_t next = 0; next < pairs.size(); ++next) {
            for (int input = 0; input < model_.inputs; ++input) {
                const MealyTable::Entry& right = model_.at(pairs[next].first, input);
                const MealyTable::Entry& actual = system_.at(pairs[next].second, input);
                if (right.isAllowed() && (!actual.isAllowed() || actual.output != right.output)) {
                    return true;
                }
                if (right.isAllowed() && seen.emplace(right.target, actual.target).second) {
                    pairs.emplace_back(right.target, actual.target);
                }
            }
        }
        return false;
    }

    const MealyTable& model_;
    MealyTable system_;
    std::vector<Node> nodes_{{}};
};

inline bool sendsOnlyAllowedInputs(const MealyTable& table, const std::vector<InputWord>& tests) {
    return std::ranges::all_of(tests, [&](const InputWord& test) {
        int state = 0;
        return std::ranges::all_of(test, [&](int input) {
            state = table.at(state, input).target;
            return state != MealyTable::kNotAllowed;
        });
    });
}

} // namespace pathfront::testing
