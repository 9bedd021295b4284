#include "core/engine/stimuli.h"
#include "core/formats/script/build_model.h"
#include "core/formats/statechart/normalize.h"
#include "tests/core/formats/models/formats.h"
#include "tests/support/machines.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <array>
#include <random>
#include <set>

namespace pathfront::testing {

struct TimedFormat {
    WrittenModel (*write)(const SyntaxTree&, const Model&);
    Chart (*read)(std::string_view);
};

const std::array<TimedFormat, 5> kTimedFormats{{{writeScxml, readScxml},
                                                {writeDot, readDot},
                                                {writePlantUml, readPlantUml},
                                                {writeMermaid, readMermaid},
                                                {writeCsv, readCsv}}};

const std::string kTimedAlarm = R"(efsm 1
var n: int = 0
input key
input poll
input exit
input reset
output warn
output count(value: int)
state Off initial
state Armed
state Ringing
refuse: Off -> Off on key [else] / n++
arm: Off -> Armed on key [n % 4 in {1, 2}] / n++
look: Armed on poll / emit count(n)
leave: Armed on exit
again: Armed -> Armed on key / n++
early: Armed after 1500ms / emit warn
calm: Armed -> Off after 3s [else]
ring: Armed -> Ringing after 3s [n % 2 == 0]
tire: Ringing -> Armed after 2s / n++
clear: Armed, Ringing -> Off on reset
)";

class RealSystemsWritingTest : public QObject {
    Q_OBJECT

    static WrittenModel written(WrittenModel (*write)(const SyntaxTree&, const Model&), const std::string& text) {
        return write(SyntaxTree(text), machineOf(text)->model());
    }

    static QString remarksOn(const WrittenModel& model) {
        QString text;
        for (const Remark& remark : model.remarks) {
            text += QString::fromStdString(remark.message) + u'\n';
        }
        return text;
    }

    static void compareRoundTrip(const TimedFormat& format, const std::string& text, const std::string& inputs) {
        const WrittenModel file = written(format.write, text);
        QCOMPARE(remarksOn(file), "");
        const MachineRef original = machineOf(text);
        const MachineRef copy = machineOf(buildModel(normalized(format.read(file.text))).text);
        const Trace expected = traceOf(original, parseStimuli(*original, inputs));
        const Trace actual = traceOf(copy, parseStimuli(*copy, inputs));
        QCOMPARE(actual.steps.size(), expected.steps.size());
        std::set<std::string> fired;
        for (std::size_t i = 0; i < expected.steps.size(); ++i) {
            QVERIFY2(actual.steps[i].state == expected.steps[i].state, file.text.c_str());
            QVERIFY2(actual.steps[i].outputs == expected.steps[i].outputs, file.text.c_str());
            QCOMPARE(actual.steps[i].fired.size(), expected.steps[i].fired.size());
            fired.insert(expected.steps[i].fired.begin(), expected.steps[i].fired.end());
        }
        QCOMPARE(fired.size(), original->model().written().transitions.size());
    }

private Q_SLOTS:

    void saysThatAChoiceIsNotLeftOpen() {
        const std::string text = "efsm 1\ninput go\noutput a\nstate S initial\n"
                                 "t: S on go / for i in 1..2 { either { emit a } or { } }; unordered { emit a }\n";
        for (const TimedFormat& format : kTimedFormats) {
            const QString remarks = remarksOn(written(format.write, text));
            QCOMPARE(remarks.count("this 'either' takes its first way"), 1);
            QCOMPARE(remarks.count("in the order written"), 1);
        }
    }

    void timeComesBackFromEachFormatThatHoldsIt() {
        const std::array choices{"key ",       "poll ",       "exit ",       "reset ",
                                 "wait(500) ", "wait(1499) ", "wait(1500) ", "wait(3000) "};
        std::mt19937 random(7);
        std::string inputs;
        for (int i = 0; i < 2000; ++i) {
            inputs += choices[random() % choices.size()];
        }
        for (const TimedFormat& format : kTimedFormats) {
            compareRoundTrip(format, kTimedAlarm, inputs);
        }
    }

