#include "core/engine/stimuli.h"
#include "core/formats/script/build_model.h"
#include "core/formats/statechart/normalize.h"
#include "core/io/files.h"
#include "tests/core/formats/models/formats.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace pathfront::testing {

struct RoundTrip {
    const char* name;
    WrittenModel (*write)(const SyntaxTree&, const Model&);
    Chart (*read)(std::string_view);
    /// Patterns and their replacements, which turn the random models' declarations into some that the format holds.
    std::vector<std::pair<QString, QString>> edits;
};

const std::pair<QString, QString> kNoDomains = {R"( in (-?\d\.\.\d|\{.*?\}))", ""};

const std::vector<RoundTrip> kRoundTrips = {
    {"graphwalker",
     writeGraphWalker,
     readGraphWalker,
     {{R"((input \w)\(.*\))", "\\1"}, {"var flag", "var p: int = 2\nvar q: bool = true\nvar flag"}}},
    {"scxml", writeScxml, readScxml, {kNoDomains, {R"(, q: bool\))", ")\nvar q: bool = true"}}},
    {"dot", writeDot, readDot, {}},
    {"plantuml", writePlantUml, readPlantUml, {}},
    {"mermaid", writeMermaid, readMermaid, {}},
    {"smc",
     writeSmc,
     readSmc,
     {kNoDomains,
      {"const .*\n", ""},
      {"LIMIT", "3"},
      {"y: int = 1", "y: int"},
      {"\nt0:", "\ninput reset\nclear: S1 -> S0 on reset / x = 0; y = 1; flag = true\nt0:"}}},
    {"csv", writeCsv, readCsv, {}},
};

WrittenModel writtenFrom(const RoundTrip& trip, const std::string& text) {
    return trip.write(SyntaxTree(text), machineOf(text)->model());
}

/// The model without the declarations that the writer remarks on.
std::string heldPart(const RoundTrip& trip, const std::string& model) {
    QString text = QString::fromStdString(model);
    for (const auto& [pattern, replacement] : trip.edits) {
        text.replace(QRegularExpression(pattern), replacement);
    }
    while (true) {
        const std::vector<Remark> remarks = writtenFrom(trip, text.toStdString()).remarks;
        if (remarks.empty()) {
            return text.toStdString();
        }
        QStringList lines = text.split(u'\n');
        RC_ASSERT(!lines[remarks.back().line - 1].isEmpty());
        lines[remarks.back().line - 1].clear();
        text = lines.join(u'\n');
    }
}

/// The same input for another machine, whose parameters may be fewer, or renamed to differ from a variable.
Stimulus stimulusFor(const Machine& machine, const Step& step) {
    const std::optional<int> input = indexOf(machine.model().inputs, step.input);
    RC_ASSERT(input.has_value());
    Value::Record arguments;
    for (const Field& parameter : machine.model().inputs[*input].parameters) {
        const auto given = std::ranges::find_if(step.arguments, [&](const NamedValue& argument) {
            return parameter.name == argument.name || parameter.name == "new_" + argument.name;
        });
        RC_ASSERT(given != step.arguments.end());
        arguments.push_back({parameter.name, given->value});
    }
    return makeStimulus(machine, step.input, arguments);
}

/// Random inputs with small arguments, which guards tell apart.
std::vector<Stimulus> smallStimuli(const Machine& machine, Random& random) {
    std::vector<Stimulus> stimuli = makeStimuli(machine, 60, random);
    for (Stimulus& stimulus : stimuli) {
        for (Cell& cell : stimulus.arguments.cells) {
            cell %= 4;
        }
    }
    return stimuli;
}

struct Exercise {
    int guards = 0;
    int refusals = 0; ///< of an input by all guards
    int assignments = 0;
    int outputs = 0;

