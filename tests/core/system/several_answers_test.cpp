#include "core/engine/other_replies.h"
#include "core/engine/stimuli.h"
#include "core/generate/mutants/score.h"
#include "core/generate/suites/replay.h"
#include "core/generate/suites/suite_search.h"
#include "core/io/files.h"
#include "tests/core/system/scripted_run.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

namespace pathfront::testing {

class SeveralAnswersTest : public QObject {
    Q_OBJECT

    static constexpr const char* kBroker =
        "var kept: bool\ninput publish\ninput resume\ninput ack requires kept\n"
        "output puback\noutput message\noutput done\nstate S initial\n"
        "p: S on publish / emit puback; either { kept = true } or { }\n"
        "r: S on resume / if (kept) { emit message }\na: S on ack / kept = false; emit done\n";

    static constexpr const char* kTimer =
        "input start\ninput ask\noutput ring\noutput running\nstate Idle initial\n"
        "state Running\ns: Idle -> Running on start\n"
        "a: Running on ask / emit running\nr: Running -> Idle after 100ms / emit ring\n";

    /// An adapter that answers the reset, and each input by a shell command.
    static std::string answering(const std::string& command) {
        return R"(while read -r line; do case $line in *reset*) echo '{"outputs": []}';; *) )" + command +
               ";; esac; done";
    }

private Q_SLOTS:

    void aSystemThatRightlyGoesAnotherWayPassesWithoutItsGoal() {
        ScriptedRun run(kBroker);
        const auto results = run.run(run.served("either { kept = true } or { }", "kept = false"),
                                     {"publish resume ack publish", "publish?2 resume"});
        QCOMPARE(results[0].verdict, TestResult::Verdict::Passed);
        QCOMPARE(results[0].departure, "At step 2, resume, the system rightly went another way: no output.");
        QCOMPARE(results[1].departure, "");
        QCOMPARE(summaryOf(results), "2 passed (1 without reaching the goal)");
    }

    void theInputsAfterADepartureAreStillJudged() {
        ScriptedRun run(kBroker);
        const auto wrong =
            run.run(run.served("emit puback; either { kept = true } or { }", "if (!kept) { emit puback }; kept = true"),
                    {"publish?2 resume publish"});
        QVERIFY(wrong[0].failure);
        QCOMPARE(wrong[0].failure->step, 3U);
        QCOMPARE(wrong[0].shrunk.value().trace.steps.size(), 2U);
    }

    void aMutantThatDoesWhatTheModelAllowsIsNotCaught() {
        const ScriptedRun run(kBroker);
        const std::vector<Inputs> tests{parseStimuli(*run.machine, "publish resume")};
        const MutationScore score = scoreMutants(run.machine, tests);
        std::map<std::string, Exposure> seen;
        for (std::size_t i = 0; i < score.mutants.size(); ++i) {
            seen[score.mutants[i].name()] = score.best[i];
        }
        QCOMPARE(seen.at("p: without kept = true"), Exposure::None);
        QCOMPARE(seen.at("r: without emit message"), Exposure::None);
        QCOMPARE(seen.at("p: without emit puback"), Exposure::Outputs);
    }

    void aGoalGetsATestWithoutAChoiceIfThereIsOne() {
        const ScriptedRun run("var n: int\ninput gamble\ninput step\ninput win\noutput won\nstate S initial\nstate T\n"
                              "g: S on gamble / either { n = 3 } or { }\ns: S on step [n < 3] / n++\n"
                              "w: S -> T on win [n == 3] / emit won\n");
        const SuiteResult suite = SuiteSearch(run.machine, {}).wait();
        QCOMPARE(suite.covered, 3);
        QVERIFY(std::ranges::any_of(
            suite.tests, [](const TestCase& test) { return fires(test.trace, "w") && !fires(test.trace, "g"); }));
        QVERIFY(suite.faults.empty());
    }

    void anEventCountsTowardItsStep_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("actual");
        QTest::newRow("before") << R"(echo '{"event": "b"}'; echo '{"outputs": ["a", "c"]}')" << "";
        QTest::newRow("after") << R"(printf '{"outputs": ["a", "c"]}\n{"event": "b"}\n')" << "";
        QTest::newRow("in two parts") << "printf '{\"outputs\": [\"a\", \"c\"]}\\n{\"eve'; echo 'nt\": \"b\"}'" << "";
        QTest::newRow("out of order") << R"(echo '{"event": "c"}'; echo '{"event": "b"}'; echo '{"outputs": ["a"]}')"
                                      << "a, c unasked, b unasked";
        QTest::newRow("missing") << R"(echo '{"outputs": ["a", "c"], "event": "b"}')" << "a, c";
        QTest::newRow("no output") << R"(echo '{"event": 5}'; echo '{"outputs": []}')" << "event is no output";
        QTest::newRow("endless") << "yes \"{\\\"event\\\": [\\\"b\\\", \\\"$(printf %09000d 0)\\\"]}\""
                                 << "more than 4 MiB";
    }

    void anEventCountsTowardItsStep() {
        QFETCH(const QString, command);
        QFETCH(const QString, actual);
        ScriptedRun run(
            "input go\noutput a\noutput b\noutput c\nstate S initial\nt: S on go / emit a; emit b; emit c\n");
        run.options.shrinkTrials = 0;
        const TestResult result = run.run(answering(command.toStdString()), {"go go"}).front();
        QCOMPARE(result.verdict, actual.isEmpty() ? TestResult::Verdict::Passed : TestResult::Verdict::Failed);
        VERIFY_CONTAINS(QString::fromStdString(result.failure.value_or(RunFailure()).actual), actual);
    }

