#include "core/analysis/dependence/dependence.h"
#include "core/analysis/firing_conditions.h"
#include "core/generate/suites/criteria.h"
#include "core/model/building.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

#include <map>
#include <numeric>
#include <set>

// The criteria that ask about a statechart's structure. None has goals for the product of the regions: pairs of
// transitions lie within one region, and pairs of states within two that depend on each other.

namespace pathfront::inline generate {
namespace {

ReachTarget watchFiring(const Machine& machine, int transition, Expr also, InstrumentedModel& result) {
    return result.watch(machine.model().transitions[machine.asTried(transition)],
                        formulas::binary(Operator::And, std::move(also), firingCondition(machine, transition)));
}

/// The innermost states inside one in which the machine can rest.
std::vector<int> restingStatesOf(const Model& model, int state) {
    std::vector<int> leaves = leavesWithin(model, state);
    std::erase_if(leaves, [&](int leaf) { return model.states[leaf].kind == State::Kind::Choice; });
    return leaves;
}

/// That a state is active and hands the trigger on to a transition from further out, which another region may do too.
Expr handsOn(const Machine& machine, int state, int transition) {
    const Model& model = machine.model();
    std::vector<Expr> conditions{activeTest(model, state)};
    for (const int rival :
         machine.asTried(transition) == transition ? std::vector<int>() : transitionsTriedBefore(machine, transition)) {
        if (isWithin(model, state, model.transitions[rival].written().source)) {
            conditions.push_back(formulas::hasTruthValue(false, guardOf(model.transitions[rival])));
        }
    }
    return formulas::allOf(conditions);
}

InstrumentedModel instrumentInherited(const Machine& machine) {
    const Model& model = machine.model().written();
    InstrumentedModel result{machine.model()};
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        const Transition& transition = model.transitions[t];
        if (model.states[transition.source].children.empty() || transition.whenDone) {
            result.add({transition.name, transition.id, {{ReachTarget::Kind::Transition, t}}});
            continue;
        }
        for (const int state : restingStatesOf(model, transition.source)) {
            const std::string where = printName(model.states[state].name);
            result.add({.name = fmt::format("{} from {}", printName(transition.name), where),
                        .element = transition.id,
                        .reachTargets = {watchFiring(machine, t, handsOn(machine, state, t), result)},
                        .ifInfeasible = fmt::format("{} never fires from {}", printName(transition.name), where)});
        }
    }
    return result;
}

/// Those of one state in which a transition of the one writes what the other reads, or gives it a signal.
std::set<std::pair<int, int>> regionsThatInteract(const Model& lowered) {
    const Model& model = lowered.written();
    const ChartLinks links(lowered);
    std::set<std::pair<int, int>> pairs;
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        const int own = model.transitions[t].source;
        for (const std::vector<int>& others : {links.signallersOf(t), links.writersBeside(t)}) {
            for (const int other : others) {
                if (const int source = model.transitions[other].source; areOrthogonal(model, own, source)) {
                    const int common = commonAncestor(model, own, source);
                    pairs.insert(std::minmax(childToward(model, common, own), childToward(model, common, source)));
                }
            }
        }
    }
    return pairs;
}

InstrumentedModel instrumentRegionPairs(const Machine& machine) {
    const Model& model = machine.model().written();
    InstrumentedModel result{machine.model()};
    for (const auto& [one, other] :
         model.isChart() ? regionsThatInteract(machine.model()) : std::set<std::pair<int, int>>()) {
        for (const int a : restingStatesOf(model, one)) {
            for (const int b : restingStatesOf(model, other)) {
                const std::string first = printName(model.states[a].name);
                const std::string second = printName(model.states[b].name);
                result.add({.name = fmt::format("{} with {}", first, second),
                            .element = model.states[a].id,
                            .reachTargets = {result.watchBetweenRounds(
                                formulas::binary(Operator::And, activeTest(model, a), activeTest(model, b)))},
                            .ifInfeasible = fmt::format("{} and {} are never active together", first, second)});
            }
        }
    }
    return result;
}

/// The states that may be active after a transition, in the regions that it acts in.
std::set<int> statesAfter(const Model& model, const Transition& transition) {
    const std::vector<int> entered = statesEnteredBy(model, transition);
    std::set<int> states(entered.begin(), entered.end());
    const int kept = transition.stays ? transition.source : domainOf(model, transition);
    if (kept == kNoState) {
        return states;
    }
    const int place = model.states[kept].place;
    for (int state = kept; state != kNoState && model.states[state].place == place;
         state = model.states[state].parent) {
        states.insert(state);
    }
    for (int state = kept; transition.stays && state < model.states[kept].end; ++state) {
        if (model.states[state].place == place) {
            states.insert(state);
        }
    }
    return states;
}

