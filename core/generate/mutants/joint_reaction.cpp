#include "core/generate/mutants/joint_reaction.h"
#include "core/model/allowed_inputs.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

/// One way in which one machine reacts. The conditions of a reaction's outcomes exclude each other.
struct Outcome {
    int transition = JointReaction::kRefused;
    int target = 0;
    SymbolicRun run;
};

struct Outcomes {
    std::vector<Outcome> all;
    Term crashes = Term::False;

    bool has(Term condition) const {
        return std::ranges::any_of(all, [&](const Outcome& each) { return each.run.condition() == condition; });
    }
};

/// Those of the model leave out the inputs that are not allowed.
Outcomes outcomesOf(Terms& terms, const Machine& machine, SymbolicRun run, MutantSchema::Trigger trigger,
                    bool isModel) {
    const auto [state, input] = trigger;
    Outcomes outcomes;
    const auto add = [&](Outcome outcome, std::size_t oldHazards) {
        for (const SymbolicRun::Hazard& hazard : std::span(outcome.run.hazards()).subspan(oldHazards)) {
            outcomes.crashes =
                terms.either(outcomes.crashes, isCrash(hazard.fault.kind) ? hazard.condition : Term::False);
        }
        if (outcome.run.condition() != Term::False) {
            outcomes.all.push_back(std::move(outcome));
        }
    };
    run.await(state, input);
    for (const int index : machine.leaving(state)) {
        if (const Transition& transition = machine.model().transitions[index]; transition.input == input) {
            SymbolicRun firing = run;
            firing.fire(index);
            add({index, transition.target, std::move(firing)}, run.hazards().size());
            run.requireGuard(index, false);
        }
    }
    if (isModel && machine.model().otherwiseUnspecified && input != kNoInput && input != machine.model().wait) {
        return outcomes;
    }
    if (const std::optional<Expr> required = isModel ? preconditionIn(machine.model(), state, input) : std::nullopt) {
        run.requireCondition(*required, input);
    }
    add({JointReaction::kRefused, state, run}, run.hazards().size());
    return outcomes;
}

using Emissions = std::span<const SymbolicRun::Emission>;

/// For each, how many outputs come before it; and last, how many there are.
std::vector<Term> placesOf(Terms& terms, Emissions emissions) {
    const auto number = [&](Cell value) { return terms.constant(Terms::Sort::Int, value); };
    std::vector<Term> places = {number(0)};
    for (const SymbolicRun::Emission& emission : emissions) {
        const Term one = terms.choice(emission.condition, number(1), number(0));
        places.push_back(terms.calculate(Operator::Add, places.back(), one));
    }
    return places;
}

Term outputDiffers(Terms& terms, const SymbolicRun::Emission& a, const SymbolicRun::Emission& b) {
    Term differs = a.output == b.output ? Term::False : Term::True;
    for (std::size_t i = 0; i < a.scalars.size() && differs != Term::True; ++i) {
        if (a.scalars[i] != b.scalars[i]) {
            differs = terms.either(differs, terms.compare(Operator::NotEqual, a.scalars[i], b.scalars[i]));
        }
    }
    return differs;
}

Term outputsDiffer(Terms& terms, Emissions expected, Emissions actual) {
    if (std::ranges::equal(expected, actual)) {
        return Term::False;
    }
    const std::vector<Term> left = placesOf(terms, expected);
    const std::vector<Term> right = placesOf(terms, actual);
    Term differs = terms.compare(Operator::NotEqual, left.back(), right.back());
    for (std::size_t i = 0; i < expected.size(); ++i) {
        for (std::size_t k = 0; k < actual.size(); ++k) {
            const Term meet = terms.both(terms.both(expected[i].condition, actual[k].condition),
                                         terms.compare(Operator::Equal, left[i], right[k]));
            differs = terms.either(differs, terms.both(meet, outputDiffers(terms, expected[i], actual[k])));
        }
    }
    return differs;
}

