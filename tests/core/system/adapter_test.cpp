#include "core/system/run_reports.h"
#include "tests/core/system/scripted_run.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QXmlStreamReader>

#include <thread>

namespace pathfront::testing {

class AdapterTest : public QObject {
    Q_OBJECT

    using Verdict = TestResult::Verdict;

    static constexpr const char* kModel = "input ok\ninput odd\noutput said(n: int, r: real)\nstate A initial\n"
                                          "a: A -> A on ok\nb: A -> A on odd / emit said(3, 0.1)\n";

    /// Replies rightly to all but `odd`.
    static std::string adapterThat(const QString& onOdd) {
        return "echo $$ >> starts; while read -r line; do case $line in *odd*) echo 'about to' >&2; " +
               onOdd.toStdString() + ";; *) echo '{\"outputs\": []}';; esac; done";
    }

    static bool isRunning(const std::string& id) {
        QFile status("/proc/" + QString::fromStdString(id).trimmed() + "/stat");
        return status.open(QIODevice::ReadOnly) && !status.readAll().contains(") Z");
    }

private Q_SLOTS:

    void aRunThatComparedNothingDoesNotPass() {
        ScriptedRun mute("input go\nstate A initial\nstate B\nt: A -> B on go\n");
        const auto results = mute.run(adapterThat(":"), {"go"});
        QCOMPARE(outcomeOf(results), RunOutcome::Inconclusive);
        QVERIFY(summaryOf(results).starts_with("1 inconclusive; nothing was compared"));
        const QString junit = QString::fromStdString(printJunit(results, {}, "suite"));
        VERIFY_CONTAINS(junit, "failures=\"1\"");
        VERIFY_CONTAINS(junit, "<failure type=\"inconclusive\" message=\"Nothing was compared");
        VERIFY_CONTAINS(QString::fromStdString(printRunReport(results, {})), "\"status\": \"inconclusive\"");
        QCOMPARE(outcomeOf(mute.run(mute.served(), {"go"})), RunOutcome::Passed);
    }

    void silenceAloneIsNoPassButAnOutputStillFails() {
        ScriptedRun run(kModel);
        const auto results = run.run(adapterThat(R"(echo '{"outputs": [["said", 3, 0.1]]}')"), {"odd", "ok"});
        QCOMPARE(summaryOf(results), "1 passed, 1 inconclusive");
        QCOMPARE(outcomeOf(results), RunOutcome::Passed);
        VERIFY_CONTAINS(QString::fromStdString(printJunit(results, {}, "suite")),
                        "failures=\"0\" errors=\"0\" skipped=\"1\"");
        QCOMPARE(outcomeOf(run.run(adapterThat(":"), {"ok"})), RunOutcome::Inconclusive);
        QCOMPARE(summaryOf(run.run(R"(while read -r _; do echo '{"outputs": ["said"]}'; done)", {"ok"})), "1 failed");
    }

    void intsAreExact_data() {
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("given");
        QTest::addColumn<bool>("passes");
        QTest::newRow("off by one") << "2000000000" << "2000000001.0" << false;
        QTest::newRow("a fraction") << "2000000000" << "2000000000.5" << false;
        QTest::newRow("written as a real") << "2000000000" << "2e9" << true;
        QTest::newRow("the nearest double") << "9007199254740993" << "9007199254740992.0" << false;
        QTest::newRow("beyond ints") << "9223372036854775807" << "9223372036854775808.0" << false;
    }

    void intsAreExact() {
        QFETCH(QString, expected);
        QFETCH(QString, given);
        QFETCH(bool, passes);
        ScriptedRun run("input odd\noutput n(a: int, r: real)\nstate A initial\nt: A on odd / emit n(" +
                        expected.toStdString() + ", 2000000001.0)\n");
        const auto results =
            run.run(adapterThat("echo '{\"outputs\": [[\"n\", " + given + ", 2000000000]]}'"), {"odd"});
        QCOMPARE(results[0].verdict, passes ? Verdict::Passed : Verdict::Failed);
    }

    void aChildThatHoldsNoPipeHasTimeToTidyUp() {
        ScriptedRun run(kModel);
        run.run("sh -c 'trap \"sleep 0.05; touch tidied; exit\" TERM; touch ready; while :; do sleep 0.02; done' "
                ">/dev/null 2>&1 & until [ -e ready ]; do sleep 0.01; done; echo nonsense; sleep 100",
                {"ok"});
        QVERIFY(QFile::exists(run.folder.filePath("tidied")));
    }

