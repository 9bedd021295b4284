#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace pathfront::testing {
namespace {

QStringList problemsOf(const QString& text) {
    QStringList lines;
    for (const Diagnostic& problem : compile(SyntaxTree(text.toStdString())).problems) {
        lines << QString("%1:%2: %3")
                     .arg(problem.position.line)
                     .arg(problem.position.column)
                     .arg(QString::fromStdString(problem.message));
    }
    return lines;
}

} // namespace

class CheckTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void reportsEveryErrorAtOnce() {
        const QStringList expected = {
            "2:20: unknown name 'COIM'; did you mean 'COIN'?",
            "5:13: unknown state 'idle'; did you mean 'Idle'?",
            "5:26: unknown name 'amuont'; did you mean 'amount'?",
            "7:14: expected a value, found '*'",
            "8:14: the value for 'credit' must be an int, but is a real; int(...) drops the fraction",
            "10:1: expected a declaration, found 'Var'; did you mean 'var'?"};
        QCOMPARE(problemsOf("const COIN = 25\nvar credit: int =  COIM\ninput pay(amount: int)\nstate Idle initial\n"
                            "t1: Idle -> idle on pay [amuont > 0]\nt2: Idle -> Idle on pay / {\n    credit = * 2\n"
                            "    credit = 0.5\n}\nVar x: int\n"),
                 expected);
    }

    void tellsEachMistakeOnce_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const QString& text, const char* message) { QTest::newRow(message) << text << message; };
        row("state B initial", "only one state can be initial");
        row("state A", "already a state called 'A', on line 1");
        row("const a = b\nconst b = a", "defined in terms of itself");
        row("fun f(n: int): int = f(n)", "'f' is defined in terms of itself");
        row("const c = 1 / 0\nvar v: int = c", "division by zero");
        row("var v: int\nvar w: int = v", "must be a constant");
        row("var v: reusable token", "belongs where the system gives the token");
        row("input i(q: list<reusable token, 2>)", "'reusable' belongs");
        row("output o(n: reusable int)", "an int holds none");
        row("var v: integer\nt: A -> A [v > 1] / v++", "unknown type 'integer'");
        row("var v: int[0]", "at least one element");
        row("var v: int[70000]", "at most 65536 values");
        row("var v: int[2] = [1, 2, 3]", "must be an int[2], but is an int[3]");
        row("input i(p: int in 5..1)", "range is empty");
        row("input i(p: string in 1..2)", "a range needs numbers");
        row("var p: bool\ninput i(p: int)", "cannot hold an int");
        row("input i(p: int)\nt: A -> A on i / p = 1", "'p' is a parameter");
        row("t: A -> A on i [p > 1]", "unknown input 'i'");
        row("t: A -> A [1]", "a guard must be a bool");
        row("var v: int\nt: A -> A [v = 1]", "to compare, write '=='");
        row("var v: int\nt: A -> A / if (v = 1) { v++ }", "after the condition, found '='; to compare, write '=='");
        row("var v: int\nt: A -> A [(v = 1)]", "the bracket, found '='; to compare, write '=='");
        row("fun f(a: bool): bool = a and a", "did you mean '&&'?");
        row("t: A -> A [(true or false)]", "did you mean '||'?");
        row("t: A -> A [not true]", "did you mean '!'?");
        row("var v: int\nt: A -> A [1 < v < 3]", "join two comparisons with '&&'");
        row("t: A -> A weight (1 - 2)", "a weight must be from 0");
        row("t: A -> A weight -1", "a number from 0 up after 'weight'");
        row("t: A -> A weight 2 [true]", "the guard goes before the weight");
        row("var v: int\nt: A -> A / v++ weight 2", "a weight goes before the '/'");
        row("t A -> A", "name is followed by ':'");
        row("t: A -> A [\"a\" < 1]", "'<' cannot be used on a string and an int");
        row("enum E { one }\nvar e: E = one", "did you mean 'E.one'?");
        row("enum E { one }\nvar e: E = E.onne", "E has no member 'onne'; did you mean 'one'?");
        row("record R { a: int, b: int }\nvar r: R = {a: 1}", "the field 'b' has no value");
        row("output o(n: int)\nt: A -> A / emit o", "takes 1 argument, not 0");
        row("output o\nt: A -> A / o", "write 'emit' before it");
        row("A -> A", "starts with its name");
        row("const c = 9223372036854775808", "does not fit in an int");
        row("const s = \"open", "no closing quote");
        row("efsm 2\nnovel syntax", "format version 2");
        row("const c = " + QString(5000, '(') + "1" + QString(5000, ')'), "nested more than 100 deep");
        row("const c = 1" + QString("+1").repeated(5000), "more than 1000 operators");
        QString doubling = "fun f0(n: int): int = n\n";
        for (int i = 1; i < 40; ++i) {
            doubling += QString("fun f%1(n: int): int = f%2(n) + f%2(n)\n").arg(i).arg(i - 1);
        }
        row(doubling, "with its calls written out");
    }

    void tellsEachMistakeOnce() {
        QFETCH(QString, text);
        QFETCH(QString, message);
        const QStringList problems = problemsOf("state A initial\n" + text + "\n");
        QVERIFY2(problems.size() == 1 && problems.front().contains(message), qPrintable(problems.join('\n')));
    }

    void warnsOfAnIndexThatIsAlwaysOutside() {
        const QString text = "var a: int[3]\nstate A initial\nt: A -> A [a[0] == a[2]] / a[3] = a[nope]\n";
        const QStringList expected = {"3:30: this index is a model fault: the elements are numbered 0 to 2",
                                      "3:37: unknown name 'nope'"};
        QCOMPARE(problemsOf(text), expected);
        QCOMPARE(compile(SyntaxTree(text.toStdString())).problems[0].severity, Severity::Warning);
    }

    void namesMayComeInAnyOrderAndAnyScript() {
        const auto machine =
            machineOf("\"state\": État -> \"a b\" on état [größe == N] @REQ-1\r\nvar größe: int = N\r\n"
                      "const N = twice(2)\r\nfun twice(n: int) = 2 * n\r\ninput état\r\n"
                      "state État initial\r\nstate \"a b\" final");
        QCOMPARE(machine->model().variables[0].initial, Value{std::int64_t{4}});
        QCOMPARE(machine->model().transitions[0].tags, std::vector<std::string>{"REQ-1"});
    }

    void reusableMarksTokensAndStaysAName() {
        const MachineRef machine = machineOf(
            "enum reusable { a, b }\nrecord Slip { key: reusable token, kind: reusable }\n"
            "var kind: reusable\ninput go(r: reusable in {reusable.a})\n"
            "output o(a: reusable token, b: token, c: list<reusable token, 2>, d: reusable Slip, e: reusable)\n"
            "state A initial\n");
        std::vector<bool> marks;
        for (const Field& parameter : machine->model().outputs[0].parameters) {
            marks.push_back(parameter.reusable);
        }
        QCOMPARE(marks, (std::vector{true, false, true, true, false}));
        QVERIFY(machine->model().outputs[0].parameters[3].type->fields[0].reusable);
    }

    void sizesAreThoseOfThePaper() {
        const auto sizes = [](const QString& name) {
            const auto machine = bundledMachine(name);
            return std::pair(machine->model().parameterNames(), machine->model().ccs());
        };
        QCOMPARE(sizes("vending"), std::pair(3, 65));
        QCOMPARE(sizes("cashier"), std::pair(7, 51));
        QCOMPARE(sizes("fuel-pump"), std::pair(5, 63));
        QCOMPARE(sizes("transport"), std::pair(14, 57));
    }

    void aDamagedModelGetsAMachineOrAPlacedError() {
        checkProperty(600, [](std::uint64_t seed) {
            Random random(seed);
            std::string text = makeModel(seed, {.data = seed % 2 == 0});
            for (int cuts = random.below(4); cuts >= 0; --cuts) {
                const std::string piece = text.substr(random.below(static_cast<int>(text.size())), random.below(8));
                const int at = random.below(static_cast<int>(text.size()));
                text.replace(at, random.below(8), piece);
            }
            const Compilation compiled = compile(SyntaxTree(text));
            RC_ASSERT(compiled.machine != nullptr || !compiled.problems.empty());
            for (const Diagnostic& problem : compiled.problems) {
                RC_ASSERT(problem.span.begin <= problem.span.end && problem.span.end <= text.size());
            }
        });
    }
};

PATHFRONT_SUITE(CheckTest)

} // namespace pathfront::testing

#include "check_test.moc"
