#include "core/system/judge.h"

#include "core/engine/other_replies.h"
#include "core/engine/stimuli.h"
#include "core/io/tests_file.h"
#include "core/system/model_server.h"
#include "tests/support/machines.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <random>

namespace pathfront::testing {

/// Gives a judge inputs and replies as text.
class JudgedTalk {
public:
    explicit JudgedTalk(const std::string& declarations)
        : machine(machineOf("efsm 1\n" + declarations)), judge(machine) {
        judge.start(nullptr);
    }

    Stimulus stimulus(std::string_view input) const { return parseStimuli(*machine, input).front(); }

    /// "allowed", "out of scope", or what was expected.
    QString say(std::string_view input, std::string_view outputs, std::optional<TimeWindow> window = {}) {
        const AdapterReply reply = parseReply(fmt::format(R"({{"outputs": [{}]}})", outputs), machine->model());
        const Judgement judgement = judge.judge(stimulus(input), reply, window);
        return judgement.kind == Judgement::Kind::Allowed ? "allowed"
               : judgement.kind == Judgement::Kind::Wrong ? QString::fromStdString(judgement.failure.expected)
                                                          : "out of scope";
    }

    MachineRef machine;
    Judge judge;
};

class JudgeTest : public QObject {
    Q_OBJECT

    static constexpr const char* kQueue =
        "var q: list<int, 2>\ninput put(n: int in 1..3) requires len(q) < 2\ninput take\n"
        "output got(n: int)\noutput empty\nstate S initial\n"
        "p: S on put / either { push(q, n) } or { }\n"
        "t: S on take [len(q) > 0] / emit got(q[0]); pop(q, 0)\n"
        "e: S on take [else] / emit empty\n";

    static constexpr const char* kKey = "input set\ninput get\noutput value\noutput nil\nstate Absent initial\n"
                                        "state Present\ns: Absent, Present -> Present on set\n"
                                        "hit: Present on get / emit value\nmiss: Absent on get / emit nil\n"
                                        "gone: Present -> Absent after 200ms\n";

    /// Sends random inputs to a served model at moments that the judge knows only roughly.
    static QString firstComplaint(const std::string& model, const std::string& system, const char* inputs, int seed) {
        JudgedTalk talk(model);
        ModelServer server(machineOf("efsm 1\n" + system), seed);
        const std::vector<Stimulus> stimuli = parseStimuli(*talk.machine, inputs);
        std::mt19937 random(seed);
        std::int64_t time = 0;
        for (int step = 0; step < 60; ++step) {
            const Stimulus& stimulus = stimuli[random() % stimuli.size()];
            const std::int64_t passed = random() % 90;
            time += passed;
            const TimeWindow window{time - std::int64_t(random() % 30), time + std::int64_t(random() % 30)};
            std::vector<AdapterReply::Call> events;
            for (const std::string& line : server.passTime(passed)) {
                events.push_back(parseEvent(line, talk.machine->model()));
            }
            AdapterReply reply = parseReply(server.answer(talk.judge.requestFor(stimulus)), talk.machine->model());
            reply.events = events;
            reply.state.clear();
            const Judgement judgement = talk.judge.judge(stimulus, reply, window);
            if (judgement.kind != Judgement::Kind::Allowed) {
                return QString::fromStdString(fmt::format("seed {}, step {}: {}{}, not {}", seed, step,
                                                          judgement.reason, judgement.failure.expected,
                                                          judgement.failure.actual));
            }
        }
        return {};
    }

private Q_SLOTS:

    void eitherWayPassesAndAThirdListsBoth() {
        JudgedTalk talk("input go\noutput a\noutput b(n: int)\noutput c\nstate S initial\n"
                        "t: S on go / either { emit a } or { emit b(1) } or { }\n");
        QCOMPARE(talk.say("go", R"("a")"), "allowed");
        QCOMPARE(talk.say("go", R"(["b", 1])"), "allowed");
        QCOMPARE(talk.say("go", ""), "allowed");
        QCOMPARE(talk.say("go", R"(["b", 2])"), "a; or b(1); or no output");
    }

