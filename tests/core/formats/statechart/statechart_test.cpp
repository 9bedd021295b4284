#include "core/engine/stimuli.h"
#include "tests/core/formats/script/remark_outline.h"
#include "tests/core/formats/statechart/running.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace pathfront {

using testing::remarkOutline;
using testing::RunningChart;

class StatechartTest : public QObject {
    Q_OBJECT

    static Chart chartOf(const std::string& content) { return readScxml(testing::scxmlOf(content)); }

    static QString modelOf(Chart chart) { return QString::fromStdString(RunningChart(std::move(chart)).text()); }

    static QString refusalFor(const std::string& document) {
        return testing::refusalOf([&] { normalized(readScxml(document)); });
    }

private Q_SLOTS:

    void aFlatChartKeepsEverythingInOrder() {
        Chart chart{.states = {{.name = "A", .position = Point{3, 4}}, {.name = "Unreached"}, {.name = "A"}}};
        for (int index = 0; index < 10'000; ++index) {
            chart.transitions.push_back({.name = std::to_string(index),
                                         .source = index % 3,
                                         .targets = {0},
                                         .events = {index % 2 ? "x" : "y"}});
        }
        const Chart flat = normalized(chart);
        QCOMPARE(flat.states.size(), 3U);
        QVERIFY(flat.states[0].position == chart.states[0].position);
        QVERIFY(std::ranges::equal(flat.transitions, chart.transitions, [](const auto& a, const auto& b) {
            return a.name == b.name && a.source == b.source && a.events == b.events && a.origin.empty();
        }));
    }

    void customActionsKeepTheirAttributes() {
        RunningChart run(chartOf("<state id='A'><transition event='go'><my:lamp xmlns:my='m' colour='red'/>"
                                 "<my:lamp colour='green'/></transition></state>"));
        run.send("go");
        QCOMPARE(run.outputs(), "my:lamp colour=red my:lamp colour=green");
    }

    void reportsAttributesThatATransitionCannotHave() {
        const Chart chart = chartOf("<state id='A'><transition event='go' condition='n' my:x='1' target='A'/></state>");
        QCOMPARE(chart.remarks.size(), 1U);
        VERIFY_CONTAINS(remarkOutline(chart), "no attribute 'condition'");
    }

    void actionsRunFromExitToEntry() {
        RunningChart run(chartOf("<state id='P'><onexit><send event='leaveP'/></onexit>"
                                 "<transition event='go' target='Q'><send event='move'/></transition>"
                                 "<state id='A'><onexit><send event='leaveA'/></onexit></state></state>"
                                 "<final id='Q'><onentry><send event='enterQ'/></onentry></final>"));
        run.send("go");
        QCOMPARE(run.outputs(), "leaveA leaveP move enterQ");
        QCOMPARE(run.state(), "Q");
    }

    void aChoiceTriesElseLast() {
        RunningChart run(Chart{
            .variables = {{"n", "int", "0"}},
            .states = {{.name = "P"}, {.name = "B"}, {.name = "A", .parent = 0}, {"c", ChartState::Kind::Choice, 0}},
            .transitions = {{.source = 2, .targets = {3}, .events = {"go"}, .actions = {{.text = "n += 1"}}},
                            {.source = 3, .targets = {2}, .guard = "else"},
                            {.source = 3, .targets = {1}, .guard = "n == 2"}}});
        run.send("go");
        QCOMPARE(run.state(), "A");
        run.send("go");
        QCOMPARE(run.state(), "B");
    }

    void keepsTheStructure() {
        const QString model = modelOf(chartOf(
            "<parallel id='On'><onentry><send event='lamp'/></onentry><state id='L'><history id='h' type='deep'>"
            "<transition target='B'/></history><state id='A'><transition event='e' cond=\"In('Y')\" target='End'>"
            "<raise event='own'/></transition></state><state id='B'/><final id='End'/>"
            "<transition event='done.state.L' type='internal' target='A'/></state><state id='R'><state id='X'/>"
            "<state id='Y'/></state><transition event='own' target='Off'/></parallel>"
            "<state id='Off'><transition event='on' target='h Y'/></state>"));
        VERIFY_CONTAINS(model, "input e\ninput \"on\"\nevent own\n");
        VERIFY_CONTAINS(model, "state On initial {\n    entry / emit lamp\n    region L {\n        state A initial\n");
        VERIFY_CONTAINS(model, "A -> End on e [active(Y)] / raise own @from:A_e_End_if_In_Y\n");
        VERIFY_CONTAINS(model, "L -> local A when done");
        VERIFY_CONTAINS(model, "Off -> deep history L else B, Y on \"on\"");
    }

