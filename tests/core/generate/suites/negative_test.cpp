#include "core/engine/executor.h"
#include "core/generate/suites/coverage_report.h"
#include "core/generate/suites/negative.h"
#include "core/generate/suites/repair.h"
#include "core/model/print/printer.h"
#include "tests/core/generate/suites/outcomes.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/suite.h"

#include <QTest>

#include <set>

namespace pathfront {
namespace {

using namespace testing;

constexpr std::string_view kSafe = R"(efsm 1
var tries: int = 0
input open(pin: int in 0..9999)
input close
input knock
output opened
output closed
state Shut initial
state Open
state Passing
state Lost
t1: Shut -> Passing on open [pin == 4711 && tries < 2] / emit opened
t2: Passing -> Open
t3: Open -> Shut on close / emit closed
t4: Shut on knock [tries < 3] / tries += 1
t5: Open on knock [tries >= 0]
t6: Open -> Shut after 5s
)";

/// "Shut ignores close", for each step of the tests that fires nothing.
std::set<std::string> ignoredBy(const SuiteResult& result) {
    std::set<std::string> ignored;
    for (const TestCase& test : result.tests) {
        for (const Step& step : test.trace.steps) {
            if (step.fired.empty() && step.input != "wait") {
                ignored.insert(step.state + " ignores " + step.input);
            }
        }
    }
    return ignored;
}

/// The same, for every input in every configuration.
std::set<std::string> ignoredByExhaustion(const MachineRef& machine) {
    const Model& model = machine->model();
    const std::vector<Stimulus> stimuli = allStimuli(*machine);
    std::set<std::string> ignored;
    Executor executor(machine);
    std::vector<Configuration> pending;
    std::set<std::pair<int, std::vector<Cell>>> seen;
    const auto arrive = [&] {
        Configuration here;
        executor.save(here);
        if (seen.emplace(here.state(), here.variables.cells).second) {
            pending.push_back(here);
        }
    };
    if (executor.start()) {
        arrive();
    }
    while (!pending.empty()) {
        const Configuration from = pending.back();
        pending.pop_back();
        for (const Stimulus& stimulus : stimuli) {
            executor.load(from);
            if (!executor.send(stimulus.input, stimulus.arguments)) {
                continue;
            }
            if (executor.fired().empty()) {
                ignored.insert(model.states[from.state()].name + " ignores " + model.inputs[stimulus.input].name);
            }
            arrive();
        }
    }
    return ignored;
}

} // namespace

class NegativeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void aGuardAndItsNegationLeaveNothingToIgnore() {
        const auto ignoring = [](const std::string& first, const std::string& second) {
            const auto machine = machineOf("input go(n: int in 0..9)\nstate A initial\na: A on go [" + first +
                                           "]\nb: A on go [" + second + "]");
            return instrumentIgnoredInputs(*machine).goals.size();
        };
        QCOMPARE(ignoring("n < 3", "n >= 3"), 0);
        QCOMPARE(ignoring("!(n > 2 && n < 5)", "n > 2 && n < 5"), 0);
        QCOMPARE(ignoring("n < 3", "n > 3"), 1);
    }

    void eachIgnoredInputIsAGoalWithAVerdict() {
        const SuiteOptions options{.negative = true};
        const SuiteResult result = suiteFor(machineOf(std::string(kSafe)), options);
        QCOMPARE(goalsThatAre(GoalStatus::Covered, result).filter("ignores"),
                 QStringList({"Shut ignores open", "Shut ignores close", "Shut ignores knock", "Open ignores open"}));
        QCOMPARE(goalsThatAre(GoalStatus::Infeasible, result),
                 QStringList({"Open ignores knock", "Lost ignores open", "Lost ignores close", "Lost ignores knock"}));
        QCOMPARE(ignoredBy(result).size(), 4);
        QCOMPARE(result.covered + result.infeasible, result.goals);
        QVERIFY(indexOf(suiteOf(*machineOf(std::string(kSafe)), "safe.efsm", options, result).options, "negative"));
    }

    void anIgnoredInputHasArgumentsThatAnotherStateWouldTake() {
        const SuiteResult result = suiteFor(machineOf(std::string(kSafe)), {.negative = true});
        QStringList calls;
        for (const TestCase& test : result.tests) {
            for (const Step& step : test.trace.steps) {
                if (step.fired.empty() && step.state == "Open" && step.input == "open") {
                    calls << QString::fromStdString(printCall(step.input, step.arguments));
                }
            }
        }
        QCOMPARE(calls, QStringList{"open(4711)"});
    }

    void theyAreWovenInAndFollowedByAnInputThatFires() {
        const MachineRef machine = bundledMachine("login");
        const SuiteResult plain = suiteFor(machine);
        const SuiteResult result = suiteFor(machine, {.negative = true});
        QCOMPARE(result.tests.size(), plain.tests.size());
        QCOMPARE(result.covered, plain.covered + std::ssize(ignoredBy(result)));
        QVERIFY(result.covered > plain.covered);
        for (const TestCase& test : result.tests) {
            QVERIFY(!test.trace.steps.back().fired.empty() || test.trace.steps.back().input == "wait");
        }
    }

    void theLongestTestIsRespected() {
        const SuiteResult result = suiteFor(machineOf(std::string(kSafe)), {.maxLength = 4, .negative = true});
        QCOMPARE(ignoredBy(result).size(), 4);
        QVERIFY(std::ranges::all_of(result.tests, [](const TestCase& test) { return test.trace.steps.size() <= 4; }));
    }

    void repairAndTheCoverageReportKeepThem() {
        const MachineRef machine = machineOf(std::string(kSafe));
        const std::vector<TestCase> tests = suiteFor(machine, {.negative = true}).tests;
        QVERIFY(std::ranges::all_of(
            tests, [&](const TestCase& test) { return Repairer(machine, tests).repair(test).mended == test; }));
        const std::vector<Replay> replays{{.inputs = parseStimuli(*machine, "close")}};
        QCOMPARE(coverageReport(machine, Criterion::Transitions, replays).covered, 0);
        QCOMPARE(spareForTransitions(machine, replays), std::vector{false});
    }

    void theyAreAllThatRandomModelsCanIgnore() {
        for (std::uint64_t seed = 1; seed <= 25; ++seed) {
            const MachineRef machine = machineOf(makeModel(seed, {.rich = false, .finite = true}));
            const SuiteResult result = suiteFor(machine, {.threads = 1, .negative = true});
            QVERIFY2(ignoredBy(result) == ignoredByExhaustion(machine), std::to_string(seed).c_str());
        }
    }
};

PATHFRONT_SUITE(NegativeTest)

} // namespace pathfront

#include "negative_test.moc"