    void aChoiceThatWasNotSeenBindsLaterReplies() {
        JudgedTalk talk(kQueue);
        talk.say("put(1)", "");
        talk.say("put(2)", "");
        QVERIFY(talk.judge.objectionTo(talk.stimulus("put(3)")).starts_with("put requires"));
        QCOMPARE(talk.say("put(3)", ""), "out of scope");
        QCOMPARE(talk.say("take", R"(["got", 3])"), "got(1); or got(2); or empty");
        QCOMPARE(talk.say("take", R"(["got", 2])"), "allowed");
        QVERIFY(talk.judge.objectionTo(talk.stimulus("put(3)")).empty());
        QCOMPARE(talk.say("take", R"(["got", 1])"), "empty");
        QCOMPARE(printStimuli(*talk.machine, talk.judge.plan(parseStimuli(*talk.machine, "put(1) put(2) take"))),
                 "put(1)?2 put(2) take");
    }

    void eachRoundOfAChainChoosesAnew() {
        JudgedTalk talk("var n: int\ninput go\noutput a\noutput b\nstate S initial\ng: S on go / n = 3\n"
                        "r: S -> S [n > 0] / n--; either { emit a } or { emit b }\n");
        QCOMPARE(talk.say("go", R"("a", "b", "a")"), "allowed");
        QVERIFY(talk.say("go", R"("a", "b")") != "allowed");
    }

    void onlyUnorderedOutputsMayChangePlaces() {
        JudgedTalk talk(
            "input go\noutput a(n: int)\noutput b\nstate S initial\n"
            "t: S on go / emit b; unordered { emit a(_); emit a(1); emit b }; unordered { emit a(2); emit a(3) }\n");
        QCOMPARE(talk.say("go", R"("b", ["a", 1], "b", ["a", 7], ["a", 3], ["a", 2])"), "allowed");
        const QString expected = "b, in any order {a(_), a(1), b}, in any order {a(2), a(3)}";
        QCOMPARE(talk.say("go", R"(["a", 1], "b", "b", ["a", 7], ["a", 3], ["a", 2])"), expected);
        QCOMPARE(talk.say("go", R"("b", ["a", 1], ["a", 7], ["a", 3], "b", ["a", 2])"), expected);
        QCOMPARE(talk.say("go", R"("b", ["a", 6], "b", ["a", 7], ["a", 3], ["a", 2])"), expected);
    }

    void aWrongPairingLeavesNoTokenBehind() {
        JudgedTalk talk(
            "var x: token\nvar y: token\ninput go\ninput ask\noutput id(t: token, n: int)\nstate S initial\n"
            "g: S on go / unordered { emit id(new x, 1); emit id(new y, 2) }\na: S on ask / emit id(x, 0)\n");
        QCOMPARE(talk.say("go", R"(["id", "second", 2], ["id", "first", 1])"), "allowed");
        QCOMPARE(talk.say("ask", R"(["id", "first", 0])"), "allowed");
        VERIFY_CONTAINS(talk.say("ask", R"(["id", "second", 0])"), R"(#1 is "first")");
    }

    void aReplyNearADeadlineMayBeOfEitherSide() {
        for (const char* reply : {R"("value")", R"("nil")"}) {
            JudgedTalk talk(kKey);
            talk.say("set", "", TimeWindow{0, 4});
            QCOMPARE(talk.say("get", R"("nil")", TimeWindow{190, 199}), "value");
            QCOMPARE(talk.say("get", reply, TimeWindow{199, 201}), "allowed");
            QCOMPARE(talk.say("get", R"("value")", TimeWindow{204, 230}), "nil");
        }
    }

