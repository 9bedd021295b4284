#include "core/generate/suites/trim.h"
#include "tests/core/generate/suites/outcomes.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <deque>

namespace pathfront::testing {
namespace {

MachineRef caseMachine(const QString& name) {
    return machineOf(sourceText("tests/cases/" + name + ".efsm"));
}

/// Every state can be reached, and each transition has an input of its own.
MachineRef unguardedMachine(Random& random) {
    const int states = 2 + random.below(6);
    std::string text = "efsm 1\n";
    for (int state = 0; state < states; ++state) {
        text += fmt::format("state S{}{}\n", state, state == 0 ? " initial" : "");
    }
    for (int t = 0; t < 11; ++t) {
        const int source = random.below(std::min(t + 1, states));
        const int target = t + 1 < states ? t + 1 : random.below(states);
        text += fmt::format("input i{0}\nt{0}: S{1} -> S{2} on i{0}\n", t, source, target);
    }
    return machineOf(text);
}

/// Breadth first over a state and the set of transitions fired.
int fewestInputs(const Machine& machine) {
    const std::vector<Transition>& transitions = machine.model().transitions;
    const unsigned all = (1U << transitions.size()) - 1;
    std::set<std::pair<int, unsigned>> seen;
    for (std::deque<std::tuple<int, unsigned, int>> queue{{0, 0, 0}};; queue.pop_front()) {
        const auto [state, fired, inputs] = queue.front();
        if (fired == all) {
            return inputs;
        }
        for (const int from : {state, 0}) {
            for (const int t : machine.leaving(from)) {
                if (const unsigned more = fired | 1U << t; seen.emplace(transitions[t].target, more).second) {
                    queue.emplace_back(transitions[t].target, more, inputs + 1);
                }
            }
        }
    }
}

} // namespace

class ToursTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void countsFarAndEnds() {
        const SuiteResult result = suiteFor(caseMachine("counters"));
        QCOMPARE(goalsThatAre(GoalStatus::Infeasible, result), QStringList{"deadNegative"});
        QCOMPARE(result.covered, 4);
        QCOMPARE(inputsOf(result), 2002);
    }

    void restartsAfterDeadEnds() {
        const SuiteResult result = suiteFor(caseMachine("dead-ends"));
        QCOMPARE(goalsThatAre(GoalStatus::Infeasible, result), QStringList{"deadOrphan"});
        QCOMPARE(result.covered, 7);
        QCOMPARE(result.tests.size(), 2U);
        QCOMPARE(inputsOf(result), 7);
    }

    void countsInputlessTransitions() {
        const SuiteResult result = suiteFor(caseMachine("pass-through"));
        QCOMPARE(result.covered, 5);
        QCOMPARE(result.tests.size(), 1U);
        QCOMPARE(inputsOf(result), 4);
    }

    void isOptimalWithoutGuards() {
        checkProperty(150, [](std::uint64_t seed) {
            Random random(seed);
            const MachineRef machine = unguardedMachine(random);
            const SuiteResult result = suiteFor(machine, {.threads = 1});
            RC_ASSERT(result.covered == result.goals);
            RC_ASSERT(inputsOf(result) == fewestInputs(*machine));
        });
    }

    void opensTheDoorsOfAMaze() {
        const SuiteResult result = suiteFor(machineOf(makeMaze(30, 1)));
        QCOMPARE(result.covered, result.goals);
        QVERIFY(inputsOf(result) < 3 * result.goals);
    }

    void keepsToTheLongestTest() {
        const SuiteResult result = suiteFor(bundledMachine("vending"), {.maxLength = 8});
        QCOMPARE(result.covered, result.goals);
        QVERIFY(std::ranges::all_of(result.tests, [](const TestCase& test) { return test.trace.steps.size() <= 8; }));
    }

    void doesNotCallInfeasibleWhatIsOnlyTooLong() {
        const SuiteResult result = suiteFor(caseMachine("dead-ends"), {.maxLength = 2});
        QCOMPARE(goalsThatAre(GoalStatus::Unknown, result), (QStringList{"spinBack", "spinStay"}));
        QCOMPARE(result.infeasible, 1);
    }

    void addsOnlyWhatIsMissing() {
        const MachineRef machine = caseMachine("dead-ends");
        const SuiteResult result =
            suiteFor(machine, {.existing = {parseStimuli(*machine, "stay left stay next stay next")}});
        QCOMPARE(result.covered, 7);
        QCOMPARE(inputsOf(result), 1);
    }

    void dropsSpareTestsTailsAndLoops() {
        const MachineRef machine = caseMachine("dead-ends");
        const auto inputs = [&](const char* text) { return parseStimuli(*machine, text); };
        const std::vector<Inputs> kept = trim(GoalSet(machine, Criterion::Transitions), std::vector(8, true),
                                              {inputs("left"), inputs("stay stay left next next stay next")});
        QVERIFY(kept == std::vector<Inputs>{inputs("stay left next next stay")});
    }

    void isTheSameOnAnyNumberOfThreads() {
        const MachineRef machine = bundledMachine("cruise-control");
        const SuiteResult one = suiteFor(machine, {.criterion = Criterion::Conditions, .threads = 1});
        const SuiteResult three = suiteFor(machine, {.criterion = Criterion::Conditions, .threads = 3});
        QVERIFY(one.tests == three.tests && one.verdicts == three.verdicts);
        QCOMPARE(one.evaluations, three.evaluations);
    }

    void keepsWhatItHasWhenStopped() {
        SuiteSearch search(machineOf(makeMaze(400, 1)), {});
        while (search.snapshot().covered < 20 && !search.waitFor(std::chrono::milliseconds(1))) {
        }
        search.stop();
        const SuiteResult result = search.wait();
        QVERIFY(result.cutShort && result.covered >= 20 && !result.tests.empty());
        QCOMPARE(result.infeasible, 0);
    }
};

PATHFRONT_SUITE(ToursTest)

} // namespace pathfront::testing

#include "tours_test.moc"
