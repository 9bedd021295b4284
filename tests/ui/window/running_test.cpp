#include "core/edit/lines.h"
#include "core/io/files.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "ui/panels/run/adapter_bar.h"
#include "ui/widgets/chart/plot.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace pathfront::testing {

class RunningTest : public QObject {
    Q_OBJECT

    static void coverVending(Driver& user) {
        user.openText("vending.efsm", sourceText("models/vending.efsm"));
        user.press(Qt::CTRL | Qt::Key_4);
        QTest::keyClick(user.find<QWidget>("Criterion"), Qt::Key_Down);
        user.click("Cover everything");
        Driver::waitUntil([&] { return user.shows("28 of 28 covered") && user.shows("Added"); });
        user.click("Run");
    }

    static void enter(Driver& user, const QString& command) {
        auto* field = user.find<QLineEdit>("Adapter command");
        QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(field, command);
        QTest::keyClick(field, Qt::Key_Return);
    }

    static void waitForTheEnd(Driver& user) {
        Driver::waitUntil(
            [&] { return !user.shows("Running…") && !user.shows("Exploring…") && !user.shows("Shrinking…"); });
    }

private Q_SLOTS:

    void aBugIsFoundShrunkAndKept() {
        Driver user;
        coverVending(user);
        QTRY_COMPARE(user.window.focusWidget(), user.find<QLineEdit>("Adapter command"));
        const QString bridge = "python3 -B '" + sourcePath("examples/vending/python/vending_bridge.py") + "'";
        enter(user, "TEA_BUG=refund " + bridge);
        waitForTheEnd(user);
        QVERIFY(user.shows("Expected: refund, in state Idle\nActual: no output, in state Idle"));
        QCOMPARE(user.column("Steps", 1), (QStringList{"create", "setPrice(1)", "coin", "sugar", "cancel"}));
        const Model& model = user.workspace.document.machine()->model();
        const Highlight& highlight = user.workspace.highlight;
        QVERIFY(highlight.shading().shades.contains(model.transitions[*indexOf(model.transitions, "t20")].id));
        QCOMPARE(highlight.step(), 4);
        QCOMPARE(user.column("Results", 2).first(), "1: wrong outputs after cancel (t20)");

        const std::size_t before = user.workspace.suite.picks().size();
        user.click("Keep as test");
        QCOMPARE(user.workspace.suite.picks().size(), before + 1);
        QCOMPARE(user.workspace.suite.picks().back().test.trace.steps.size(), 5U);
        user.answerFileDialog(user.folder.filePath("results.xml"));
        user.click("Save JUnit…");
        VERIFY_CONTAINS(QString::fromStdString(readFile(user.folder.filePath("results.xml"))), "<failure");

        enter(user, bridge);
        waitForTheEnd(user);
        QCOMPARE(user.column("Results", 1), QStringList(before + 1, "passed"));

        user.press(Qt::CTRL | Qt::Key_1);
        user.press(Qt::Key_F8);
        QVERIFY(user.shows("Running…"));
        waitForTheEnd(user);
        QVERIFY(highlight.shading().shades.empty());
    }

    void exploringShowsCoverageAndKeepsAFailure() {
        Driver user;
        user.openText("vending.efsm", sourceText("models/vending.efsm"));
        user.press(Qt::CTRL | Qt::Key_4);
        user.click("Explore");
        QTRY_COMPARE(user.window.focusWidget(), user.find<QLineEdit>("Adapter command"));
        QTest::keyClicks(user.find<QLineEdit>("Seed of the exploration"), "1");
        enter(user, "TEA_BUG=refund python3 -B '" + sourcePath("examples/vending/python/vending_bridge.py") + "'");
        Driver::waitUntil([&] { return user.shows("Expected: refund"); });
        QVERIFY(user.shows("seed 1"));
        user.click("Stop");
        waitForTheEnd(user);

        QCOMPARE(user.column("Results", 2).first(), "1: wrong outputs after cancel (t20)");
        const Model& model = user.workspace.document.machine()->model();
        const auto& shades = user.workspace.highlight.shading().shades;
        QCOMPARE(shades.at(model.transitions[*indexOf(model.transitions, "t1")].id), Shade::Done);
        QCOMPARE(shades.at(model.transitions[*indexOf(model.transitions, "t20")].id), Shade::Missing);
        const QList<QPointF> growth = user.find<Plot>("Growth of coverage")->chart().lines.at(0).places;
        QVERIFY(growth.size() > 5 && growth.first().y() < growth.last().y());
        user.click("Keep as test");
        QCOMPARE(user.workspace.suite.picks().at(0).test.trace.steps.size(), 5U);
    }

