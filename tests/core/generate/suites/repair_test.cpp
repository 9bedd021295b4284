#include "core/engine/stimuli.h"
#include "core/generate/suites/coverage_report.h"
#include "core/generate/suites/repair.h"
#include "core/model/print/printer.h"
#include "tests/core/generate/suites/outcomes.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

#include <QTest>

#include <random>

namespace pathfront::testing {

class RepairTest : public QObject {
    Q_OBJECT

    static constexpr const char* kTill =
        "efsm 1\nvar sum: int = 0\ninput coin(v: int in 1..5)\ninput push\noutput paid(n: int)\n"
        "state Shut initial\nstate Open\n"
        "pay: Shut -> Shut on coin [sum < 20] / sum += v\n"
        "open: Shut -> Open on push [sum >= 4] / emit paid(sum)\n"
        "shut: Open -> Shut on push / sum = 0\n";

    static MachineRef till(const QString& before = "efsm", const QString& after = "efsm") {
        return machineOf(QString(kTill).replace(before, after).toStdString());
    }

    static TestCase testWith(std::string_view inputs, const std::string& target = {}) {
        const MachineRef machine = till();
        return {.id = "id",
                .name = "mine",
                .goal = target,
                .note = "why",
                .target = target,
                .f1 = 1,
                .trace = traceOf(machine, parseStimuli(*machine, inputs))};
    }

    static TestCase testOn(const MachineRef& machine, std::string_view inputs) {
        return {.name = "mine", .trace = traceOf(machine, parseStimuli(*machine, inputs))};
    }

    static Repair repaired(const MachineRef& machine, const TestCase& test) {
        return Repairer(machine, std::array{test}).repair(test);
    }

    static QString inputsOf(const TestCase& test) {
        QStringList inputs;
        for (const Step& step : test.trace.steps) {
            inputs << QString::fromStdString(printCall(step.input, step.arguments));
        }
        return inputs.join(u' ');
    }

    /// Whether each of the old results is still expected, in order.
    static bool keepsEveryCheck(const TestCase& old, const TestCase& now) {
        auto next = now.trace.steps.begin();
        return std::ranges::all_of(old.trace.steps, [&](const Step& step) {
            next =
                std::find_if(next, now.trace.steps.end(), [&](const Step& each) { return hasSameResult(step, each); });
            return next != now.trace.steps.end() && (++next, true);
        });
    }

private Q_SLOTS:

    void tellsTheFirstDifference_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<Replay::Status>("status");
        QTest::addColumn<int>("step");
        QTest::addColumn<QString>("words");
        using enum Replay::Status;
        QTest::newRow("harmless") << "sum < 20" << "sum < 30" << Unchanged << 0 << "";
        QTest::newRow("output") << "paid(sum)" << "paid(7)" << Changed << 2
                                << "expected paid(4), but the model now gives paid(7)";
        QTest::newRow("renamed") << "open:" << "admit:" << Unchanged << 0 << "";
        QTest::newRow("renamed, with another output")
            << "open: Shut -> Open on push [sum >= 4] / emit paid(sum)" << "admit: Shut -> Open on push / emit paid(7)"
            << Changed << 2 << "now gives paid(7)";
        QTest::newRow("rival with the same result")
            << "open:" << "free: Shut -> Open on push / emit paid(4)\nopen:" << Unchanged << 0 << "";
        QTest::newRow("ignored") << "sum >= 4" << "sum >= 9" << Broken << 2 << "now ignored in Shut";
        QTest::newRow("domain") << "1..5" << "1..3" << Broken << 1 << "coin(4)";
        QTest::newRow("fault") << "paid(sum)" << "paid(1 / (sum - 4))" << Broken << 2 << "division by zero";
        QTest::newRow("rival") << "open:" << "free: Shut -> Open on push [sum == 4]\nopen:" << Broken << 2
                               << "open no longer fires";
    }

