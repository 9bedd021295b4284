#include "core/generate/fronts/front_search.h"
#include "core/generate/fronts/sequence_problem.h"
#include "core/search/mgeo_vsl.h"
#include "tests/support/machines.h"

#include <benchmark/benchmark.h>

namespace pathfront::testing {
namespace {

/// The same problem with its fast evaluator hidden, so that every mutant is executed from its first input.
struct PlainProblem : SequenceProblem {
    void evaluateNeighbours() = delete;
};

template <typename Problem>
void evaluations(benchmark::State& state, const char* model) {
    const auto machine = bundledMachine(model);
    const int target = transitionNamed(*machine, "t8");
    const auto goal =
        std::make_shared<TargetGoal>(*machine, target, Dependence(machine->model(), ControlKind::Ntscd).setsOf(target));
    MgeoVsl search(Problem{SequenceProblem(machine, std::make_shared<ParameterSpecies>(machine), goal, 500)}, {}, 0);
    std::int64_t total = 0;
    while (state.KeepRunning()) {
        search.begin(total, {0, 4});
        while (!search.done()) {
            search.step();
        }
        total += search.evaluation();
    }
    state.SetItemsProcessed(total);
}

void guidedFronts(benchmark::State& state, const char* model) {
    const auto machine = bundledMachine(model);
    for (std::uint64_t seed = 1; state.KeepRunning(); ++seed) {
        benchmark::DoNotOptimize(
            FrontSearch(machine, {.targets = allTransitions(*machine), .seed = seed}).wait().evaluations);
    }
}

void stopping(benchmark::State& state) {
    const auto machine = bundledMachine("transport");
    while (state.KeepRunning()) {
        FrontSearch search(machine, {.algorithm = Algorithm::Mgeo,
                                     .targets = allTransitions(*machine),
                                     .maxLength = static_cast<int>(state.range(0))});
        search.waitFor(std::chrono::milliseconds(200));
        const auto asked = std::chrono::steady_clock::now();
        search.stop();
        search.wait();
        state.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - asked).count());
    }
}

[[maybe_unused]] const bool kEvaluatorsRegistered = [] {
    for (const char* model : {"vending", "cashier", "fuel-pump", "transport", "atm", "cruise-control"}) {
        benchmark::RegisterBenchmark(("guided/all-targets/" + std::string(model)).c_str(), guidedFronts, model)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
        benchmark::RegisterBenchmark(("mgeo/fast/" + std::string(model)).c_str(), evaluations<SequenceProblem>, model);
        benchmark::RegisterBenchmark(("mgeo/plain/" + std::string(model)).c_str(), evaluations<PlainProblem>, model);
    }
    benchmark::RegisterBenchmark("mgeo/stop", stopping)
        ->Arg(500)
        ->Arg(FrontOptions::kLongestSequence)
        ->UseManualTime()
        ->Iterations(5)
        ->Unit(benchmark::kMillisecond);
    return true;
}();

} // namespace
} // namespace pathfront::testing
