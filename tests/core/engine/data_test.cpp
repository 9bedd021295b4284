#include "core/engine/compile.h"
#include "core/engine/executor.h"
#include "core/model/input_error.h"
#include "tests/core/engine/story.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

namespace pathfront::testing {
namespace {

constexpr const char* kDataPrelude =
    "state A initial\ninput go\ninput put(n: int)\noutput o(n: int)\noutput b(b: bool)\n"
    "output id(t: token)\noutput l(q: list<int, 2>)\noutput all(m: map<int, int, 3>)\n"
    "var m: map<int, int, 3>\nvar q: list<int, 4> = [5, 6, 7]\nrecord R { t: token, n: int }\n";

} // namespace

class DataTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void executes_data() {
        QTest::addColumn<QString>("declarations");
        QTest::addColumn<QString>("inputs");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* declarations, const char* inputs, const char* expected) {
            QTest::newRow(name) << declarations << inputs << expected;
        };
        row("a key keeps its place", "t: A on go / m[9] = 1; m[2] = 2; m[9] = 3; m[2] += 5; emit all(m)", "go",
            "t all([9: 3, 2: 7])");
        row("removing", "t: A on go / m = [1: 1, 2: 2, 3: 3]; remove(m, 1); m.remove(8); m[1] = 0; emit all(m)", "go",
            "t all([2: 2, 3: 3, 1: 0])");
        row("an empty slot is no key", "t: A on put / emit b(n in m); emit o(len(m))", "put(0)", "t b(false) o(0)");
        row("the key reads the map", "t: A on go / m[len(m)] = 4; m[m[0]] = len(m); emit all(m)", "go",
            "t all([0: 4, 4: 1])");
        row("order is not compared", "t: A on put / m = [1: 2, 3: 4]; emit b(m == [3: 4, 1: n])", "put(2) put(4)",
            "t b(true) t b(false)");
        row("equal keys in a literal", "t: A on put / emit all([n: 1, 2: 5])", "put(2) put(3)",
            "t all([2: 5]) t all([3: 1, 2: 5])");
        row("keys and values", "t: A on go / m = [4: 1, 3: 2]; emit l(keys(m)); emit l(m.values())", "go",
            "t l([4, 3]) l([1, 2])");
        row("maps in maps",
            "var d: map<string, map<int, R, 1>, 2>\nt: A on go / d[\"a\"] = []; d[\"a\"][1] = {t: none, n: 2}; "
            "d[\"a\"][1].n++; emit o(d[\"a\"][1].n)",
            "go", "t o(3)");
        row("a large map",
            "var d: map<int, int, 100>\nt: A on go / for i in 0..99 { d[2 * i] = i }; emit o(d[198] + d[70] + d[0]); "
            "emit b(1 in d)",
            "go", "t o(134) b(false)");
        row("a pop into a new key", "t: A on go / m[3] = pop(q); emit all(m)", "go", "t all([3: 7])");
        row("indexOf", "t: A on put / emit o(indexOf(q, n)); emit o([7, 7].indexOf(n))", "put(7) put(0)",
            "t o(2) o(0) t o(-1) o(-1)");
        row("slices", "t: A on put / emit l(slice(q, n, n + 2))", "put(-1) put(1) put(2) put(9)",
            "t l([5]) t l([6, 7]) t l([7]) t l([])");
        row("lists of two capacities",
            "var p: list<int, 2> = [5, 6]\nt: A on go / emit b(p == q); pop(q); emit b(p == q); emit l(q)", "go",
            "t b(false) b(true) l([5, 6])");
        row("strings",
            R"(t: A on go / emit b(startsWith("été", "ét")); emit b("ab".endsWith("a")); emit b(contains("abc", "b")))",
            "go", "t b(true) b(false) b(true)");
        row("a loop runs over a snapshot",
            "t: A on go / for x in q { remove(q, x); push(q, x + 10); emit o(x) }; emit o(q[0])", "go",
            "t o(5) o(6) o(7) o(15)");
        row("so do its values", "t: A on go / m = [1: 1, 2: 2]; for k, v in m { m[2] = 9; emit o(10 * k + v) }", "go",
            "t o(11) o(22)");
        row("and what it calls", "proc p() { q = [] }\nt: A on go / for i, x in q { p(); emit o(i) }", "go",
            "t o(0) o(1) o(2)");
        row("nested snapshots", "t: A on go / q = [1, 2]; for x in q { for y in q { emit o(10 * x + y); q = [3] } }",
            "go", "t o(11) o(12) o(23)");
        row("ranges", "const N = 2\nt: A on go / for i in 1..N { emit o(i) }; for (i in 1..0) { emit o(i) }", "go",
            "t o(1) o(2)");
        row("enums and choices",
            "enum E { x, y }\nt: A on go / for e in E { emit b(e == E.y) }; for i in {4, 2} { emit o(i) }", "go",
            "t b(false) b(true) o(4) o(2)");
        row("a local starts afresh",
            "t: A on put / { let sum: int\n for x in q { let n = n * x; sum += n }\n emit o(sum + n) }",
            "put(1) put(2)", "t o(19) t o(38)");
        row("arguments are values",
            "proc p(a: int, c: int) { q[0] = 0; emit o(a - c) }\nproc twice(a: int) { p(a, 1); p(q[0], a) }\nt: A on "
            "go / twice(q[0])",
            "go", "t o(4) o(-5)");
        row("a procedure raises",
            "event e(k: int)\nproc p(k: int) { raise e(k + 1) }\nt: A on put / p(n)\nu: A on e / for x in slice(q, 0, "
            "1) { emit o(x + k) }",
            "put(1)", "t u o(7)");
        row("quantifiers", "t: A on put [any(x in q: x == n)] / emit o(count(x in q: all(i in 0..1: x + i > n)))",
            "put(0) put(5)", "t o(2)");
        row("over nothing", "t: A on go / emit b(all(k in m: m[k] > 9)); emit b(any(k, v in m: true))", "go",
            "t b(true) b(false)");
        row("new tokens",
            "var d: map<token, R, 2>\nproc say(t: token) { emit id(t) }\nt: A on go / { let t = new token; d[t] = {t: "
            "t, n: 0}; say(d[t].t); emit id(new token) }",
            "go go", "t id(#1) id(#2) t id(#3) id(#4)");
        row("a token for a new key", "var d: map<int, token, 2>\nt: A on put / emit id(new d[n]); emit id(d[1])",
            "put(1) put(2)", "t id(#1) id(#1) t id(#2) id(#1)");
        row("the new words are still names",
            "var let: int\nvar for: int[1]\nvar map: int = 1\nvar keys: int\nvar proc: int\nfun contains(a: int, c: "
            "int) = a + c\n"
            "fun count(a: bool) = a ? 1 : 0\nproc: A on go / {\nlet = 2\nfor[0] = 3\nproc++\nemit o(contains(let, "
            "for[0]) + count(keys in q) + map + proc) }",
            "go", "proc o(7)");
    }

    void executes() {
        QFETCH(QString, declarations);
        QFETCH(QString, inputs);
        QFETCH(QString, expected);
        QCOMPARE(story(machineOf(kDataPrelude + declarations.toStdString()), inputs.toStdString()), expected);
    }

    void faults() {
        const auto faultOf = [](const std::string& action) {
            return story(machineOf(kDataPrelude + ("t: A on go / " + action)), "go");
        };
        QVERIFY(faultOf("emit o(m[0])").contains("a key that is not in its map"));
        QVERIFY(faultOf("m[0]++").contains("a key that is not in its map"));
        QVERIFY(faultOf("for i in 0..3 { m[i] = 0 }").contains("a new key in a full map"));
        QVERIFY(faultOf("emit l(q)").contains("a full list"));
        QVERIFY(faultOf("emit l(slice(q, 0, 3))").contains("a full list"));
    }

    void aLocalLeavesNoTrace() {
        const MachineRef machine =
            machineOf(std::string(kDataPrelude) +
                      "proc p(k: int) { let z = k; for x in q { remove(q, x); push(q, x); z += x } }\n"
                      "t: A on put / p(n); m[n] = 1; remove(m, n)");
        Executor executor(machine);
        executor.start();
        Configuration before;
        executor.save(before);
        QVERIFY(executor.send(1, {{3}}));
        Configuration after;
        executor.save(after);
        QVERIFY(before == after);
    }

    void noTestSendsAKeyTwice() {
        const MachineRef machine = machineOf("state A initial\ninput i(m: map<int, int, 2> in 0..1)\noutput o(m: "
                                             "map<int, int, 2>)\nt: A on i / emit o(m)");
        QCOMPARE(story(machine, "i([7: 1, 8: 0])"), "t o([7: 1, 8: 0])");
        QVERIFY_THROWS_EXCEPTION(InputError, parseStimuli(*machine, "i([7: 1, 7: 0])"));
        QVERIFY_THROWS_EXCEPTION(InputError, parseStimuli(*machine, "i([7: 2])"));
        Executor executor(machine);
        executor.start();
        QVERIFY(executor.send(0, {{7, 1, 7, 0, 2}}));
        QVERIFY(executor.fired().empty());
    }

    void refuses_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const QString& text, const char* message) {
            QTest::newRow(qPrintable(text.simplified().left(60))) << text << message;
        };
        row("var d: map", "a map needs its keys' type");
        row("var d: map<int, 4>", "expected a type");
        row("t: A on go / m = [1: 1, 1: 2]", "this key is given twice");
        row("t: A on go / m = [1]", "needs its key");
        row("t: A on go / m[true] = 1", "the key must be an int");
        row("t: A on go / push(m, 1)", "a map changes by");
        row("t: A on go / for x in q { emit o(y) }", "unknown name 'y'");
        row("t: A on go / for x in q { x = 1 }", "the loop's copy");
        row("t: A on go / for x in 3 { }", "after 'in' comes");
        row("t: A on put / for i in 0..n { }", "cannot depend on a parameter");
        row("t: A on put / let a: int[n]", "cannot depend on a parameter");
        row("t: A on go / for i in 0..len(q) { }", "run over the widest range");
        row("t: A on go / if (true) { let a = 1 }; emit o(a)", "unknown name 'a'");
        row("t: A on go / let a = 1; let a = 2", "declared twice");
        row("t: A on go / let a = []", "this needs a type");
        row("t: A on go [any(q)]", "is written as in");
        row("t: A on go [all(x in q: x)]", "must be a bool");
        row("t: A on go / o(1)", "write 'emit' before it");
        row("proc p(a: int) { a = 1 }\nt: A on go / p(1); p(2)", "is a parameter");
        row("proc p() { emit o(n) }\nt: A on put / p()", "unknown name 'n'");
        row("proc p() { r() }\nproc r() { p() }\nt: A on go / p()", "would call itself");
        row("proc p() { emit x }", "unknown output 'x'");
        row("proc remove() { }", "built into the language");
        row("proc p() { }", "is never called");
        row("t: A on go / let t = new token", "must emit it");
        row("t: A on put / let t = new token; if (n > 0) { emit id(t) }", "must emit it");
        row("t: A on go / let t = new token; t = none; emit id(t)", "must emit it");
        row("var k: list<token, 2>\nt: A on go / let t = new token; push(k, t); emit id(k[0])", "must emit it");
        row("t: A on go / for i in 0..999 { for j in 0..999 { emit o(j) } }", "written out");
        QString doubling = "t: A on go / p40()\nproc p0() { }\n";
        for (int i = 1; i <= 40; ++i) {
            doubling += QString("proc p%1() { p%2(); p%2() }\n").arg(i).arg(i - 1);
        }
        row(doubling, "more than 100000 statements");
    }

    void refuses() {
        QFETCH(QString, text);
        QFETCH(QString, message);
        const std::vector<Diagnostic> problems = compile(SyntaxTree(kDataPrelude + text.toStdString())).problems;
        QVERIFY(!problems.empty());
        QVERIFY2(problems.size() == 1, problems.back().message.c_str());
        QVERIFY2(QString::fromStdString(problems[0].message).contains(message), problems[0].message.c_str());
    }
};

PATHFRONT_SUITE(DataTest)

} // namespace pathfront::testing

#include "data_test.moc"