    void repliesNarrowDownWhenAnInputWasTaken() {
        JudgedTalk talk(kKey);
        talk.say("set", "", TimeWindow{0, 100});
        QCOMPARE(talk.say("get", R"("value")", TimeWindow{249, 249}), "allowed");
        QCOMPARE(talk.say("get", R"("nil")", TimeWindow{250, 250}), "allowed");
        QCOMPARE(talk.say("get", R"("value")", TimeWindow{250, 250}), "nil");
    }

    void aRightSystemPassesWheneverItActsInItsWindows_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("inputs");
        QTest::newRow("flat") << kKey << "set get get get get";
        QTest::newRow("chain")
            << "input go\ninput ask\noutput a\noutput b\noutput is(n: int)\nstate A initial\nstate B\n"
               "x: A -> B after 200ms / either { emit a } or { }\ny: B -> A after 70ms / emit b\n"
               "g: B -> B on go\np: A on ask / emit is(1)\nq: B on ask / emit is(2)\n"
            << "go ask ask ask";
        QTest::newRow("deadlines in data")
            << "var due: map<int, int, 2>\ninput set(k: int in 0..1)\ninput get(k: int in 0..1)\noutput has(it: bool)\n"
               "proc expire() { for k, at in due { if (now >= at) { remove(due, k) } } }\nstate S initial\n"
               "s: S on set / expire(); due[k] = now + (k == 0 ? 200ms : 150ms)\n"
               "g: S on get / expire(); emit has(k in due)\n"
            << "set(0) set(1) get(0) get(0) get(0) get(0) get(1) get(1)";
        QTest::newRow("time in an output")
            << "var due: int\ninput set\ninput ttl\noutput left(tenths: int)\nstate S initial\n"
               "s: S on set / due = now + 200ms\nt: S on ttl / emit left(max(due - now, 0) / 100)\n"
            << "set ttl ttl";
        QTest::newRow("regions")
            << "input l\ninput r\noutput a\noutput b\nstate P initial {\n"
               "region L {\nstate L1 initial\nstate L2\n}\nregion R {\nstate R1 initial\nstate R2\n}\n}\n"
               "l1: L1 -> L2 on l\nl2: L2 -> L1 after 200ms / emit a\n"
               "r1: R1 -> R2 on r\nr2: R2 -> R1 after 130ms / emit b\n"
            << "l r";
    }

    void aRightSystemPassesWheneverItActsInItsWindows() {
        QFETCH(const QString, model);
        QFETCH(const QString, inputs);
        const std::string slower = QString(model).replace("200ms", "330ms").toStdString();
        int caught = 0;
        for (int seed = 1; seed <= 10; ++seed) {
            QCOMPARE(firstComplaint(model.toStdString(), model.toStdString(), qPrintable(inputs), seed), "");
            caught += firstComplaint(model.toStdString(), slower, qPrintable(inputs), seed).isEmpty() ? 0 : 1;
        }
        QVERIFY2(caught >= 8, qPrintable(QString::number(caught)));
    }

    void aWithinFiresAtAnyMomentUpToItsDeadline() {
        const char* model = "input order\ninput get\noutput confirmed\noutput shipped\noutput is(n: int)\n"
                            "state Idle initial\nstate Pending\nstate Confirmed\no: Idle -> Pending on order\n"
                            "c: Pending -> Confirmed within 2s / emit confirmed\n"
                            "s: Confirmed -> Idle after 1s / emit shipped\n"
                            "p: Pending on get / emit is(1)\nq: Confirmed on get / emit is(2)\n";
        JudgedTalk late(model);
        late.say("order", "");
        QCOMPARE(late.say("wait(1999)", ""), "allowed");
        QCOMPARE(late.say("wait(1)", ""), "confirmed");

        JudgedTalk between(model);
        between.say("order", "");
        QCOMPARE(between.say("get", R"(["is", 1])"), "allowed");
        QCOMPARE(between.say("get", R"("confirmed", ["is", 2])"), "allowed");
        QCOMPARE(between.say("wait(999)", R"("shipped")"), "no output");

        // The next state's time runs from the moment that the system chose.
        JudgedTalk early(model);
        early.say("order", "");
        early.say("wait(100)", "");
        QCOMPARE(early.say("wait(500)", R"("confirmed")"), "allowed");
        QCOMPARE(early.say("wait(499)", R"("shipped")"), "no output");
        QCOMPARE(early.say("wait(700)", ""), "allowed");
        QCOMPARE(early.say("wait(300)", ""), "shipped");
    }