    void aStopDoesNotWaitForTheAdapterToLeave() {
        ScriptedRun run(kModel);
        std::stop_source stop;
        const std::jthread stopper([&] {
            while (!QFile::exists(run.folder.filePath("leaving"))) {
                QTest::qSleep(5);
            }
            stop.request_stop();
        });
        run.run(adapterThat(":") + "; touch leaving; sleep 1.8; touch lingered", {"ok"}, stop.get_token());
        QVERIFY(!QFile::exists(run.folder.filePath("lingered")));
    }

    void misbehaviourFailsOnlyItsTest_data() {
        QTest::addColumn<QString>("onOdd");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("words");
        QTest::newRow("exit") << "exit 3" << "crash" << "status 3";
        QTest::newRow("signal") << "kill -KILL $$" << "crash" << "signal 9";
        QTest::newRow("exit with a child on the pipe") << "sleep 100 & exit 0" << "crash" << "status 0";
        QTest::newRow("closed output") << "exec >&-; sleep 100" << "crash" << "closed its output";
        QTest::newRow("hang") << "sleep 100" << "timeout" << "within 2 s";
        QTest::newRow("unended line") << "printf '{'; sleep 100" << "timeout" << "has no end";
        QTest::newRow("flood of errors") << "yes about to >&2" << "timeout" << "within 2 s";
        QTest::newRow("endless line") << "cat /dev/zero" << "flood" << "4 MiB";
        QTest::newRow("blank lines") << "yes ''" << "flood" << "4 MiB";
        QTest::newRow("many replies") << "yes '{\"outputs\": []}'" << "flood" << "more than one line";
        QTest::newRow("log") << "echo hello" << "nonsense" << "standard error): hello";
        QTest::newRow("bad bytes") << "printf '{\\377\\001\\n'" << "nonsense" << "not valid JSON";
        QTest::newRow("echo") << "echo $line" << "nonsense" << "list of \"outputs\"";
        QTest::newRow("bad output") << "echo '{\"outputs\": [7]}'" << "nonsense" << "should look like";
        QTest::newRow("bad state") << "echo '{\"outputs\": [], \"state\": 1}'" << "nonsense" << "a string";
        QTest::newRow("error") << "echo '{\"error\": \"no <tea>\"}'" << "error" << "error: no <tea>";
    }

