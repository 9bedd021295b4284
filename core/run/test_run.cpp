#include "core/run/test_run.h"

#include "core/cover/first_token.h"
#include "core/cover/replay.h"
#include "core/engine/stimuli.h"
#include "core/run/shrinker.h"

#include <chrono>

namespace pathfront {
namespace {

/// In what a system can show. Transitions may have been renamed.
bool looksAlike(const Step& saved, const Step& now) {
    return saved.outputs == now.outputs && (saved.state.empty() || saved.state == now.state);
}

TestResult prepared(const MachineRef& machine, const TestCase& test) {
    TestResult result{.id = test.id, .name = test.name, .trace = traceOf(machine, stimuliOf(*machine, test.trace))};
    if (result.trace.fault || !looksAlike(test.trace.start, result.trace.start) ||
        !std::ranges::equal(test.trace.steps, result.trace.steps, looksAlike)) {
        result.verdict = TestResult::Verdict::Stale;
        result.staleness = replay(machine, test).difference;
        result.trace = test.trace;
    }
    return result;
}

void giveVerdict(RealSystem& system, TestResult& result) {
    const auto start = std::chrono::steady_clock::now();
    result.failure = system.play(result.trace);
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (result.failure || !system.isStopped()) {
        result.verdict = result.failure ? TestResult::Verdict::Failed : TestResult::Verdict::Passed;
        result.comparedNothing = !result.failure && !system.hasCompared();
    }
}

/// How the system does here is no verdict: it only shows what its tokens look like.
void seeATokenFirst(const MachineRef& machine, std::span<const TestCase> tests, RealSystem& system,
                    const std::stop_token& stop) {
    FirstToken first = FirstToken::None;
    for (std::size_t i = 0; i < tests.size() && first == FirstToken::None && machine->takesTokens(); ++i) {
        first = firstTokenIn(machine, std::array{stimuliOf(*machine, tests[i].trace)});
    }
    if (const auto way = first == FirstToken::Sent ? wayToAToken(machine, stop) : std::nullopt) {
        system.play(traceOf(machine, *way));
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
    seeATokenFirst(machine, tests, system, stop);
    bool canStart = true;
    for (const TestCase& test : tests) {
        TestResult& result = results.emplace_back(prepared(machine, test));
        if (result.verdict == TestResult::Verdict::NotRun && canStart) {
            giveVerdict(system, result);
            canStart = !result.failure || result.failure->kind != RunFailure::Kind::NoProgram;
        }
        tell(results.size() - 1);
    }
    std::optional<FailureShrinker> shrinker;
    for (std::size_t i = 0; i < results.size() && options.shrinkTrials > 0 && !stop.stop_requested(); ++i) {
        if (results[i].failure && results[i].failure->step > 0) {
            if (!shrinker) {
                shrinker.emplace(machine, system, options.shrinkTrials, stop);
            }
            shrinker->shrink(results[i]);
            tell(i);
        }
    }
    return results;
}

} // namespace pathfront
