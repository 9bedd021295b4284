#include "core/cover/suite_search.h"
#include "core/io/files.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"

#include <QDir>

#include <benchmark/benchmark.h>

namespace pathfront::testing {
namespace {

void addSuiteBenchmark(const std::string& name, Criterion criterion, std::function<MachineRef()> load) {
    const auto measure = [criterion, load = std::move(load)](benchmark::State& state) {
        const MachineRef machine = load();
        SuiteResult result;
        while (state.KeepRunning()) {
            result = SuiteSearch(machine, {.criterion = criterion}).wait();
        }
        double inputs = 0;
        for (const TestCase& test : result.tests) {
            inputs += static_cast<double>(test.trace.steps.size());
        }
        state.counters = {{"goals", result.goals},
                          {"covered", result.covered},
                          {"infeasible", result.infeasible},
                          {"tests", static_cast<double>(result.tests.size())},
                          {"inputs", inputs}};
    };
    benchmark::RegisterBenchmark(("suite/" + name).c_str(), measure)
        ->MeasureProcessCPUTime()
        ->UseRealTime()
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool kSuitesRegistered = [] {
    for (const char* model : {"vending", "cashier", "fuel-pump", "transport", "atm", "cruise-control"}) {
        for (const auto& [criterion, name] : kCriterionNames) {
            addSuiteBenchmark(std::string(name) + "/" + model, criterion, [model] { return bundledMachine(model); });
        }
    }
    for (const int rooms : {100, 300}) {
        addSuiteBenchmark("levers/" + std::to_string(rooms), Criterion::Transitions,
                          [rooms] { return machineOf(makeMaze(rooms, 1)); });
    }
    if (const QString folder = qEnvironmentVariable("PATHFRONT_BENCHMARK_MODELS"); !folder.isEmpty()) {
        for (const QFileInfo& file : QDir(folder).entryInfoList({"*.efsm"})) {
            addSuiteBenchmark("folder/" + file.baseName().toStdString(), Criterion::Transitions,
                              [file] { return machineOf(readFile(file.filePath())); });
        }
    }
    return true;
}();

} // namespace
} // namespace pathfront::testing
