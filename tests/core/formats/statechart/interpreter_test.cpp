#include "core/model/print/printer.h"
#include "tests/core/formats/statechart/random_statechart.h"
#include "tests/support/suite.h"

#include <QBuffer>
#include <QScxmlDataModel>
#include <QScxmlStateMachine>

namespace pathfront {
namespace {

QString situationOf(QStringList leaves, const QString& trail) {
    leaves.sort();
    return leaves.join('+') + " after " + trail;
}

} // namespace

class InterpreterTest : public QObject {
    Q_OBJECT

    int overflows_ = 0;

private Q_SLOTS:

    void randomChartsRunAsInQt_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 200; ++seed) {
            QTest::addRow("%d", seed) << seed;
        }
    }

    void randomChartsRunAsInQt() {
        QFETCH(int, seed);
        const std::string text = testing::RandomStatechart(seed).text();
        QByteArray bytes = QByteArray::fromStdString(text);
        QBuffer buffer(&bytes);
        QVERIFY(buffer.open(QIODevice::ReadOnly));
        const std::unique_ptr<QScxmlStateMachine> theirs(QScxmlStateMachine::fromData(&buffer));
        QVERIFY(theirs->parseErrors().isEmpty());
        theirs->start();
        testing::RunningChart ours(readScxml(text));

        Random random(seed);
        const std::vector<Signal>& inputs = ours.model().inputs;
        for (int step = 0; step < 40; ++step) {
            QCoreApplication::processEvents();
            // Qt's queue has no limit, and a model's has.
            if (ours.fault().startsWith(QString::fromUtf8(QByteArrayView(describe(FaultKind::FullQueue))))) {
                QCOMPARE_LE(++overflows_, 20);
                break;
            }
            QCOMPARE(ours.fault(), "");
            QCOMPARE(situationOf(ours.state().split('+'), QString::fromStdString(printValue(ours.variable("trail")))),
                     situationOf(theirs->activeStateNames(), theirs->dataModel()->scxmlProperty("trail").toString()));
            if (inputs.empty()) {
                break;
            }
            const std::string event = inputs[random.below(static_cast<int>(inputs.size()))].name;
            ours.send(event);
            theirs->submitEvent(QString::fromStdString(event));
        }
    }
};

PATHFRONT_SUITE(InterpreterTest)

} // namespace pathfront

#include "interpreter_test.moc"
