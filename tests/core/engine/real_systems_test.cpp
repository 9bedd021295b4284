#include "core/engine/tracer.h"
#include "tests/core/engine/story.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

#include <random>

namespace pathfront::testing {
namespace {

constexpr const char* kThreeStates =
    "state A initial\nstate B\nstate C\ninput go\ninput put(n: int)\noutput o(n: int)\n";

void addStory(const char* name, const char* declarations, const char* inputs, const char* expected) {
    QTest::newRow(name) << declarations << inputs << expected;
}

} // namespace

class RealSystemsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void executes_data() {
        QTest::addColumn<QString>("declarations");
        QTest::addColumn<QString>("inputs");
        QTest::addColumn<QString>("expected");
        addStory("just before", "t: A -> B after 1s", "wait(999)", "");
        addStory("exactly on", "t: A -> B after 1.5s", "wait(1499) wait(1)", "t");
        addStory("what is left is handed on", "t: A -> B after 1s\nu: B -> C after 2 s", "wait(3s)", "t u");
        addStory("earliest first", "late: A -> B after 2s\nsoon: A -> C after 1s", "wait(1h)", "soon");
        addStory("re-entry restarts", "t: A -> B after 1s\nr: A -> A on go", "wait(999) go wait(999)", "r");
        addStory("staying does not", "t: A -> B after 1s\ns: A on go", "wait(999) go wait(1)", "s t");
        addStory("staying falls due once", "p: A after 1s\nt: A -> B after 3s", "wait(2s) wait(2s)", "p t");
        addStory("periodic", "p: A -> A after 1s", "wait(3500) wait(500)", "p p p p");
        addStory("a deadline passed over", "var on_: bool\nt: A -> B after 1s [on_]\ns: A on go / on_ = true",
                 "wait(1s) go wait(5s)", "s");
        addStory("through an inputless one",
                 "t: A -> B after 1s\nu: B -> C\nv: C -> A after 1s [false]\nw: C after 1s [else]", "wait(2s)",
                 "t u w");
        addStory("a named time", "const T = 2min\nt: A -> B after T [true] / emit o(T)", "wait(120000)", "t o(120000)");
        addStory("else, wherever it stands",
                 "no: A on put [else]\nyes: A on put [n in {1, 3}]\nmid: A on put [n in 5..7]",
                 "put(1) put(2) put(3) put(7) put(8)", "yes no yes mid no");
        addStory("several sources", "t: A, B -> B on go", "go go", "t@A t@B");
        addStory("not from a final state", "state D final\nt: * -> D on go", "go go", "t@A");
        addStory("bits", "t: A on put / emit o(n & 0x0F | 1 << 4); emit o(~n ^ 3); emit o(-n >> 1)", "put(0x2E)",
                 "t o(30) o(-46) o(-23)");
        addStory("bit assignments", "var v: int = 6\nt: A on go / v <<= 2; v |= 1; v &= ~8; v ^= 3; v >>= 1; emit o(v)",
                 "go", "t o(9)");
        addStory("a bad shift", "t: A on put / emit o(1 << n)", "put(64)",
                 "a shift by less than 0 or more than 63 in t");
        addStory("a shift that overflows", "t: A on put / emit o(1 << n)", "put(63)", "integer overflow in t");
        addStory("an invariant", "var v: int\ninvariant small: v < 2\nt: A on go / v++", "go go",
                 "t a breach of the invariant small by t");
        addStory("only whole steps count", "var v: int\ninvariant zero: v == 0\nt: A -> B on go / v++\nu: B -> A / v--",
                 "go", "t u");
        addStory("broken at the start", "invariant never: false", "", "a breach of the invariant never at the start");

