#include "core/generate/suites/coverage_report.h"

#include "core/generate/complete/guarantee.h"
#include "core/generate/fingerprint.h"
#include "core/generate/mutants/score.h"
#include "core/generate/suites/coverage.h"
#include "core/generate/suites/deadline_tests.h"
#include "core/generate/suites/margin.h"
#include "core/generate/suites/negative.h"
#include "core/model/input_error.h"

#include <algorithm>
#include <utility>

namespace pathfront::inline generate {
namespace {

/// By test, the goals that it meets, each once. A number past the goals stands for a mutant or a deadline that an
/// output shows, which is worth keeping a test for.
using GoalsByTest = std::vector<std::vector<int>>;

bool isSound(const Replay& test) {
    return test.status != Replay::Status::Broken;
}

GoalsByTest goalsByTestOf(const GoalSet& goals, std::span<const Replay> tests, CoverageReport& result) {
    for (const CoverGoal& goal : goals.goals()) {
        result.goals.push_back({goal.name, goal.element});
    }
    GoalsByTest metBy(tests.size());
    GoalRunner started(goals);
    const bool starts = started.start();
    std::vector<int> lastTest(result.goals.size(), -1);
    for (int test = 0; starts && test < std::ssize(tests); ++test) {
        if (!isSound(tests[test])) {
            continue;
        }
        const Inputs inputs = goals.toCopy(tests[test].inputs);
        GoalRunner runner = started;
        auto next = inputs.begin();
        do {
            std::ranges::copy_if(runner.met(), std::back_inserter(metBy[test]),
                                 [&](int goal) { return std::exchange(lastTest[goal], test) != test; });
        } while (next != inputs.end() && runner.send(*next++));
        for (const int goal : deadlinesShownBy(goals, inputs)) {
            metBy[test].push_back(static_cast<int>(goals.goals().size()) + goal);
        }
    }
    return metBy;
}

GoalsByTest catchesOf(const MachineRef& machine, std::span<const Replay> tests, Exposure wanted, CoverageReport& result,
                      const std::stop_token& stop) {
    std::vector<Inputs> inputs;
    std::ranges::transform(tests, std::back_inserter(inputs), &Replay::inputs);
    const MutationScore score = scoreMutants(machine, inputs, stop);
    for (const Mutant& mutant : score.mutants) {
        result.goals.push_back({mutant.name(), mutant.element});
    }
    GoalsByTest metBy(tests.size());
    for (std::size_t test = 0; test < tests.size(); ++test) {
        for (const Kill& each : isSound(tests[test]) ? score.catches[test] : std::span<const Kill>()) {
            metBy[test].insert(metBy[test].end(), each.by >= wanted ? 1 : 0, each.mutant);
            if (each.by == Exposure::Outputs) {
                metBy[test].push_back(static_cast<int>(score.mutants.size()) + each.mutant);
            }
        }
    }
    return metBy;
}

GoalsByTest partsOfGuarantee(const MachineRef& machine, std::span<const Replay> tests, const GuaranteeBasis& basis,
                             CoverageReport& result) {
    result.goals.push_back({std::string(kCompleteGoal)});
    GoalsByTest metBy(tests.size());
    if (basis.tests.empty() || basis.fingerprint != fingerprintOf(machine->model())) {
        return metBy;
    }
    std::vector<std::string> hashes;
    for (const Replay& test : tests) {
        hashes.push_back(test.status == Replay::Status::Unchanged ? basisHashOf(traceOf(machine, test.inputs)) : "");
    }
    // Each has a number of its own, since none can stand in for another.
    for (const int test : testsBehind(basis, hashes)) {
        metBy[test] = {0, 1 + test};
    }
    return metBy;
}

void tally(GoalsByTest metBy, CoverageReport& result) {
    for (int test = 0; test < std::ssize(metBy); ++test) {
        for (const int goal : metBy[test]) {
            if (goal < std::ssize(result.goals)) {
                result.covered += result.goals[goal].tests.empty() ? 1 : 0;
                result.goals[goal].tests.push_back(test);
            }
        }
    }
    result.merits = std::move(metBy);
}

int numbersIn(const GoalsByTest& metBy) {
    int count = 0;
    for (const std::vector<int>& goals : metBy) {
        count = goals.empty() ? count : std::max(count, std::ranges::max(goals) + 1);
    }
    return count;
}

void addGoalsByTest(const GoalsByTest& more, GoalsByTest& metBy) {
    const int first = numbersIn(metBy);
    for (std::size_t test = 0; test < more.size(); ++test) {
        std::ranges::transform(more[test], std::back_inserter(metBy[test]), [first](int goal) { return first + goal; });
    }
}

/// A changed test is not run, so it stands in for no other.
std::vector<bool> spareIn(const GoalsByTest& metBy, std::span<const Replay> tests) {
    std::vector<int> order;
    std::vector<int> bearers(numbersIn(metBy));
    for (int test = 0; test < std::ssize(tests); ++test) {
        if (tests[test].status == Replay::Status::Unchanged) {
            order.push_back(test);
            std::ranges::for_each(metBy[test], [&](int goal) { ++bearers[goal]; });
        }
    }
    std::vector<bool> spare(tests.size());
    std::ranges::sort(order, std::greater(), [&](int test) { return std::pair(tests[test].inputs.size(), test); });
    for (const int test : order) {
        if (std::ranges::all_of(metBy[test], [&](int goal) { return bearers[goal] > 1; })) {
            spare[test] = true;
            std::ranges::for_each(metBy[test], [&](int goal) { --bearers[goal]; });
        }
    }
    return spare;
}

void addNegativeGoals(const MachineRef& machine, std::span<const Replay> tests, CoverageReport& result) {
    CoverageReport own;
    tally(goalsByTestOf(GoalSet(machine, instrumentIgnoredInputs(*machine)), tests, own), own);
    result.goals.insert(result.goals.end(), own.goals.begin(), own.goals.end());
    result.covered += own.covered;
    result.negativeGoals = static_cast<int>(own.goals.size());
    addGoalsByTest(own.merits, result.merits);
}

} // namespace

CoverageReport coverageReport(const MachineRef& machine, Criterion criterion, std::span<const Replay> tests,
                              const std::stop_token& stop, bool negative, const GuaranteeBasis& basis,
                              std::int64_t margin) {
    if (const MachineRef copy = withMargin(machine, criterion == Criterion::Transitions ? margin : 0);
        copy != machine) {
        std::vector<Replay> kept(tests.begin(), tests.end());
        for (Replay& test : kept) {
            test.inputs = whileKeepingMargin(machine, copy, test.inputs);
        }
        return coverageReport(copy, criterion, kept, stop, negative, basis);
    }
    CoverageReport result;
    try {
        tally(criterion == Criterion::Complete ? partsOfGuarantee(machine, tests, basis, result)
              : countsMutants(criterion)
                  ? catchesOf(machine, tests, criterion == Criterion::Default ? Exposure::Outputs : Exposure::State,
                              result, stop)
                  : goalsByTestOf(GoalSet(machine, criterion), tests, result),
              result);
        if (negative) {
            addNegativeGoals(machine, tests, result);
        }

    } catch (const InputError& error) {
        result.failure = error.what();
    }
    return result;
}

std::vector<bool> redundantTests(const MachineRef& machine,
                                 std::span<const std::shared_ptr<const CoverageReport>> coverageReports,
                                 std::span<const Replay> tests) {
    CoverageReport all{.merits = GoalsByTest(tests.size())};
    for (const auto& each : coverageReports) {
        all.failure += each->failure;
        addGoalsByTest(each->merits, all.merits);
    }
    try {
        addNegativeGoals(machine, tests, all);
    } catch (const InputError& error) {
        all.failure = error.what();
    }
    return all.failure.empty() ? spareIn(all.merits, tests) : std::vector<bool>(tests.size());
}

} // namespace pathfront::inline generate
