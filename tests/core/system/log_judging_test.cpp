#include "core/system/logs/log_judge.h"
#include "core/system/logs/log_reports.h"
#include "core/system/model_server.h"
#include "core/system/recent_keys.h"
#include "tests/support/machines.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <QRegularExpression>
#include <random>

namespace pathfront::testing {

class LogJudgingTest : public QObject {
    Q_OBJECT

    static constexpr const char* kOrders = R"(
var orders: map<token, int, 2>
var user: token
input login
input create(qty: int in 1..3)
input get(id: token)
input drop(id: token)
input give(who: token, id: token)
input same(a: token, b: token)
input close requires len(orders) == 0
output hello(id: token)
output created(id: token)
output order(qty: int)
output missing(id: token)
output ok(is: bool)
state Up initial
state Closed final
l: Up on login / emit hello(new user)
c: Up on create / { let id = new token; orders[id] = qty; emit created(id) }
g: Up on get [id in orders] / emit order(orders[id])
m: Up on get [else] / emit missing(id)
d: Up on drop / remove(orders, id)
v: Up on give / emit ok(who == user && id in orders)
s: Up on same / emit ok(a == b)
e: Up -> Closed on close / emit ok(true)
)";

    static constexpr const char* kLamp = R"(
input press
input ask
output click
output dim
output dark
output is(lit: bool)
state Off initial
state On
p: Off, On -> On on press / emit click; emit is(true)
t: On -> Off after 1s / emit dim; emit dark
a: On on ask / emit is(true)
b: Off on ask / emit is(false)
)";

    /// The rows are `case|time|input|outputs|state`, with a `;` after each, and count from line 1.
    static LogResult resultOf(const std::string& model, const QString& rows, const LogOptions& options = {}) {
        const QString log = "case|time|input|outputs|state\n" + QString(rows).replace(u';', u'\n');
        return judgeLog(machineOf("efsm 1\n" + model), log.toStdString(), options);
    }

    /// "passed", "inconclusive from 3", or the line and what was allowed there.
    static QString judged(const std::string& model, const QString& rows, const LogOptions& options = {}) {
        const LogResult result = resultOf(model, rows, options);
        return QString::fromStdString(
            result.failure ? fmt::format("{}: {}", result.failure->step.line - 1, result.failure->allowed)
            : !result.gaps.empty()
                ? fmt::format("inconclusive from {}: {}", result.gaps[0].line - 1, result.gaps[0].reason)
            : outcomeOf(result) == LogOutcome::Passed ? "passed"
                                                      : verdictOf(result));
    }