        const char* const tickets =
            "var old: token\nvar now: token\ninput use(t: token)\noutput give(t: token, n: int)\n"
            "issue: A on go / old = now; emit give(new now, _)\n"
            "good: A on use [t == now]\nstale: A on use [t == old]\nbad: A on use [else]";
        addStory("tokens", tickets, "go go use(#2) use(#1) use(#0)",
                 "issue give(#1, _) issue give(#2, _) good stale bad");
        addStory("an unset token equals none that is sent", tickets, "use(#0) use(#1)", "bad bad");
        addStory("parts of an output",
                 "record R { id: token, at: int }\nvar k: token\noutput r(r: R, was: token)\nt: A on go / emit r({id: "
                 "new k, at: _}, none)",
                 "go", "t r({id: #1, at: _}, _)");

        const char* const queue =
            "var q: list<int, 3>\nvar x: int\ninput top\ninput first\ninput drop(n: int)\noutput all(q: list<int, 3>)\n"
            "add: A on put [!(n in q)] / push(q, n)\nshow: A on go / emit all(q); emit o(q[len(q) - 1])\n"
            "last: A on top / x = pop(q); emit o(x)\nhead: A on first / q.pop(0)\nout: A on drop / remove(q, n)";
        addStory("a list", queue, "put(0) put(0) put(5) go top go",
                 "add add show all([0, 5]) o(5) last o(5) show all([0]) o(0)");
        addStory("a queue", queue, "put(1) put(2) put(3) first drop(9) drop(3) go",
                 "add add add head out out show all([2]) o(2)");
        addStory("full", queue, "put(1) put(2) put(3) put(4)", "add add add a push on a full list in add");
        addStory("empty", queue, "top", "a pop of an item that the list does not have in last");
        addStory("past the length", "var q: list<int, 3> = [7]\nt: A on put / emit o(q[n])", "put(0) put(1)",
                 "t o(7) an index outside its list in t");
        addStory("a pop into the index of its list",
                 "var q: list<int, 2>[2] = [[1, 1], [7, 8]]\nvar i: int\n"
                 "t: A on go / i = pop(q[i]); emit o(len(q[0])); emit o(len(q[1])); emit o(i)",
                 "go", "t o(1) o(2) o(1)");
        addStory("a pop into its own list",
                 "var q: list<int, 3> = [5, 6, 7]\nt: A on go / q[1] = pop(q, 0); emit o(q[0]); emit o(q[1])", "go",
                 "t o(6) o(5)");
        const char* const heater = "var hot: bool\ninvariant safe: !hot\nheat: A -> B after 1s / hot = true\n";
        addStory("an invariant between two time-outs",
                 (std::string(heater) + "cool: B -> C after 1s / hot = false").c_str(), "wait(2000)",
                 "a breach of the invariant safe by heat");
        addStory("an invariant mended before time passes",
                 (std::string(heater) + "later: B -> A after 1s\ncool: B [hot] / hot = false").c_str(), "wait(2000)",
                 "heat cool later");
        addStory("a list as an argument", "input all(q: list<int, 3> in 1..5)\nt: A on all [q == [2]]",
                 "all([2, 1]) all([2]) all([])", "t");
        addStory("the new words are still names",
                 "enum token { a }\nvar new: int\nvar after: token\ninput wait\nfun pop(list: int) = list\ninvariant: "
                 "A -> B on wait / new = pop(2); emit o(new)",
                 "wait", "invariant o(2)");
    }

    void executes() {
        QFETCH(QString, declarations);
        QFETCH(QString, inputs);
        QFETCH(QString, expected);
        QCOMPARE(story(machineOf(kThreeStates + declarations.toStdString()), inputs.toStdString()), expected);
    }

