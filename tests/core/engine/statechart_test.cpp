#include "core/analysis/compile_result.h"
#include "core/analysis/timing.h"
#include "core/engine/simulation.h"
#include "core/engine/stimuli.h"
#include "core/model/print/printer.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

#include <QTest>

#include <fmt/format.h>

namespace pathfront::testing {
namespace {

const std::string kChartSignals = "efsm 1\ninput a\ninput b\ninput n(p: int)\noutput o(v: int)\n";

/// "t1 t2 / o(1) > A+B" for the last step, or the fault.
QString lastStepOf(const std::string& chart, const std::string& inputs) {
    const MachineRef machine = machineOf(kChartSignals + chart);
    const Trace trace = traceOf(machine, parseStimuli(*machine, inputs));
    if (trace.fault) {
        return QString::fromStdString(describe(trace.fault, machine->model()));
    }
    const Step& step = trace.steps.empty() ? trace.start : trace.steps.back();
    std::string text = fmt::format("{} /", fmt::join(step.fired, " "));
    for (const Output& output : step.outputs) {
        text += " " + printValue(output.arguments.front());
    }
    return QString::fromStdString(text + " > " + step.state).trimmed();
}

const std::string kTwoRegions = R"(
state P initial {
    entry / emit o(1)
    exit / emit o(-1)
    region L {
        state L1 initial { entry / emit o(2) }
        state L2 { exit / emit o(-3) }
        state L3 final
    }
    region R {
        state R1 initial { exit / emit o(-4) }
        state R2 { entry / emit o(5) }
        state R3 final
    }
}
state Q
)";

const std::string kNested = R"(
state H initial {
    state A initial
    state B {
        state B1 initial
        state B2 { entry / emit o(2) }
    }
}
state Out
in: A -> B2 on a
out: H -> Out on b
)";

class StatechartTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void aStepFollowsTheAlgorithm_data() {
        QTest::addColumn<std::string>("chart");
        QTest::addColumn<std::string>("inputs");
        QTest::addColumn<QString>("step");
        const auto row = [](const char* name, const std::string& chart, const std::string& inputs, const char* step) {
            QTest::newRow(name) << chart << inputs << step;
        };
        const std::string both = kTwoRegions + "l: L1 -> L2 on a / emit o(10)\nr: R1 -> R2 on a / emit o(20)\n";
        row("the start enters from outside in", kTwoRegions, "", "/ 1 2 > L1+R1");
        row("all exits, then all actions, then all entries", both, "a", "l r / -4 10 20 5 > L2+R2");
        row("regions are left backward", both + "x: P -> Q on b", "a b", "x / -3 -1 > Q");
        row("an inner state comes first", kTwoRegions + "x: P -> Q on a\nr: R1 -> R2 on a", "a", "r / -4 5 > L1+R2");
        row("of two in conflict the first wins", kTwoRegions + "r: R1 -> Q on a\nl: L1 -> L2 on a", "a", "l / > L2+R1");
        row("one that stays is in conflict with none", kTwoRegions + "l: L1 -> Q on a\nr: R1 on a / emit o(7)", "a",
            "l r / -4 -1 7 > Q");
        row("an outer one serves a region that has none", kTwoRegions + "p: P on a / emit o(7)\nl: L1 -> L2 on a", "a",
            "l p / 7 > L2+R1");
        row("but not when each region has one", both + "p: P on a / emit o(7)", "a", "l r / -4 10 20 5 > L2+R2");
        row("guards see the values from before",
            kTwoRegions + "var x: int\nl: L1 on a / x = 1\nr: R1 on a [x == 0] / emit o(x)", "a", "l r / 1 > L1+R1");
        row("each region gets the arguments",
            kTwoRegions + "l: L1 on n / emit o(p)\nr: R1 on n [p > 0] / emit o(p + 1)", "n(3)", "l r / 3 4 > L1+R1");
        row("a fork", kTwoRegions + "x: P -> Q on a\nf: Q -> L2, R2 on a", "a a", "f / 1 5 > L2+R2");
        row("done needs every region", kTwoRegions + "l: L1 -> L3 on a\nr: R1 -> R3 on b\nd: P -> Q when done", "a",
            "l / > L3+R1");
        row("and then fires", kTwoRegions + "l: L1 -> L3 on a\nr: R1 -> R3 on b\nd: P -> Q when done", "a b",
            "r d / -4 -1 > Q");
        row("events come in order, after inputless transitions",
            kTwoRegions +
                "event e(v: int)\nl: L1 -> L2 on a / raise e(8); raise e(9)\ni: L2 -> L3\nr: R on e / emit o(v)",
            "a", "l i r r / -3 8 9 > L3+R1");
        row("a state is not active between its exit and its entry",
            kTwoRegions + "l: L1 -> L1 on a [active(R1)] / emit o(active(L1) ? 6 : 7)", "a", "l / 7 2 > L1+R1");
        row("a local transition does not leave its source",
            "state P initial {\nexit / emit o(1)\nstate A initial\nstate B\n}\nt: P -> local B on a", "a", "t / > B");
        row("history restores one level", kNested + "back: Out -> history H on b", "a b b", "back / > B1");
        row("deep history restores all", kNested + "back: Out -> deep history H on b", "a b b", "back / 2 > B2");
        row("a history that is empty",
            "state Out initial\nstate H {\nstate A initial\nstate B\n}\nt: Out -> history H else B on a", "a",
            "t / > B");
        row("a choice sees the action",
            "var x: int\nstate A initial\nstate C choice\nstate B\nt: A -> C on a / x++\ny: C -> B [x > 0]\nz: C -> A "
            "[else]",
            "a", "t y / > B");
        row("a choice must be left", "var x: int\nstate A initial\nstate C choice\nt: A -> C on a\ny: C -> A [x > 0]",
            "a", "a dead end in the choice C");
        const std::string timed =
            kTwoRegions + "r: R1 -> R2 after 5ms\nl: L1 -> L1 after 5ms\nx: P -> Q after 12ms\nagain: L1 -> L1 on a\n";
        row("deadlines that fall together", timed, "wait(5)", "r l / -4 5 2 > L1+R2");
        row("each state has its own clock", timed, "wait(3) a wait(4)", "r / -4 5 > L1+R2");
        row("an outer clock runs on", timed, "wait(12)", "r l l x / -4 5 2 2 -1 > Q");
        row("a fault names the state", "var x: int\nstate A initial\nstate B { entry / x = 1 / x }\nt: A -> B on a",
            "a", "division by zero in the entry of B");
        row("or the transition, beside others", kTwoRegions + "l: L1 on n [6 / p > 0]\nr: R1 on n", "n(0)",
            "division by zero in l");
        row("events without end", "event e\nstate A initial\nt: A on a / raise e\nu: A on e / raise e", "a",
            "more than 1000 inputless transitions in a row in u");
        row("an inputless loop may raise many",
            "event e\nvar k: int\nstate A initial\nt: A -> A [k < 30] / k++; raise e\nu: A on a / emit o(k)", "a",
            "u / 30 > A");
        row("the new words stay free as names",
            "var raise: int\nstate history initial\nstate local\nentry: history -> local on a / raise = 1\nregion: "
            "local -> history on a",
            "a a", "region / > history");
    }

    void aStepFollowsTheAlgorithm() {
        QFETCH(const std::string, chart);
        QFETCH(const std::string, inputs);
        QTEST(lastStepOf(chart, inputs), "step");
    }

    void aMistakeIsNamed_data() {
        QTest::addColumn<QString>("chart");
        QTest::addColumn<QString>("message");
        const QString two = QString::fromStdString(kTwoRegions);
        QTest::newRow("open") << "state A initial {\nstate B initial\n" << "this '{' has no '}' to close it";
        QTest::newRow("closed") << "state A initial\n}" << "this '}' closes no block";
        QTest::newRow("initial") << "state A initial {\nstate B\n}"
                                 << "no state in 'A' is initial; write 'initial' after the name of one";
        QTest::newRow("mixed") << "state A initial {\nregion R\nstate B\n}"
                               << "'A' can hold states or regions, but not both";
        QTest::newRow("entry") << "state A initial\nentry / emit o(1)"
                               << "this belongs in a state's block, as in 'state On { entry / emit lampOn }'";
        QTest::newRow("fork")
            << two + "t: Q -> L1, L2 on a"
            << "'L1' and 'L2' are not in different regions of one state, so they cannot be entered together";
        QTest::newRow("history") << two + "t: P -> history Q on a" << "'Q' holds no states, so it has no history";
        QTest::newRow("local") << two + "t: P -> local Q on a"
                               << "a local transition stays inside its source, and this one leaves 'P'";
        QTest::newRow("raise") << two + "t: P on a / raise b"
                               << "only a test sends the input 'b'; what the machine raises is declared with 'event'";
        QTest::newRow("active") << two + "t: P on a [active(Nowhere)]" << "unknown state 'Nowhere'";
        QTest::newRow("one line") << "state A initial { entry / emit }"
                                  << "expected an output's name after 'emit', found '}'";
    }

    void aMistakeIsNamed() {
        QFETCH(const QString, chart);
        QFETCH(const QString, message);
        QStringList errors;
        for (const Diagnostic& problem : compileAndCheck(SyntaxTree(kChartSignals + chart.toStdString())).problems) {
            errors += problem.severity == Severity::Error ? QStringList(QString::fromStdString(problem.message))
                                                          : QStringList();
        }
        QCOMPARE(errors, QStringList(message));
    }

    void deadEventsAndFalseJoinsGetWarnings() {
        QStringList warnings;
        for (const Diagnostic& problem :
             compileAndCheck(
                 SyntaxTree(kChartSignals + kTwoRegions + "event e\nevent f\nt: P on e / raise f\nj: L1, R1 -> Q on a"))
                 .problems) {
            warnings << QString::fromStdString(problem.message);
        }
        QCOMPARE(warnings.filter("event"),
                 QStringList({"the event 'e' is never raised", "the event 'f' is on no transition"}));
        QCOMPARE(warnings.filter("'j' fires from any one of its sources").size(), 1);
    }

    void aSimulationShowsExitsEntriesAndDeadlines() {
        const MachineRef machine = machineOf(kChartSignals + kTwoRegions +
                                             "l: L1 -> L2 on a\nr: R1 -> R2 on a\ni: R2 -> R1\nx: P -> Q after 9ms");
        Simulation simulation(machine);
        for (const Stimulus& stimulus : parseStimuli(*machine, "wait(4) a")) {
            QVERIFY(!simulation.send(stimulus));
        }
        std::string story;
        for (const auto [kind, index] : simulation.happenings(2)) {
            using Kind = Simulation::Happening::Kind;
            story += kind == Kind::Transition
                         ? machine->model().transitions[index].name + " "
                         : fmt::format("{}{} ", kind == Kind::Exit ? '-' : '+', machine->model().states[index].name);
        }
        QCOMPARE(story, "-R1 -L1 l r +L2 +R2 -R2 i +R1 ");
        QVERIFY(runningDeadlines(*machine, simulation.configuration()) == std::vector<RunningDeadline>({{0, 9, 5}}));
    }
};

} // namespace

PATHFRONT_SUITE(StatechartTest)

} // namespace pathfront::testing

#include "statechart_test.moc"
