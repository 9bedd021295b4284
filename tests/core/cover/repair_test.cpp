#include "core/cover/audit.h"
#include "core/cover/repair.h"
#include "core/engine/stimuli.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

#include <QTest>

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

    void repairKeepsWhatStillWorksAndWhatTheUserWrote() {
        TestCase test = testWith("push coin(4) push push", "shut");
        test.foreign = {{"/owner", "1"}, {"/steps/3/delay", "2"}};
        const MachineRef machine = till("sum >= 4", "sum >= 9");
        const TestCase now = repair(machine, std::vector{test}).at(0);
        QCOMPARE(now.id + now.name + now.note + now.target, "idminewhyshut");
        QVERIFY(!now.f1);
        QCOMPARE(replay(machine, now).status, Replay::Status::Unchanged);
        QVERIFY(std::equal(test.trace.steps.begin(), test.trace.steps.begin() + 2, now.trace.steps.begin()));
        QCOMPARE(now.trace.steps.back().fired.at(0), "shut");
        QCOMPARE(now.foreign.at(0).pointer, "/owner");
        QCOMPARE(now.foreign.at(1).pointer, "/steps/" + std::to_string(now.trace.steps.size() - 1) + "/delay");
    }

    void repairStartsAfreshWhenTheOldWayIsADeadEnd() {
        const auto repaired = repair(till("sum >= 4", "sum == 2"), std::vector{testWith("coin(4) push", "open")});
        QVERIFY(fires(repaired.at(0).trace, "open"));
    }

    void aTargetThatCannotFireIsNotRepaired() {
        QVERIFY(repair(till("sum >= 4", "sum >= 99"), std::vector{testWith("coin(4) push", "open")}).empty());
    }

    void ofTwoTestsThatDoTheSameOnlyOneAddsNothing() {
        std::vector<Replay> tests;
        for (const char* inputs : {"coin(2) coin(2) push", "coin(4) push", "coin(1)", "coin(4) push push"}) {
            tests.push_back(replay(till(), testWith(inputs)));
        }
        tests.back().status = Replay::Status::Broken;
        const Audit result = audit(till(), Criterion::Transitions, tests);
        QCOMPARE(result.covered, 2);
        QCOMPARE(result.goals[1].tests, std::vector({0, 1}));
        QCOMPARE(result.addsNothing, std::vector({true, false, true, false}));
    }
};

PATHFRONT_SUITE(RepairTest)

} // namespace pathfront::testing

#include "repair_test.moc"