    void refusesMisuse_data() {
        QTest::addColumn<QString>("message");
        const auto row = [](const char* declarations, const char* message) { QTest::newRow(declarations) << message; };
        row("var k: token\nt: A on go / emit o(k + 1)", "a token can only be stored");
        row("var k: token\nt: A on go [k < k]", "a token can only be stored");
        row("var k: token = 5", "must be a token, but is an int");
        row("var k: token\nt: A on go / k = new k", "only an output makes a token");
        row("var v: int\nt: A on go / emit o(new v)", "'new' needs a token variable");
        row("var k: token\noutput two(a: token, b: token)\nt: A on go / emit two(new k, k)", "made by the same output");
        row("input use(t: token in 1..3)", "a token has no domain");
        row("t: A on go / emit o(_ + 1)", "'_' stands only for an output's argument");
        row("t: A on go [else]\nu: A -> B on go [else]", "'t' is already the [else]");
        row("t: A -> B after 5", "a time needs a unit");
        row("t: A -> B after 5sec", "the units of time are");
        row("t: A -> B after 0s", "a time must be from 1");

        row("t: A -> B on go after 1s", "not both");
        row("input wait\nt: A -> B after 1s", "built-in input 'wait'");
        row("t: A, A -> B on go", "listed twice");
        row("t: A on put [n & 1 == 1]", "put the bit operation in brackets");
        row("t: A on put [n > 1 & n < 3]", "did you mean '&&'?");
        row("var q: list<int, 1> = [1, 2]", "holds at most 1 item");
        row("var q: list<int, 2>\nt: A on go [pop(q) > 0]", "'pop' changes its list");
        row("var q: list<int, 2>\nt: A on go / len(q) = 0", "changes only by");
        row("var v: int[2]\nt: A on go / push(v, 1)", "'push' needs a list");
        row("var k: token = null", "is 'none'");
        row("t: A on put [n not in {1}]", "write '!(x in ...)'");
        row("var q: list<int, 2>\nt: A on go / q.clear()", "there is no '.clear()'");
        row("var k: token[2]\noutput two(a: token, b: token)\nt: A on go / emit two(new k[0], k[0])",
            "made by the same output");
        row("invariant odd: 1", "an invariant must be a bool");
    }

    void refusesMisuse() {
        QFETCH(QString, message);
        const Compilation compiled = compile(SyntaxTree(std::string(kThreeStates) + QTest::currentDataTag()));
        QCOMPARE(compiled.problems.size(), 1U);
        QVERIFY2(QString::fromStdString(compiled.problems[0].message).contains(message),
                 compiled.problems[0].message.c_str());
    }

    void oneWaitEqualsItsParts() {
        const MachineRef machine =
            machineOf(std::string(kThreeStates) +
                      "var v: int\nab: A -> B after 7ms / v++\naa: A after 3ms [v % 2 == 0] / v += 2\n"
                      "bc: B -> C [v % 3 == 0]\nba: B -> A after 5ms\nbb: B on go / v++\n"
                      "ca: C -> A after 2ms [v > 4]\ncb: C -> B after 4ms / v++\nr: A, C -> A on go");
        std::mt19937 random(1);
        for (int round = 0; round < 200; ++round) {
            std::string whole;
            std::string parts;
            for (int step = 0; step < 8; ++step) {
                const auto ms = random() % 25;
                const auto first = random() % (ms + 1);
                const std::string then = random() % 2 == 0 ? "go " : "";
                whole += "wait(" + std::to_string(ms) + ") " + then;
                parts += "wait(" + std::to_string(first) + ") wait(" + std::to_string(ms - first) + ") " + then;
            }
            QCOMPARE(story(machine, parts), story(machine, whole));
        }
    }

    void aLongWaitIsNoEndlessChain() {
        const MachineRef machine = machineOf(std::string(kThreeStates) + "blink: A -> A after 500ms");
        QCOMPARE(traceOf(machine, parseStimuli(*machine, "wait(1h)")).steps.at(0).fired.size(), 7200U);
        QCOMPARE(story(machine, "wait(1000h)"), "more than 100000 time-outs in one wait in blink");
    }

    void aTokenStillToBeIssuedIsToldAsNeverIssued() {
        const MachineRef machine = machineOf(std::string(kThreeStates) + "input use(t: token)");
        QCOMPARE(printCall("use", traceOf(machine, parseStimuli(*machine, "use(#3)")).steps.at(0).arguments),
                 "use(#0)");
    }
};

PATHFRONT_SUITE(RealSystemsTest)

} // namespace pathfront::testing

#include "real_systems_test.moc"
