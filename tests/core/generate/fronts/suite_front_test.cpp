#include "core/engine/stimuli.h"
#include "core/generate/budget/budget_suite.h"
#include "core/generate/fronts/front_search.h"
#include "core/generate/mutants/score.h"
#include "core/generate/suites/replay.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

namespace pathfront::testing {
namespace {

/// `share(0)` faults.
MachineRef tillMachine() {
    return machineOf(R"(efsm 1
var sum: int = 0
input add(n: int in 1..50)
input share(people: int in 0..3)
input close
output each(amount: int)
output refused
state Empty initial
state Open
first: Empty -> Open on add / sum = n
more: Open -> Open on add [sum + n <= 60] / sum += n
full: Open -> Open on add [sum + n > 60] / emit refused
split: Open -> Open on share / emit each(sum / people)
done: Open -> Empty on close
)");
}

std::vector<Inputs> inputsOf(const Machine& machine, const SuiteResult& result) {
    std::vector<Inputs> tests;
    tests.reserve(result.tests.size());
    for (const TestCase& test : result.tests) {
        tests.push_back(stimuliOf(machine, test.trace));
    }
    return tests;
}

int caughtBy(const MachineRef& machine, std::span<const Inputs> tests) {
    return scoreMutants(machine, tests).caught(Exposure::Outputs);
}

/// The most that any suite of one to `budget` inputs catches, for a model whose inputs have no parameters.
int mostCaughtWithin(const MachineRef& machine, int budget) {
    const int symbols = static_cast<int>(machine->model().inputs.size()) + 1; // the last begins a new test
    int most = 0;
    const std::function<void(std::vector<Inputs>, int)> extend = [&](std::vector<Inputs> tests, int left) {
        if (left == 0) {
            most = std::max(most, caughtBy(machine, tests));
        }
        for (int symbol = 0; symbol < symbols && left > 0; ++symbol) {
            std::vector<Inputs> longer = tests;
            if (symbol + 1 < symbols) {
                longer.back().push_back({symbol, {}});
                extend(std::move(longer), left - 1);
            } else if (!tests.back().empty()) {
                longer.emplace_back();
                extend(std::move(longer), left);
            }
        }
    };
    extend({{}}, budget);
    return most;
}

} // namespace

class SuiteFrontTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void everyPointIsWhatItsTestsDoAndTheThreadsDoNotMatter() {
        const MachineRef machine = tillMachine();
        SuiteOptions options{.criterion = Criterion::Default, .maxLength = 6, .threads = 1};
        const SuiteFront front = SuiteFrontSearch(machine, options).wait();
        options.threads = 3;
        const SuiteFront again = SuiteFrontSearch(machine, options).wait();
        QCOMPARE(again.points.size(), front.points.size());
        QVERIFY(front.points.size() > 4 && front.points.back() == front.whole);

        for (std::size_t i = 0; i < front.points.size(); ++i) {
            const SuitePoint& point = *front.points[i];
            const SuiteResult result = resultAt(front, point, options);
            QVERIFY(result.tests == resultAt(again, *again.points[i], options).tests);
            QCOMPARE(caughtBy(machine, inputsOf(*machine, result)), point.caught);
            int inputs = 0;
            for (const TestCase& test : result.tests) {
                QVERIFY(!test.trace.fault && test.trace.steps.size() <= 6);
                inputs += static_cast<int>(test.trace.steps.size());
            }
            QCOMPARE(inputs, point.inputs);
            QVERIFY(i == 0 || &point == front.whole.get() || point.caught > front.points[i - 1]->caught);
        }
        QVERIFY(resultAt(front, *front.whole, options).tests == SuiteSearch(machine, options).wait().tests);
        QVERIFY(!bestPointWithin(front, front.points.front()->inputs - 1));
    }

    void findsTheBestOfAllSmallSuites() {
        const MachineRef machine = machineOf(R"(efsm 1
var count: int = 0
input a
input b
output x(count: int)
output y
state Start initial
state Left
state Right
left: Start -> Left on a / count = 1
right: Start -> Right on b / emit y
up: Left -> Left on a / count += 2
tell: Left -> Left on b / emit x(count)
stay: Right -> Right on a / emit x(count)
)");
        const SuiteFront front = SuiteFrontSearch(machine, {}).wait();
        for (int budget = 1; budget <= 5; ++budget) {
            QCOMPARE(front.points[*bestPointWithin(front, budget)]->caught, mostCaughtWithin(machine, budget));
        }
    }

    void sendsOnlyWhatIsAllowedAndEndsWhereAsked() {
        const MachineRef machine = machineOf(R"(efsm 1
otherwise unspecified
var held: int = 0
input put requires held < 2
input take
input open
input close
output left(count: int)
state Shut initial
state Open
opening: Shut -> Open on open
closing: Open -> Shut on close
putting: Open -> Open on put / held += 1
taking: Open -> Open on take [held > 0] / held -= 1; emit left(held)
)");
        const SuiteFront front = SuiteFrontSearch(machine, {.endIn = 0}).wait();
        QCOMPARE(front.points.front()->inputs, 4);
        for (const SuitePointRef& point : front.points) {
            std::size_t inputs = 0;
            for (const TestCase& test : testsAt(front, *point)) {
                QCOMPARE(test.trace.steps.back().state, "Shut");
                QVERIFY(std::ranges::none_of(test.trace.steps, [](const Step& step) { return step.fired.empty(); }));
                inputs += test.trace.steps.size();
            }
            QCOMPARE(inputs, static_cast<std::size_t>(point->inputs));
        }
    }

    void keptTestsCountInEveryPoint() {
        const MachineRef machine = tillMachine();
        const SuiteOptions options{.existing = {parseStimuli(*machine, "add(7) share(2)")}};
        const SuiteFront front = SuiteFrontSearch(machine, options).wait();
        QCOMPARE(front.points.front()->inputs, 2);
        QVERIFY(front.points.front()->tests.empty());
        const SuitePoint& next = *front.points[1];
        std::vector<Inputs> tests = inputsOf(*machine, resultAt(front, next, options));
        tests.push_back(options.existing.front());
        QCOMPARE(caughtBy(machine, tests), next.caught);
        const Upgrade upgrade = upgradeOf(*front.points.front(), next);
        QCOMPARE(std::ssize(upgrade.gained) - upgrade.lost, next.caught - front.points.front()->caught);
    }

    void aTargetsFrontCanCountMutants() {
        const MachineRef machine = tillMachine();
        FrontOptions options{.targets = {transitionNamed(*machine, "full"), transitionNamed(*machine, "done")},
                             .evaluations = 10'000,
                             .threads = 1};
        const Inputs thorough = FrontSearch(machine, options).wait().fronts[0]->points.back().stimuli;
        options.objective = FrontObjective::Mutants;
        const FrontResult result = FrontSearch(machine, options).wait();
        const TargetFront& front = *result.fronts[0];
        QCOMPARE(front.points.front().stimuli.size(), 2U);
        for (const FrontPoint& point : front.points) {
            QVERIFY(fires(traceOf(machine, point.stimuli), "full"));
            QCOMPARE(caughtBy(machine, std::array{point.stimuli}), point.caught);
        }
        QVERIFY(front.points.back().caught > caughtBy(machine, std::array{thorough}));
        QVERIFY(result.progress == 1 && !result.cutShort);
        options.threads = 3;
        QVERIFY(suiteOf(machine, "", options, FrontSearch(machine, options).wait()) ==
                suiteOf(machine, "", options, result));
    }
};

PATHFRONT_SUITE(SuiteFrontTest)

} // namespace pathfront::testing

#include "suite_front_test.moc"
