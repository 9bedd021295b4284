#include "core/helper/graphviz/client.h"
#include "core/helper/graphviz/plain_layout.h"
#include "tests/support/fake_program.h"
#include "tests/support/suite.h"

#include <QFileInfo>
#include <QRectF>

#include <thread>

namespace pathfront {
namespace {

using namespace std::chrono_literals;

GraphShape diamond(LayoutEngine engine = LayoutEngine::Layers, FlowDirection direction = FlowDirection::TopDown) {
    return {engine, direction, {{80, 40}, {300, 40}, {80, 200}, {80, 40}}, {{0, 1}, {0, 2}, {1, 3}, {2, 3}, {0, 3}}};
}

bool nodesAreApart(const GraphShape& graph, const GraphLayout& layout) {
    for (qsizetype i = 0; i < graph.nodes.size(); ++i) {
        for (qsizetype j = 0; j < i; ++j) {
            const QPointF distance = layout.centres[i] - layout.centres[j];
            const QSizeF needed = (graph.nodes[i] + graph.nodes[j]) / 2;
            if (std::abs(distance.x()) < needed.width() && std::abs(distance.y()) < needed.height()) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

class GraphvizClientTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void dotFlowsInTheDirectionAsked() {
        const LayoutAnswer down = layOutGraph(diamond());
        QCOMPARE(down.message, QString());
        QVERIFY(nodesAreApart(diamond(), down.layout));
        QVERIFY(down.layout.centres[0].y() < down.layout.centres[1].y());
        QCOMPARE(down.layout.centres[1].y(), down.layout.centres[2].y());
        QVERIFY(down.layout.courses[4].first().y() < down.layout.courses[4].last().y());

        const LayoutAnswer right = layOutGraph(diamond(LayoutEngine::Layers, FlowDirection::LeftToRight));
        QVERIFY(right.layout.centres[0].x() < right.layout.centres[1].x());
        QCOMPARE(right.layout.centres[1].x(), right.layout.centres[2].x());
    }

    void springsKeepNodesApart() {
        const LayoutAnswer answer = layOutGraph(diamond(LayoutEngine::Springs));
        QCOMPARE(answer.outcome, LayoutOutcome::Done);
        QVERIFY(nodesAreApart(diamond(), answer.layout));
    }

    void plainLayoutsKeepNodesApart() {
        for (const LayoutEngine engine : {LayoutEngine::Layers, LayoutEngine::Springs}) {
            QVERIFY(nodesAreApart(diamond(), plainLayout(diamond(engine))));
        }
    }

    void aBrokenHelperGivesThePlainLayout_data() {
        QTest::addColumn<QByteArray>("script");
        QTest::newRow("crash") << QByteArray("ulimit -c 0; kill -SEGV $$");
        QTest::newRow("error") << QByteArray("exit 1");
        QTest::newRow("silence") << QByteArray("exit 0");
        QTest::newRow("nonsense") << QByteArray("echo Warning: no plugins");
        QTest::newRow("cut short") << '"' + graphvizHelperPath().toUtf8() + "\" layout | head -c 40";
    }

    void aBrokenHelperGivesThePlainLayout() {
        QFETCH(QByteArray, script);
        const testing::FakeProgram helper(script);
        const LayoutAnswer answer = layOutGraph(diamond(), {}, {helper.path()});
        QCOMPARE(answer.outcome, LayoutOutcome::Failed);
        QCOMPARE(answer.layout.centres, plainLayout(diamond()).centres);
        QVERIFY(answer.message.contains("Graphviz failed"));
    }

    void aMissingHelperIsNamed() {
        const QTemporaryDir empty;
        const LayoutAnswer answer = layOutGraph(diamond(), {}, {empty.filePath("gone")});
        QCOMPARE(answer.outcome, LayoutOutcome::Missing);
        QVERIFY(answer.message.contains("gone"));
    }

    void aHangTimesOut() {
        const testing::FakeProgram helper("exec sleep 1000");
        const LayoutAnswer answer = layOutGraph(diamond(), {}, {helper.path(), 50ms});
        QCOMPARE(answer.outcome, LayoutOutcome::TimedOut);
        QVERIFY(answer.message.contains("0.05 s"));
    }

    void aRunningHelperCanBeCancelled() {
        const testing::FakeProgram helper("touch \"$0.started\"; exec sleep 1000");
        LayoutAnswer answer;
        {
            const std::jthread worker(
                [&](const std::stop_token& stop) { answer = layOutGraph(diamond(), stop, {helper.path(), 1000s}); });
            QTRY_VERIFY(QFileInfo::exists(helper.path() + ".started"));
        }
        QCOMPARE(answer.outcome, LayoutOutcome::Cancelled);
        QCOMPARE(answer.layout.centres, plainLayout(diamond()).centres);
    }

    void messagesThatDoNotFitAreRefused() {
        GraphShape graph = diamond();
        GraphLayout layout = plainLayout(graph);
        QVERIFY(decodeLayout(encode(layout), graph));
        layout.centres[1].setX(qQNaN());
        QVERIFY(!decodeLayout(encode(layout), graph));
        QVERIFY(!decodeLayout(encode(GraphLayout{}), graph));

        QVERIFY(decodeShape(encode(graph)));
        graph.edges.append({0, 4});
        QVERIFY(!decodeShape(encode(graph)));
    }
};

PATHFRONT_SUITE(GraphvizClientTest)

} // namespace pathfront

#include "client_test.moc"
