#include "core/system/test_run.h"

#include "core/engine/own_records.h"
#include "core/engine/stimuli.h"
#include "core/generate/suites/first_token.h"
#include "core/generate/suites/replay.h"
#include "core/generate/suites/test_tags.h"
#include "core/system/causes.h"
#include "core/system/former_inputs.h"
#include "core/system/real_system.h"
#include "core/system/shrinker.h"

#include <chrono>

namespace pathfront::inline system {
namespace {

TestResult prepared(const MachineRef& machine, TestCase test) {
    test.trace = withOwnRecordsMarked(std::move(test.trace), machine->model());
    Replay now = replay(machine, test);
    if (now.status == Replay::Status::Unchanged) {
        return {.id = test.id, .name = test.name, .trace = std::move(now.now).value_or(std::move(test.trace))};
    }
    if (holdsWithFormerInputs(machine, test.trace)) {
        return {.id = test.id, .name = test.name, .trace = std::move(test.trace)};
    }
    return {.id = test.id,
            .name = test.name,
            .trace = std::move(test.trace),
            .verdict = TestResult::Verdict::Stale,
            .staleness = std::move(now.difference)};
}

void giveVerdict(RealSystem& system, TestResult& result) {
    const auto start = std::chrono::steady_clock::now();
    result.failure = system.play(result.trace);
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    result.departure = result.failure ? "" : system.departure();
    if (result.failure) {
        result.verdict = TestResult::Verdict::Failed;
    } else if (!system.isStopped()) {
        result.verdict = system.oracle().hasCompared() && !system.wasCutShort() ? TestResult::Verdict::Passed
                                                                                : TestResult::Verdict::Inconclusive;
    }
}

} // namespace

std::vector<TestResult> runTests(const MachineRef& machine, std::span<const TestCase> tests, const RunOptions& options,
                                 const std::stop_token& stop, const RunObserver& observer) {
    RealSystem system(machine, options.adapter, stop);
    std::vector<TestResult> results;
    const auto tell = [&](std::size_t index) {
        if (observer) {
            observer(index, results[index]);
        }
    };
    bool hasAskedForAToken = false;
    bool canStart = true;
    std::vector<TestCase> tagged(hasTags(machine->model()) ? tests.begin() : tests.end(), tests.end());
    tagTests(machine, tagged);
    for (const TestCase& test : tests) {
        TestResult& result = results.emplace_back(stop.stop_requested() ? TestResult{.id = test.id, .name = test.name}
                                                                        : prepared(machine, test));
        if (!tagged.empty()) {
            result.tags = std::move(tagged[results.size() - 1].tags);
        }
        if (result.verdict == TestResult::Verdict::NotRun && canStart && !stop.stop_requested()) {
            if (!hasAskedForAToken && !system.oracle().hasSeenAToken() && sendsATokenFirst(machine, result.trace)) {
                hasAskedForAToken = true;
                // How the system does here is no verdict: it only shows what its tokens look like.
                if (const std::optional<Trace> way = traceToAToken(machine, tests, stop)) {
                    system.play(*way);
                }
            }
            giveVerdict(system, result);
            canStart = !result.failure || result.failure->kind != RunFailure::Kind::NoProgram;
        }
        tell(results.size() - 1);
    }
    std::optional<FailureShrinker> shrinker;
    for (std::size_t i = 0; i < results.size() && options.shrinkTrials > 0 && !stop.stop_requested(); ++i) {
        // Only the model's own inputs can be varied.
        if (results[i].failure && results[i].failure->step > 0 &&
            stimuliOf(*machine, results[i].trace).size() == results[i].trace.steps.size()) {
            if (!shrinker) {
                shrinker.emplace(machine, system, options.shrinkTrials, stop);
            }
            shrinker->shrink(results[i]);
            tell(i);
        }
    }
    numberCauses(results);
    return results;
}

} // namespace pathfront::inline system