/// Those that a history can restore and that would not be entered without it.
std::vector<int> statesToRestore(const Model& model, const Transition& transition, const Target& target) {
    const std::vector<int> anyway = statesEnteredBy(model, transition, false);
    std::vector<int> states =
        target.history == History::Deep ? leavesWithin(model, target.state) : model.states[target.state].children;
    std::erase_if(states, [&](int state) {
        return model.states[state].final || model.states[state].kind != State::Kind::Plain ||
               std::ranges::binary_search(anyway, state);
    });
    return states;
}

} // namespace

// A ghost variable for each state with a history holds the transition that restored it, until another changes it
// inside.
void addHistoryGoals(const Machine& machine, InstrumentedModel& result) {
    const Model& model = machine.model().written();
    std::map<int, Expr> ghosts;
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        const Transition& transition = model.transitions[t];
        for (const Target& target : transition.targets) {
            for (const int state :
                 target.history == History::None ? std::vector<int>() : statesToRestore(model, transition, target)) {
                if (!ghosts.contains(target.state)) {
                    ghosts[target.state] = formulas::addHidden(result.model, "last to restore");
                }
                const Expr restored =
                    formulas::binary(Operator::Equal, ghosts[target.state], formulas::intLiteral(t + 1));
                const std::string name = printName(model.states[state].name);
                result.add({.name = fmt::format("{} restores {}", printName(transition.name), name),
                            .element = transition.id,
                            .reachTargets = {result.watchBetweenRounds(
                                formulas::binary(Operator::And, restored, activeTest(model, state)))},
                            .ifInfeasible = fmt::format("{} is never in the history when {} fires", name,
                                                        printName(transition.name))});
            }
        }
    }
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        const Transition& transition = model.transitions[t];
        for (const auto& entry : ghosts) {
            const int state = entry.first;
            const auto isInside = [&](int other) { return isWithin(model, other, state); };
            const bool restores = std::ranges::any_of(transition.targets, [&](const Target& target) {
                return target.state == state && target.history != History::None;
            });
            if (std::ranges::any_of(statesExitedBy(model, transition), isInside) ||
                std::ranges::any_of(statesEnteredBy(model, transition), isInside)) {
                result.model.transitions[t].action.push_back(
                    formulas::assigning(entry.second, formulas::intLiteral(restores ? t + 1 : 0)));
            }
        }
    }
}

// A ghost variable for each region holds the last transition that acted in it.
InstrumentedModel instrumentChartPairs(const Machine& machine) {
    const Model& model = machine.model().written();
    InstrumentedModel result{machine.model()};
    std::vector<std::vector<int>> leaving(model.states.size());
    std::map<int, Expr> ghosts; // by place
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        leaving[model.transitions[t].source].push_back(t);
        if (const auto [ghost, isNew] = ghosts.try_emplace(model.states[model.transitions[t].source].place); isNew) {
            ghost->second = formulas::addHidden(result.model, "last transition");
        }
    }
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        const std::string first = printName(model.transitions[t].name);
        const Expr mark = formulas::intLiteral(t + 1);
        std::set<int> places;
        for (const int state : statesAfter(model, model.transitions[t])) {
            const auto ghost = ghosts.find(model.states[state].place);
            if (ghost != ghosts.end() && places.insert(ghost->first).second) {
                result.model.transitions[t].action.push_back(formulas::assigning(ghost->second, mark));
            }
            for (const int next : leaving[state]) {
                const std::string second = printName(model.transitions[next].name);
                result.add({.name = fmt::format("{} then {}", first, second),
                            .element = model.transitions[next].id,
                            .reachTargets = {watchFiring(
                                machine, next, formulas::binary(Operator::Equal, ghost->second, mark), result)},
                            .ifInfeasible = fmt::format("{} never fires next after {}", second, first)});
            }
        }
    }
    return result;
}

template <>
CriterionDescription describeCriterion<Criterion::Inherited>() {
    return {"inherited", QT_TRANSLATE_NOOP("Criterion", "Inherited transitions"),
            QT_TRANSLATE_NOOP("Criterion", "Every transition fires, from each state inside its source"),
            instrumentInherited};
}

template <>
CriterionDescription describeCriterion<Criterion::RegionPairs>() {
    return {"region-pairs", QT_TRANSLATE_NOOP("Criterion", "Region pairs"),
            QT_TRANSLATE_NOOP("Criterion", "Regions that affect each other are in every pair of their states"),
            instrumentRegionPairs};
}

} // namespace pathfront::inline generate