    void aDeepStartIsAChoiceOnlyIfItMustBe() {
        const std::string inner = "<state id='P'><state id='A'/><state id='B'/></state>";
        VERIFY_CONTAINS(modelOf(chartOf("<state id='O' initial='B'>" + inner + "</state>")), "state B initial");
        RunningChart run(chartOf("<state id='O' initial='B'><transition event='go' target='P'/>" + inner + "</state>"));
        VERIFY_CONTAINS(QString::fromStdString(run.text()), "state \"Start of O\" initial choice");
        QCOMPARE(run.state(), "B");
        run.send("go");
        QCOMPARE(run.state(), "A");
    }

    void whatAnEntryActionNeedsComesWithTheInputsThatLeadToIt() {
        const MachineRef machine = testing::machineOf(
            RunningChart(chartOf("<state id='A'><transition event='go'><raise event='own'/></transition>"
                                 "<transition event='own' target='B'/><transition event='idle'/></state>"
                                 "<state id='B'><onentry><if cond='_event.data.n &gt; 2'><send event='big'/></if>"
                                 "</onentry></state>"))
                .text());
        QCOMPARE(traceOf(machine, parseStimuli(*machine, "idle go(3)")).steps.at(1).outputs.size(), 1U);
        QCOMPARE(traceOf(machine, parseStimuli(*machine, "idle go(2)")).steps.at(1).outputs.size(), 0U);
    }

    void anEntryActionKnowsTheEventsName() {
        RunningChart run(chartOf("<state id='A'><onentry><if cond=\"_event.name == 'b'\"><send event='byB'/></if>"
                                 "</onentry><transition event='a b' target='A'/></state>"));
        run.send("b");
        QCOMPARE(run.outputs(), "byB");
        run.send("a");
        QCOMPARE(run.outputs(), "");
    }

    void anInputMayAlsoBeRaised() {
        RunningChart run(chartOf("<state id='A'><transition event='ping' target='B'><raise event='ping'/></transition>"
                                 "</state><state id='B'><transition event='ping' target='C'/></state><state id='C'/>"));
        run.send("ping");
        QCOMPARE(run.state(), "C");
    }

    void aStateThatFillsARegionIsThatRegion() {
        const std::string regions = "state On {\nstate L {\n[*] --> A\n}\n--\nstate R {\n[*] --> X\n}\n}\n";
        VERIFY_CONTAINS(modelOf(readPlantUml(regions)),
                        "    region L {\n        state A initial\n    }\n    region R {");
        VERIFY_CONTAINS(modelOf(readPlantUml(regions + "R --> R : again\n")),
                        "region \"On region 2\" {\n        state R initial {");
    }

    void anSmcMapHoldsTheStatesThatItsDefaultServes() {
        RunningChart run(readSmc("%start M::A\n%map M\n%%\nA Exit { dim(); } { Go B {} }\n"
                                 "B Entry { light(); } { Default nil { buzz(); } }\n"
                                 "Default { Reset A {} Poll [false] A {} }\n%%\n"));
        VERIFY_CONTAINS(QString::fromStdString(run.text()), "M -> local A on Reset");
        QStringList outputs;
        for (const char* event : {"Go", "Poll", "Reset", "Reset"}) {
            run.send(event);
            outputs << run.state() + ':' + run.outputs();
        }
        QCOMPARE(outputs, (QStringList{"B:dim light", "B:buzz", "A:", "A:dim"}));
    }

    void theEventsNameIsKnown() {
        const Chart flat = normalized(chartOf("<state id='A'><transition event='k' cond=\"_event.name != 'k.0'\"/>"
                                              "<transition event='k.0' target='B'/></state><state id='B'/>"));
        QCOMPARE(flat.transitions.size(), 2U);
        QCOMPARE(flat.transitions[0].guard, "");
    }

    void aDelayedSendThatOutlivesItsStateIsAnInput() {
        const Chart chart = chartOf("<state id='A'><onentry>\n<send event='late' delay='2s'/></onentry>"
                                    "<transition event='late' target='B'/><transition event='go' target='B'/>"
                                    "</state><state id='B'/>");
        VERIFY_CONTAINS(remarkOutline(normalized(chart)), "2: The delayed event 'late' is an input");
        RunningChart run(chart);
        QCOMPARE(run.state(), "A");
        run.send("late");
        QCOMPARE(run.state(), "B");
    }

