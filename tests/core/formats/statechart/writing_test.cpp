#include "core/engine/stimuli.h"
#include "core/formats/models/flattening/flatten.h"
#include "core/io/files.h"
#include "core/model/lowering.h"
#include "core/model/print/printer.h"
#include "tests/core/formats/statechart/random_statechart.h"
#include "tests/support/model_maker.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"
#include <QRegularExpression>

namespace pathfront::testing {
namespace {

std::string bundledText(const char* name) {
    return readFile(QStringLiteral(PATHFRONT_SOURCE_DIR "/models/%1.efsm").arg(name));
}

WrittenModel writtenAs(const char* format, const std::string& text) {
    return formatNamed(format)->write(SyntaxTree(text), machineOf(text)->model());
}

QString remarksOf(const WrittenModel& written) {
    QString text;
    for (const Remark& remark : written.remarks) {
        text += QString::fromStdString(remark.message) + u'\n';
    }
    return text;
}

/// A walk in which most inputs fire something, and waits end near deadlines.
Trace livelyTrace(const MachineRef& machine, int length, std::string_view beginning = {}) {
    const Model& model = machine->model();
    Random random(7);
    std::vector<Stimulus> pool = makeStimuli(*machine, 60, random);
    for (const Transition& transition : model.written().transitions) {
        for (int early = 0; transition.after > 0 && early < 2; ++early) {
            pool.push_back({model.wait.value(), {{transition.after - early}}});
        }
    }
    Simulation run(machine);
    for (const Stimulus& stimulus : parseStimuli(*machine, beginning)) {
        run.send(stimulus);
    }
    std::map<std::string, int> uses;
    for (int step = 0; step < length && !pool.empty(); ++step) {
        std::pair<int, const Stimulus*> best(length, pool.data());
        for (int tries = step % 40 < 35 ? 0 : 29; tries < 30; ++tries) {
            const Stimulus& stimulus = pool[random.below(static_cast<int>(pool.size()))];
            const std::optional<Step> next = run.inputPreview(stimulus).step;
            // A stimulus that does nothing, or that switches the machine off, comes last.
            const bool idles = next && (next->fired.empty() || next->input == "power");
            const int use = !next ? length : idles ? length - 1 : random.below(10 + uses[next->fired.front()]);
            best = use < best.first ? std::pair(use, &stimulus) : best;
        }
        if (!run.send(*best.second)) {
            const std::vector<std::string>& fired = run.trace().steps.back().fired;
            ++uses[fired.empty() ? "" : fired.front()];
        }
    }
    return run.trace();
}

QString outlineOf(const Step& step) {
    std::string text = step.state;
    for (const Output& output : step.outputs) {
        text += " " + printCall(output.name, output.arguments);
    }
    return QString::fromStdString(text);
}

/// `timeOuts` are the inputs of `copy` that stand for the trace's time-outs.
void requireSameRun(const Trace& trace, const MachineRef& copy,
                    const std::map<std::string, std::string>& timeOuts = {}) {
    Simulation run(copy);
    QCOMPARE(outlineOf(run.trace().start), outlineOf(trace.start));
    for (const Step& step : trace.steps) {
        const std::size_t first = run.position();
        if (const auto input = indexOf(copy->model().inputs, step.input)) {
            Value::List values;
            std::ranges::transform(step.arguments, std::back_inserter(values), &NamedValue::value);
            values.resize(copy->model().inputs[*input].parameters.size());
            QVERIFY(!run.send({*input, copy->cellsOf(copy->model().inputs[*input].parameters, values)}));
        }
        for (const std::string& name : step.fired) {
            QVERIFY(!timeOuts.contains(name) || !run.send(makeStimulus(*copy, timeOuts.at(name), {})));
        }
        Step whole{.state = copy->stateText(run.configuration().place)};
        for (const Step& part : std::span(run.trace().steps).subspan(first)) {
            std::ranges::copy(part.outputs, std::back_inserter(whole.outputs));
        }
        QCOMPARE(outlineOf(whole), outlineOf(step));
    }
}

/// Each step of it shows the order in which its actions ran.
std::string randomChartText(int seed) {
    std::string text = RunningChart(readScxml(RandomStatechart(seed).text())).text();
    QString shown = QString::fromStdString(text).replace("% 100003", "% 100003; emit seen(trail)");
    // With less fuel, no queue is too short.
    return shown.replace("fuel: int = 12", "fuel: int = 3")
               .replace("\"a.x\"", "ax")
               .replace(QRegularExpression(" @from:\\S+"), "")
               .toStdString() +
           "output seen(trail: int)\n";
}

} // namespace

class StatechartWritingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void bundledChartsComeBackNested() {
        const std::string toSpin = " start full wait(10min) empty full wait(10min) empty full wait(10min) empty ";
        for (const auto& [name, beginning] :
             {std::pair{"washer", fmt::format("power{0}sensor(0) ack{0}wait(3min)", toSpin)},
              std::pair{"media-player", std::string()}}) {
            const MachineRef machine = machineOf(bundledText(name));
            const Model& chart = machine->model().written();
            const Trace trace = livelyTrace(machine, 1000, beginning);
            std::set<std::string> fired;
            for (const Step& step : trace.steps) {
                fired.insert(step.fired.begin(), step.fired.end());
            }
            for (const Transition& transition : chart.transitions) {
                QVERIFY2(fired.contains(transition.name), transition.name.c_str());
            }
            for (const char* format : {"scxml", "plantuml", "mermaid"}) {
                const RunningChart copy(formatNamed(format)->read(writtenAs(format, bundledText(name)).text));
                for (const State& state : chart.states) {
                    const std::vector<State>& states = copy.model().written().states;
                    const State& same = states.at(indexOf(states, state.name).value());
                    QCOMPARE(same.children.size(), state.children.size());
                    QCOMPARE(same.final, state.final);
                    QCOMPARE(same.kind == State::Kind::Region, state.kind == State::Kind::Region);
                }
                QCOMPARE(copy.model().declaredTransitions(), std::ssize(chart.transitions));
                requireSameRun(trace, machineOf(copy.text()));
            }
            const FlatModel flat = flattened(chart, false);
            requireSameRun(trace, std::make_shared<Machine>(lower(flat.model)), flat.timeOutInputs);
        }
    }

