#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>

namespace pathfront::testing {

class RepairCommandTest : public QObject {
    Q_OBJECT

    /// With the names of release 0.1.0, and fields of another tool.
    static constexpr std::string_view kTests = R"({"format": "pathfront-tests", "version": 1, "team": "doors",
"goals": [{"name": "Shut_wipe_Shut", "status": "covered", "ticket": 7}], "tests": [
{"name": "in", "owner": "qa", "target": "t1", "steps": [
  {"input": "push", "fired": ["t1"], "outputs": [{"name": "creak"}], "state": "Open", "delay": 5}]},
{"name": "clean", "steps": [
  {"input": "wipe", "fired": ["t3"], "outputs": [{"name": "shine"}], "state": "Shut"},
  {"input": "push", "fired": ["t1"], "outputs": [{"name": "creak"}], "state": "Open"}]}]})";

    static QString door(const QString& before = "@enduml", const QString& after = "@enduml") {
        QString text = "@startuml\n[*] --> Shut\nShut --> Open : push / creak\nOpen --> Shut : pull\n"
                       "Shut --> Shut : wipe / shine\n@enduml\n";
        writeFile(scratchPath("door.puml"), text.replace(before, after).toStdString());
        return scratchPath("door.puml");
    }

    static QString tests() { return scratchPath("door.tests.json"); }

    static QString lockedDoor() { return door("Shut --> Open", "Shut --> Ajar : unlock\nAjar --> Open"); }

private Q_SLOTS:

    void init() { writeFile(tests(), kTests); }

    void aFileWithNothingToMendKeepsItsBytes() {
        const QString model = door("Shut --> Open", "Shut --> Shut : knock\nShut --> Open");
        const Outcome outcome = runCli({"repair", model, tests(), "--accept"});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.err, "2 tests: 2 unchanged");
        QCOMPARE(readFile(tests()), kTests);
        QCOMPARE(runCli({"repair", model, tests(), "-o", scratchPath("copy.json")}).status, 0);
        QCOMPARE(readFile(scratchPath("copy.json")), kTests);
        QVERIFY(!runCli({"mutate", model, tests()}).err.contains("left out"));
    }

    void inputsAreMendedInPlaceAndNothingIsLost() {
        const Outcome outcome = runCli({"repair", lockedDoor(), tests()});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.out, "unlock -> Ajar");
        const auto file = QJsonDocument::fromJson(readFile(tests()).c_str());
        QCOMPARE(file["team"].toString() + file["tests"][0]["owner"].toString(), "doorsqa");
        QCOMPARE(file["tests"][0]["steps"][1]["delay"].toInt(), 5);
        QCOMPARE(file["tests"][0]["target"].toString(), "Ajar_push_Open");
        QCOMPARE(file["goals"][0].toObject(),
                 QJsonObject({{"name", "Shut_wipe_Shut"}, {"status", "covered"}, {"ticket", 7}}));
        VERIFY_CONTAINS(runCli({"repair", lockedDoor(), tests()}).err, "2 unchanged");
    }

    void aNewResultIsShownAndWaitsForAccept() {
        const QString model = door("shine", "gleam");
        const Outcome outcome = runCli({"repair", model, tests()});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.out.simplified(), "clean 1 new result wipe / shine -> Shut wipe / gleam -> Shut waits");
        QCOMPARE(readFile(tests()), kTests);
        const QJsonValue test = runCli({"repair", model, tests(), "--json"}).json()["tests"][1];
        QCOMPARE(test["status"].toString(), "changed");
        QCOMPARE(test["changes"][0]["after"]["outputs"][0]["name"].toString(), "gleam");
        QCOMPARE(test["changes"][0]["applied"], QJsonValue(false));
        QCOMPARE(runCli({"repair", model, tests(), "--accept"}).status, 0);
        QCOMPARE(loadTests(tests()).tests.at(1).trace.steps.at(0).outputs.at(0).name, "gleam");
    }

    void anInputIsRemovedOnlyWhenAcceptedAndItsGoalIsThenInDoubt() {
        const QString model =
            door("Shut --> Shut : wipe / shine", "Lost --> Shut : wipe\nShut --> Shut : wipe [1 > 2]");
        const std::string stored =
            QString::fromUtf8(kTests.data()).replace("Shut_wipe_Shut", "Lost_wipe_Shut").toStdString();
        writeFile(tests(), stored);
        const Outcome outcome = runCli({"repair", model, tests()});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.out, "removed input");
        QCOMPARE(readFile(tests()), stored);
        QCOMPARE(runCli({"repair", model, tests(), "--accept"}).status, 0);
        const TestSuite suite = loadTests(tests());
        QCOMPARE(suite.tests.at(1).trace.steps.size(), 1U);
        QCOMPARE(suite.goals.at(0).status, GoalStatus::Unknown);
    }

    void aTestThatCannotBeRepairedStaysEvenWhenAccepted() {
        const Outcome outcome = runCli({"repair", door("Shut --> Open : push / creak", ""), tests(), "--accept"});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "No way was found to its target t1.");
        QVERIFY(loadTests(tests()).tests.at(0) == parseTests(kTests).tests.at(0));
    }

    void anInterruptKeepsWhatIsMendedAndAllTheRest() {
        const QString model = "var n: int = 0\ninput up\ninput go\ninput key\nstate A initial\nstate B\n"
                              "count: A on up / n += 1\nfar: A -> B on go [n >= %1]\nnear: A -> B on key [n >= %2]\n";
        TestSuite suite;
        for (int i = 0; i < 3000; ++i) {
            const Step step{.input = i == 0 ? "key" : "go", .fired = {i == 0 ? "near" : "far"}, .state = "B"};
            suite.tests.push_back({.name = std::to_string(i), .target = step.fired[0], .trace = {.steps = {step}}});
        }
        saveTests(tests(), suite);
        const Outcome outcome =
            interruptCli({"repair", scratchModel("far.efsm", model.arg(2'000'000'000).arg(1).toStdString()), tests()});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "not looked at; interrupted");
        const TestSuite after = loadTests(tests());
        QCOMPARE(after.tests.size(), suite.tests.size());
        QCOMPARE(after.tests.front().trace.steps.size(), 2U);
        QVERIFY(after.tests.back().trace == suite.tests.back().trace);
    }

    void otherTestsAreKeptAndAnOutputSparesTheOriginal() {
        const Outcome outcome = runCli({"repair", lockedDoor(), tests(), "--test", "clean", "-o", "-"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(readFile(tests()), kTests);
        const TestSuite suite = parseTests(outcome.out.toStdString());
        QVERIFY(suite.tests.at(0) == parseTests(kTests).tests.at(0));
        QCOMPARE(suite.tests.at(1).trace.steps.size(), 3U);
        QCOMPARE(runCli({"repair", lockedDoor(), tests(), "-o", lockedDoor()}).status, 2);
        QCOMPARE(runCli({"repair", lockedDoor(), tests(), "--test", "none"}).status, 2);
    }
};

PATHFRONT_SUITE(RepairCommandTest)

} // namespace pathfront::testing

#include "repair_command_test.moc"