    void aTimeOutComesOnlyWhileItIsPending() {
        RunningChart run(
            chartOf("<state id='A'><transition event='arm'><send id='t' event='late.1' delay='1s'/></transition>"
                    "<transition event='stop'><cancel sendid='t'/></transition>"
                    "<transition event='late now'><send event='ring'/></transition></state>"));
        QStringList outputs;
        for (const char* event : {"late.1", "now", "arm", "stop", "late.1", "arm", "late.1", "late.1"}) {
            run.send(event);
            outputs << run.outputs();
        }
        QCOMPARE(outputs.join(','), ",ring,,,,,ring,");
    }

    void ownEventsCarryTheirData() {
        RunningChart run(chartOf(
            "<state id='P'><transition event='done.state.P' cond='_event.data.n == 8' target='Good'/>"
            "<state><transition event='go'><send event='own'><param name='n' expr='7'/></send></transition>"
            "<transition event='own' cond='_event.data.n == 7' target='End'/></state>"
            "<final id='End'><donedata><param name='n' expr='8'/></donedata></final></state><state id='Good'/>"));
        run.send("go");
        QCOMPARE(run.state(), "Good");
    }

    void whatIsLeftOutIsTold() {
        const QString remarks = remarkOutline(
            normalized(chartOf("<script src='x.js'/><state id='P'>\n<transition event='done.state'/>\n<onenter/>"
                               "</state>")));
        VERIFY_CONTAINS(remarks, "1: The script x.js is not opened");
        VERIFY_CONTAINS(remarks, "2: The transition P_done_state never fires");
        VERIFY_CONTAINS(remarks, "3: <onenter>");
    }

    void readsPrefixesMarksAndPositions() {
        const Chart chart = readScxml("\xEF\xBB\xBF<s:scxml>\r\n<s:state id='A'><qt:editorinfo geometry='5;6;0;0;9;9'/>"
                                      "</s:state></s:scxml>");
        QCOMPARE(chart.states.at(0).line, 2);
        QVERIFY(chart.states.at(0).position == (Point{5, 6}));
        VERIFY_CONTAINS(modelOf(chartOf("<state id='P'><state id='A'><qt:editorinfo geometry='5;6'/></state>"
                                        "<qt:editorinfo geometry='100;200'/></state>")),
                        "state A at (105, 206)");
    }

    void manyRegionsStayAsTheyAre() {
        std::string regions;
        for (int index = 0; index < 30; ++index) {
            regions += fmt::format("<state id='r{0}'><state><transition event='e{0}' target='b{0}'/></state>"
                                   "<state id='b{0}'/></state>",
                                   index);
        }
        QCOMPARE(RunningChart(chartOf("<parallel>" + regions + "</parallel>")).model().declaredTransitions(), 30);
    }

    void refusesWithTheLine() {
        VERIFY_CONTAINS(refusalFor("<scxml>\n<state id='a'>"), "line 2: this XML cannot be read");
        VERIFY_CONTAINS(refusalFor("<html/>"), "line 1: expected <scxml>");
        VERIFY_CONTAINS(refusalFor("<scxml/>"), "line 1: <scxml> has no states");
        VERIFY_CONTAINS(refusalFor("<!DOCTYPE scxml [<!ENTITY a 'b'>]><scxml/>"), "entities are not followed");
        VERIFY_CONTAINS(refusalFor("<scxml><state id='a'/>\n<state id='a'/></scxml>"), "line 2: the id 'a'");
        VERIFY_CONTAINS(refusalFor("<scxml><state id='idle'>\n<transition target='idel'/></state></scxml>"),
                        "line 2: there is no state 'idel'");
        VERIFY_CONTAINS(refusalFor("<scxml initial='a b'><state id='a'/><state id='b'/></scxml>"),
                        "not in parallel regions");
        VERIFY_CONTAINS(refusalFor("<scxml><state id='a' initial='b'><state/></state><state id='b'/></scxml>"),
                        "is not inside it");
        VERIFY_CONTAINS(refusalFor("<scxml><state initial='h'><history id='h'><transition target='h'/></history>"
                                   "<state/></state></scxml>"),
                        "leads to no state");
        VERIFY_CONTAINS(refusalFor("<scxml>" + QByteArray("<state>").repeated(5000).toStdString()), "100 deep");
    }
};

PATHFRONT_SUITE(StatechartTest)

} // namespace pathfront

#include "statechart_test.moc"