/// That a statechart's two runs come to rest with other states active.
Term placesDiffer(Terms& terms, const Model& model, const Outcome& right, const Outcome& wrong) {
    Term differs = Term::False;
    for (const int place : right.target == model.restState ? std::span(model.places) : std::span<const int>()) {
        const int cell = model.variables[place].offset;
        if (right.run.variable(cell) != wrong.run.variable(cell)) {
            differs = terms.either(
                differs, terms.compare(Operator::NotEqual, right.run.variable(cell), wrong.run.variable(cell)));
        }
    }
    return differs;
}

} // namespace

JointReaction reactJointly(Terms& terms, const Machine& machine, RunPair runs, MutantSchema::Trigger trigger,
                           std::optional<int> mutantState) {
    const std::size_t modelEmitted = runs.model.emissions().size();
    const std::size_t mutantEmitted = runs.mutant.emissions().size();
    const Outcomes model = outcomesOf(terms, machine, std::move(runs.model), trigger, true);
    const Outcomes mutant = outcomesOf(terms, machine, std::move(runs.mutant),
                                       {mutantState.value_or(trigger.first), trigger.second}, false);
    JointReaction joint;
    for (const Outcome& right : model.all) {
        const Term taken = right.run.condition();
        const bool shared = mutant.has(taken);
        joint.differs = terms.either(joint.differs, shared ? Term::False : terms.both(taken, mutant.crashes));
        for (const Outcome& wrong : mutant.all) {
            const Term own = wrong.run.condition();
            const Term condition = own == taken               ? taken
                                   : shared || model.has(own) ? Term::False
                                                              : terms.both(taken, own);
            if (condition == Term::False) {
                continue;
            }
            const int refusals = (right.transition < 0 ? 1 : 0) + (wrong.transition < 0 ? 1 : 0);
            const Term differs =
                (right.target != wrong.target && !mutantState) || (refusals == 1 && trigger.second == kNoInput)
                    ? Term::True
                    : terms.either(mutantState ? Term::False : placesDiffer(terms, machine.model(), right, wrong),
                                   outputsDiffer(terms, Emissions(right.run.emissions()).subspan(modelEmitted),
                                                 Emissions(wrong.run.emissions()).subspan(mutantEmitted)));
            joint.differs = terms.either(joint.differs, terms.both(condition, differs));
            if (differs != Term::True && refusals < 2) {
                joint.ways.push_back({{right.transition, wrong.transition},
                                      right.target,
                                      wrong.target,
                                      condition,
                                      {right.run, wrong.run}});
            }
        }
    }
    return joint;
}

std::set<int> cellsApart(const MutantSchema& schema, const JointReaction::Way& way, std::set<int> suspects) {
    const RunPair& after = way.after;
    for (const SymbolicRun* run : {&after.model, &after.mutant}) {
        std::ranges::for_each(run->written(), [&](const auto& each) { suspects.insert(each.first); });
    }
    std::erase_if(suspects, [&](int cell) {
        return after.model.variable(cell) == after.mutant.variable(cell) ||
               !std::ranges::binary_search(schema.observedCells(), cell);
    });
    return suspects;
}

Term valuesDifferIn(Terms& terms, const JointReaction::Way& way, const std::set<int>& cells) {
    Term parts = Term::False;
    for (const int cell : cells) {
        const Term apart =
            terms.compare(Operator::NotEqual, way.after.model.variable(cell), way.after.mutant.variable(cell));
        parts = terms.either(parts, terms.both(way.condition, apart));
    }
    return parts;
}

SymbolicRun mutantRun(Terms& terms, const MutantSchema& schema, int mutant, const SymbolicRun& model,
                      std::map<int, Term> own) {
    own[schema.selectorCell()] = terms.constant(Terms::Sort::Int, mutant + 1);
    const auto values = std::make_shared<const std::pair<SymbolicRun, std::map<int, Term>>>(model, std::move(own));
    return {terms, *schema.machine(), [values](int cell) {
                const auto found = values->second.find(cell);
                return found != values->second.end() ? found->second : values->first.variable(cell);
            }};
}

} // namespace pathfront::inline generate
