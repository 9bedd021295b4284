#include "core/formats/script/flat_program.h"

#include "core/model/chart/hierarchy.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathfront::inline formats::importing {
namespace {

/// Only the nesting of the chart's states.
Model outlineOf(const Chart& chart) {
    Model model;
    model.initial = chart.initial.empty() ? 0 : chart.initial.front();
    model.states.resize(chart.states.size());
    for (int index = 0; index < std::ssize(chart.states); ++index) {
        State& state = model.states[index];
        state.parent = chart.states[index].parent;
        state.initial = chart.states[index].initial.empty() ? kNoState : chart.states[index].initial.front();
        for (int outer = index; outer != kNoState; outer = model.states[outer].parent) {
            model.states[outer].end = index + 1;
        }
        if (state.parent != kNoState) {
            model.states[state.parent].children.push_back(index);
            const bool isRegion = chart.states[state.parent].kind == ChartState::Kind::Parallel;
            state.kind = isRegion ? State::Kind::Region : State::Kind::Plain;
        }
    }
    return model;
}

Transition outlineOf(const ChartTransition& arrow) {
    Transition transition{.source = arrow.source, .stays = arrow.targets.empty(), .isLocal = arrow.internal};
    for (const int target : arrow.targets) {
        const auto history = std::ranges::find(arrow.histories, target, &ChartHistory::state);
        transition.targets.push_back(
            history == arrow.histories.end() ? Target{target} : Target{target, history->kind, history->otherwise});
    }
    return transition;
}

/// Passes each parameter back, from the code that needs it to the moves that may set that code off.
class ParameterPasser {
public:
    ParameterPasser(const Chart& chart, FlatProgram& program) : chart_(chart), program_(program) {}

    void run() {
        std::map<int, std::vector<int>> needing;
        for (int index = 0; index < std::ssize(program_.moves); ++index) {
            FlatTransition& move = program_.moves[index];
            std::erase_if(move.parameters, [&](int slot) {
                const bool isKept = move.kind != FlatTransition::Kind::Transition &&
                                    program_.slots[slot].role != ScriptSymbol::Role::Parameter;
                if (isKept) {
                    needing[slot].push_back(index);
                }
                return isKept;
            });
        }
        if (!needing.empty()) {
            findEffects();
        }
        for (auto& [slot, moves] : needing) {
            program_.slots[slot].isKept = true;
            program_.remarks.push_back(
                {program_.moves[moves.front()].line,
                 fmt::format("this code has no input, so {} comes with each input that may lead to it",
                             program_.slots[slot].identifier)});
            passBack(slot, std::move(moves));
        }
    }

private:
    void findEffects() {
        outline_ = outlineOf(chart_);
        for (int index = 0; index < std::ssize(program_.moves); ++index) {
            const FlatTransition& move = program_.moves[index];
            forEachNode(move.action, [&](const ScriptExpr& code) {
                if (code.kind == ScriptExpr::Kind::Raise) {
                    raising_[code.name].push_back(index);
                } else if (code.kind == ScriptExpr::Kind::Assign) {
                    writing_[code.parts[0].root().slot].push_back(index);
                }
            });
            if (move.number > 0 && !move.isOfState()) {
                const Transition transition = outlineOf(chart_.transitions[move.number - 1]);
                std::ranges::for_each(statesEnteredBy(outline_, transition),
                                      [&](int s) { entering_[s].push_back(index); });
                std::ranges::for_each(statesExitedBy(outline_, transition),
                                      [&](int s) { exiting_[s].push_back(index); });
            }
        }
    }

    std::vector<int> causesOf(const FlatTransition& move) {
        std::vector<int> causes;
        const auto add = [&](const std::vector<int>& more) { causes.insert(causes.end(), more.begin(), more.end()); };
        if (move.kind == FlatTransition::Kind::Raised) {
            return raising_[move.input];
        }
        if (move.isOfState()) {
            return (move.kind == FlatTransition::Kind::Entry ? entering_ : exiting_)[move.source];
        }
        if (move.kind == FlatTransition::Kind::Done) {
            for (int state = move.source; state < outline_.states[move.source].end; ++state) {
                add(chart_.states[state].kind == ChartState::Kind::Final ? entering_[state] : std::vector<int>());
            }
        } else if (move.input.empty()) {
            add(entering_[move.source]);
            const ScriptExpr guard = move.guard.value_or(ScriptExpr());
            forEachNode(guard, [&](const ScriptExpr& code) {
                if (code.kind == ScriptExpr::Kind::Active) {
                    const auto state =
                        static_cast<int>(std::ranges::find(program_.states, code.name) - program_.states.begin());
                    add(entering_[state]);
                    add(exiting_[state]);
                }
                add(writing_[code.slot]);
            });
        }
        return causes;
    }

    void passBack(int slot, std::vector<int> pending) {
        std::set<int> seen;
        while (!pending.empty()) {
            FlatTransition& move = program_.moves[pending.back()];
            const bool isNew = seen.insert(pending.back()).second;
            pending.pop_back();
            if (isNew && move.kind == FlatTransition::Kind::Transition && !move.input.empty()) {
                move.parameters.push_back(slot);
            } else if (isNew) {
                std::ranges::copy(causesOf(move), std::back_inserter(pending));
            }
        }
    }

    const Chart& chart_;
    FlatProgram& program_;
    Model outline_;
    // The moves that enter or exit each state, raise each event, or write each slot.
    std::map<int, std::vector<int>> entering_;
    std::map<int, std::vector<int>> exiting_;
    std::map<std::string, std::vector<int>> raising_;
    std::map<int, std::vector<int>> writing_;
};

} // namespace

void passOnParameters(const Chart& chart, FlatProgram& program) {
    ParameterPasser(chart, program).run();
}

} // namespace pathfront::inline formats::importing
