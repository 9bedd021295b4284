#include "core/engine/stimuli.h"
#include "core/io/tests_file.h"
#include "ui/suite/suite_panel.h"

#include <QAction>
#include <QApplication>
#include <benchmark/benchmark.h>

namespace pathfront {
namespace {

constexpr std::string_view kTill = R"(efsm 1
var sum: int = 0
input coin(v: int in 1..5)
input push
output paid(n: int)
state Shut initial
state Open
pay: Shut -> Shut on coin [sum < 20] / sum += v
open: Shut -> Open on push [sum >= 4] / emit paid(sum)
shut: Open -> Shut on push / sum = 0
)";

std::string testsFileOf(const MachineRef& machine, std::int64_t tests) {
    constexpr int kSteps = 10'000;
    std::string inputs;
    for (int step = 0; step < kSteps / tests; step += 4) {
        inputs += "coin(2) coin(3) push push ";
    }
    TestSuite file;
    const Trace trace = traceOf(machine, parseStimuli(*machine, inputs));
    for (int test = 0; test < tests; ++test) {
        file.tests.push_back({.id = std::to_string(test), .name = "test-" + std::to_string(test), .trace = trace});
    }
    return printTests(file);
}

/// From a file's bytes to a painted panel with every test's status and the coverage of transitions.
void replayAndList(benchmark::State& run) {
    Document document;
    Selection selection(document);
    Spotlight spotlight;
    Suite suite;
    SuiteReview review(document, suite);
    CoverSession cover(document, suite);
    QAction save;
    SuitePanel panel({document, selection, spotlight, suite, review, cover}, &save);
    panel.resize(480, 640);
    panel.show();
    document.replace(modelOf(SyntaxTree(std::string(kTill))));
    const std::string bytes = testsFileOf(document.machine(), run.range());
    for ([[maybe_unused]] auto iteration : run) {
        suite.replace({}, {}, false);
        suite.replace(parseTests(bytes), {}, false);
        while (review.auditOf(Criterion::Transitions) == nullptr) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        panel.repaint();
    }
}

BENCHMARK(replayAndList)
    ->ArgName("tests")
    ->Arg(1)
    ->Arg(100)
    ->Arg(2500)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(3)
    ->MeasureProcessCPUTime();

} // namespace
} // namespace pathfront

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