    void everyBugIsFoundAndShrunk() {
        Driver user;
        user.openText("vending.efsm", sourceText("models/vending.efsm"));
        user.press(Qt::CTRL | Qt::Key_4);
        auto* criterion = user.find<QComboBox>("Criterion");
        for (int i = 0; i < criterion->count() && !criterion->currentText().contains("pairs", Qt::CaseInsensitive);
             ++i) {
            QTest::keyClick(criterion, Qt::Key_Down);
        }
        user.click("Cover everything");
        Driver::waitUntil([&] { return user.shows("Added"); });
        user.click("Run");
        const QString bridge = " python3 -B '" + sourcePath("examples/vending/python/vending_bridge.py") + "'";
        for (const auto& [bug, shortest] :
             {std::pair{"sugar", 7}, {"refund", 5}, {"exact", 3}, {"credit", 6}, {"count", 7}, {"jam", 7}}) {
            enter(user, QString("TEA_BUG=") + bug + bridge);
            waitForTheEnd(user);
            QVERIFY2(!user.column("Results", 1).filter("failed").isEmpty(), bug);
            QCOMPARE(user.column("Steps", 1).size(), shortest);
        }
    }

    void aFailureOnAChartShowsTheStatesOfAllRegions() {
        Driver user;
        user.openText("lamp.efsm", "efsm 1\ninput coin\noutput lamp\nstate On initial {\n"
                                   "    region Till {\n        state Idle initial\n        state Paid\n    }\n"
                                   "    region Door {\n        state Shut initial\n    }\n}\n"
                                   "t1: Idle -> Paid on coin / emit lamp\n");
        user.press(Qt::CTRL | Qt::Key_4);
        user.click("Cover everything");
        Driver::waitUntil([&] { return user.shows("Added"); });
        user.click("Run");
        enter(user, R"(while read -r _; do echo '{"outputs": []}'; done)");
        waitForTheEnd(user);
        const SyntaxTree& tree = *user.workspace.document.syntax();
        const std::set expected{findDeclared(tree, DeclarationKind::State, "Paid")->id,
                                findDeclared(tree, DeclarationKind::State, "Shut")->id};
        const auto* view = user.find<DiagramView>();
        QCOMPARE(view->marks().active, expected);
        QCOMPARE(view->marks().shading.shades.size(), 1U);
        QVERIFY(view->marks().shading.shades.contains(findDeclared(tree, DeclarationKind::Transition, "t1")->id));
        user.press(Qt::CTRL | Qt::Key_2);
        QVERIFY(view->marks().active.contains(findDeclared(tree, DeclarationKind::State, "Idle")->id));
        user.press(Qt::CTRL | Qt::Key_4);
        QCOMPARE(view->marks().active, expected);
        user.press(Qt::CTRL | Qt::Key_1);
        QVERIFY(view->marks().active.empty());
    }

    void anExampleRunsWithOneClick_data() {
        QTest::addColumn<QString>("title");
        for (const char* title : {"Vending machine", "Login with one-time codes", "Orders service"}) {
            QTest::newRow(title) << title;
        }
    }

    void anExampleRunsWithOneClick() {
        QFETCH(QString, title);
        Driver user;
        user.openExample(title);
        user.press(Qt::CTRL | Qt::Key_4);
        QTest::keyClick(user.find<QWidget>("Criterion"), Qt::Key_Down);
        user.click("Cover everything");
        Driver::waitUntil([&] { return user.shows("Added"); });
        user.click("Run");
        waitForTheEnd(user);
        QCOMPARE(user.column("Results", 1), QStringList(user.workspace.suite.picks().size(), "passed"));
    }