    void anOptionalOutputMayComeAfterItsReply() {
        ScriptedRun run(
            "input go\noutput a\noutput b\nstate S initial\nt: S on go / emit a; either { emit b } or { }\n");
        const auto results =
            run.run(answering("printf '{\"outputs\": [\"a\"]}\\n{\"event\": \"b\"}\\n'"), {"go go", "go"});
        QCOMPARE(summaryOf(results), "2 passed");
    }

    void anEventAfterTheLastReplyIsJudged() {
        ScriptedRun run("input go\noutput a\nstate S initial\nt: S on go / emit a\n");
        const auto results = run.run(answering("printf '{\"outputs\": [\"a\"]}\\n{\"event\": \"a\"}\\n'"), {"go"});
        QCOMPARE(results[0].failure.value().actual, "a unasked");
    }

    void aTestThatCannotSendItsInputDoesNotPass() {
        ScriptedRun run(kBroker);
        const auto results = run.run(run.served(), {"publish ack"});
        QCOMPARE(results[0].verdict, TestResult::Verdict::Inconclusive);
        QCOMPARE(inputsThatMayBeSent(run.machine, results[0].trace), 1U);
    }

    void nothingIsProvedOfAChoiceThatRepeatsInAStep() {
        const ScriptedRun run("var n: int\nvar s: int\ninput go\ninput ask\nstate A initial\nstate B\ng: A -> B on go\n"
                              "r: B -> B [n < 2] / n++; either { s++ } or { }\nmixed: B on ask [s == 1]\n");
        QCOMPARE(SuiteSearch(run.machine, {}).wait().infeasible, 0);
    }

    void theDefaultSuiteFindsATimerThatIsNotCancelled() {
        ScriptedRun run(std::string(kTimer) + "input stop\nx: Running -> Idle on stop\n");
        run.options.shrinkTrials = 0;
        const SuiteResult suite = SuiteSearch(run.machine, {.criterion = Criterion::Default}).wait();
        const auto test = std::ranges::find(suite.tests, "r not after x", &TestCase::name);
        QVERIFY(test != suite.tests.end());
        QCOMPARE(printStimuli(*run.machine, stimuliOf(*run.machine, test->trace)), "start stop wait(100)");
    }

    void aDeadlineThatWasNeverSetMeetsNoGoal() {
        ScriptedRun run("var due: int\ninput set\ninput get\noutput live(it: bool)\nstate S initial\n"
                        "s: S on set / due = now + 100ms\ng: S on get / emit live(now < due)\n");
        run.options.adapter.command = run.served("100ms", "24h");
        const SuiteResult suite = SuiteSearch(run.machine, {.criterion = Criterion::Transitions}).wait();
        QCOMPARE(outcomeOf(runTests(run.machine, suite.tests, run.options)), RunOutcome::Failed);
    }

    void inRealTimeAnInputIsMovedAwayFromItsDeadline() {
        ScriptedRun run("var due: int\ninput set\ninput get\noutput live(it: bool)\nstate S initial\n"
                        "s: S on set / due = now + 100ms\ng: S on get / emit live(now < due)\n");
        run.options.shrinkTrials = 0;
        run.options.adapter.realTime = true;
        const std::vector<std::string> tests{"set wait(100) get"};
        QCOMPARE(run.run(run.served() + " --real-time", tests).front().verdict, TestResult::Verdict::Passed);
        // A machine that is slow enough can hide the fault, but then the test says that it missed its goal.
        QVERIFY(summaryOf(run.run(run.served("100ms", "24h") + " --real-time", tests)) != "1 passed");
    }

    void inRealTimeAnEarlyEventFails() {
        ScriptedRun run(QString(kTimer).replace("100ms", "60s").toStdString());
        run.options.shrinkTrials = 0;
        run.options.adapter.realTime = true;
        const TestResult result = run.run(run.served("60s", "10ms") + " --real-time", {"start wait(60000)"}).front();
        VERIFY_CONTAINS(QString::fromStdString(result.failure.value().actual), "ring unasked");
    }

    void inRealTimeATimeOutIsAwaitedAndNeverSent() {
        ScriptedRun run(kTimer);
        run.options.adapter.tolerance = 200;
        run.options.shrinkTrials = 0;
        run.options.adapter.realTime = true;
        const std::vector<std::string> tests{"start ask wait(100) ask"};
        QCOMPARE(run.run(run.served() + " --real-time", tests).front().verdict, TestResult::Verdict::Passed);
        // Without its own clock, the served model rings only if a wait is sent.
        const TestResult result = run.run(run.served(), tests).front();
        QVERIFY(result.failure);
        VERIFY_CONTAINS(QString::fromStdString(result.failure->expected), "ring");
    }

    void anAdapterThatEndsDuringARealWaitFails() {
        ScriptedRun run(kTimer);
        run.options.shrinkTrials = 0;
        run.options.adapter.realTime = true;
        const TestResult result = run.run(R"(read -r line; echo '{"outputs": []}')", {"wait(60000)"}).front();
        QVERIFY(result.failure);
        QCOMPARE(result.failure->kind, RunFailure::Kind::Ended);
    }
};

PATHFRONT_SUITE(SeveralAnswersTest)

} // namespace pathfront::testing

#include "several_answers_test.moc"
