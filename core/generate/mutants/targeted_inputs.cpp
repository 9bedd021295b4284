#include "core/generate/mutants/targeted_inputs.h"

#include "core/analysis/solver/path_solver.h"
#include "core/engine/executor.h"
#include "core/generate/mutants/joint_reaction.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

/// That outputs or states differ at once; where they cannot, that a value does which may show later.
Term firstDifference(Terms& terms, const MutantSchema& schema, const JointReaction& reaction) {
    if (reaction.differs != Term::False) {
        return reaction.differs;
    }
    Term apart = Term::False;
    for (const JointReaction::Way& way : reaction.ways) {
        apart = terms.either(apart, valuesDifferIn(terms, way, cellsApart(schema, way)));
    }
    return apart;
}

/// Inputs of the schema that take a path from a configuration and then tell the mutant apart on a trigger.
std::optional<Inputs> solveTowards(const MutantSchema& schema, int mutant, const Configuration& from,
                                   std::span<const int> path, MutantSchema::Trigger trigger,
                                   const std::stop_token& stop) {
    const Machine& machine = *schema.machine();
    const auto make = [&](Terms& terms, SymbolicRun& model) {
        model = SymbolicRun(terms, machine, from.variables);
        SymbolicRun changed = mutantRun(terms, schema, mutant, model);
        followPath(model, machine.model(), from.state(), path);
        followPath(changed, machine.model(), from.state(), path);
        const JointReaction reaction = reactJointly(terms, machine, {model, changed}, trigger);
        model.await(trigger.first, trigger.second);
        return firstDifference(terms, schema, reaction);
    };
    return solveRun(schema.machine(), make, stop);
}

} // namespace

std::optional<Inputs> solveKillingInputs(const MutantSchema& schema, int mutant, int transition, const Inputs& approach,
                                         bool lastInputOnly, const std::stop_token& stop) {
    const Machine& machine = *schema.machine();
    const MutantSchema::Trigger trigger = schema.triggerOf(transition);
    Inputs inputs = translate(*schema.real(), machine, approach);
    inputs.insert(inputs.begin(), {schema.boot(), {}});

    Executor executor(schema.machine());
    Configuration beforeLast;
    std::vector<int> path;
    std::ptrdiff_t lastStep = 0;
    for (const Stimulus& stimulus : inputs) {
        executor.save(beforeLast);
        lastStep = std::ssize(path);
        executor.send(stimulus.input, stimulus.arguments);
        std::ranges::copy(executor.fired(), std::back_inserter(path));
    }
    const auto site = std::find_if(path.begin() + lastStep, path.end(), [&](int fired) {
        const Transition& taken = machine.model().transitions[fired];
        return MutantSchema::Trigger(taken.source, taken.input) == trigger;
    });
    if (site == path.end()) {
        return std::nullopt;
    }
    if (auto last = solveTowards(schema, mutant, beforeLast, {path.begin() + lastStep, site}, trigger, stop)) {
        inputs.back() = std::move(last->front());
    } else if (auto all = lastInputOnly
                              ? std::nullopt
                              : solveTowards(schema, mutant, machine.initial(), {path.begin(), site}, trigger, stop)) {
        inputs = std::move(*all);
    } else {
        return std::nullopt;
    }
    return translate(machine, *schema.real(), {inputs.begin() + 1, inputs.end()}); // without the boot
}

} // namespace pathfront::inline generate
