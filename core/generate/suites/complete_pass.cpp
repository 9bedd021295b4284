#include "core/generate/suites/complete_pass.h"

#include "core/generate/complete/complete_tests.h"
#include "core/generate/complete/guarantee.h"
#include "core/generate/faults/invariants.h"
#include "core/generate/fingerprint.h"
#include "core/generate/suites/suite_pass.h"
#include "core/generate/suites/test_names.h"
#include "core/generate/suites/test_tags.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathfront::inline generate {
namespace {

Goal verdictOnCompleteness(const CompleteTests& complete, const Model& model) {
    const std::string name(kCompleteGoal);
    if (complete.fault) {
        return {name, GoalStatus::Blocked, complete.obstacle, {}, name, fingerprintOf(model)};
    }
    return {name, complete.obstacle.empty() ? GoalStatus::Covered : GoalStatus::Unknown, complete.obstacle, {}, name};
}

/// An ordinary pass also counts the mutants that are caught, which can take far longer than making a complete suite.
bool isQuickToScore(const CompleteTests& complete, const Model& model) {
    constexpr double kMostMutantSteps = 1'000'000;
    double inputs = 0;
    std::ranges::for_each(complete.tests, [&](const Inputs& test) { inputs += static_cast<double>(test.size()); });
    return complete.obstacle.empty() &&
           (inputs + 1000) * static_cast<double>(model.transitions.size() * model.states.size()) <= kMostMutantSteps;
}

} // namespace

SuiteResult makeCompletePass(const MachineRef& machine, const SuiteOptions& options, FaultLog& faults, Job& job,
                             const std::function<void(const SuiteProgress&)>& report) {
    const Model& model = machine->model();
    SuiteOptions rest = options;
    rest.joined = options.criteria();
    std::erase(rest.joined, Criterion::Complete);
    rest.criterion = rest.joined.empty() ? Criterion::Complete : rest.joined.front();
    const double ownShare = rest.joined.empty() ? 0.9 : 0.3;
    CompleteTests complete =
        makeCompleteTests(machine,
                          {options.extraStates, options.maxLength, options.endIn, options.existing, options.seed,
                           [&](double share) { report({.goals = 1, .progress = ownShare * share}); }},
                          job);
    if (complete.fault) {
        faults.note(*complete.fault);
    }
    report({.goals = 1, .covered = complete.obstacle.empty() ? 1 : 0, .progress = ownShare});

    const bool isAlone = rest.joined.empty() && !options.negative && !isQuickToScore(complete, model);
    std::vector<TestCase> tests;
    GuaranteeBasis basis;
    if (complete.obstacle.empty()) {
        basis.fingerprint = fingerprintOf(model);
        for (const Inputs& test : options.existing) {
            basis.tests.push_back(basisHashOf(traceOf(machine, test)));
        }
    }
    for (Inputs& each : complete.tests) {
        Inputs inputs = std::move(each);
        TestCase& test =
            tests.emplace_back(TestCase{.name = fmt::format("{}-{}", kCompleteGoal, basis.tests.size() + 1),
                                        .goal = std::string(kCompleteGoal),
                                        .trace = traceOf(machine, inputs)});
        test.id = basis.tests.emplace_back(basisHashOf(test.trace));
        if (!isAlone) {
            rest.existing.push_back(std::move(inputs));
        }
    }
    tagTests(machine, tests);

    SuiteResult result = isAlone ? SuiteResult() : makeSuitePass(machine, rest, faults, job, report);
    if (complete.isFaultless) {
        result.invariants.assign(model.invariants.size(), InvariantStatus::Proved);
    } else if (isAlone) {
        result.invariants = checkInvariants(machine, faults, job);
        result.faults = faults.distinct(model);
        markBrokenInvariants(model, result.faults, result.invariants);
    }
    result.tests.insert(result.tests.begin(), std::make_move_iterator(tests.begin()),
                        std::make_move_iterator(tests.end()));
    result.verdicts.insert(result.verdicts.begin(), verdictOnCompleteness(complete, model));
    result.elements.insert(result.elements.begin(), 0);
    result.guarantee = std::move(complete.guarantee);
    result.guaranteeBasis = std::move(basis);
    return result;
}

} // namespace pathfront::inline generate
