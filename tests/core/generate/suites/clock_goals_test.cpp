#include "core/engine/stimuli.h"
#include "core/explore/time_and_tokens.h"
#include "core/generate/fingerprint.h"
#include "core/generate/suites/coverage.h"
#include "core/generate/suites/margin.h"
#include "tests/core/generate/suites/outcomes.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"
#include <fmt/format.h>

namespace pathfront::testing {

class ClockGoalsTest : public QObject {
    Q_OBJECT

    static constexpr const char* kOrders = R"(
record Order { isDone: bool, due: int }
var orders: map<int, Order, 2>
input create(id: int in 1..2)
input get(id: int in 1..2)
output order(isDone: bool)
state Up initial
proc confirmDue() { for id, o in orders { if (now >= o.due) { orders[id].isDone = true } } }
create: Up on create [!(id in orders)] / orders[id] = Order { isDone: false, due: now + 250ms }
get: Up on get [id in orders] / confirmDue(); emit order(orders[id].isDone)
)";

    static constexpr const char* kLease = R"(
var term: int
input take(ms: int in {300, 500})
input ask
output held
output lost
state Free initial
state Held
take: Free -> Held on take / term = ms
ask: Held on ask / emit held
lose: Held -> Free after term / emit lost
)";

    static Configuration after(const MachineRef& machine, std::string_view inputs) {
        Executor executor(machine);
        executor.start();
        for (const Stimulus& stimulus : parseStimuli(*machine, inputs)) {
            executor.send(stimulus.input, stimulus.arguments);
        }
        Configuration configuration;
        executor.save(configuration);
        return configuration;
    }

    static QString inputsFor(const MachineRef& machine, const SuiteResult& result, std::string_view goal) {
        const auto test = std::ranges::find(result.tests, goal, &TestCase::goal);
        return test == result.tests.end()
                   ? QString()
                   : QString::fromStdString(printStimuli(*machine, stimuliOf(*machine, test->trace)));
    }

    static std::vector<std::vector<Output>> outputsOf(const Trace& trace) {
        std::vector<std::vector<Output>> outputs;
        std::ranges::transform(trace.steps, std::back_inserter(outputs), &Step::outputs);
        return outputs;
    }

    /// Whether the system's replies stay the same when any one wait is off by so many ms.
    static bool bearsAnError(const MachineRef& machine, const Trace& trace, Cell error) {
        const Inputs inputs = stimuliOf(*machine, trace);
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            for (const Cell by : {-error, error}) {
                Inputs other = inputs;
                if (other[i].input == machine->model().wait) {
                    other[i].arguments.cells[0] = std::max<Cell>(other[i].arguments.cells[0] + by, 0);
                }
                if (outputsOf(traceOf(machine, other)) != outputsOf(trace)) {
                    return false;
                }
            }
        }
        return true;
    }

    static std::string makeTimedModel(Random& random) {
        const auto pick = [&](std::initializer_list<const char*> texts) {
            return std::string(std::data(texts)[random.below(static_cast<int>(texts.size()))]);
        };
        std::string text = "var due: int\nvar seen: int\nvar d: int = 30\ninput a\ninput b\noutput o(n: int)\n"
                           "state S initial\nstate T\n";
        const bool hasTimeOuts = random.chance(0.5);
        for (int t = 0; t < 5; ++t) {
            text += fmt::format(
                "t{}: {} {} {} / {}emit o({})\n", t, pick({"S -> T", "T -> S", "S", "T"}),
                hasTimeOuts && t > 2 ? pick({"after 70ms", "after d"}) : pick({"on a", "on b"}),
                t > 2 ? "" : pick({"", "[now >= due]", "[now - seen < 40]", "[due > now && d > 30]", "[due < seen]"}),
                pick({"", "due = now + 100; ", "seen = now; ", "d = 90 - d; ", "if (now > due) { emit o(9) }; "}), t);
        }
        return text;
    }

