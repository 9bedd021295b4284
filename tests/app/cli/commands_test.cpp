#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>

namespace pathfront::testing {

class CommandsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void checkGivesTheSize() {
        const Outcome outcome = runCli({"check", vendingPath()});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.out, "7 states, 28 transitions, 11 inputs, 3 parameters, CCS 65");
        const QJsonDocument json = runCli({"check", vendingPath(), "--json"}).json();
        QCOMPARE(json["transitions"].toInt(), 28);
        QCOMPARE(json["ccs"].toInt(), 65);
        QVERIFY(json["problems"].isArray());
    }

    void convertKeepsEveryByte() {
        const QString in = scratchPath("in.efsm");
        const QString out = scratchPath("out.efsm");
        for (const std::string& text : {readFile(vendingPath()), std::string(),
                                        std::string("\xEF\xBB\xBF// \xFF\r\nefsm 1\r\n\tstate  A\nt: A -> [ (")}) {
            writeFile(in, text);
            QCOMPARE(runCli({"convert", in, out}).status, 0);
            QCOMPARE(readFile(out), text);
        }
    }

    void convertRefusesWhatItDoesNotKnow() {
        const QString newer = scratchPath("newer.efsm");
        const QString out = scratchPath("kept.txt");
        writeFile(newer, "efsm 2\n");
        writeFile(out, "kept");
        VERIFY_CONTAINS(runCli({"convert", vendingPath(), out}).err, "--to");
        const Outcome outcome = runCli({"convert", newer, out, "--to", "efsm"});
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "newer.efsm' is in format version 2");
        QCOMPARE(readFile(out), "kept");
    }

    void errorsAreAllListedWithTheirPlace() {
        const QString model =
            scratchModel("broken.efsm", "input go\nstate Idle initial\nt: Idle -> Idel on go\nu: Idle -> Idle on og\n");
        const Outcome checked = runCli({"check", model});
        QCOMPARE(checked.status, 1);
        VERIFY_CONTAINS(checked.out, model + ":4:12: error: ");
        VERIFY_CONTAINS(checked.out, model + ":5:20: error: ");
        const QJsonValue problem = runCli({"check", model, "--json"}).json()["problems"][0];
        QCOMPARE(problem["severity"].toString(), "error");
        QCOMPARE(problem["column"].toInt(), 12);
        for (const QStringList& arguments : {QStringList{"deps", model}, QStringList{"front", model},
                                             QStringList{"simulate", model, "--inputs", "go"}}) {
            const Outcome outcome = runCli(arguments);
            QCOMPARE(outcome.status, 1);
            VERIFY_CONTAINS(outcome.err, model + ":4:12: error: ");
        }
    }

    void simulateFollowsThePapersExample() {
        const QString inputs = "smallCup create insertSCups(93) setPrice(14) smallCup coin smallCup setPrice(14) tea";
        QCOMPARE(runCli({"simulate", vendingPath(), "--inputs", inputs, "-o", scratchPath("one.json")}).status, 0);
        const TestSuite suite = loadTests(scratchPath("one.json"));
        QCOMPARE(suite.tests.size(), 1);
        QStringList fired;
        for (const Step& step : suite.tests.front().trace.steps) {
            fired << (step.fired.empty() ? "-" : step.fired.front().c_str());
        }
        QCOMPARE(fired.join(' '), "- t1 t6 t3 - t2 t9 - t13");
        const QString table = runCli({"simulate", vendingPath(), "--inputs", inputs}).out.simplified();
        VERIFY_CONTAINS(table, "1 smallCup (unexpected) Start");
        VERIFY_CONTAINS(table, "9 tea t13 Idle serve(\"small\", false)");
    }

    void simulateTakesNoInputs() {
        const QJsonValue test = runCli({"simulate", vendingPath(), "--inputs", "", "--json"}).json()["tests"][0];
        QCOMPARE(test["start"]["state"].toString(), "Start");
        QCOMPARE(test["steps"], QJsonArray());
    }

    void simulateStopsBeforeAFault() {
        const QString model =
            scratchModel("fault.efsm", "var x: int\ninput go(n: int)\nstate S initial\nt: S -> S on go / x = 6 / n\n");
        const Outcome outcome = runCli({"simulate", model, "--inputs", "go(2) go(0) go(3)", "--json"});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, model + ":5:23: model fault: division by zero in t");
        VERIFY_CONTAINS(outcome.err, ": go(2) go(0)\n");
        QCOMPARE(outcome.json()["tests"][0]["steps"].toArray().size(), 1);
    }

    void simulateReportsAFaultAtTheStart() {
        const Outcome outcome =
            runCli({"simulate", scratchModel("spin.efsm", "state S initial\nt: S -> S\n"), "--inputs", ""});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "before any input");
    }

    void depsGivesTheGraphAndTheSets() {
        const QString model =
            scratchModel("deps.efsm", "var x: int\ninput a\ninput b\nstate S initial\nstate T\nstate U\n"
                                      "stay: S -> S on a / x = 1\nleave: S -> T on b\nuse: T -> U on a [x > 0]\n");
        QCOMPARE(runCli({"deps", model, "--json"}).json(),
                 QJsonDocument::fromJson("{\"control\": [[\"leave\", \"use\"]], \"data\": [[\"stay\", \"use\"]],"
                                         "\"affecting\": {\"stay\": [\"stay\"], \"leave\": [\"leave\"], \"use\": "
                                         "[\"stay\", \"leave\", \"use\"]},"
                                         "\"critical\": {\"stay\": [\"leave\"], \"leave\": [\"stay\"], \"use\": []}}"));
        QCOMPARE(runCli({"deps", model, "--json", "--control", "nticd", "--target", "use"}).json(),
                 QJsonDocument::fromJson(
                     "{\"affecting\": {\"use\": [\"stay\", \"use\"]}, \"critical\": {\"use\": [\"leave\"]}}"));
        VERIFY_CONTAINS(runCli({"deps", model}).out.simplified(),
                        "use controlled by (1) leave reads data from (1) stay");
    }
};

PATHFRONT_SUITE(CommandsTest)

} // namespace pathfront::testing

#include "commands_test.moc"
