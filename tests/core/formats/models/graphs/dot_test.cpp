#include "tests/core/formats/models/formats.h"
#include "tests/core/formats/models/graphs/chart_outline.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

namespace pathfront {

using namespace testing;

class DotTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void readsEdgeLabels_data() {
        QTest::addColumn<QString>("attributes");
        QTest::addColumn<QStringList>("expected");
        const auto row = [](const char* attributes, const QStringList& expected) {
            QTest::newRow(attributes) << attributes << expected;
        };
        row("label=\"in/0\"", {"a>b in !0"});
        row("label=\"x/0\\ny/1\"", {"a>b x !0", "a>b y !1"});
        row("label=\"go [n &lt; 2]\\l/ n++\"", {"a>b go [n < 2] /n++"});
        row("label=\"go\\nn != 0\"", {"a>b go [n != 0]"});
        row("label=\"0, 1\"", {"a>b 0|1"});
        row("label=<x | y<br/>Alert / Close>", {"a>b x|y !Alert / Close"});
        row("label=\"[n > 1]\"", {"a>b [n > 1]"});
        row("label=<give up<br/><I>if tired</I>>", {"a>b give up if tired"});
        row("label=\"x() /\\ny() /\\nz()\"", {"a>b x|y|z"});
        row("dir=back", {"b>a to_a"});
        row("style=invis", {});
    }

    void readsEdgeLabels() {
        QFETCH(QString, attributes);
        QFETCH(QStringList, expected);
        QCOMPARE(transitionOutline(readDot("digraph { a -> b [" + attributes.toStdString() + "] }")), expected);
    }

    void guessesTheStartFromANameThatStandsOut() {
        QCOMPARE(startName(readDot("digraph { a -> pump_init -> a }")), "pump_init");
        QCOMPARE(startName(readDot("digraph { a -> cold_start -> warm_start -> a }")), "a");
        QCOMPARE(startName(readDot("digraph { a -> init_disk -> init -> a }")), "init");
    }

    void findsTheStart() {
        for (const std::string mark :
             {"__start0 -> b", "p [shape=point] p -> b", "p [label=\"\"] p -> b", "b [style=bold]"}) {
            const Chart chart = readDot("\xEF\xBB\xBF digraph {\r\n a -> b -> a " + mark + " }");
            QCOMPARE(startName(chart), "b");
            QCOMPARE(chart.states.size(), 2U);
        }
        VERIFY_CONTAINS(remarkOutline(readDot("digraph { a -> b -> a }")), "it is taken to be 'a'");
    }

    void onlyAShadowedEdgeLetsTheWalkerChoose() {
        QVERIFY(readDot("digraph { a -> b [label=x] a -> c [label=x] }").walkerChooses);
        const Chart guarded = readDot("digraph { a -> b [label=\"x [n > 0]\"] a -> c [label=x] }");
        QVERIFY(!guarded.walkerChooses);
        VERIFY_CONTAINS(remarkOutline(guarded), "the first edge in the file");
    }

    void findsLinesAgain() {
        const Chart chart = readDot("digraph {\n// a -> b\na:p -> \"b\" [label=<x<br/>\ny>]\n"
                                    "{a b} -> c [label=\"n > 1\"]\na -> b [label=z]\n}");
        std::vector<int> lines;
        std::ranges::transform(chart.transitions, std::back_inserter(lines), &ChartTransition::line);
        QCOMPARE(lines, std::vector({3, 5, 5, 6}));
        QCOMPARE(chart.states.back().line, 5);
        QCOMPARE(chart.remarks.at(0).line, 5);
        VERIFY_CONTAINS(remarkOutline(chart), "'n > 1' is taken for an input");
    }

    void readsRecords() {
        const Chart chart = readDot("digraph { node [shape=record] a [label=\"{ A | beep }\" pos=\"3,4!\"] "
                                    "b [label=\"<n>B|<p>time out\"] b:p -> a }");
        QCOMPARE(transitionOutline(chart), QStringList{"B>A time out"});
        QCOMPARE(actionOutline(chart.states[0].entry), " !beep");
        QCOMPARE(chart.states[0].position, std::optional(Point{3, -4}));
    }

    void aClusterThatEdgesEndAtIsAState() {
        const Chart chart = readDot("digraph { off subgraph cluster_0 { label=On i [shape=point] a i -> b } "
                                    "subgraph cluster_1 { c } a -> off [ltail=cluster_0 label=stop] }");
        QCOMPARE(transitionOutline(chart), QStringList{"On>off stop"});
        QCOMPARE(chart.states[chart.states[1].initial.at(0)].name, "b");
        QCOMPARE(chart.states[2].parent, 1);
        QCOMPARE(chart.states.back().parent, -1);
    }

    void aClusterWithALabelIsAGroup() {
        const Chart chart =
            readDot("digraph { subgraph cluster_0 { label=Busy i [shape=point] a b } i -> b -> a -> c }");
        QCOMPARE(startName(chart), "b");
        QCOMPARE(chart.states.at(chart.states[chart.initial.at(0)].parent).name, "Busy");
        QCOMPARE(chart.states.size(), 4U);
    }

    void aNodeNamedLikeAClusterHoldsItsMembers() {
        const Chart chart = readDot("digraph { On [label=\"On\\n---\\nentry / hum\"] subgraph cluster_On { Held } "
                                    "On -> Held [label=hold] Held -> On [label=resume] }");
        QCOMPARE(actionOutline(chart.states[0].entry), " !hum");
        QCOMPARE(chart.transitions[0].source, 0);
        QVERIFY(chart.transitions[0].internal);
        QCOMPARE(chart.states[chart.transitions[1].targets.at(0)].parent, 0);
    }

    void refusesWhatIsNotOneGraph() {
        const auto refusal = [](std::string_view text) { return refusalOf([&] { readDot(text); }); };
        VERIFY_CONTAINS(refusal("digraph {\n a ->\n}"), "line 3: not read as DOT: syntax error");
        VERIFY_CONTAINS(refusal("digraph {\n a -> b"), "line 2");
        VERIFY_CONTAINS(refusal(""), "line 1");
        VERIFY_CONTAINS(refusal("digraph {}"), "no node");
        VERIFY_CONTAINS(refusal("digraph { a }\ndigraph { b }"), "several graphs");
    }
};

PATHFRONT_SUITE(DotTest)

} // namespace pathfront

#include "dot_test.moc"
