#include "core/analysis/solver/prover.h"

#include "core/analysis/solver/path_solver.h"
#include "core/engine/executor.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

#include <thread>

namespace pathfront::testing {
namespace {

MachineRef smallMachine(const QString& declarations) {
    return machineOf("efsm 1\nstate S initial\nstate T\ninput a\ninput b\n" + declarations.toStdString());
}

ReachTarget aimAtT(const Machine& machine) {
    return {ReachTarget::Kind::Transition, transitionNamed(machine, "t")};
}

QString verdictOf(const Prover::Answer& answer) {
    return answer.witness ? QString("%1 inputs").arg(answer.witness->size())
                          : QString::fromStdString(answer.infeasible.value_or("unknown"));
}

void addCase(const char* name, const char* declarations, const char* expected) {
    QTest::newRow(name) << QString(declarations) << QString(expected);
}

} // namespace

class ProverTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void refutes_data() {
        QTest::addColumn<QString>("declarations");
        QTest::addColumn<QString>("expected");
        addCase("unreachable", "t: T -> S on a", "T cannot be reached");
        addCase("bounded counter", "var n: int\nup: S -> S on a [n < 1200] / n++\nt: S -> T on b [n >= 0 && n > 1200]",
                "n > 1200 never holds in S, where n is always 0..1200");
        addCase("state by state", "var n: int\non1: S -> T on a / n++\noff: T -> S on a\nt: T -> T on b [n <= 0]",
                "n <= 0 never holds in T, where n is always at least 1");
        addCase("parity", "var n: int\nup: S -> S on a / n += 2\nt: S -> T on b [n == 1001]",
                "n == 1001 never holds in S, where n is always at least 0 and even");
        addCase("enum", "enum E { p, q, r }\nvar e: E\ngo: S -> S on a / e = E.r\nt: S -> T on b [e == E.q]",
                "e == E.q never holds in S, where e is always E.p or E.r");
        addCase("string", "var s: string\ngo: S -> S on a / s = \"y\"\nt: S -> T on b [s == \"x\"]",
                R"(s == "x" never holds in S, where s is always "" or "y")");
        addCase("real", "var x: real\ninput c(x: real in 0..1.5)\ngo: S -> S on c\nt: S -> T on b [x > 2]",
                "x > 2.0 never holds in S, where x is always 0.0..1.5");
        addCase("function", "fun big(n: int): bool = n > 9\ninput c(n: int in 0..9)\nt: S -> T on c [big(n)]",
                "big(n) never holds in S, where n is always 0..9");
        addCase("priority", "input c(n: int)\nr: S -> S on c [n == 0]\ns: S -> S on c [n > 3]\nt: S -> T on c [n > 5]",
                "s comes first and takes every input that t could");
        addCase("not at rest", "away: S -> T\nt: S -> T on a", "away needs no input and fires first whenever t could");
        addCase("fault", "var n: int\nvar m: int\nt: S -> T on a / m = 1 / n",
                "its action always ends in division by zero");
        addCase("feasible", "var n: int\nup: S -> S on a / n++\nt: S -> T on b [n == 100000]", "");
    }

    void refutes() {
        QFETCH(const QString, declarations);
        const auto machine = smallMachine(declarations);
        QTEST(QString::fromStdString(Prover(machine).refute(aimAtT(*machine)).value_or("")), "expected");
    }

    void decides_data() {
        QTest::addColumn<QString>("declarations");
        QTest::addColumn<QString>("expected");
        addCase("contradiction", "input c(x: int, y: int)\nt: S -> T on c [x < y && y < x]",
                "x < y && y < x never holds in S");
        addCase("same guard", "input c(x: int, y: int)\ns: S -> S on c [x <= y]\nt: S -> T on c [x < y]",
                "s comes first and takes every input that t could");
        addCase("equal variables", "var x: int\nvar y: int\nup: S -> S on a / x++; y++\nt: S -> T on b [x != y]",
                "x == y always holds in S, so no sequence of inputs fires t");
        addCase("conserved sum",
                "var x: int = 500\nvar y: int\nmove: S -> S on a [x > 0] / x--; y++\nt: S -> T on b [x + y > 500]",
                "x + y <= 500 always holds in S, so no sequence of inputs fires t");
        addCase("copied strings",
                "var p: string\nvar q: string\ninput c(s: string)\nset: S -> S on c / p = s; q = s\n"
                "t: S -> T on b [p != q]",
                "no sequence of inputs fires t");
        addCase("witness",
                "var n: int\nvar sum: int\ninput c(k: int in 0..1000)\nadd: S -> S on c / n++; sum += k\n"
                "t: S -> T on b [n == 3 && sum == 2999]",
                "4 inputs");
        addCase("endless chain", "spin: T -> T\nt: S -> T on a", "no sequence of inputs fires t without a model fault");
    }