    void count(const Machine& machine, int state, const Step& step) {
        const Model& model = machine.model();
        outputs += static_cast<int>(step.outputs.size());
        refusals +=
            step.fired.empty() && machine.reaction(state, *indexOf(model.inputs, step.input)) != nullptr ? 1 : 0;
        for (const std::string& name : step.fired) {
            const Transition& fired = model.transitions[transitionNamed(machine, name)];
            guards += fired.guard ? 1 : 0;
            assignments +=
                static_cast<int>(std::ranges::count(fired.action, Statement::Kind::Assign, &Statement::kind));
        }
    }
};

void requireSameStep(const Step& expected, const Step& actual) {
    RC_ASSERT(actual.state == expected.state);
    RC_ASSERT(actual.fired.empty() == expected.fired.empty() || expected.input.empty());
    RC_ASSERT(actual.outputs == expected.outputs);
}

void requireRoundTrip(const RoundTrip& trip, const std::string& text, const std::vector<Stimulus>& inputs,
                      Exercise& exercise) {
    const MachineRef original = machineOf(text);
    const WrittenModel written = writtenFrom(trip, text);
    RC_LOG() << text << written.text;
    RC_ASSERT(written.remarks.empty());
    Trace expected = traceOf(original, inputs);
    if (expected.steps.empty()) {
        return;
    }
    const ImportedModel imported = buildModel(normalized(trip.read(written.text)));
    RC_LOG() << imported.text;
    const MachineRef copy = machineOf(imported.text);

    std::vector<Stimulus> stimuli;
    stimuli.reserve(expected.steps.size());
    for (const Step& step : expected.steps) {
        stimuli.push_back(stimulusFor(*copy, step));
    }
    const Trace actual = traceOf(copy, stimuli);
    for (const std::string* before = &expected.start.state; const Step& step : expected.steps) {
        exercise.count(*original, *indexOf(original->model().states, *std::exchange(before, &step.state)), step);
    }
    // Some formats have no way to say that an input is ignored. The copy must then not allow it.
    std::erase_if(expected.steps,
                  [&](const Step& step) { return copy->model().otherwiseUnspecified && step.fired.empty(); });
    RC_ASSERT(actual.steps.size() == expected.steps.size());
    requireSameStep(expected.start, actual.start);
    for (std::size_t i = 0; i < expected.steps.size(); ++i) {
        requireSameStep(expected.steps[i], actual.steps[i]);
    }
}

class RoundTripTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void withoutRemarksBehavesTheSame_data() {
        QTest::addColumn<int>("format");
        for (int i = 0; i < std::ssize(kRoundTrips); ++i) {
            QTest::newRow(kRoundTrips[i].name) << i;
        }
    }

    void withoutRemarksBehavesTheSame() {
        QFETCH(const int, format);
        const RoundTrip& trip = kRoundTrips[format];
        Exercise exercise;
        std::uint64_t seed = 0;
        checkProperty(40, [&] {
            Random random(++seed);
            const std::string model = makeModel(seed, {.states = 3, .rich = false, .finite = true});
            const std::string held = heldPart(trip, model);
            requireRoundTrip(trip, held, smallStimuli(*machineOf(held), random), exercise);
        });
        if (!QTest::currentTestFailed()) {
            QCOMPARE_GT(std::min({exercise.guards, exercise.refusals, exercise.assignments, exercise.outputs}), 50);
        }
    }

    void bundledModelsComeBackFromDiagrams() {
        for (const char* name : {"atm", "cashier", "cruise-control", "fuel-pump", "transport", "vending"}) {
            const std::string text = readFile(QString(PATHFRONT_SOURCE_DIR "/models/%1.efsm").arg(name));
            for (const RoundTrip& trip : kRoundTrips) {
                if (trip.write != writePlantUml && trip.write != writeMermaid) {
                    continue;
                }
                Exercise exercise;
                checkProperty(3, [&](std::uint64_t seed) {
                    Random random(seed);
                    requireRoundTrip(trip, text, makeStimuli(*machineOf(text), 200, random), exercise);
                });
            }
        }
    }
};

PATHFRONT_SUITE(RoundTripTest)

} // namespace pathfront::testing

#include "round_trip_test.moc"
