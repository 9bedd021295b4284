#include "core/generate/fronts/front_search.h"

#include "core/engine/stimuli.h"
#include "core/engine/trace.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace pathfront::testing {
namespace {

std::string summary(const Machine& machine, const FrontResult& result) {
    std::string text = fmt::format("{} {}\n", result.evaluations, result.failure);
    for (const auto& front : result.fronts) {
        for (const FrontPoint& p : front->points) {
            text += fmt::format("{} {} {} {} {}\n", p.f1, p.f2, p.run, p.evaluation, printStimuli(machine, p.stimuli));
        }
        for (const FrontHistoryEntry& historyEntry : front->history) {
            text += fmt::format("{} ", historyEntry.when);
        }
    }
    for (const FaultReport& report : result.faults) {
        text += printStimuli(machine, report.stimuli) + "\n";
    }
    return text;
}

FrontOptions smallMgeo(std::vector<int> targets) {
    return {.algorithm = Algorithm::Mgeo,
            .targets = std::move(targets),
            .evaluations = 5000,
            .runs = 3,
            .restarts = 7,
            .maxLength = 40};
}

} // namespace

class FrontSearchTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void resultsDependOnTheSeedAndNotOnTheThreads_data() {
        QTest::addColumn<Algorithm>("algorithm");
        for (const auto& [algorithm, name] : kAlgorithmNames) {
            QTest::newRow(name) << algorithm;
        }
    }

    void resultsDependOnTheSeedAndNotOnTheThreads() {
        QFETCH(Algorithm, algorithm);
        for (const MachineRef& machine :
             {bundledMachine("vending"),
              machineOf(makeModel(1, {.states = 2, .transitions = 20, .inputless = false}))}) {
            FrontOptions options = smallMgeo({1, 7, 9});
            options.algorithm = algorithm;
            options.evaluations = 1500;
            const auto search = [&](int threads, std::uint64_t seed) {
                options.threads = threads;
                options.seed = seed;
                return summary(*machine, FrontSearch(machine, options).wait());
            };
            const std::string alone = search(1, 1);
            // The others spend exactly their budget.
            QVERIFY(algorithm == Algorithm::Guided || algorithm == Algorithm::Kalaji || alone.starts_with("13500 \n"));
            QCOMPARE(search(5, 1), alone);
            QVERIFY(search(1, 2) != alone);
        }
    }

    void everyPointFiresItsTargetAndNoneIsDominated() {
        const auto machine = bundledMachine("vending");
        const FrontResult result = FrontSearch(machine, smallMgeo({7})).wait();
        const std::vector<FrontPoint>& points = result.fronts[0]->points;
        QVERIFY(result.finished && !result.cutShort && points.size() > 2);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Trace trace = traceOf(machine, points[i].stimuli);
            QVERIFY(std::ranges::any_of(trace.steps,
                                        [](const Step& step) { return step.fired == std::vector<std::string>{"t8"}; }));
            QVERIFY(i == 0 || (points[i].f1 < points[i - 1].f1 && points[i].f2 > points[i - 1].f2));
        }
    }

    void reportsAFaultOnceAndKeepsItOutOfTests() {
        const auto machine =
            machineOf("var n: int = 2\ninput down\ninput use\ninput idle\noutput o(n: int)\nstate A initial\n"
                      "t1: A -> A on down / n--\nt2: A -> A on use / emit o(10 / n)");
        const FrontResult result = FrontSearch(machine, smallMgeo({0, 1})).wait();
        QCOMPARE(result.faults.size(), 1U);
        QCOMPARE(printStimuli(*machine, result.faults[0].stimuli), "down down use");
        for (const FrontPoint& point : result.fronts[1]->points) {
            QVERIFY(!traceOf(machine, point.stimuli).fault);
        }
    }

    void copesWithNoInputsAndWithAFaultAtTheStart() {
        const auto quiet = machineOf("state A initial\nstate B\nt: A -> B");
        QCOMPARE(FrontSearch(quiet, smallMgeo({0})).wait().fronts[0]->points.size(), 1U);
        const FrontResult endless =
            FrontSearch(machineOf("input i\nstate A initial\nt: A -> A"), smallMgeo({0})).wait();
        QVERIFY(endless.fronts[0]->points.empty());
        QCOMPARE(endless.faults.at(0).fault.kind, FaultKind::EndlessChain);
    }

    void takesBothZerosForOneValue() {
        const auto machine = machineOf("input i(x: real in {0.0, -0.0})\nstate A initial\nt: A -> A on i");
        QCOMPARE(machine->model().inputs[0].parameters[0].domain.choices.size(), 1U);
        const FrontResult result = FrontSearch(machine, smallMgeo({0})).wait();
        QCOMPARE(printStimuli(*machine, result.fronts[0]->points.at(0).stimuli), "i(0.0)");
    }

    void drawsASharedParameterFromAllItsDomains() {
        const auto machine = machineOf("enum E { a, b, c }\ninput i(e: E in {E.b}, n: int in {1, 2})\n"
                                       "input j(e: E, n: int in {2, 7})\nstate A initial\n"
                                       "t: A -> A on j [e == E.c && n == 7]");
        const FrontResult result = FrontSearch(machine, smallMgeo({0})).wait();
        QCOMPARE(printStimuli(*machine, result.fronts[0]->points.at(0).stimuli), R"(j("c", 7))");
    }

    void pausesAndStopsWithTheFrontSoFar() {
        FrontSearch search(
            bundledMachine("vending"),
            {.algorithm = Algorithm::Mgeo, .targets = {7}, .evaluations = FrontOptions::kMostEvaluations});
        QTRY_VERIFY_WITH_TIMEOUT(!search.snapshot().fronts[0]->points.empty(), 60'000);
        search.setPaused(true);
        const double seconds = search.snapshot().seconds;
        QVERIFY(!search.waitFor(std::chrono::milliseconds(20)));
        QCOMPARE(search.snapshot().seconds, seconds);
        search.stop();
        const FrontResult result = search.wait();
        QVERIFY(result.cutShort && !result.fronts[0]->points.empty());
    }

    void obeysATimeLimit() {
        const FrontOptions options{.algorithm = Algorithm::Mgeo,
                                   .targets = {7},
                                   .evaluations = FrontOptions::kMostEvaluations,
                                   .seconds = 0.05};
        QVERIFY(FrontSearch(bundledMachine("vending"), options).wait().cutShort);
    }
};

PATHFRONT_SUITE(FrontSearchTest)

} // namespace pathfront::testing

#include "front_search_test.moc"