    void decides() {
        QFETCH(const QString, declarations);
        const auto machine = smallMachine(declarations);
        QTEST(verdictOf(Prover(machine).decide(aimAtT(*machine))), "expected");
    }

    void provesWhatHoldsAllRoundALongRing() {
        QString text = "var x: int\nvar y: int\nenter: S -> R0 on a\nout: R1000 -> S on a / x += 2; y++\nstate R1000\n";
        for (int i = 0; i < 1000; ++i) {
            text += QString("state R%1\nr%1: R%1 -> R%2 on a\n").arg(i).arg(i + 1);
        }
        const auto machine = smallMachine(text + "t: R500 -> T on b [x < y]");
        const QString verdict = verdictOf(Prover(machine).decide(aimAtT(*machine)));
        QVERIFY2(verdict.endsWith("always holds in R500, so no sequence of inputs fires t"), qPrintable(verdict));
    }

    void provesThatARingBuffersIndicesKeepInStep() {
        const auto machine = smallMachine("var head: int\nvar tail: int\nvar n: int\ninput c\n"
                                          "put: S -> S on a [n < 8] / tail = (tail + 1) % 8; n++\n"
                                          "get: S -> S on b [n > 0] / head = (head + 1) % 8; n--\n"
                                          "t: S -> T on c [(head + n) % 8 != tail]");
        QVERIFY(Prover(machine).decide(aimAtT(*machine)).infeasible);
    }

    void mindsThatDoublesRound() {
        const auto machine = smallMachine("input c(x: real)\nt: S -> T on c [x > 0 && x + 1 == 1]");
        QVERIFY(!Prover(machine).decide(aimAtT(*machine)).infeasible);
    }

    void givesUpOnADeepWitness() {
        const auto machine = smallMachine("var n: int\nup: S -> S on a / n++\nt: S -> T on b [n == 100000]");
        QCOMPARE(verdictOf(Prover(machine).decide(aimAtT(*machine))), "unknown");
    }

    void findsAndClearsFaults() {
        const auto machine = smallMachine("var n: int = 3\nvar m: int = 4\ndown: S -> S on a [n > 0] / n--; m--\n"
                                          "t: S -> T on b / m = 6 / (m - n) + 6 / n");
        const Prover prover(machine);
        QStringList verdicts;
        for (const Fault& fault : prover.possibleFaults(transitionNamed(*machine, "t"))) {
            if (fault.kind == FaultKind::DivisionByZero) {
                const Prover::Answer answer = prover.decideFault(fault);
                verdicts.append(answer.infeasible ? "never" : verdictOf(answer));
            }
        }
        QCOMPARE(verdicts, (QStringList{"never", "4 inputs"}));
    }

    void findsArgumentsThatFault() {
        const auto machine = smallMachine("var v: int[3]\ninput c(k: int in 0..3)\nt: S -> T on c / v[k] = 1");
        const Prover prover(machine);
        QCOMPARE(prover.possibleFaults(0).size(), 1);
        const SolverGoal goal(machine->model(), prover.possibleFaults(0).front());
        const auto stimuli = solvePath(machine, &machine->initial(), {}, goal).value_or(std::vector<Stimulus>());
        QCOMPARE(stimuli.size(), 1);
        QCOMPARE(stimuli.front().arguments.cells, std::vector<Cell>{3});
    }

    void claimsNothingFalseOnceStopped() {
        const auto machine = smallMachine("var n: int\nup: S -> S on a / n++\nt: S -> T on b [n == 2]");
        const std::stop_source source;
        source.request_stop();
        const Prover prover(machine, source.get_token());
        QCOMPARE(verdictOf(prover.decide(aimAtT(*machine), source.get_token())), "unknown");
        QCOMPARE(verdictOf(prover.decide(aimAtT(*machine))), "3 inputs");
    }

    void survivesAStopAtAnyMoment() {
        const auto machine = smallMachine("var n: int\nvar m: int\nstate U\nup: S -> U on a / n++\n"
                                          "back: U -> S on a / m += 2\nt: S -> T on b [m != 2 * n || n == 400]");
        const Prover prover(machine);
        for (int i = 0; i < 150; ++i) {
            const std::stop_source source;
            const std::jthread stopper([&] {
                std::this_thread::sleep_for(std::chrono::microseconds(200 * i));
                source.request_stop();
            });
            QVERIFY(!prover.decide(aimAtT(*machine), source.get_token()).infeasible);
        }
    }
};

PATHFRONT_SUITE(ProverTest)

} // namespace pathfront::testing

#include "prover_test.moc"
