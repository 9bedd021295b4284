#include "core/engine/stimuli.h"
#include "core/run/test_run.h"
#include "tests/support/machines.h"

#include <benchmark/benchmark.h>

namespace pathfront::testing {
namespace {

/// One test of 30,001 steps against `serve`. The processor time is the runner's own; the wall time has the adapter's
/// too.
void runLongTest(benchmark::State& state) {
    const MachineRef machine = bundledMachine("vending");
    const std::vector<Stimulus> round = parseStimuli(*machine, "setPrice(14) coin cancel");
    std::vector<Stimulus> stimuli = parseStimuli(*machine, "create");
    while (stimuli.size() < 30'000) {
        stimuli.insert(stimuli.end(), round.begin(), round.end());
    }
    const std::vector<TestCase> tests{{.trace = traceOf(machine, stimuli)}};
    const RunOptions options{{"'" PATHFRONT_CLI "' serve models/vending.efsm", PATHFRONT_SOURCE_DIR}};
    while (state.KeepRunningBatch(std::ssize(stimuli))) {
        if (runTests(machine, tests, options).front().verdict != TestResult::Verdict::Passed) {
            state.SkipWithError("the test did not pass");
        }
    }
}

BENCHMARK(runLongTest)->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace pathfront::testing
