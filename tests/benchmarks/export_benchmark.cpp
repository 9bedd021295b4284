#include "core/engine/stimuli.h"
#include "core/export/export.h"
#include "tests/support/machines.h"

#include <benchmark/benchmark.h>

namespace pathfront::testing {
namespace {

/// One test of 10,000 steps, in each format; the report is without its diagram.
void exportLongTest(benchmark::State& state) {
    const MachineRef machine = bundledMachine("vending");
    std::string inputs = "create";
    for (int i = 0; i < 3333; ++i) {
        inputs += " setPrice(14) coin cancel";
    }
    const ExportRequest request{
        .machine = machine,
        .suite = {.tests = {{.name = "long", .trace = traceOf(machine, parseStimuli(*machine, inputs))}}},
        .modelName = "vending"};
    const ExportFormat& format = exportFormats()[state.range()];
    state.SetLabel(format.name);
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(format.make(request));
    }
}

BENCHMARK(exportLongTest)->DenseRange(0, static_cast<int>(exportFormats().size()) - 1)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace pathfront::testing