    void anInputIsJudgedUnlessAWithinIsSeenToHaveLeftItsState() {
        JudgedTalk talk("otherwise unspecified\ninput cancel\noutput cancelled\noutput a\noutput b\noutput c\n"
                        "state Pending initial\nstate Done\nx: Pending on cancel / emit cancelled\n"
                        "w: Pending -> Done within 2s / emit a; emit b; emit c\n");
        QVERIFY(talk.judge.objectionTo(talk.stimulus("cancel")).empty());
        QCOMPARE(talk.say("cancel", R"("cancelled")"), "allowed");
        VERIFY_CONTAINS(talk.say("cancel", ""), "cancelled");
        QCOMPARE(talk.say("cancel", R"("a", "b", "c")"), "out of scope");
        QVERIFY(talk.judge.judge(talk.stimulus("wait(5)"), {.events = {{"a"}}}).lacksOutputs);
    }

    void aWithinThatCountsKeepsNoInputFromBeingSent() {
        JudgedTalk talk("var n: int\ninput poke\noutput beat(n: int)\nstate S initial\n"
                        "b: S -> S within 1s / n++; emit beat(n)\n");
        QVERIFY(talk.judge.objectionTo(talk.stimulus("poke")).empty());
        QCOMPARE(talk.say("poke", R"(["beat", 1], ["beat", 2])"), "allowed");
    }

    void aWithinThatRepeatsMayFireAnyNumberOfTimes() {
        JudgedTalk talk("input poke\noutput beat\nstate S initial\nb: S -> S within 1s / emit beat\n");
        QCOMPARE(talk.say("wait(10)", R"("beat", "beat", "beat")"), "allowed");
        QCOMPARE(talk.say("wait(900)", ""), "allowed");
        VERIFY_CONTAINS(talk.say("wait(2500)", R"("beat")"), "beat, beat");
    }

    void aPlannedWayIsStoredAndItsRivalsAreKnown() {
        const JudgedTalk talk(kQueue);
        const Trace trace = traceOf(talk.machine, parseStimuli(*talk.machine, "put(1)?2 put(2) take take"));
        QCOMPARE(trace.steps[2].outputs.front().arguments, Value::List{Value{std::int64_t{2}}});
        const TestSuite suite{.tests = {{.id = "i", .name = "n", .trace = trace}}};
        QCOMPARE(parseTests(printTests(suite)).tests.front().trace, trace);
        const std::vector<std::vector<Step>> others = otherRepliesOf(talk.machine, trace);
        QCOMPARE(others[2].size(), 0U);
        QCOMPARE(others[3].size(), 2U);
        QCOMPARE(others[4].size(), 0U);
        VERIFY_CONTAINS(refusalOf([&] { talk.stimulus("put(1)?3"); }), "no such choice");
    }

    void theSystemCannotChooseBeforeTheFirstInput() {
        try {
            machineOf("efsm 1\noutput a\nstate S initial\nstate T\nt: S -> T / either { emit a } or { }\n");
            QFAIL("it was accepted");
        } catch (const std::exception& error) {
            VERIFY_CONTAINS(error.what(), "before the first input");
        }
    }
};

PATHFRONT_SUITE(JudgeTest)

} // namespace pathfront::testing

#include "judge_test.moc"
