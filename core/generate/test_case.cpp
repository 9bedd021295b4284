#include "core/generate/test_case.h"

#include "core/generate/fronts/targets.h"
#include "core/generate/outcome.h"
#include "core/generate/stable_hash.h"
#include "core/model/choices.h"
#include "core/model/name_table.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

namespace pathfront::inline generate {
namespace {

Value targetsOption(const Model& model, const std::vector<int>& targets) {
    if (std::ssize(targets) == model.declaredTransitions() && std::ranges::is_sorted(targets) &&
        (targets.empty() || isTransitionTarget(model, targets.back()))) {
        return {std::string("all")};
    }
    Value::List names;
    for (const int target : targets) {
        names.push_back({elementOfTarget(model, target).name});
    }
    return {std::move(names)};
}

/// Threads are left out, since they do not change the result.
Value::Record recordedOptions(const Model& model, const FrontOptions& options) {
    Value::Record record = {
        {"target", targetsOption(model, options.targets)},
        {"algorithm", {nameIn(kAlgorithmNames, options.algorithm)}},
        {"control", {nameIn(kControlKindNames, options.control)}},
        {"evaluations", {options.evaluations}},
        {"runs", {std::int64_t{options.runs}}},
        {"restarts", {std::int64_t{options.restarts}}},
        {"tau", {options.tau}},
        {"max-length", {std::int64_t{options.maxLength}}},
    };
    if (options.objective != FrontObjective::Dependence) {
        record.push_back({"objective", {nameIn(kFrontObjectiveNames, options.objective)}});
    }
    Value::List without;
    for (const FoundBy means : options.without) {
        without.push_back({nameIn(kFoundByNames, means)});
    }
    if (!without.empty()) {
        record.push_back({"without", {std::move(without)}});
    }
    if (options.effort) {
        record.push_back({"effort", {std::int64_t{*options.effort}}});
    }
    if (options.seconds) {
        record.push_back({"time", {*options.seconds}});
    }
    return record;
}

} // namespace

int MutantTally::count(MissedMutant::Why why) const {
    return static_cast<int>(std::ranges::count(missed, why, &MissedMutant::why));
}

std::optional<double> MutantTally::share() const {
    const int catchable = caught + count(MissedMutant::Why::Open);
    return catchable > 0 ? std::optional(static_cast<double>(caught) / catchable) : std::nullopt;
}

std::string stableId(std::string_view goal, const Trace& trace) {
    StableHash hash;
    hash.addLine(printString(goal));
    for (const Step& step : trace.steps) {
        hash.addLine(printCall(step.input, step.arguments) + printChoices(step.choices));
    }
    return hash.digits();
}

std::string claimName(const std::string& wanted, std::set<std::string>& taken) {
    std::string name = wanted;
    for (int number = 2; !taken.insert(name).second; ++number) {
        name = wanted + "-" + std::to_string(number);
    }
    return name;
}

TestCase testOf(const MachineRef& machine, const TargetFront& front, std::size_t point) {
    const FrontPoint& found = front.points[point];
    const std::string& target = elementOfTarget(machine->model(), front.target).name;
    TestCase test{.name = fmt::format("{}-{}", target, point + 1),
                  .goal = target,
                  .target = target,
                  .f1 = found.f1,
                  .f2 = found.f2,
                  .run = found.run,
                  .evaluation = found.evaluation,
                  .foundBy = nameIn(kFoundByNames, found.foundBy),
                  .shortest = found.isShortest,
                  .trace = traceOf(machine, found.stimuli)};
    test.id = stableId(test.goal, test.trace);
    if (front.mutants) { // in a file, F1 and F2 are always those of dependence
        test.f1.reset();
        test.f2.reset();
        test.foreign.push_back({"/mutantsCaught", std::to_string(found.caught)});
    }
    return test;
}

TestSuite suiteWithoutTests(const Machine& machine, std::string modelFile, const FrontOptions& options,
                            const FrontResult& result) {
    const Model& model = machine.model();
    TestSuite suite{.model = std::move(modelFile),
                    .command = "front",
                    .options = recordedOptions(model, options),
                    .seed = options.seed,
                    .cutShort = result.cutShort || !result.finished,
                    .evaluations = result.evaluations,
                    .faults = recordsOf(machine, result.faults)};
    for (const auto& front : result.fronts) {
        Goal goal{.name = elementOfTarget(model, front->target).name, .status = GoalStatus::Covered};
        if (!front->infeasible.empty()) {
            goal.status = GoalStatus::Infeasible;
            goal.reason = front->infeasible;
        } else if (!front->blocked.empty()) {
            goal.status = GoalStatus::Blocked;
            goal.reason = front->blocked;
        } else if (front->points.empty()) {
            goal.status = GoalStatus::Unknown;
            goal.reason = !front->unknown.empty() ? front->unknown
                          : suite.cutShort        ? "the search was stopped before it found inputs that fire it"
                                                  : "the search found no inputs that fire it";
        }
        suite.goals.push_back(std::move(goal));
    }
    return suite;
}

TestSuite suiteOf(const MachineRef& machine, std::string modelFile, const FrontOptions& options,
                  const FrontResult& result) {
    TestSuite suite = suiteWithoutTests(*machine, std::move(modelFile), options, result);
    for (const auto& front : result.fronts) {
        for (std::size_t point = 0; point < front->points.size(); ++point) {
            suite.tests.push_back(testOf(machine, *front, point));
        }
    }
    return suite;
}

} // namespace pathfront::inline generate