private Q_SLOTS:

    void waitsLandOnTheDeadlinesThatAreHeld_data() {
        QTest::addColumn<QString>("inputs");
        QTest::addColumn<std::vector<Cell>>("waits");
        const auto row = [](const char* transitions, const char* inputs, const std::vector<Cell>& waits) {
            QTest::newRow(transitions) << inputs << waits;
        };
        row("s: S on set / t[k] = now + 50\ng: S on get [now >= t[0]]", "set(0) wait(20) set(1)", {30, 29, 50, 49});
        row("s: S on set / t[k] = now\ng: S on get [now - t[0] > 1s]", "wait(5s) set(0) wait(1)", {1000, 999});
        row("s: S on set / t[k] = now; n = 3\ng: S on get [t[0] + (10 << n) <= now]", "wait(1s) set(0)", {80, 79});
        row("s: S on set / t[k] = now\ng: S on get / { let age = now - t[0]; if (2 * age >= 15) { n = 1 } }",
            "wait(1s) set(0)", {8, 7});
        row("g: S on get [any(x in t: now == x + 9)]", "", {9, 8, 10});
        row("g: S on get [now / 500 > n]", "wait(3)", {500, 499});
    }

    void waitsLandOnTheDeadlinesThatAreHeld() {
        QFETCH(QString, inputs);
        QFETCH(std::vector<Cell>, waits);
        const MachineRef machine = machineOf("var t: int[2]\nvar n: int\ninput set(k: int in 0..1)\ninput get\n"
                                             "state S initial\n" +
                                             std::string(QTest::currentDataTag()));
        const Configuration here = after(machine, inputs.toStdString());
        QCOMPARE(TimeAndTokens(*machine).waits(here.state(), here.variables), waits);
    }

    void configurationsThatDifferByAShiftOfTimeAreOne() {
        const MachineRef machine = machineOf(kOrders);
        const auto shifted = [&](std::string_view inputs) {
            Cells variables = after(machine, inputs).variables;
            TimeAndTokens(*machine).shiftTime(variables);
            return variables.cells;
        };
        QCOMPARE(shifted("create(1) wait(100)"), shifted("wait(1h) create(1) wait(100)"));
        QCOMPARE(shifted("create(1) wait(1s)"), shifted("create(1) wait(1h)"));
        QVERIFY(shifted("create(1) wait(249)") != shifted("create(1) wait(250)"));
    }

    void aComparisonInAProcedureIsShownOnBothSides() {
        const MachineRef machine = machineOf(kOrders);
        const SuiteResult result = suiteFor(machine);
        QCOMPARE(goalsThatAre(GoalStatus::Unknown, result), QStringList());
        QCOMPARE(inputsFor(machine, result, "confirmDue [now >= o.due] in the last ms before"),
                 "create(1) wait(249) get(1)");
        QCOMPARE(inputsFor(machine, result, "confirmDue [now >= o.due] in the first ms after"),
                 "create(1) wait(250) get(1)");
    }

    void theDefaultSuiteCatchesMistakesOfTime_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("right");
        QTest::addColumn<QStringList>("mistakes");
        QTest::newRow("a stored deadline")
            << kOrders << "now + 250ms" << QStringList{"now + 251", "now + 249", "250", "0"};
        QTest::newRow("one timer for all")
            << kOrders << "250ms }"
            << QStringList{"250ms }; for k, o in orders { if (o.due > now) { orders[k].due = now + 250 } }",
                           "250ms }; for o in values(orders) { if (o.due > now) { orders[id].due = min(o.due, "
                           "orders[id].due) } }"};
        QTest::newRow("a time-out") << kLease << "after term"
                                    << QStringList{"after term + 1", "after term - 1", "after 300ms"};
    }

    void theDefaultSuiteCatchesMistakesOfTime() {
        QFETCH(QString, model);
        QFETCH(QString, right);
        QFETCH(QStringList, mistakes);
        const SuiteResult result = suiteFor(machineOf(model.toStdString()), {.criterion = Criterion::Default});
        for (const QString& mistake : mistakes) {
            const MachineRef wrong = machineOf(QString(model).replace(right, mistake).toStdString());
            const auto fails = [&](const TestCase& test) {
                return outputsOf(traceOf(wrong, stimuliOf(*wrong, test.trace))) != outputsOf(test.trace);
            };
            QVERIFY2(std::ranges::any_of(result.tests, fails), qPrintable(mistake));
        }
    }

    void aWithinNeedOnlyBeOnTime() {
        const MachineRef machine =
            machineOf("output done\nstate A initial\nstate B final\nt: A -> B within 2s / emit done");
        const SuiteResult result = suiteFor(machine);
        QCOMPARE(goalsThatAre(GoalStatus::Covered, result), QStringList({"t", "t on time from the start"}));
        QCOMPARE(result.verdicts.size(), 2U);
        QCOMPARE(inputsFor(machine, result, "t on time from the start"), "wait(2000)");
    }

    void aMarginMovesTheGoalsAndNamesTheMutantsThatItCosts() {
        const MachineRef machine = machineOf(
            "input set\ninput get\noutput hit\nstate A initial\nstate B\nset: A -> B on set\nhit: B on get / emit hit\n"
            "output miss\nmiss: A on get / emit miss\ngone: B -> A after 200ms");
        const SuiteOptions options{.criterion = Criterion::Default, .margin = 50};
        const SuiteResult result = suiteFor(machine, options);
        QCOMPARE(inputsFor(machine, result, "gone not 50ms early after set"), "set wait(150) get");
        QCOMPARE(inputsFor(machine, result, "gone not 50ms late after set"), "set wait(250) get");
        QStringList nearer;
        for (const MissedMutant& mutant : result.mutants.value().missed) {
            if (needsNearerInput(mutant)) {
                nearer << QString::fromStdString(mutant.name);
            }
        }
        QCOMPARE(nearer, QStringList({"gone: times out 1ms late", "gone: times out 1ms early"}));
        QCOMPARE(result.mutants.value().fingerprint, fingerprintOf(machine->model()));
        QCOMPARE(marginOf(suiteOf(*machine, "", options, result)), 50);
    }

    void aMarginSaysWhatItRulesOut() {
        const MachineRef machine = machineOf("input go\nstate A initial\nstate B\nstate C\ns: A -> B on go\n"
                                             "quick: B -> A on go\nt: B -> C after 10ms\nu: C -> A after 60ms");
        const SuiteResult result = suiteFor(machine, {.margin = 50});
        QVERIFY(goalsThatAre(GoalStatus::Infeasible, result).contains("quick"));
        const auto late = std::ranges::find(result.verdicts, "t not 50ms late after s", &Goal::name);
        QVERIFY(late != result.verdicts.end());
        QCOMPARE(late->reason, "with a margin of 50ms, each wait that was found for it ends too near another deadline");

        const SuiteResult login = suiteFor(bundledMachine("login"), {.margin = 1000});
        QCOMPARE(login.failure, "");
        QCOMPARE(goalsThatAre(GoalStatus::Unknown, login), QStringList());
    }

    void aMarginMovesTheGoalsOfAComparison() {
        const MachineRef machine = machineOf(kOrders);
        const SuiteResult result = suiteFor(machine, {.margin = 50});
        QCOMPARE(inputsFor(machine, result, "confirmDue [now >= o.due] 50ms before"), "create(1) wait(200) get(1)");
        QCOMPARE(inputsFor(machine, result, "confirmDue [now >= o.due] 50ms after"), "create(1) wait(300) get(1)");
    }

    void onRandomModelsProofsHoldAndAMarginIsKept() {
        int waits = 0;
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            Random random(seed);
            const std::string text = makeTimedModel(random);
            const MachineRef machine = machineOf(text);
            if (!machine->model().wait) {
                continue;
            }
            std::vector<Inputs> walks(100);
            for (Inputs& walk : walks) {
                while (walk.size() < 12) {
                    walk.push_back(random.chance(0.4) ? Stimulus{*machine->model().wait,
                                                                 {{10 * random.between(0, 11) + random.between(0, 1)}}}
                                                      : Stimulus{random.below(2), {}});
                }
            }
            const GoalSet goals(machine, Criterion::Transitions);
            const std::vector<std::optional<Hit>> hits = coverageOf(goals, walks);
            const SuiteResult result = suiteFor(machine);
            for (std::size_t goal = 0; goal < hits.size(); ++goal) {
                QVERIFY2(!hits[goal] || result.verdicts[goal].status == GoalStatus::Covered,
                         (text + goals.goals()[goal].name).c_str());
            }
            for (const TestCase& test : suiteFor(machine, {.margin = 8}).tests) {
                QVERIFY2(bearsAnError(machine, test.trace, 7),
                         (text + printStimuli(*machine, stimuliOf(*machine, test.trace))).c_str());
                waits += static_cast<int>(std::ranges::count(test.trace.steps, "wait", &Step::input));
            }
        }
        QVERIFY(waits > 3);
    }
};

PATHFRONT_SUITE(ClockGoalsTest)

} // namespace pathfront::testing

#include "clock_goals_test.moc"
