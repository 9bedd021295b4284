#include "tests/core/formats/models/formats.h"
#include "tests/core/formats/models/graphs/chart_outline.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

namespace pathfront {
namespace {

using namespace testing;

constexpr std::string_view kTwoWalkModels = R"({"models": [
 {"name": "Till", "startElementId": "in", "actions": ["n = 0;"],
  "vertices": [{"id": "a", "name": "v_Pay", "sharedState": "PAY", "properties": [{"x": 5}, {"y": 6}]}],
  "edges": [{"id": "e", "sourceVertexId": "a", "targetVertexId": "a", "guard": "global.sum > n"}]},
 {"name": "Shop", "actions": ["n = 1; global.sum = 0; s = 'n';"],
  "vertices": [{"id": "a", "name": "v_Cart", "sharedState": "PAY", "actions": ["n++;"], "requirements": ["R1"]},
               {"id": "b", "name": "v_Old", "properties": {"blocked": true}}],
  "edges": [{"id": "in", "name": "e_Open", "targetVertexId": "a", "guard": "", "actions": [""]},
            {"id": "e", "name": "e_Old", "sourceVertexId": "a", "targetVertexId": "b"}]}]})";

std::string yedFile(const std::string& vertexLabel, const std::string& edgeLabel) {
    return "<graphml xmlns:y='y'><graph edgedefault='directed'>\n"
           "<node id='g'><graph><node id='n1'><data key='d'><y:ShapeNode><y:Geometry x='10' y='20' width='4' "
           "height='2'/><y:NodeLabel> </y:NodeLabel><y:NodeLabel>" +
           vertexLabel +
           "<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node></graph></node>\n"
           "<node id='n0'><data key='d'><y:NodeLabel>Start</y:NodeLabel></data></node>\n"
           "<edge id='e0' source='n0' target='n1'><data key='e'><y:EdgeLabel>" +
           edgeLabel + "</y:EdgeLabel></data></edge></graph></graphml>";
}

} // namespace

class GraphWalkerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void skipsCommentsAndStillKnowsItsLines() {
        const Chart chart = readGraphWalker("// a \"{ here\n{/* and {\n */ \"vertices\": [\n"
                                            "{\"id\": \"a\", \"name\": \"x//y\\\\\"}, // {\n{\"id\": \"b\"}]}");
        QCOMPARE(chart.states.at(0).name, "x//y\\");
        QCOMPARE(chart.states.at(0).line, 4);
        QCOMPARE(chart.states.at(1).line, 5);
    }

    void keepsThePositionsOfYedLive() {
        const Chart chart = readGraphMl("<graphml xmlns:y='y'><graph><node id='a'><data key='d'>"
                                        "<y:RectD X='10' Y='20' Width='4' Height='2'/></data></node>"
                                        "<edge source='a' target='a'/></graph></graphml>");
        QCOMPARE(chart.states.at(0).position, std::optional(Point{12, 21}));
    }

    void joinsModelsAtSharedStates() {
        const Chart chart = readGraphWalker(kTwoWalkModels);
        QCOMPARE(transitionOutline(chart), (QStringList{"v_Pay>v_Pay e [sum > Till_n]", "Start>v_Cart e_Open",
                                                        "v_Pay>v_Cart switch_to_Shop", "v_Cart>v_Pay switch_to_Till"}));
        QCOMPARE(startName(chart), "Start");
        QCOMPARE(actionOutline(chart.initialActions), " /Till_n = 0; /Shop_n = 1; sum = 0; s = 'n';");
        QCOMPARE(actionOutline(chart.states[3].entry), " /Shop_n++;");
        QCOMPARE(chart.states[3].tags, (std::vector<std::string>{"R1", "from:Shop/a/v_Cart"}));
        QCOMPARE(chart.states[chart.states[3].parent].name, "Shop");
        QCOMPARE(chart.states[1].position, std::optional(Point{5, 6}));
        VERIFY_CONTAINS(remarkOutline(chart), "7: 'v_Old' is blocked");
    }

    void sharedVerticesWithoutActionsAreOneState() {
        std::string file(kTwoWalkModels);
        const std::string_view actions = R"("actions": ["n++;"], )";
        const Chart chart = readGraphWalker(file.erase(file.find(actions), actions.size()));
        QCOMPARE(transitionOutline(chart), (QStringList{"v_Pay>v_Pay e [sum > Till_n]", "Start>v_Pay e_Open"}));
        QCOMPARE(chart.states[1].tags, (std::vector<std::string>{"from:Till/a/v_Pay", "R1", "from:Shop/a/v_Cart"}));
    }

    void startsWithAnEdgeThatHasASource() {
        const Chart chart =
            readGraphWalker(R"({"models": [{"startElementId": "e", "vertices": [{"id": "a", "name": "A"}],
            "edges": [{"id": "e", "sourceVertexId": "a", "targetVertexId": "a"}]}]})");
        QCOMPARE(transitionOutline(chart), (QStringList{"A>A e", "Start>A e"}));
        QCOMPARE(startName(chart), "Start");
    }

    void refusesBadJsonWithItsLine() {
        const auto refusal = [](std::string_view text) { return refusalOf([&] { readGraphWalker(text); }); };
        VERIFY_CONTAINS(refusal("{\"models\": [{\"vertices\": [{\"id\": \"{\"}],\n\"edges\": [{\"id\": \"e\"}]}]}"),
                        "line 2: the edge 'e' has no target");
        VERIFY_CONTAINS(refusal("{\"models\": [\n{\"vertices\": 3}]}"), "line 2: \"vertices\" must be a list");
        VERIFY_CONTAINS(refusal("[]"), "line 1: this is not a GraphWalker model");
        for (std::size_t size = 0; size < kTwoWalkModels.size(); ++size) {
            VERIFY_CONTAINS(refusal(kTwoWalkModels.substr(0, size)), "line ");
        }
    }

    void readsYedLabelsInAnyOrder() {
        const Chart chart = readGraphMl(yedFile("INIT: x=0;\nv_A /* BLOCKED */\nREQTAG=a, b\nSHARED:S",
                                                "weight=0.5\n[s == \"] BLOCKED /\"]\ne_Go / weight=2;\nREQTAG=c"));
        QCOMPARE(transitionOutline(chart), QStringList{"Start>v_A e_Go [s == \"] BLOCKED /\"] /weight=2;"});
        QCOMPARE(startName(chart), "Start");
        QCOMPARE(actionOutline(chart.initialActions), " /x=0;");
        QCOMPARE(chart.states[0].tags, (std::vector<std::string>{"a", "b", "from:/n1/v_A"}));
        QCOMPARE(chart.states[0].position, std::optional(Point{12, 21}));
        QCOMPARE(chart.transitions[0].tags.front(), "c");
        QCOMPARE(chart.transitions[0].weight, 0.5);
        QVERIFY(readGraphMl(yedFile("v_A", "e_Go\nBLOCKED")).transitions.empty());
    }

    void readsPlainGraphMl() {
        const Chart chart =
            readGraphMl("<graphml><key id='k' attr.name='Label' attr.type='string'/>"
                        "<key id='g' attr.name='guard' attr.type='string'/><graph edgedefault='undirected'>"
                        "<node id='a'/><node id='b'><data key='k'>B</data></node><edge source='a' "
                        "target='b'><data key='k'>go</data><data key='g'>ok</data></edge></graph></graphml>");
        QCOMPARE(transitionOutline(chart), (QStringList{"a>B go [ok]", "B>a go [ok]"}));
    }

    void aKeyWithoutATypeHoldsText() {
        const Chart chart =
            readGraphMl("<graphml><key id='e' for='edge' attr.name='event'/><graph><node id='a'/>"
                        "<edge source='a' target='a'><data key='e'>push</data></edge></graph></graphml>");
        QCOMPARE(transitionOutline(chart), QStringList{"a>a push"});
    }

    void yedLiveKeysHoldElements() {
        const Chart chart = readGraphMl(
            "<graphml xmlns:y='y'><key id='l' attr.name='EdgeLabels' y:attr.uri='u'/><graph><node id='a'/>"
            "<edge source='a' target='a'><data key='l'><y:Label Text='push'/></data></edge></graph></graphml>");
        QCOMPARE(transitionOutline(chart), QStringList{"a>a push"});
    }

    void refusesBadXmlWithItsLine() {
        const auto refusal = [](std::string_view text) { return refusalOf([&] { readGraphMl(text); }); };
        VERIFY_CONTAINS(refusal("<!DOCTYPE g [<!ENTITY e 'x'>]><graphml/>"), "line 1: XML entities");
        VERIFY_CONTAINS(refusal("\n<svg/>"), "line 2: this is not GraphML");
        VERIFY_CONTAINS(refusal("<graphml>" + QByteArray("<a>").repeated(500).toStdString()), "nested more than");
        const std::string whole = yedFile("A", "go");
        for (std::size_t size = 0; size < whole.size(); ++size) {
            VERIFY_CONTAINS(refusal(whole.substr(0, size)), "line ");
        }
    }
};

PATHFRONT_SUITE(GraphWalkerTest)

} // namespace pathfront

#include "graphwalker_test.moc"
