#include "core/generate/budget/suite_front.h"
#include "tests/support/machines.h"

#include <benchmark/benchmark.h>

namespace pathfront::testing {
namespace {

/// Counts the mutants caught within a budget, and all that are not proved equivalent.
void suitesWithin(benchmark::State& state, const char* model, int budget, bool mutates) {
    const auto machine = bundledMachine(model);
    while (state.KeepRunning()) {
        const SuiteFront front = SuiteFrontSearch(machine, {}, mutates).wait();
        state.counters["caught"] = front.points[bestPointWithin(front, budget).value()]->caught;
        state.counters["mutants"] = front.catchable + front.defaultSuite->mutants->count(MissedMutant::Why::Unseen);
    }
}

[[maybe_unused]] const bool kSuiteFrontsRegistered = [] {
    for (const auto& [model, budget] : {std::pair("vending", 49),
                                        {"cashier", 41},
                                        {"fuel-pump", 71},
                                        {"transport", 24},
                                        {"atm", 35},
                                        {"cruise-control", 22}}) {
        for (const bool mutates : {true, false}) {
            const std::string name = std::string(mutates ? "budget/whole/" : "budget/greedy/") + model;
            benchmark::RegisterBenchmark(name.c_str(), suitesWithin, model, budget, mutates)
                ->Iterations(1)
                ->MeasureProcessCPUTime()
                ->Unit(benchmark::kMillisecond);
        }
    }
    return true;
}();

} // namespace
} // namespace pathfront::testing