    void onlyABundledModelOffersACommand() {
        Driver user;
        const auto* bar = user.window.findChild<AdapterBar*>();
        user.openExample("Redis transactions");
        VERIFY_CONTAINS(bar->findChild<QLineEdit*>()->text(), "redis_adapter.py");
        QVERIFY(bar->findChild<QCheckBox*>()->isChecked());
        const auto boxes = user.window.findChildren<QSpinBox*>();
        const QSpinBox* margin = *std::ranges::find(boxes, QStringLiteral("Margin"), &QWidget::accessibleName);
        user.press(Qt::CTRL | Qt::Key_4);
        QTRY_COMPARE(margin->value(), 50);
        user.openText("redis.efsm", sourceText("models/redis.efsm"));
        QCOMPARE(bar->findChild<QLineEdit*>()->text(), "");
        QVERIFY(!bar->findChild<QCheckBox*>()->isChecked());
        QTRY_COMPARE(margin->value(), 0);
    }

    void aRunThatComparedNothingSaysSo() {
        Driver user;
        user.openText("door.efsm", "efsm 1\ninput open\nstate Closed initial\nstate Open\nt: Closed -> Open on open\n");
        user.press(Qt::CTRL | Qt::Key_4);
        user.click("Cover everything");
        Driver::waitUntil([&] { return user.shows("Added"); });
        user.click("Run");
        enter(user, R"(while read -r _; do echo '{"outputs": []}'; done)");
        waitForTheEnd(user);
        QCOMPARE(user.column("Results", 1), QStringList{"inconclusive"});
        QVERIFY(user.shows("Nothing was compared: the test expects no output, and the adapter gave no state."));
    }

    void aModelFaultStandsInTheResults() {
        Driver user;
        user.openText("faulty.efsm", "efsm 1\nvar n: int\ninput go\ninput look\nstate A initial\nl: A on look\n"
                                     "t: A on go / n = 10 / n\n");
        user.press(Qt::CTRL | Qt::Key_4);
        user.click("Cover everything");
        Driver::waitUntil([&] { return user.shows("The model has a fault") && !user.workspace.suite.picks().empty(); });
        user.click("Run");
        enter(user, R"(while read -r _; do echo '{"outputs": [], "state": "A"}'; done)");
        waitForTheEnd(user);
        QVERIFY(user.shows("1 passed; 1 model fault"));
        user.answerFileDialog(user.folder.filePath("results.xml"));
        user.click("Save JUnit…");
        VERIFY_CONTAINS(QString::fromStdString(readFile(user.folder.filePath("results.xml"))), "division by zero in t");
    }

    void standardErrorIsPlainText() {
        Driver user;
        coverVending(user);
        enter(user, "echo '<b>broken</b>' >&2; exit 1");
        waitForTheEnd(user);
        QCOMPARE(user.find<QPlainTextEdit>("Standard error")->toPlainText(), "<b>broken</b>");
    }

    void closingTheWindowEndsTheAdapterBeforeTheProgramMayExit() {
        QString process;
        {
            Driver user;
            coverVending(user);
            enter(user, "echo $$ > new; mv new pid; exec sleep 1000");
            Driver::waitUntil([&] { return QFile::exists(user.folder.filePath("pid")); });
            process = "/proc/" + QString::fromStdString(readFile(user.folder.filePath("pid"))).trimmed();
            QVERIFY(QFile::exists(process));
        }
        Task::waitForAll({});
        QVERIFY(!QFile::exists(process));
    }

    void aStoppedCommandIsRememberedButNeverStartsItself() {
        Driver user;
        const QString command = "touch started; sleep 100";
        const QString started = user.folder.filePath("started");
        coverVending(user);
        enter(user, command);
        Driver::waitUntil([&] { return QFile::exists(started); });
        user.click("Stop");
        waitForTheEnd(user);
        QVERIFY(user.shows("not run") && !user.shows("failed"));
        QVERIFY(QFile::remove(started));

        user.answerFileDialog(user.folder.filePath("vending.tests.json"));
        user.chooseFromMenu({"File", "Save Tests"});
        Driver::waitUntil([&] { return user.shows("Saved as"); });
        user.openText("other.efsm", sourceText("models/vending.efsm"));
        const auto* field = user.window.findChild<AdapterBar*>()->findChild<QLineEdit*>();
        QCOMPARE(field->text(), "");
        user.openText("vending.efsm", sourceText("models/vending.efsm"));
        Driver::waitUntil([&] { return !user.workspace.suite.picks().empty(); });
        QCOMPARE(field->text(), command);
        QVERIFY(!field->isReadOnly() && !QFile::exists(started));
    }
};

PATHFRONT_SUITE(RunningTest)

} // namespace pathfront::testing

#include "running_test.moc"