    void tellsTheFirstDifference() {
        QFETCH(QString, before);
        QFETCH(QString, after);
        QFETCH(QString, words);
        const MachineRef machine = till(before, after);
        const TestCase test = testWith("coin(4) push", "open");
        const Replay result = replay(machine, test);
        QTEST(result.status, "status");
        QTEST(result.step, "step");
        QVERIFY2(QString::fromStdString(result.difference).contains(words), result.difference.c_str());
        if (result.status == Replay::Status::Changed) {
            const TestCase now = accepted(machine, test);
            QCOMPARE(replay(machine, now).status, Replay::Status::Unchanged);
            QVERIFY(fires(now.trace, now.target));
        }
    }

    void namesFollowTheModelEvenWhenTheyAreSwapped() {
        const MachineRef machine = machineOf(
            QString(kTill).replace("open:", "x:").replace("shut:", "open:").replace("x:", "shut:").toStdString());
        const TestCase test = testWith("coin(4) push", "open");
        const Replay result = replay(machine, test);
        QCOMPARE(result.status, Replay::Status::Unchanged);
        const TestCase now = withCurrentNames(test, result);
        QCOMPARE(now.target + now.goal, "shutshut");
        QCOMPARE(now.f1, test.f1);
        QVERIFY(now.trace == traceOf(machine, result.inputs));
    }

    void aNewResultWaitsWhileTheInputsAreMended() {
        TestCase test = testWith("push coin(4) push push", "shut");
        test.foreign = {{"/owner", "1"}, {"/steps/3/delay", "2"}};
        const MachineRef machine = till("sum >= 4", "sum >= 5");
        const Repair repair = repaired(machine, test);
        const TestCase& now = repair.mended;
        QCOMPARE(now.id + now.name + now.note + now.target, "idminewhyshut");
        QVERIFY(!now.f1);
        QVERIFY(keepsEveryCheck(test, now));
        QCOMPARE(replay(machine, now).status, Replay::Status::Changed);
        QCOMPARE(now.foreign.at(0).pointer, "/owner");
        QCOMPARE(now.foreign.at(1).pointer, "/steps/4/delay");
        QCOMPARE(repair.changes.size(), 2U);
        QVERIFY(repair.changes[0].kind == StepChange::Kind::AddedInput && !repair.changes[0].waits);
        QVERIFY(repair.changes[1].waits);
        QCOMPARE(stepInWords(repair.changes[1].before), "push / paid(4) -> Open");
        QVERIFY(repair.changes[1].after == repair.proposed.value().trace.steps.at(3));
        QCOMPARE(replay(machine, *repair.proposed).status, Replay::Status::Unchanged);
    }