private Q_SLOTS:

    void idsBecomeTokensWithinTheirCase() {
        const QString start = "a||create(50)|created(x); b||create(2)|created(x); a||create(1)|created(y);";
        QCOMPARE(judged(kOrders, start + "a||get(x)|order(50); b||get(x)|order(2); b||get(y)|missing(y)"), "passed");
        QCOMPARE(judged(kOrders, start + "a||get(y)|order(50)"), "4: order(1)");
        QCOMPARE(judged(kOrders, start + "a||drop(x); a||get(x)|order(50)"), "5: missing(#0)");
        QCOMPARE(judged(kOrders, "||same(p, q)|ok(false); ||same(p, p)|ok(true)"), "passed");
    }

    void aNewIdMustBeNewEvenIfTheOldOneIsNoLongerHeld() {
        VERIFY_CONTAINS(judged(kOrders, "||create(1)|created(x); ||create(1)|created(x)"), "2: created(#2) (#2 is new");
        const QString again = "||create(1)|created(x); ||drop(x); ||create(2)|created(x); ||get(x)|order(2)";
        VERIFY_CONTAINS(judged(kOrders, again), "3: created(#2) (#2 is new, so it must differ from an earlier one");
        QCOMPARE(judged(QString(kOrders).replace("created(id: ", "created(id: reusable ").toStdString(), again),
                 "passed");
        QCOMPARE(judged(kOrders, "||create(1)|created(x); ||reset; ||create(1)|created(x)"), "passed");
    }

    void idsOfTwoKindsMayHaveOneValue() {
        for (const QString start :
             {"||login|hello(1); ||create(3)|created(1);", "||create(3)|created(1); ||login|hello(1);"}) {
            QCOMPARE(
                judged(kOrders, start + "||get(1)|order(3); ||give(1, 1)|ok(true); ||drop(1); ||get(1)|missing(1)"),
                "passed");
            QCOMPARE(judged(kOrders, start + "||get(1)|missing(1)"), "3: order(3)");
            QCOMPARE(judged(kOrders, start + "||give(1, 1)|ok(false)"), "3: ok(true)");
            VERIFY_CONTAINS(judged(kOrders, start + "||drop(1); ||get(1)|order(3)"), "4: missing");
        }
    }

    void aMapMayBeAnObjectWhateverItsKeys() {
        const std::string model = "var m: map<token, int, 2>\ninput add(n: int)\ninput is(all: map<token, int, 2>)\n"
                                  "input echo(ns: map<int, bool, 2>)\noutput has(all: map<token, int, 2>)\n"
                                  "output ok(is: bool)\noutput said(ns: map<int, bool, 2>)\nstate S initial\n"
                                  "a: S on add / { let id = new token; m[id] = n; emit has(m) }\n"
                                  "i: S on is / emit ok(all == m)\ne: S on echo / emit said(ns)\n";
        const QString start = "||add(5)|has({17: 5}); ||add(5)|has({x: 5, 17: 5});";
        QCOMPARE(judged(model, start + "||is({17: 5, x: 5})|ok(true); ||is({17: 5, y: 5})|ok(false)"), "passed");
        VERIFY_CONTAINS(judged(model, "||add(5)|has({17: 5}); ||add(6)|has({x: 5, 17: 6})"), "2: has(");
        QCOMPARE(judged(model, "||echo({1: true, -2: false})|said({-2: false, 1: true})"), "passed");
        VERIFY_CONTAINS(judged(model, "||echo({1: true})|said({2: true})"), "1: said(");
        VERIFY_CONTAINS(judged(model, "||echo({one: true})|?"), "echo.ns cannot have the key \"one\"");
    }

    void anIdThatWasNotLoggedIsLearntFromItsUse() {
        QCOMPARE(judged(kOrders, "||create(3)|?; ||get(q)|missing(q); ||get(x)|order(3); ||get(x)|order(3)"), "passed");
        QCOMPARE(judged(kOrders, "||create(3)|?; ||get(x)|order(3); ||get(y)|order(3)"), "3: missing(#0)");
    }

    void outgrowingTheModelIsInconclusiveForThatCaseAlone() {
        const QString full =
            "a||create(1)|created(x); a||create(1)|created(y); a||create(1)|created(z); a||get(z)|order(1);";
        const LogResult result = resultOf(kOrders, full + "b||get(z)|missing(z)");
        QCOMPARE(verdictOf(result), "inconclusive: 1 case was not judged to its end");
        QCOMPARE(summaryOf(result), "5 lines in 2 cases, 2 not judged; 2 of 8 transitions fired");
        QCOMPARE(judged(kOrders, full), "inconclusive from 3: model fault: a new key in a full map in c");
        QCOMPARE(judged(kOrders, full + "b||get(z)|order(1)"), "5: missing(#0)");
        QCOMPARE(judged(kOrders, full + "a||reset; a||get(x)|order(1)"), "6: missing(#0)");
        VERIFY_CONTAINS(judged(kOrders, "||create(1)|created(x); ||close|ok(false)"),
                        "inconclusive from 2: close requires");
        const std::string partial =
            "otherwise unspecified\ninput a(q: list<int, 1>)\ninput b\noutput o\nstate S initial\nt: S on a / emit o\n";
        VERIFY_CONTAINS(judged(partial, "||a([1])|o; ||b|o"), "inconclusive from 2: no transition takes b");
        QCOMPARE(judged(partial, "||a([1, 2])|o"),
                 "inconclusive from 1: a.q has 2 items, and the model has room for 1");
    }

    void aLogThatComparesNothingIsNoPass() {
        QCOMPARE(judged(kLamp, ""), "inconclusive: the log is empty");
        VERIFY_CONTAINS(judged(kLamp, "||press|?; ||ask|?"), "inconclusive: nothing was compared");
        VERIFY_CONTAINS(judged(kOrders, "||drop(x)|"), "inconclusive: nothing was compared");
        QCOMPARE(judged(kLamp, "||press|?|On"), "passed");
        QCOMPARE(judged(kLamp, "||press|?|Off"), "1: click, is(true), in state On");
    }

    void eachCaseHasItsOwnClock() {
        const QString start = "a|5000|press|click is(true); b|100|press|click is(true);";
        QCOMPARE(judged(kLamp, start + "a|5999|ask|is(true); b|1100|ask|dim dark is(false)"), "passed");
        QCOMPARE(judged(kLamp, start + "a|6000|ask|is(true)"), "3: dim, dark, is(false)");
        QCOMPARE(judged(kLamp, start + "a||wait(999)|; a||wait(1)|dim dark; a|6000|ask|is(false)"), "passed");
        VERIFY_CONTAINS(judged(kLamp, start + "a|4990|ask|is(true)"), "line 4: the time goes back by 10 ms");
    }

    void outputsMayHaveLinesOfTheirOwn() {
        for (const char* rows : {"|0|press|click is(true); |1000||dim dark; |3000|ask|is(false)",
                                 "|0|press|click is(true); |1000||dim; |1000||dark; |3000|ask|is(false)",
                                 "|0|press|click is(true); |1000||dim; |3000|ask|dark is(false)",
                                 "|0|press|; |3||click; |4||is(true); |1000||dim dark; |3000|ask|?; |3001||is(false)",
                                 "|0|press|?; |1000||dim dark; |1000|ask|is(false)",
                                 "||press|is(true); |||click; |||dim dark; ||ask|is(false)"}) {
            QCOMPARE(judged(kLamp, rows), "passed");
            QCOMPARE(resultOf(kLamp, rows).fired, (std::vector<std::int64_t>{1, 0, 1, 0, 1}));
        }
        const QString start = "|0|press|click is(true);";
        QCOMPARE(judged(kLamp, start + "|999||dim dark"), "2: no output");
        QCOMPARE(judged(kLamp, start + "|1001||dim dark"), "2: dim, dark, before this time");
        QCOMPARE(judged(kLamp, start + "|1000||dim"), "2: dim, dark");
        QCOMPARE(judged(kLamp, start + "|1000||dim; |1000||click"), "3: dim, dark");
        QCOMPARE(judged(kLamp, start + "|1000||dim dark; |2000|ask|dim dark is(false)"), "3: is(false)");
        QCOMPARE(judged(kLamp, "|0|ask|?; |1||is(true)"), "2: is(false)");
        QCOMPARE(judged(kOrders, "||login|hello(1); |||ok(true)"), "2: no output");
    }

    void theFirstWrongLineMayBeKnownOnlyLater() {
        const QString start = "a||press|click; b||ask|is(true);";
        QCOMPARE(judged(kLamp, start + "a||ask|is(true)"), "1: click, is(true)");
        QCOMPARE(judged(kLamp, start), "1: click, is(true)");
        QCOMPARE(judged(kLamp, start + "a|||is(true); a||ask|is(false)"), "2: is(false)");
    }

    void theToleranceCoversLateStampsAndNoMore() {
        const auto at = [](int time) {
            return QStringLiteral("|0|press|click is(true); |%1||dim dark; |%1|ask|is(false)").arg(time);
        };
        for (const int time : {980, 1000, 1020}) {
            QCOMPARE(judged(kLamp, at(time), {.tolerance = 20}), "passed");
        }
        QCOMPARE(judged(kLamp, at(979), {.tolerance = 20}), "2: no output");
        VERIFY_CONTAINS(judged(kLamp, at(1021), {.tolerance = 20}), "before this time");
        QCOMPARE(resultOf(kLamp, at(1020)).failure->advice, "It would be allowed with a tolerance of 20 ms.");
        VERIFY_CONTAINS(QString::fromStdString(resultOf(kLamp, "|1799076600|press|click").badLine.value().cause),
                        "seconds");
        VERIFY_CONTAINS(QString::fromStdString(verdictOf(resultOf(kLamp, "||ask|is(false)"))), "no line has a 'time'");
        VERIFY_CONTAINS(QString::fromStdString(resultOf(kLamp, "||press|?; ||ask|dim dark is(false)").failure->advice),
                        "no time stamps");
    }

    void theSystemsChoicesAreFollowed() {
        const std::string model = "var n: int\ninput go\ninput ask\noutput a\noutput done\noutput is(n: int)\n"
                                  "state S initial\nstate T\ng: S -> T on go / either { n++; emit a } or { }\n"
                                  "w: T -> S within 2s / emit done\nq: S, T on ask / emit is(n)\n";
        QCOMPARE(judged(model, "|0|go|; |5||a; |700||done; |800|go|; |2800|ask|done is(1)"), "passed");
        QCOMPARE(judged(model, "|0|go|; |700||done; |800|ask|is(1)"), "3: is(0)");
        VERIFY_CONTAINS(judged(model, "|0|go|a; |2001||done"), "2: done, before this time");
    }

    void theStartsOutputsAreCheckedIfTheyAreLogged() {
        const std::string model =
            "input a\noutput hi\noutput o\nstate S initial\nstate T\ns: S -> T / emit hi\nt: T on a / emit o\n";
        for (const char* rows : {"||a|o", "|||hi; ||a|o", "||reset|hi; ||a|o", "||reset; |||hi; ||a|o"}) {
            QCOMPARE(judged(model, rows), "passed");
            QCOMPARE(resultOf(model, rows).fired, (std::vector<std::int64_t>{1, 1}));
        }
        QCOMPARE(judged(model, "||reset|o"), "1: hi");
    }

    void aFailureHasTheWayOfItsOwnCase() {
        const LogResult result =
            resultOf(kLamp, "a|0|press|click; b|0|ask|is(false); a|1||is(true); a|1500|ask|is(true)");
        QCOMPARE(failureOf(result),
                 "At line 5, case \"a\", ask in state Off:\n  allowed: dim, dark, is(false)\n  logged:  is(true)\n"
                 "  It would be allowed with a tolerance of 1000 ms.\n");
        const std::vector<LogStep>& way = result.failure->way;
        QCOMPARE(way.size(), 2U);
        QCOMPARE(fmt::format("{} {} {} {}", way[0].line, way[0].input, way[0].outputs, way[0].state),
                 "2 press click, is(true) On");
        QCOMPARE(way[0].fired, std::vector{0});
        QCOMPARE(way[1].fired, std::vector{2});
        QCOMPARE(result.failure->step.fired, std::vector{4});

        const LogResult longer = resultOf(kLamp, QStringLiteral("||ask|is(false);").repeated(300) + "||ask|is(true)");
        QVERIFY(result.failure->isWayWhole && !longer.failure->isWayWhole);
        QCOMPARE(longer.failure->way.front().line, 102);
    }

    void casesThatAreLetGoAreNotTakenForNewOnes() {
        QCOMPARE(judged(kLamp, "a||press|?; b||ask|?; a||ask|is(true); c||ask|?; a||ask|is(true); b||ask|is(true)",
                        {.openCases = 2}),
                 "inconclusive from 6: it was let go, as more than 2 cases were open at once");
        QString ended;
        for (int i = 0; i < 1100; ++i) {
            ended += QStringLiteral("%1||close|ok(true);").arg(i);
        }
        QCOMPARE(judged(kOrders, ended + "0||login|", {.openCases = 2}), "passed");
        QCOMPARE(judged(kOrders, ended + "0||login|hello(1)", {.openCases = 2}), "1101: no output");
        QCOMPARE(judged(kOrders, ended + "0||reset; 0||login|hello(1)", {.openCases = 2}), "passed");
    }

    void manyCasesStayApartAsTheyComeAndGo() {
        std::mt19937 random(1);
        std::array<bool, 100> isLit{};
        QString rows;
        for (int i = 0; i < 3000; ++i) {
            const std::size_t name = random() % isLit.size();
            const std::size_t action = random() % 3;
            isLit[name] = action == 2 ? isLit[name] : action == 1;
            rows += QString::number(name) + (action == 0   ? "||reset;"
                                             : action == 1 ? "||press|?;"
                                             : isLit[name] ? "||ask|is(true);"
                                                           : "||ask|is(false);");
        }
        QCOMPARE(judged(kLamp, rows), "passed");
    }

    void theLatestKeysAreRemembered() {
        RecentKeys keys;
        const std::uint64_t last = 2 * RecentKeys::kRemembered + 1;
        for (std::uint64_t key = 1; key <= last; ++key) {
            keys.put(key, key % 1000);
        }
        QCOMPARE(keys.find(last - RecentKeys::kRemembered), 1);
        QCOMPARE(keys.find(last), 1);
        QVERIFY(!keys.find(1) && !keys.find(last + 1));
    }

    void whatServedModelsDidPassesUntilOneLineIsChanged() {
        const MachineRef machine = bundledMachine("login");
        std::mt19937 random(1);
        std::vector<ModelServer> servers(3, ModelServer(machine, 1));
        std::vector<std::string> ids(servers.size(), R"("none")");
        std::vector<std::int64_t> times(servers.size());
        QStringList lines;
        while (lines.size() < 600) {
            const std::size_t user = random() % servers.size();
            const std::int64_t pause = random() % 4 == 0 ? random() % 2'500'000 : random() % 1000;
            servers[user].answer(fmt::format(R"({{"input": "wait", "args": {{"ms": {}}}}})", pause));
            const std::array<std::string, 6> requests = {
                R"("signIn", "args": {"password": "correct"})",     R"("signIn", "args": {"password": "wrong"})",
                R"("enterCode", "args": {"c": )" + ids[user] + '}', R"("openPage", "args": {"s": )" + ids[user] + '}',
                R"("enterCode", "args": {"c": "guess"})",           R"("resendCode")"};
            const std::string request = R"({"input": )" + requests[random() % requests.size()];
            const QString reply = QString::fromStdString(servers[user].answer(request + '}'));
            const QString id = QRegularExpression(R"("[-0-9a-f]{36}")").match(reply).captured();
            ids[user] = id.isEmpty() ? ids[user] : id.toStdString();
            lines << QString::fromStdString(
                         fmt::format(R"({}, "case": {}, "time": {}, )", request, user, times[user] += pause)) +
                         reply.mid(1);
        }
        for (const std::int64_t tolerance : {0, 5}) {
            const LogResult result = judgeLog(machine, lines.join(u'\n').toStdString(), {tolerance});
            QCOMPARE(failureOf(result) + verdictOf(result), "passed: the model allows every line");
        }
        const qsizetype changed = lines.lastIndexOf(QRegularExpression(".*\"page\".*"));
        lines[changed].replace("\"page\"", "\"unauthorized\"");
        QCOMPARE(judgeLog(machine, lines.join(u'\n').toStdString()).failure->step.line, changed + 1);
    }
};

PATHFRONT_SUITE(LogJudgingTest)

} // namespace pathfront::testing

#include "log_judging_test.moc"
