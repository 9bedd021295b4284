#include "core/io/tests_file.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QJsonDocument>

namespace pathfront {
namespace {

TestSuite suiteWithEverything() {
    const Value order{Value::Record{{"size", {std::string("large")}}, {"extras", {Value::List{{true}, {false}}}}}};
    const Trace trace{
        .start = {.fired = {"boot"}, .outputs = {{"hello", {}}}, .state = "Idle"},
        .steps = {{.input = "pay \"now\"\n",
                   .arguments = {{"z", {std::numeric_limits<std::int64_t>::min()}}, {"a", {2.0}}, {"o", order}},
                   .fired = {"t1", "t2"},
                   .outputs = {{"serve", {{0.1}, order}}},
                   .state = "Prêt"},
                  {.input = "kick", .state = "Prêt"}}};
    return {.model = "café.efsm",
            .command = "front",
            .options = {{"tau", {3.75}}},
            .seed = std::numeric_limits<std::uint64_t>::max(),
            .cutShort = true,
            .evaluations = 12,
            .seconds = 0.25,
            .goals = {{"t1", GoalStatus::Covered}, {"t9", GoalStatus::Infeasible, "never true"}},
            .tests = {{"17", "t1-1", "t1", "two\nlines", "t1", 1.0 / 3, 2.0, 3, 4, "beam", true, trace}}};
}

/// JSON is written here with single quotes, since moc misreads raw strings.
std::string doubleQuoted(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

std::string fileWithStep(const std::string& step) {
    return doubleQuoted("{'format': 'pathfront-tests', 'version': 1, 'tests': [{'name': 'a', 'steps': [" + step +
                        "]}]}");
}

std::string fileWithForeignFields() {
    return doubleQuoted(
        "{'format': 'pathfront-tests', 'version': 1, 'owner/team~': {'who': null}, 'options': {'new': [null]},"
        "'goals': [{'name': 't1', 'status': 'covered', 'priority': 2}],"
        "'tests': [{'name': 'a', 'id': '1', 'tags': ['smoke'], '': 0,"
        "'start': {'fired': [], 'outputs': [{'name': 'o', 'args': [], 'late': true}], 'state': 'S', 'input': 'odd'},"
        "'steps': [{'input': 'go', 'args': {}, 'fired': [], 'state': 'S', 'delay': 1.5,"
        "'outputs': [{'name': 'o', 'args': [1], 'port': 'left'}]}]}]}");
}

} // namespace

class TestsFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void readsBackWhatItWrote() {
        QVERIFY(parseTests(printTests(suiteWithEverything())) == suiteWithEverything());
        QVERIFY(parseTests(printTests({})) == TestSuite());
    }

    void putsEachStepOnItsOwnLine() {
        VERIFY_CONTAINS(
            QString::fromStdString(printTests(suiteWithEverything())),
            "},\n        {\"input\": \"kick\", \"args\": {}, \"fired\": [], \"outputs\": [], \"state\": \"Prêt\"}\n");
    }

    void readsAByteOrderMarkAndCrLf() {
        const QByteArray text = QByteArray::fromStdString(printTests(suiteWithEverything())).replace("\n", "\r\n");
        QVERIFY(parseTests("\xef\xbb\xbf" + text.toStdString()) == suiteWithEverything());
    }

    void keepsFieldsThatItDoesNotKnow() {
        const QJsonDocument original = QJsonDocument::fromJson(fileWithForeignFields().c_str());
        QVERIFY(original.isObject());
        const std::string saved = printTests(parseTests(fileWithForeignFields()));
        QCOMPARE(QJsonDocument::fromJson(QByteArray::fromStdString(saved)), original);
    }

    void readsBackFaultsAndInvariants() {
        const TestSuite suite{.faults = {{{"a breach", "up", "small", {"inc", "set(\"a b\")"}, {{"/ticket", "7"}}}}},
                              .invariants = {{"small", InvariantStatus::Broken}, {"odd name", InvariantStatus::Proved}},
                              .fingerprint = "0123",
                              .goals = {{"fin", GoalStatus::Blocked}}};
        QCOMPARE(parseTests(printTests(suite)), suite);
    }

    void keepsAUsersOwnFieldCalledFaults() {
        TestSuite suite =
            parseTests(R"({"format": "pathfront-tests", "version": 1, "faults": 3, "invariants": ["x"], "tests": []})");
        suite.faults.emplace();
        QCOMPARE(parseTests(printTests(suite)).foreign,
                 (std::vector<ForeignField>{{"/faults", "3"}, {"/invariants", R"(["x"])"}}));
    }

    void foreignFieldsFollowTheirTest() {
        TestSuite suite = parseTests(fileWithForeignFields());
        suite.tests.insert(suite.tests.begin(), suiteWithEverything().tests.front());
        QVERIFY(parseTests(printTests(suite)) == suite);
        suite.tests.back().trace.steps.clear();
        QVERIFY(printTests(suite).find("delay") == std::string::npos);
    }

    void givesAnIdThatDependsOnTheInputs() {
        const auto idFor = [](const std::string& argument, const std::string& state) {
            return parseTests(fileWithStep("{'input': 'go', 'args': {'n': " + argument +
                                           "}, 'fired': [], 'outputs': [], 'state': '" + state + "'}"))
                .tests.front()
                .id;
        };
        QCOMPARE(idFor("1", "A"), idFor("1", "B"));
        QVERIFY(idFor("1", "A") != idFor("2", "A"));
    }

    void namesThePlaceOfAProblem_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const std::string& text, const char* message) {
            QTest::newRow(message) << QByteArray::fromStdString(doubleQuoted(text)) << message;
        };
        const std::string step = "{'input': 'go', 'fired': [], 'outputs': [], 'state': 'S', ";
        row("", "not valid JSON");
        row("{\n  \"format\": ]", "line 2, column 13");
        row("[]", "not a tests file");
        row("{'format': 'pathfront-tests', 'version': 7}", "in version 7 of the format");
        row("{'format': 'pathfront-tests', 'version': 1}", "the file has no \"tests\"");
        row("{'format': 'pathfront-tests', 'version': 1, 'seed': -1}", "/seed should be a whole number");
        row("{'format': 'pathfront-tests', 'version': 1, 'goals': [{'name': 't', 'status': 'ok'}]}",
            "/goals/0/status should be one of covered, infeasible, blocked, unknown");
        row(fileWithStep("3"), "/tests/0/steps/0 should be an object");
        row(fileWithStep("{'input': 'go'}"), "/tests/0/steps/0 has no \"fired\"");
        row(fileWithStep(step + "'args': {'p': [1, null]}}"), "/tests/0/steps/0/args/p/1 should be a value");
        row(fileWithStep(step + "'args': {'p': 9223372036854775808}}"), "fits in 64 bits");
        row(fileWithStep(step + "'state': 'T'}"), "/tests/0/steps/0/state is given twice");
        row(std::string(100'000, '['), "nested more than 200 deep");
    }

    void namesThePlaceOfAProblem() {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        VERIFY_CONTAINS(testing::refusalOf([&] { parseTests(text.toStdString()); }), message);
    }

    void namesTheFileOfAProblem() {
        const QString path = testing::sourcePath("models/vending.efsm");
        VERIFY_CONTAINS(testing::refusalOf([&] { loadTests(path); }), path + ": not valid JSON");
    }
};

PATHFRONT_SUITE(TestsFileTest)

} // namespace pathfront

#include "tests_file_test.moc"