    void onlyInputsAreMendedUnasked_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("inputs");
        QTest::addColumn<QString>("mended");
        QTest::addColumn<QString>("proposed");
        const QString gate =
            "var n: int = 0\ninput coin\ninput push(k: int in 1..9)\ninput pull\noutput ok(k: int)\noutput no\n"
            "state A initial\nstate B\nstate M\npay: A on coin [n < 3] / n += 1\n"
            "open: A -> B on push [n == 2] / emit ok(k)\nback: B -> A on pull / n = 0\n";
        const QString pass = "coin coin push(7) pull";
        QTest::newRow("a higher threshold keeps the argument")
            << gate << "n == 2" << "n == 3" << pass << "coin coin coin push(7) pull" << "";
        QTest::newRow("a rival takes the input") << gate + "deny: A on push [else] / emit no\n"
                                                 << "n == 2" << "n == 3" << pass << "coin coin coin push(7) pull" << "";
        QTest::newRow("a renamed input") << gate << "push" << "press" << pass << "coin coin press(7) pull" << "";
        QTest::newRow("a renamed parameter") << gate << "(k" << "(key" << pass << pass << "";
        QTest::newRow("an ignored input is renamed")
            << gate << "push" << "press" << "push(4) " + pass << "press(4) coin coin press(7) pull" << "";
        QTest::newRow("a new parameter") << gate << "push(k:" << "push(b: int in 5..5, k:" << pass
                                         << "coin coin push(5, 7) pull" << "";
        QTest::newRow("a state in between, and a new name")
            << gate << "back: B" << "out: B -> M on coin\nhome: M" << pass << "coin coin push(7) coin pull" << "";
        QTest::newRow("a new output") << gate << "ok(k)" << "ok(k + 1)" << pass << pass << pass;
        QTest::newRow("a new state") << gate << "back: B -> A" << "back: B -> M" << pass << pass << pass;
        QTest::newRow("an input too many") << gate << "n == 2" << "n == 1" << pass << pass << "coin push(7) pull";
        QTest::newRow("a transition is gone")
            << gate << "back: B -> A on pull / n = 0" << "" << pass << pass << "coin coin push(7)";
        QTest::newRow("an ignored input now fires")
            << gate << "back:" << "odd: A on pull / emit no\nback:" << "pull coin" << "pull coin" << "pull coin";
        QTest::newRow("a tested transition is no stand-in")
            << gate + "toM: A -> M on pull\nfromM: M -> A on pull\nside: B -> M on coin\n"
            << "back: B -> A on pull / n = 0" << ""
            << "pull pull " + pass << "pull pull " + pass << "pull pull coin coin push(7)";
        QTest::newRow("a choice after the input")
            << "var n: int = 0\ninput coin\ninput go\nstate A initial\nstate C\nstate B\npay: A on coin / n += 1\n"
               "ask: A -> C on go\nyes: C -> B [n >= 1]\nnope: C -> A [else]\n"
            << "n >= 1" << "n >= 2" << "coin go" << "coin coin go" << "";
        QTest::newRow("an earlier argument")
            << "var pin: int = 0\ninput set(pin: int in 0..99)\ninput go\nstate A initial\nstate B\nstate C\n"
               "a: A -> B on set\nb: B -> C on go [pin == 3]\n"
            << "pin == 3" << "pin == 71" << "set(3) go" << "set(71) go" << "";
        const QString timed = "output ring\nstate A initial\nstate B\nt: A -> B after 5s / emit ring\n";
        QTest::newRow("an earlier deadline")
            << timed << "5s" << "3s" << "wait(4999) wait(1)" << "wait(2999) wait(1)" << "";
        QTest::newRow("a later deadline") << timed << "5s" << "7s" << "wait(5000)" << "wait(7000)" << "";
        QTest::newRow("an added input issues a token")
            << "var t: token\nvar u: token\ninput hello\ninput ask\ninput use(c: token)\noutput here(c: token)\noutput "
               "ok\n"
               "state A initial\nstate B\nhi: A on hello / emit here(new u)\n"
               "give: A -> B on ask [true] / emit here(new t)\ntake: B -> A on use [c == t] / emit ok\n"
            << "[true]" << "[u != none]" << "ask use(#1)" << "ask use(#1)" << "hello ask use(#2)";
        QTest::newRow("another token")
            << "var t: token\ninput ask\ninput use(c: token)\noutput here(c: token)\noutput ok\nstate A initial\n"
               "give: A on ask / emit here(new t)\ntake: A on use [c == t] / emit ok\n"
            << "c == t" << "c != t" << "ask use(#1)" << "ask use(#1)" << "ask use(#0)";
    }

    void onlyInputsAreMendedUnasked() {
        QFETCH(QString, model);
        QFETCH(QString, before);
        QFETCH(QString, after);
        QFETCH(QString, inputs);
        const TestCase test = testOn(machineOf("efsm 1\n" + model.toStdString()), inputs.toStdString());
        const MachineRef machine = machineOf("efsm 1\n" + model.replace(before, after).toStdString());
        QVERIFY(replay(machine, test).status != Replay::Status::Unchanged);
        const Repair repair = repaired(machine, test);
        QTEST(inputsOf(repair.mended), "mended");
        QTEST(repair.proposed ? inputsOf(*repair.proposed) : QString(""), "proposed");
        QVERIFY(!repair.proposed || repair.mended == test);
        QCOMPARE(std::ranges::any_of(repair.changes, &StepChange::waits), repair.proposed.has_value());
        QCOMPARE(replay(machine, repair.proposed.value_or(repair.mended)).status, Replay::Status::Unchanged);
    }

    void noEditOfANumberMakesRepairLoseACheck() {
        const MachineRef old = till();
        std::mt19937 random(7); // NOLINT(cert-msc32-c, cert-msc51-cpp): it must repeat
        int mended = 0;
        for (int round = 0; round < 150; ++round) {
            std::string inputs;
            for (int i = 0; i < 10; ++i) {
                inputs += random() % 2 == 0 ? "push " : "coin(" + std::to_string(random() % 5 + 1) + ") ";
            }
            const QString part = QStringList{"sum >= 4", "sum < 20", "in 1..5", "sum = 0"}[round % 4];
            const MachineRef machine =
                till(part, part.chopped(part.endsWith("20") ? 2 : 1) + QString::number(random() % 8 + 1));
            const TestCase test = testOn(old, inputs);
            const Repair repair = repaired(machine, test);
            QVERIFY2(keepsEveryCheck(test, repair.mended), inputs.c_str());
            QCOMPARE(repair.mended != test, !std::ranges::all_of(repair.changes, &StepChange::waits));
            QCOMPARE(replay(machine, repair.proposed.value_or(repair.mended)).status == Replay::Status::Unchanged,
                     repair.obstacle.empty());
            mended += repair.mended != test ? 1 : 0;
        }
        QVERIFY(mended > 10);
    }

    void aTargetThatCannotFireIsNotRepaired() {
        const TestCase test = testWith("coin(4) push", "open");
        const Repair repair = repaired(till("sum >= 4", "sum >= 99"), test);
        QVERIFY(repair.mended == test && !repair.proposed);
        QCOMPARE(repair.obstacle, "No way was found to its target open.");
    }

    void aStoppedRepairChangesNothing() {
        std::stop_source stop;
        stop.request_stop();
        const TestCase test = testWith("coin(4) push");
        const Repair repair = Repairer(till("sum >= 4", "sum >= 5"), {}, stop.get_token()).repair(test);
        QVERIFY(repair.mended == test && !repair.proposed);
    }

    void aTestAddsNothingOnlyIfItDoesToEveryCriterion() {
        const MachineRef machine = till();
        std::vector<Replay> tests;
        for (const char* inputs : {"coin(4) push push", "coin(4) push", "coin(4) push coin(1)", "coin(2) coin(2)"}) {
            tests.push_back(replay(machine, testWith(inputs)));
        }
        std::vector<std::shared_ptr<const CoverageReport>> coverageReports;
        for (const auto& [criterion, name] : criterionNames()) {
            coverageReports.push_back(
                std::make_shared<const CoverageReport>(coverageReport(machine, criterion, tests)));
        }
        QCOMPARE(spareForTransitions(machine, tests), std::vector({false, true, false, true}));
        QCOMPARE(redundantTests(machine, coverageReports, tests), std::vector({false, true, false, false}));
        coverageReports.push_back(std::make_shared<const CoverageReport>(CoverageReport{.failure = "too many goals"}));
        QCOMPARE(redundantTests(machine, coverageReports, tests), std::vector<bool>(4));
    }

    void ofTwoTestsThatDoTheSameOnlyOneAddsNothing() {
        std::vector<Replay> tests;
        for (const char* inputs : {"coin(2) coin(2) push", "coin(4) push", "coin(1)", "coin(4) push push"}) {
            tests.push_back(replay(till(), testWith(inputs)));
        }
        tests.back().status = Replay::Status::Broken;
        const CoverageReport result = coverageReport(till(), Criterion::Transitions, tests);
        QCOMPARE(result.covered, 2);
        QCOMPARE(result.goals[1].tests, std::vector({0, 1}));
        QCOMPARE(spareForTransitions(till(), tests), std::vector({true, false, true, false}));
    }
};

PATHFRONT_SUITE(RepairTest)

} // namespace pathfront::testing

#include "repair_test.moc"