    void bitsComeBackFromLabels() {
        const std::string text = "efsm 1\nvar f: int = 0x15\ninput go\noutput seen(value: int)\nstate A initial\n"
                                 "odd: A on go [(f & 1) == 1] / f = (f << 2 ^ 6) & 0xFF; emit seen(f)\n"
                                 "even: A on go [else] / f = ~f >> 1 | 8; emit seen(f)\n";
        for (const TimedFormat& format : std::span(kTimedFormats).subspan(1)) {
            compareRoundTrip(format, text, "go go go go go go");
        }
        VERIFY_CONTAINS(remarksOn(written(writeScxml, text)), "those of odd work on 32");
    }

    void eachFormatHasItsOwnWay() {
        const auto text = [](auto write) { return QString::fromStdString(written(write, kTimedAlarm).text); };
        VERIFY_CONTAINS(text(writePlantUml), "Armed : poll / emit count(n)\n");
        VERIFY_CONTAINS(text(writePlantUml), "Armed --> Off : after(3s) [else]\n");
        VERIFY_CONTAINS(text(writeScxml), R"(event="after_3s" delay="3s")");
        VERIFY_CONTAINS(text(writeGraphWalker), R"("name": "after_3s")");
        VERIFY_CONTAINS(remarksOn(written(writeGraphWalker, kTimedAlarm)), "GraphWalker has no time");
        VERIFY_CONTAINS(remarksOn(written(writeSmc, kTimedAlarm)), "tire waits for the event after_2s");
    }

    void onlyScxmlHasAClock() {
        const std::string text = "efsm 1\nvar due: int\ninput go\nstate A initial\nstate B\n"
                                 "s: A -> B on go / due = now + 5\nt: B -> A after due - now\nu: B within 2s\n";
        const WrittenModel scxml = written(writeScxml, text);
        for (const char* part : {R"x(<data id="began" expr="Date.now()"/>)x",
                                 R"x(delayexpr="Math.max(due - (Date.now() - began), 0) + 'ms'")x"}) {
            VERIFY_CONTAINS(QString::fromStdString(scxml.text), part);
        }
        VERIFY_CONTAINS(remarksOn(scxml), "u fires only on its deadline");
        VERIFY_CONTAINS(QString::fromStdString(written(writePlantUml, text).text), "B --> A : after(due - now)\n");
        for (const auto write : {writeGraphWalker, writeDot, writePlantUml, writeMermaid, writeSmc, writeCsv}) {
            for (const char* lack : {"has no clock", "'after due - now'", "'within 2s'"}) {
                VERIFY_CONTAINS(remarksOn(written(write, text)), lack);
            }
        }
    }

    void saysWhatNoFormatHolds() {
        const std::string text =
            "efsm 1\nvar ticket: token\nvar queue: list<int, 2>\ninvariant brief: len(queue) < 2\n"
            "input open(t: token)\noutput welcome(t: token, at: int)\nstate A initial\n"
            "t1: A on open [t != ticket && !(1 in queue)] / push(queue, 1); emit welcome(new ticket, _)\n";
        for (const auto write :
             {writeGraphWalker, writeScxml, writeDot, writePlantUml, writeMermaid, writeSmc, writeCsv}) {
            const WrittenModel file = written(write, text);
            for (const char* lack : {"no tokens", "no bounded lists", "no invariants", "no unchecked values"}) {
                VERIFY_CONTAINS(remarksOn(file), lack);
            }
            VERIFY_CONTAINS(QString::fromStdString(file.text), "tokens_issued");
        }
    }
};

PATHFRONT_SUITE(RealSystemsWritingTest)

} // namespace pathfront::testing

#include "real_systems_test.moc"
