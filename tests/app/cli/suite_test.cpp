#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"
#include <QJsonArray>
#include <QJsonObject>

namespace pathfront::testing {
namespace {

QString gatePath() {
    return scratchModel("gate.efsm", "input push(force: int in 0..99)\nstate Shut initial\nstate Open\n"
                                     "open: Shut -> Open on push [force > 50]\nshut: Open -> Shut on push\n"
                                     "snap: Shut -> Shut on push [force > 99]\n");
}

} // namespace

class SuiteCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void listsTestsAndVerdicts() {
        const Outcome outcome = runCli({"suite", gatePath(), "--cover", "transitions"});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.out, "transitions-1");
        VERIFY_CONTAINS(outcome.out, "infeasible");
        VERIFY_CONTAINS(outcome.err, "1 test, 2 inputs; 2 of 3 goals covered, 1 infeasible, 0 unknown");
    }

    void keepsWithinABudget() {
        const QString model =
            scratchModel("bell.efsm", "input a\ninput b\noutput ring\noutput buzz\nstate A initial\n"
                                      "state B\nup: A -> B on a / emit ring\ndown: B -> A on b / emit buzz\n");
        const QString file = scratchPath("bell.tests.json");
        const Outcome outcome = runCli({"suite", model, "--budget", "1", "-o", file});
        QCOMPARE(outcome.status, 0);
        const TestSuite suite = loadTests(file);
        QCOMPARE(suite.tests.size(), 1U);
        QCOMPARE(suite.tests[0].trace.steps.size(), 1U);
        QCOMPARE(suite.goals.at(1).status, GoalStatus::Unknown);
        VERIFY_CONTAINS(QString::fromStdString(suite.goals.at(1).reason), "budget");

        const QJsonArray points = runCli({"suite", model, "--front", "--json"}).json()["points"].toArray();
        QCOMPARE(points.first()["mutantsCaught"].toInt(), suite.mutants.value().caught);
        QVERIFY(points.last()["default"].toBool());

        const Outcome extended = runCli({"suite", model, "--budget", "3", "--extend", file, "--end-in", "A", "--json"});
        const QJsonArray tests = extended.json()["tests"].toArray();
        QCOMPARE(tests.size(), 2);
        QCOMPARE(tests.last()["steps"].toArray().size(), 2);
        QCOMPARE(tests.last()["steps"][1]["state"].toString(), "A");

        const Outcome tooSmall = runCli({"suite", model, "--budget", "1", "--end-in", "A", "--json"});
        QCOMPARE(tooSmall.status, 1);
        QCOMPARE(tooSmall.out, "");
        VERIFY_CONTAINS(tooSmall.err, "the smallest has 2 inputs");
        VERIFY_CONTAINS(runCli({"suite", model, "--budget", "9", "--cover", "pairs"}).err, "cannot go with --cover");
    }

    void saysWhenThereIsNothingToCover() {
        const Outcome outcome = runCli({"suite", gatePath(), "--cover", "origins"});
        VERIFY_CONTAINS(outcome.err, "nothing for --cover origins");
        QCOMPARE(outcome.status, 1);
    }

    void aWitnessedFaultStandsInEveryReport() {
        const QString model = sourcePath("tests/cases/verdicts/invariant-in-the-way.efsm");
        const QString tests = scratchPath("blocked.json");
        const QString breach = "a breach of the invariant small by up";
        for (const QStringList& command : {QStringList{"suite", model, "-o", tests},
                                           {"suite", model, "--cover", "mutants"},
                                           {"check", model, "--deep"},
                                           {"front", model}}) {
            const Outcome outcome = runCli(command);
            QCOMPARE(outcome.status, 1);
            VERIFY_CONTAINS(outcome.out + outcome.err, breach);
        }
        for (const char* command : {"repair", "mutate"}) {
            VERIFY_CONTAINS(runCli({command, model, tests}).err, breach);
        }
        QCOMPARE(loadTests(tests).goals.at(1).status, GoalStatus::Blocked);
        QCOMPARE(loadTests(tests).faults->at(0).inputs, std::vector<std::string>(3, "inc"));
        QCOMPARE(runCli({"check", model, "--deep", "--json"}).json()["faults"][0]["invariant"], "small");
        VERIFY_CONTAINS(runCli({"export", model, tests, "--format", "html"}).out,
                        "The model has a fault:</b> " + breach);
    }

    void aFaultFailsASuiteThatCoversEverything() {
        const Outcome outcome = runCli({"suite", sourcePath("tests/cases/verdicts/invariant-argument.efsm")});
        VERIFY_CONTAINS(outcome.err, "1 of 1 goal covered");
        QCOMPARE(outcome.status, 1);
    }

    void aDeepCheckThatIsCutShortIsNoSuccess() {
        const QString model = scratchModel(
            "slow.efsm",
            "input set(z: real in 0.0..3.0)\nstate A initial\n"
            "t: A on set [z * z * (z % 0.000000001) == 0.0000000007]\n"); // Z3 never finishes with this guard.
        const Outcome outcome = runCli({"check", model, "--deep", "--time", "0.3"});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.out, "the deep check is incomplete");
        QVERIFY(!outcome.out.contains("no problems"));
    }

    void makingAFileAgainGivesTheSameBytes() {
        const QString path = scratchPath("again.json");
        for (const QStringList& command :
             {QStringList{"suite"}, {"front", "--target", "t3"}, {"data", "--path", "t1,t3"}}) {
            std::set<std::string> made;
            for (const char* threads : {"1", "2"}) {
                QCOMPARE(runCli(command + QStringList{vendingPath(), "--threads", threads, "-o", path}).status, 0);
                made.insert(readFile(path));
            }
            QCOMPARE(made.size(), 1U);
            QVERIFY(runCli(command + QStringList{vendingPath(), "--json"}).json()["seconds"].isDouble());
        }
    }

    void answersNoIfAGoalIsUndecided() {
        const Outcome outcome = runCli({"suite", gatePath(), "--max-length", "1", "--json"});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(parseTests(outcome.out.toStdString()).goals.at(1).status, GoalStatus::Unknown);
    }

    void extendsAFileOfTests() {
        const QString path = scratchPath("extended.json");
        QCOMPARE(runCli({"simulate", gatePath(), "--inputs", "push(77)", "-o", path}).status, 0);
        const TestCase own = loadTests(path).tests.at(0);
        QCOMPARE(runCli({"suite", gatePath(), "--extend", path, "-o", path}).status, 0);
        const TestSuite suite = loadTests(path);
        QVERIFY(suite.tests.size() == 2 && suite.tests.front() == own);

        const Outcome stale = runCli({"suite", vendingPath(), "--extend", path});
        QCOMPARE(stale.status, 2);
        VERIFY_CONTAINS(stale.err, "does not match");
    }

    void statesAGuaranteeUntilItLapses() {
        const std::string text = "input flip\noutput lit\nstate Off initial\nstate On\n"
                                 "up: Off -> On on flip / emit lit\ndown: On -> Off on flip\n";
        const QString model = scratchModel("lamp.efsm", text);
        const QString path = scratchPath("complete.json");
        const Outcome made = runCli({"suite", model, "--cover", "complete", "--extra-states", "2", "-o", path});
        QCOMPARE(made.status, 0);
        VERIFY_CONTAINS(made.err, "has at most 4 states");
        QCOMPARE(runCli({"suite", model, "--cover", "pairs", "--extend", path, "-o", path}).status, 0);
        const auto report = [&](const QString& folder) {
            runCli({"export", model, path, "--format", "html", "-o", scratchPath(folder)});
            return QString::fromStdString(readFile(scratchPath(folder) + "/lamp-report.html"));
        };
        VERIFY_CONTAINS(report("guaranteed"), "has at most 4 states");

        scratchModel("lamp.efsm", text + "input kick\n");
        VERIFY_CONTAINS(report("lapsed"), "These tests carry no guarantee");
        VERIFY_CONTAINS(runCli({"repair", model, path}).err, "the model has changed since the guarantee was given");
        QVERIFY(loadTests(path).guarantee.empty());
    }

    void saysWhyNoSuiteIsComplete() {
        const QString model = scratchModel("open.efsm", "input set(n: int)\nstate A initial\n");
        const Outcome outcome = runCli({"suite", model, "--cover", "complete", "--time", "600", "--json"});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "no complete suite can be made: the parameter n of set");
        VERIFY_CONTAINS(runCli({"suite", model, "--extra-states", "1"}).err, "needs --cover complete");
    }

    void givesNewTestsNamesOfTheirOwn() {
        const QString path = scratchPath("named.json");
        QCOMPARE(runCli({"simulate", gatePath(), "--inputs", "push(1)", "-o", path}).status, 0);
        TestSuite own = loadTests(path);
        own.tests.at(0).name = "transitions-2";
        saveTests(path, own);
        QCOMPARE(runCli({"suite", gatePath(), "--cover", "transitions", "--extend", path, "-o", path}).status, 0);
        QCOMPARE(loadTests(path).tests.at(1).name, "transitions-2-2");
    }

    void checksDeeplyOnlyWhenAsked() {
        QVERIFY(!runCli({"check", gatePath()}).out.contains("never"));
        const Outcome outcome = runCli({"check", gatePath(), "--deep"});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.out, "gate.efsm:7:1: warning: the transition 'snap' can never fire");
    }
};

PATHFRONT_SUITE(SuiteCommandTest)

} // namespace pathfront::testing

#include "suite_test.moc"
