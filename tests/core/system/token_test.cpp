#include "core/engine/own_records.h"
#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "core/model/print/printer.h"
#include "core/system/model_server.h"
#include "tests/core/system/scripted_run.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace pathfront::testing {

class RunTokenTest : public QObject {
    Q_OBJECT

    static std::string files(const std::string& type) {
        return "var fd: token\nvar open: list<token, 3>\ninput open\ninput close(f: token)\n"
               "output opened(fd: " +
               type +
               ")\noutput closed\noutput bad(f: token)\nstate S initial\n"
               "o: S on open [len(open) < 3] / emit opened(new fd); push(open, fd); fd = none\n"
               "c: S on close [f in open] / remove(open, f); emit closed\nb: S on close [else] / emit bad(f)\n";
    }

    /// A system for files(), whose next id is a Python expression. It takes only ints.
    static std::string fileSystem(const ScriptedRun& run, const std::string& nextId) {
        writeFile(run.folder.filePath("files.py"),
                  fmt::format("import json, sys\n"
                              "for line in sys.stdin:\n"
                              "    request = json.loads(line)\n"
                              "    outputs = []\n"
                              "    if 'reset' in request:\n"
                              "        used, count = [], 0\n"
                              "    elif request['input'] == 'open':\n"
                              "        count += 1\n"
                              "        used.append({})\n"
                              "        outputs = [['opened', used[-1]]]\n"
                              "    elif (f := request['args']['f'] + 0) in used:\n"
                              "        used.remove(f)\n"
                              "        outputs = ['closed']\n"
                              "    else:\n"
                              "        outputs = [['bad', f]]\n"
                              "    print(json.dumps({{'outputs': outputs}}), flush=True)\n",
                              nextId));
        return "python3 files.py";
    }

    static constexpr const char* kLowestFree = "min({3, 4, 5} - set(used))";

private Q_SLOTS:

    void aNewTokenDiffersFromTheEarlierOnes() {
        ScriptedRun run(files("token"));
        const std::string inputs = "open close(#0) close(#1) open open";
        QCOMPARE(summaryOf(run.run(fileSystem(run, "count"), {inputs})), "1 passed");
        QCOMPARE(run.run(fileSystem(run, kLowestFree), {inputs})[0].failure->step, 4U);
        const TestResult same = run.run(fileSystem(run, "7"), {inputs})[0];
        VERIFY_CONTAINS(QString::fromStdString(same.failure->expected), "must differ from #1, which is 7");
        QCOMPARE(shrunkInputs(run, same), "open open");
    }

    void otherParametersAndFieldsMayCountAlike() {
        ScriptedRun run("record Ids { user: token, order: token }\nvar a: token\nvar b: token\nvar c: token\ninput go\n"
                        "output made(ids: Ids, cart: token)\nstate S initial\n"
                        "t: S on go / emit made({user: new a, order: new b}, new c)\n");
        const std::string adapter =
            R"(read -r _; echo '{"outputs": []}'; for n in 1 2 2; do read -r _; )"
            R"(printf '{"outputs": [["made", {"user": %s, "order": %s}, %s]]}\n' $n $n $n; done)";
        run.options.shrinkTrials = 0;
        QCOMPARE(run.run(adapter, {"go go go"})[0].failure->step, 3U);
    }

    void aReusableTokenDiffersOnlyFromThoseThatAreHeld() {
        ScriptedRun run(files("reusable token"));
        const std::vector<std::string> stale{"open open close(#1) close(#1) open close(#1) close(#0) close(#3)",
                                             "open close(#1) open close(#2) open close(#1) close(#2) close(#3)"};
        for (const std::string& adapter : {fileSystem(run, kLowestFree), run.served()}) {
            QCOMPARE(summaryOf(run.run(adapter, stale)), "2 passed");
        }
        const auto same = run.run(fileSystem(run, "7"), stale);
        QCOMPARE(summaryOf(same), "1 passed, 1 failed");
        QCOMPARE(shrunkInputs(run, same[0]), "open open");
    }

    void theServerReusesOnlyWhatIsReusable() {
        for (const bool reusable : {false, true}) {
            ModelServer server(ScriptedRun(files(reusable ? "reusable token" : "token")).machine);
            const std::string first = server.answer(R"({"input": "open"})");
            const QString id = QString::fromStdString(first).section(u'[', 2).section(u']', 0, 0);
            QVERIFY(server.answer(R"({"input": "open"})") != first);
            server.answer(R"({"input": "close", "args": {"f": )" + id.toStdString() + "}}");
            QCOMPARE(server.answer(R"({"input": "open"})") == first, reusable);
        }
    }

    void aFalseTokenLooksRealWhateverRanBefore() {
        ScriptedRun run(files("token"));
        run.options.adapter.command = fileSystem(run, "count");
        std::vector tests{run.test("open"), run.test("close(#0)")};
        QCOMPARE(summaryOf(runTests(run.machine, std::span(tests).last(1), run.options)), "1 passed");
        tests[0].trace.steps[0].outputs.clear();
        QCOMPARE(summaryOf(runTests(run.machine, tests, run.options)), "1 passed, 1 stale");
    }

    void aRecordThatLooksLikeAPlaceholderIsItself() {
        ScriptedRun run("record T { token: int in 0..9 }\nrecord A { any: bool }\nvar k: token\ninput show(t: T)\n"
                        "output next(t: T, a: A, skipped: A, k: token)\nstate S initial\n"
                        "t: S on show / emit next({token: t.token + 1}, {any: true}, _, new k)\n");
        const std::vector tests = parseTests(printTests({.tests = {run.test("show({token: 7})")}})).tests;
        const Trace marked = withOwnRecordsMarked(tests[0].trace, run.machine->model());
        for (const Step& step : {marked.steps[0], run.test("show({token: 7})").trace.steps[0]}) {
            QCOMPARE(printCall(step.input, step.arguments), "show({token: 7})");
            QCOMPARE(printCall("next", step.outputs[0].arguments), "next({token: 8}, {any: true}, {any: _}, #1)");
        }
        const auto against = [&](const std::string& before, const std::string& after) {
            run.options.adapter.command = run.served(before, after);
            return runTests(run.machine, tests, run.options)[0];
        };
        QCOMPARE(against("_", "{any: true}").verdict, TestResult::Verdict::Passed);
        QCOMPARE(against("", "").verdict, TestResult::Verdict::Passed);
        QCOMPARE(against("{any: true}", "{any: false}").verdict, TestResult::Verdict::Failed);
        QCOMPARE(shrunkInputs(run, against("+ 1", "+ 2")), "show({token: 0})");
    }
};

PATHFRONT_SUITE(RunTokenTest)

} // namespace pathfront::testing

#include "token_test.moc"
