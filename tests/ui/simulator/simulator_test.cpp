#include "core/edit/declarations.h"
#include "core/engine/stimuli.h"
#include "tests/support/suite.h"
#include "ui/simulator/simulator_panel.h"

#include <QAbstractButton>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QTreeView>

namespace pathfront::testing {
namespace {

struct SimulatorRig {
    Document document;
    Spotlight spotlight;
    Suite suite;
    SimulatorPanel panel{document, spotlight, suite};

    SimulatorRig() {
        document.replace(loadModel(sourcePath("models/vending.efsm")));
        panel.resize(480, 900);
        panel.show();
    }

    template <typename Widget>
    Widget* find(const QString& name) {
        QCoreApplication::processEvents();
        for (Widget* widget : panel.findChildren<Widget*>()) {
            if (widget->isVisible() && widget->accessibleName() == name) {
                return widget;
            }
        }
        throw std::runtime_error("nothing visible is called " + name.toStdString());
    }

    void click(const QStringList& names) {
        for (const QString& name : names) {
            QTest::mouseClick(find<QAbstractButton>(name), Qt::LeftButton);
        }
    }

    void type(const QString& field, const QString& text) {
        QTest::keyClick(find<QLineEdit>(field), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(find<QLineEdit>(field), text);
    }

    bool shows(const QString& text) {
        return std::ranges::any_of(panel.findChildren<QLabel*>(),
                                   [&](QLabel* label) { return label->isVisible() && label->text().contains(text); });
    }

    QString cell(const QString& table, int row, int column) {
        return find<QTreeView>(table)->model()->index(row, column).data().toString();
    }
};

} // namespace

class SimulatorTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void refusesATokenThatWasNotIssued() {
        SimulatorRig rig;
        rig.document.replace(loadModel(sourcePath("tests/exported/lockers/lockers.efsm")));
        rig.click({"Send rent"});
        rig.type("slip", "{key: #2, printed: 0}");
        QVERIFY(rig.shows("#2 has not been issued") && !rig.find<QAbstractButton>("Send open")->isEnabled());

        const MachineRef machine = rig.document.machine();
        Trace trace = traceOf(machine, parseStimuli(*machine, "rent audit([#1])"));
        trace.steps.erase(trace.steps.begin());
        rig.panel.open(trace);
        QVERIFY(rig.shows("Input 1 cannot be sent: the token #1 has not been issued"));
        QCOMPARE(rig.find<QTreeView>("Steps")->model()->rowCount(), 0);
    }

    void sendsInputsAndSaysWhyOneCannotFire() {
        SimulatorRig rig;
        rig.click({"Send create"});
        QVERIFY(rig.shows("In Idle") && rig.shows("t2: price > 0 is false (0 > 0)"));
        rig.type("p", "500");
        QVERIFY(rig.shows("must be in 1..100") && !rig.find<QAbstractButton>("Send setPrice")->isEnabled());
        rig.type("p", "20");
        QTest::keyClick(rig.find<QLineEdit>("p"), Qt::Key_Return);
        QCOMPARE(rig.cell("Variables", 0, 1) + " was " + rig.cell("Variables", 0, 2), "20 was 0");
        rig.click({"Send coin", "Send coin"});
        QVERIFY(rig.shows("In Paid") && rig.shows("Output: returnCoin"));
        QCOMPARE(rig.spotlight.state(), rig.document.machine()->model().states[2].id);
        QCOMPARE(rig.spotlight.path().size(), 4U);
    }

    void stepsBackAndKeepsWhatWasTakenAsATest() {
        SimulatorRig rig;
        rig.click({"Send create", "Send setPrice", "Send coin", "Step Back"});
        QVERIFY(rig.shows("In Idle"));
        rig.click({"Send dispose", "Step Back", "Step Forward", "Keep as Test", "Reset"});
        QVERIFY(rig.shows("In Start"));
        const Trace& kept = rig.suite.picks().at(0).test.trace;
        QCOMPARE(printStimuli(*rig.document.machine(), stimuliOf(*rig.document.machine(), kept)),
                 "create setPrice(1) dispose");
    }

    void playsAnOpenedTraceAndThenAtRandom() {
        SimulatorRig rig;
        rig.panel.open(
            traceOf(rig.document.machine(), parseStimuli(*rig.document.machine(), "create setPrice(9) coin")));
        QVERIFY(rig.shows("In Start"));
        QTest::keyClick(rig.find<QSlider>("Speed"), Qt::Key_End);
        rig.click({"Play"});
        QTRY_VERIFY(rig.shows("In Paid"));
        rig.click({"Play"});
        QTRY_VERIFY(!rig.cell("Steps", 3, 2).isEmpty());
    }

    void goesOnWhereItWasAfterAnEdit() {
        SimulatorRig rig;
        rig.click({"Send create"});
        rig.document.edit("break", [](Draft& draft) { draft.apply({{0, 0}, "?"}); });
        QVERIFY(rig.shows("cannot run yet"));
        rig.document.undoStack().undo();
        const ElementId idle = rig.document.machine()->model().states[1].id;
        rig.document.edit("rename", [&](Draft& draft) { rename(draft, idle, "Waiting"); });
        QVERIFY(rig.shows("In Waiting"));
    }
};

PATHFRONT_SUITE(SimulatorTest)

} // namespace pathfront::testing

#include "simulator_test.moc"