    void misbehaviourFailsOnlyItsTest() {
        QFETCH(QString, onOdd);
        QFETCH(QString, kind);
        QFETCH(QString, words);
        ScriptedRun run(kModel);
        run.options = {.adapter = {.folder = run.options.adapter.folder, .timeout = kind == "timeout" ? 2.0 : 60.0},
                       .shrinkTrials = 0};
        const auto results = run.run(adapterThat(onOdd), {"ok odd ok", "ok"});
        QCOMPARE(summaryOf(results), "1 failed, 1 inconclusive");
        const RunFailure& failure = *results[0].failure;
        QCOMPARE(failure.step, 2U);
        VERIFY_CONTAINS(QString::fromStdString(failure.actual), words);
        VERIFY_CONTAINS(QString::fromStdString(failure.standardError), "about to");
        QVERIFY(failure.standardError.size() < 9000);
        QCOMPARE(std::ranges::count(run.fileText("starts"), '\n'), kind == "error" ? 1 : 2);

        QXmlStreamReader xml(QByteArray::fromStdString(printJunit(results, {}, "suite")));
        QStringList types;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.attributes().hasAttribute("type")) {
                types << xml.attributes().value("type").toString();
            }
        }
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        QCOMPARE(types, QStringList{kind});
    }

    void repliesAreCompared_data() {
        QTest::addColumn<QString>("reply");
        QTest::addColumn<bool>("passes");
        const auto row = [](const char* outputs, bool passes, const char* rest = "") {
            const QString reply = QString("{'outputs': [%1]%2}").arg(outputs, rest).replace(u'\'', u'"');
            QTest::newRow(qPrintable(reply)) << reply << passes;
        };
        row("{'name': 'said', 'args': [3, 0.1]}", true, ", 'state': 'A'");
        row("{'name': 'said', 'args': {'r': 0.1, 'n': 3}}", true, ", 'state': null, 'error': null");
        row("['said', 3.0, 0.10000000000001]", true);
        row("['said', 3, 0.1000001]", false);
        row("['said', '3', 0.1]", false);
        row("['said', 3, 0.1]", false, ", 'state': 'B'");
        row("['said', 3, 0.1], 'said'", false);
        row("'said'", false);
        row("", false);
    }

    void repliesAreCompared() {
        QFETCH(QString, reply);
        QFETCH(bool, passes);
        const auto results = ScriptedRun(kModel).run(adapterThat("printf '\\n%s\\r\\n' '" + reply + "'"), {"odd"});
        QCOMPARE(results[0].verdict, passes ? Verdict::Passed : Verdict::Failed);
        QVERIFY(passes || results[0].failure->isMismatch());
    }

    void aMissingProgramEndsTheRun() {
        const auto results = ScriptedRun(kModel).run("./absent", {"ok", "ok"});
        QCOMPARE(summaryOf(results), "1 failed, 1 not run");
        QCOMPARE(results[0].failure->kind, RunFailure::Kind::NoProgram);
        VERIFY_CONTAINS(QString::fromStdString(results[0].failure->standardError), "absent");
    }

    void startingHasItsOwnTimeLimit() {
        ScriptedRun run(kModel);
        run.options.adapter.startTimeout = 0.05;
        const auto results = run.run("sleep 100", {"ok"});
        QCOMPARE(results[0].failure->step, 0U);
        VERIFY_CONTAINS(QString::fromStdString(results[0].failure->actual), "0.05 s of starting");
    }

    void childrenEndWithTheAdapter() {
        for (const char* input : {"ok", "odd"}) {
            ScriptedRun run(kModel);
            run.run("trap '' TERM; sleep 100 & echo $! > child; " + adapterThat("exit 1") + "; echo bye > tidied",
                    {input});
            QTRY_VERIFY(!isRunning(run.fileText("child")));
            QCOMPARE(QFile::exists(run.folder.filePath("tidied")), input == std::string("ok"));
        }
    }

    void aStopEndsTheAdapterAndFailsNothing() {
        ScriptedRun run(kModel);
        std::stop_source stop;
        const std::jthread stopper([&] {
            while (!QFile::exists(run.folder.filePath("hung"))) {
                QTest::qSleep(5);
            }
            stop.request_stop();
        });
        const auto results = run.run(adapterThat("touch hung; sleep 100"), {"ok", "odd", "ok"}, stop.get_token());
        QCOMPARE(summaryOf(results), "1 inconclusive, 2 not run");
        QVERIFY(!isRunning(run.fileText("starts")));
    }

    void crashesShrinkToo() {
        ScriptedRun run(kModel);
        QCOMPARE(shrunkInputs(run, run.run(adapterThat("exit 1"), {"ok ok odd ok"})[0]), "odd");
    }

    void aFailureThatDoesNotRecurIsFlaky() {
        const auto results = ScriptedRun(kModel).run(
            adapterThat("mkdir once 2>&- && exit; echo '{\"outputs\": [[\"said\", 3, 0.1]]}'"), {"ok odd"});
        QVERIFY(results[0].flaky && !results[0].shrunk);
        VERIFY_CONTAINS(QString::fromStdString(explanationOf(results[0])), "Flaky");
    }

    void staleTestsAreNotRunButRenamedOnesAre() {
        ScriptedRun run(kModel);
        std::vector tests{run.test("ok odd"), run.test("ok"), run.test("ok")};
        tests[0].trace.steps[1].outputs.clear();
        tests[1].trace.steps[0].input = "gone";
        tests[2].trace.steps[0].fired = {"oldName"};
        run.options.adapter.command = run.served();
        const auto results = runTests(run.machine, tests, run.options);
        QCOMPARE(summaryOf(results), "1 passed, 2 stale");
        VERIFY_CONTAINS(QString::fromStdString(results[0].staleness), "now gives said(3, 0.1)");
        VERIFY_CONTAINS(QString::fromStdString(results[1].staleness), "unknown input 'gone'");
    }
};

PATHFRONT_SUITE(AdapterTest)

} // namespace pathfront::testing

#include "adapter_test.moc"
