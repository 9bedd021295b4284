#include "core/edit/declarations.h"
#include "core/engine/stimuli.h"
#include "core/io/files.h"
#include "tests/support/suite.h"
#include "ui/panels/simulator/simulator_panel.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QTemporaryDir>
#include <QTreeView>

namespace pathfront::testing {
namespace {

struct SimulatorFixture {
    Document document;
    Highlight highlight;
    Suite suite;
    SimulatorPanel panel{document, highlight, suite};

    SimulatorFixture() {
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

    void takesTheWayThatIsPicked() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("coin.efsm"), "efsm 1\ninput toss\noutput heads\noutput tails\nstate S initial\n"
                                                "t: S on toss / either { emit heads } or { emit tails }\n");
        SimulatorFixture fixture;
        fixture.document.replace(loadModel(folder.filePath("coin.efsm")));
        QTest::keyClick(fixture.find<QComboBox>("way"), Qt::Key_Down);
        fixture.click({"Send toss"});
        QVERIFY(fixture.shows("tails"));
        QVERIFY(!fixture.shows("heads"));
    }

    void refusesATokenThatWasNotIssued() {
        SimulatorFixture fixture;
        fixture.document.replace(loadModel(sourcePath("tests/exported/lockers/lockers.efsm")));
        fixture.click({"Send rent"});
        fixture.type("slip", "{key: #2, printed: 0}");
        QVERIFY(fixture.shows("#2 has not been issued") && !fixture.find<QAbstractButton>("Send open")->isEnabled());

        const MachineRef machine = fixture.document.machine();
        Trace trace = traceOf(machine, parseStimuli(*machine, "rent audit([#1])"));
        trace.steps.erase(trace.steps.begin());
        fixture.panel.open(trace);
        QVERIFY(fixture.shows("Input 1 cannot be sent: the token #1 has not been issued"));
        QCOMPARE(fixture.find<QTreeView>("Steps")->model()->rowCount(), 0);
    }

    void sendsInputsAndSaysWhyOneCannotFire() {
        SimulatorFixture fixture;
        fixture.click({"Send create"});
        QVERIFY(fixture.shows("In Idle") && fixture.shows("t2: price > 0 is false (0 > 0)"));
        fixture.type("p", "500");
        QVERIFY(fixture.shows("must be in 1..100") && !fixture.find<QAbstractButton>("Send setPrice")->isEnabled());
        fixture.type("p", "20");
        QTest::keyClick(fixture.find<QLineEdit>("p"), Qt::Key_Return);
        QCOMPARE(fixture.cell("Variables", 0, 1) + " was " + fixture.cell("Variables", 0, 2), "20 was 0");
        fixture.click({"Send coin", "Send coin"});
        QVERIFY(fixture.shows("In Paid") && fixture.shows("Output: returnCoin"));
        QCOMPARE(fixture.highlight.states(), std::set{fixture.document.machine()->model().states[2].id});
        QCOMPARE(fixture.highlight.path().size(), 4U);
    }

    void stepsBackAndKeepsWhatWasTakenAsATest() {
        SimulatorFixture fixture;
        fixture.click({"Send create", "Send setPrice", "Send coin", "Step Back"});
        QVERIFY(fixture.shows("In Idle"));
        fixture.click({"Send dispose", "Step Back", "Step Forward", "Keep as Test", "Reset"});
        QVERIFY(fixture.shows("In Start"));
        const Trace& kept = fixture.suite.picks().at(0).test.trace;
        QCOMPARE(printStimuli(*fixture.document.machine(), stimuliOf(*fixture.document.machine(), kept)),
                 "create setPrice(1) dispose");
    }

    void playsAnOpenedTraceAndThenAtRandom() {
        SimulatorFixture fixture;
        fixture.panel.open(
            traceOf(fixture.document.machine(), parseStimuli(*fixture.document.machine(), "create setPrice(9) coin")));
        QVERIFY(fixture.shows("In Start"));
        QTest::keyClick(fixture.find<QSlider>("Speed"), Qt::Key_End);
        fixture.click({"Play"});
        QTRY_VERIFY(fixture.shows("In Paid"));
        fixture.click({"Play"});
        QTRY_VERIFY(!fixture.cell("Steps", 3, 2).isEmpty());
    }

    void goesOnWhereItWasAfterAnEdit() {
        SimulatorFixture fixture;
        fixture.click({"Send create"});
        fixture.document.edit("break", [](Draft& draft) { draft.apply({{0, 0}, "?"}); });
        QVERIFY(fixture.shows("cannot run yet"));
        fixture.document.undo();
        const ElementId idle = fixture.document.machine()->model().states[1].id;
        fixture.document.edit("rename", [&](Draft& draft) { rename(draft, idle, "Waiting"); });
        QVERIFY(fixture.shows("In Waiting"));
    }
};

PATHFRONT_SUITE(SimulatorTest)

} // namespace pathfront::testing

#include "simulator_test.moc"
