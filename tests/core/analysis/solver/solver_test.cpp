#include "core/analysis/solver/path_solver.h"
#include "core/analysis/solver/satisfier.h"
#include "core/engine/executor.h"
#include "core/engine/stimuli.h"
#include "core/model/print/printer.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

#include <thread>

namespace pathfront::testing {
namespace {

QString spelledOut(const Machine& machine, const std::vector<Stimulus>& stimuli) {
    QStringList calls;
    for (const Stimulus& stimulus : stimuli) {
        const std::string& name = machine.model().inputs[stimulus.input].name;
        calls.append(QString::fromStdString(printCall(name, argumentsOf(machine, stimulus))));
    }
    return calls.join(' ');
}

/// Solves for the last transition of a machine with one state.
QString solvedFor(const std::string& declarations) {
    const auto machine = machineOf("efsm 1\nstate S initial\n" + declarations);
    const ReachTarget reachTarget{ReachTarget::Kind::Transition,
                                  static_cast<int>(machine->model().transitions.size()) - 1};
    const auto arguments = solveArguments(machine, machine->initial(), reachTarget);
    return arguments ? spelledOut(*machine, {{0, *arguments}}) : "none";
}

constexpr const char* kHandshake = R"(efsm 1
var token: int
input hello(nonce: int in 0..5000)
input reply(answer: int)
state A initial
state B
state C
state D
open: A -> B on hello [nonce % 1000 == 7] / token = nonce
pass: B -> C [token > 4000]
done: C -> D on reply [answer == 3 * token]
late: C -> D on reply [token < 10]
)";

} // namespace

class SolverTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void findsArguments_data() {
        QTest::addColumn<QString>("declarations");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* parameters, const char* guard, const char* expected) {
            QTest::newRow(name) << QString("input i(%1)\nt: S -> S on i [%2]").arg(parameters, guard) << expected;
        };
        row("equation", "a: int, b: int", "a + b == 123456 && a - b == 2", "i(61729, 61727)");
        row("truncation", "a: int", "a / 4 == -1 && a % 4 == -3", "i(-7)");
        row("negative divisor", "a: int", "a / -4 == -1 && a % -4 == 3", "i(7)");
        row("product", "a: int in 2..100, b: int in 2..100", "a * b == 391 && a < b", "i(17, 23)");
        row("default domain", "a: int", "a > 2147483647", "none");
        row("choices", "a: int in {10, 20, 50}", "a > 25", "i(50)");
        row("overflow", "a: int in 2..3", "a * 9223372036854775807 > 0", "none");
        row("real", "x: real", "x * 4 == 10", "i(2.5)");
        row("round real", "x: real", "x > 2.1 && x < 3.9", "i(3.0)");
        row("rounding", "x: real", "x + 0.1 == 0.3", "i(0.19999999999999998)");
        row("joined string", "s: string", "\"id-\" + s == \"id-x7\"", "i(\"x7\")");
        row("string that the guard names", "s: string", "s == \"é\"", "i(\"é\")");
        row("string outside its domain", "s: string", "s + \"x\" == \"éx\"", "none");
        row("ordered strings", "s: string, t: string", "s < t && len(s) == 3 && t + s == \"zzabc\"",
            R"(i("abc", "zz"))");
        row("array", "v: int[3] in 0..9, k: int", "v[k] == 9 && v[0] + v[1] == 0", "i([0, 0, 9], 2)");
        row("unused", "a: int in 5..9, s: string, b: bool", "b", "i(5, \"\", true)");
        QTest::newRow("record") << "enum E { p, q }\nrecord R { e: E, n: int in 0..9 }\ninput i(r: R)\n"
                                   "t: S -> S on i [r == R { e: E.q, n: 4 }]"
                                << "i({e: \"q\", n: 4})";
        QTest::newRow("priority") << "input i(a: int in 0..9)\nfirst: S -> S on i [a != 6]\nt: S -> S on i" << "i(6)";
        QTest::newRow("fault after it") << "var n: int\nstate T\ninput i(n: int in 0..1000)\n"
                                           "back: T -> S / n = 5 / (n / 1000)\nt: S -> T on i"
                                        << "i(1000)";
    }

    void findsArguments() {
        QFETCH(const QString, declarations);
        QTEST(solvedFor(declarations.toStdString()), "expected");
    }

    void prefersReadableValues() {
        const auto matches = [](const QString& text, const char* pattern) {
            return QRegularExpression(pattern).match(text).hasMatch();
        };
        const QString numbers = solvedFor("input i(a: int, b: int)\nt: S -> S on i [a - b == 7 && a % 5 != 2]");
        QVERIFY2(matches(numbers, R"(^i\(\d{1,3}, \d{1,3}\)$)"), qPrintable(numbers));
        const QString text = solvedFor("input i(s: string)\nt: S -> S on i [len(s) == 5]");
        QVERIFY2(matches(text, R"(^i\("[a-z]{5}"\)$)"), qPrintable(text));
    }

    void solvesAPathThroughInputlessTransitions() {
        const auto machine = machineOf(kHandshake);
        const SolverGoal goal(machine->model(), ReachTarget{ReachTarget::Kind::Transition, 2});
        const auto stimuli = solvePath(machine, nullptr, std::array{0, 1}, goal);
        QVERIFY(stimuli);
        QCOMPARE(spelledOut(*machine, stimuli.value_or(std::vector<Stimulus>())), "hello(4007) reply(12021)");
        QVERIFY(!solvePath(machine, nullptr, std::array{0}, goal));
    }

    void namesTheGuardsThatConflict() {
        const auto machine = machineOf(kHandshake);
        Terms terms;
        SymbolicRun run(terms, *machine, machine->initial().variables);
        QVERIFY(followPath(run, machine->model(), 0, std::array{0, 1, 3}));
        std::vector<Term> conditions;
        for (const SymbolicRun::Requirement& requirement : run.requirements()) {
            conditions.push_back(requirement.condition);
        }
        Satisfier satisfier(terms, Term::True, Encoding::Covering, 100'000, {});
        QCOMPARE(satisfier.check(conditions), Satisfier::Outcome::Impossible);
        std::vector<int> blamed;
        for (const std::size_t place : satisfier.conflict()) {
            blamed.push_back(run.requirements()[place].transition);
        }
        QCOMPARE(blamed, (std::vector{1, 3}));
    }

    void givesTheSameAnswerOnAnyThread() {
        const std::string text =
            "input i(a: int, b: int, s: string)\nt: S -> S on i [a % 977 == b + 500 && len(s) > 2]";
        QString other;
        std::jthread thread([&] { other = solvedFor(text); });
        const QString first = solvedFor(text);
        thread.join();
        QVERIFY(first != "none");
        QCOMPARE(other, first);
        QCOMPARE(solvedFor(text), first);
    }

    void givesNothingOnceStopped() {
        const auto machine = machineOf(kHandshake);
        const std::stop_source source;
        source.request_stop();
        QVERIFY(!solveArguments(machine, machine->initial(), {ReachTarget::Kind::Transition, 0}, source.get_token()));
    }
};

PATHFRONT_SUITE(SolverTest)

} // namespace pathfront::testing

#include "solver_test.moc"