    void randomChartsComeBack_data() {
        QTest::addColumn<QString>("format");
        for (const char* format : {"scxml", "plantuml", "mermaid", "flat"}) {
            QTest::newRow(format) << format;
        }
    }

    void randomChartsComeBack() {
        QFETCH(const QString, format);
        int compared = 0;
        for (int seed = 1; seed <= 60 && !QTest::currentTestFailed(); ++seed) {
            const std::string text = randomChartText(seed);
            const MachineRef machine = machineOf(text);

            MachineRef copy;
            if (format == "flat") {
                refusalOf([&] {
                    copy = std::make_shared<Machine>(lower(flattened(machine->model().written(), true).model));
                });
            } else if (const WrittenModel written = writtenAs(qPrintable(format), text); !remarksOf(written).contains(
                           QRegularExpression("of a region|one history|room for the name|nothing raises"))) {
                copy = machineOf(RunningChart(formatNamed(qPrintable(format))->read(written.text)).text());
            }
            if (copy) {
                requireSameRun(livelyTrace(machine, 30), copy);
                QVERIFY2(!QTest::currentTestFailed(), text.c_str());
                ++compared;
            }
        }
        QCOMPARE_GE(compared, 15);
    }

    void aFlatFormatKeepsTheTimeOutsThatItCan() {
        const std::string text =
            "efsm 1\ninput go\noutput hum\nstate On initial {\nentry / emit hum\nstate X initial\n"
            "state Y\n}\nstate Off\nt1: X -> Y on go\nt2: Y -> X after 1s\nt3: On -> Off after 5s\n";
        const WrittenModel table = writtenAs("csv", text);
        VERIFY_CONTAINS(QString::fromStdString(table.text), R"x("t2","Y","after(1s)",,,"X")x");
        VERIFY_CONTAINS(QString::fromStdString(table.text), R"("t3_2","Y","after_5s_in_On",,,"Off")");
        VERIFY_CONTAINS(remarksOf(table), "the time in On runs on while other states change");
    }

    void tooLargeAProductIsRefused() {
        std::string text = "efsm 1\nstate On initial {\n";
        for (int i = 0; i < 12; ++i) {
            text += fmt::format("region R{0} {{\nstate A{0} initial\nstate B{0}\n}}\n", i);
        }
        text += "}\n";
        for (int i = 0; i < 12; ++i) {
            text += fmt::format("input e{0}\nt{0}: A{0} -> B{0} on e{0}\n", i);
        }
        VERIFY_CONTAINS(refusalOf([&] { writtenAs("dot", text); }), "more than 2000 further states");
        QCOMPARE(remarksOf(writtenAs("scxml", text)), "");
    }
};

PATHFRONT_SUITE(StatechartWritingTest)

} // namespace pathfront::testing

#include "writing_test.moc"
