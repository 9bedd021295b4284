#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "tests/ui/window/sample_models.h"
#include "ui/panels/simulator/simulator_panel.h"
#include "ui/panels/suite/changes_view.h"
#include "ui/panels/suite/suite_panel.h"
#include "ui/panels/suite/tests_model.h"
#include "ui/window/problems_view.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QTabBar>
#include <QTreeView>

namespace pathfront::testing {

class SuitePanelTest : public QObject {
    Q_OBJECT

    /// Written by hand, without ids and with fields of another tool.
    static constexpr std::string_view kTwoTests = R"({"format": "pathfront-tests", "version": 1, "team": "doors",
"goals": [{"name": "pay", "status": "covered", "ticket": 7}], "tests": [
{"name": "a", "owner": "qa", "steps": [{"input": "coin", "args": {}, "fired": ["pay"], "outputs": [], "state": "Shut"}]},
{"name": "b", "steps": [{"input": "push", "args": {}, "fired": [], "outputs": [], "state": "Shut"}]}]})";

    /// With the names that release 0.1.0 gave to imported transitions.
    static constexpr std::string_view kDoorTests = R"({"format": "pathfront-tests", "version": 1, "tests": [
{"name": "in", "steps": [
  {"input": "push", "fired": ["t1"], "outputs": [{"name": "creak"}], "state": "Open"}]},
{"name": "out", "steps": [
  {"input": "push", "fired": ["t1"], "outputs": [{"name": "creak"}], "state": "Open"},
  {"input": "pull", "fired": ["t2"], "outputs": [], "state": "Shut"}]},
{"name": "clean", "steps": [
  {"input": "wipe", "fired": ["t3"], "outputs": [{"name": "shine"}], "state": "Shut"}]}]})";

    static void showTab(Driver& user, int index) {
        auto* bar = user.find<QTabWidget>("Views of the suite")->tabBar();
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
    }

    static void coverGate(Driver& user, std::string_view model = kGateModel, const char* criterion = "Transitions") {
        user.openText("gate.efsm", model);
        user.press(Qt::CTRL | Qt::Key_4);
        QTest::keyClicks(user.find<QWidget>("Criterion"), criterion);
        user.click("Cover everything");
        Driver::waitUntil([&] { return user.shows("2 of 3 covered · 1 infeasible") && user.shows("Added"); });
    }

    static void openTwoTests(Driver& user) {
        user.write("gate.tests.json", kTwoTests);
        user.openText("gate.efsm", kGateModel);
        user.press(Qt::CTRL | Qt::Key_4);
        Driver::waitUntil([&] { return user.shows("1 of 3 covered"); });
    }

    static void type(Driver& user, const QString& text) { QTest::keyClicks(user.window.focusWidget(), text); }

    static QStringList names(const Driver& user) { return user.column("Tests", TestsModel::TestName); }

    static QStringList statuses(const Driver& user) { return user.column("Tests", TestsModel::Status); }

private Q_SLOTS:

    void everyGoalGetsAVerdictThatTheDiagramShows() {
        Driver user;
        coverGate(user);
        QCOMPARE(user.column("Goals", 0), QStringList({"never", "pay", "open"}));
        QCOMPARE(user.column("Goals", 1), QStringList({"infeasible", "covered", "covered"}));
        user.clickRow("Goals", 0);
        QVERIFY(user.shows("never is infeasible: "));
        const ElementId never = user.workspace.selection.single();
        QCOMPARE(user.find<DiagramView>()->marks().shading.shades.at(never), Shade::Excluded);
        QVERIFY(user.shows("Infeasible"));
        user.press(Qt::CTRL | Qt::Key_3);
        QVERIFY(user.find<DiagramView>()->marks().shading.shades.empty());
        QVERIFY(!user.shows("Infeasible"));
    }

    void aStoredProofHoldsUntilTheModelChanges() {
        Driver user;
        coverGate(user, kGateModel, "Most");
        user.press(QKeySequence::Save);
        user.openText("other.efsm", kGateModel);
        user.openText("gate.efsm", "// A comment changes nothing.\n" + std::string(kGateModel));
        user.press(Qt::CTRL | Qt::Key_4);
        Driver::waitUntil([&] { return user.shows("2 of 3 covered · 1 infeasible"); });
        Driver::waitUntil([&] { return user.shows("Outputs catch 100.0%"); });
        user.replaceText("coins > 5", "coins > 6");
        Driver::waitUntil([&] { return user.shows("2 of 3 covered") && !user.shows("infeasible"); });
    }

    void testsComeBackWithTheirCriterionBesideAnImportedModel() {
        Driver user;
        user.write("door.tests.json",
                   R"({"format": "pathfront-tests", "version": 1, "tests": [{"name": "a", "goal": "states",
"steps": [{"input": "push", "args": {}, "fired": [], "outputs": [], "state": "Open"}]}]})");
        user.openText("door.puml", "@startuml\n[*] --> Shut\nShut --> Open : push\n@enduml\n");
        user.press(Qt::CTRL | Qt::Key_4);
        Driver::waitUntil([&] { return user.workspace.suite.picks().size() == 1; });
        QCOMPARE(user.workspace.assessment.criterion(), Criterion::States);
    }

    void anIgnoredInputHasItsNumberToo() {
        Driver user;
        user.write("gate.tests.json", R"({"format": "pathfront-tests", "version": 1, "tests": [{"name": "a", "steps": [
{"input": "push", "args": {}, "fired": [], "outputs": [], "state": "Shut"},
{"input": "coin", "args": {}, "fired": ["pay"], "outputs": [], "state": "Shut"}]}]})");
        user.openText("gate.efsm", kGateModel);
        user.press(Qt::CTRL | Qt::Key_4);
        Driver::waitUntil([&] { return user.shows("1 of 3 covered"); });
        user.clickRow("Tests", 0);
        QCOMPARE(user.column("Steps", 0), QStringList({"1", "2"}));
        QCOMPARE(user.find<DiagramView>()->marks().numbers, std::vector{2});
    }

    void negativeTestsAreGoalsToo() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.press(Qt::CTRL | Qt::Key_4);
        user.find<QWidget>("Negative tests")->setFocus();
        user.press(Qt::Key_Space);
        Driver::waitUntil([&] { return user.shows("0 of 7 covered"); });
        user.click("Cover everything");
        Driver::waitUntil([&] { return user.shows("6 of 7 covered · 1 infeasible"); });
        QVERIFY(user.column("Goals", 0).contains("Shut ignores push"));
        QVERIFY(user.shows("The goals include 4 on ignored inputs"));
        QVERIFY(indexOf(user.workspace.suite.contents().options, "negative"));
    }

    void furtherCriteriaAndAnEndingAreChosenFromAMenu() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.press(Qt::CTRL | Qt::Key_4);
        QTest::keyClicks(user.find<QWidget>("Criterion"), "States");
        const auto choose = [&](const QStringList& titles) {
            QMenu* menu = user.find<QPushButton>("Also")->menu();
            menu->popup({});
            for (const QString& title : titles) {
                const QList<QAction*> actions = menu->actions();
                QAction* action = *std::ranges::find(actions, title, &QAction::text);
                menu->setActiveAction(action);
                QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
                menu = action->menu();
            }
        };
        choose({"Boundaries"});
        choose({"End Every Test In", "Shut"});
        QVERIFY(user.shows("Also: Boundaries"));
        user.click("Cover everything");
        Driver::waitUntil([&] { return user.shows("Added"); });
        const TestSuite made = user.workspace.suite.contents();
        QCOMPARE(made.options.at(0).value, Value{std::string("states,boundaries")});
        QCOMPARE(made.options.at(1).value, Value{std::string("Shut")});
        QCOMPARE(made.tests.at(0).trace.steps.back().state, "Shut");
    }

    void theCapLimitsNewTests() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.press(Qt::CTRL | Qt::Key_4);
        user.find<QWidget>("Longest test")->setFocus();
        user.press(Qt::Key_Up);
        user.click("Cover everything");
        Driver::waitUntil([&] { return user.shows("Added"); });
        QCOMPARE(user.workspace.suite.picks().at(0).test.trace.steps.size(), 1U);
    }

    void aCompleteSuiteShowsItsGuaranteeUntilItLapses() {
        Driver user;
        user.openText("lamp.efsm", "efsm 1\ninput flip\noutput lit\nstate Off initial\nstate On\n"
                                   "up: Off -> On on flip / emit lit\ndown: On -> Off on flip\n");
        user.press(Qt::CTRL | Qt::Key_4);
        QTest::keyClicks(user.find<QWidget>("Criterion"), "Compl");
        user.find<QWidget>("Extra states")->setFocus();
        user.press(Qt::Key_Up);
        user.click("Cover everything");
        Driver::waitUntil([&] { return user.shows("has at most 3 states"); });

        user.workspace.suite.remove({user.workspace.suite.picks().at(0).test.id});
        Driver::waitUntil([&] { return user.shows("Not known to be complete"); });
        QVERIFY(!user.shows("has at most 3 states"));
        user.workspace.suite.undoStack().undo();
        Driver::waitUntil([&] { return user.shows("has at most 3 states"); });

        user.replaceText("input flip", "input flip\ninput set(n: int)");
        Driver::waitUntil([&] { return user.shows("The guarantee has lapsed"); });
        user.click("Fill the gaps");
        Driver::waitUntil([&] { return user.shows("No complete suite can be made: the parameter n of set"); });
    }

    void stopEndsTheSearch() {
        Driver user;
        user.openExample("Vending machine");
        user.press(Qt::CTRL | Qt::Key_4);
        user.find<QWidget>("Criterion")->setFocus();
        user.press(Qt::Key_Down);
        user.press(Qt::Key_Down);
        user.click("Cover everything");
        user.click("Stop");
        Driver::waitUntil([&] { return !user.workspace.cover.isRunning(); });
        QVERIFY(user.shows("Stopped early"));
    }

    void anEditDropsARunningSearch() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.press(Qt::CTRL | Qt::Key_4);
        user.click("Cover everything");
        QVERIFY(user.find<QWidget>("Stop"));
        user.replaceText("coins > 5", "coins > 6");
        QVERIFY(user.shows("the model changed"));
        QVERIFY(user.find<QWidget>("Cover everything")->isEnabled());
    }

    void gapsAreFilledAndUselessTestsFlagged() {
        Driver user;
        openTwoTests(user);
        Driver::waitUntil([&] { return user.workspace.assessment.redundantTests().has_value(); });
        // The second meets no transition, but it is the only one to send an input that must be ignored.
        QCOMPARE(user.column("Tests", TestsModel::Remarks), QStringList({"expects no output", "expects no output"}));
        user.click("Fill the gaps");
        Driver::waitUntil([&] { return user.shows("Added") && user.shows("2 of 3 covered"); });
        QCOMPARE(user.workspace.suite.picks().size(), 3U);
        showTab(user, 0);
        QTRY_COMPARE(user.column("Tests", TestsModel::Remarks).first(), "expects no output · adds nothing");
        user.click("Fill the gaps");
        Driver::waitUntil([&] { return user.shows("No test was added"); });
        showTab(user, 2);
        QTRY_COMPARE(user.column("Criteria", 1).mid(0, 2), QStringList({"100%", "100%"}));
        QCOMPARE(user.column("Criteria", 2).at(1), "2 of 3 covered · 1 infeasible");
    }

    void theMatrixTellsWhichTestMeetsEachRequirement() {
        Driver user;
        coverGate(user, QString::fromUtf8(kGateModel.data())
                            .replace("unlock(coins)", "unlock(coins) @R1")
                            .replace("5]", "5] @R2")
                            .toStdString());
        showTab(user, 3);
        QTRY_COMPARE(user.column("Requirements matrix", 0), QStringList({"R1", "R2"}));
        QCOMPARE(user.column("Requirements matrix", 2), QStringList({"●", ""}));
    }

    void testsAreRenamedMovedAndRemovedAndAllOfItUndone() {
        Driver user;
        openTwoTests(user);
        user.clickRow("Tests", 0);
        user.press(Qt::Key_F2);
        type(user, "first");
        user.press(Qt::Key_Return);
        QTRY_COMPARE(names(user), QStringList({"first", "b"}));
        user.press(Qt::ALT | Qt::Key_Down);
        QCOMPARE(names(user), QStringList({"b", "first"}));
        user.press(Qt::Key_Delete);
        QCOMPARE(names(user), QStringList("b"));
        user.press(Qt::Key_Delete);
        for (int i = 0; i < 4; ++i) {
            QVERIFY(user.window.isWindowModified());
            user.press(QKeySequence::Undo);
        }
        QCOMPARE(names(user), QStringList({"a", "b"}));
        QVERIFY(!user.window.isWindowModified());

        QAbstractItemModel* rows = user.find<QTreeView>("Tests")->model();
        const std::unique_ptr<QMimeData> dragged(rows->mimeData({rows->index(1, 0)}));
        rows->dropMimeData(dragged.get(), Qt::MoveAction, 0, 0, {});
        QCOMPARE(names(user), QStringList({"b", "a"}));
    }

    void savingKeepsWhatIsHalfTypedAndUnknownFields() {
        Driver user;
        openTwoTests(user);
        user.clickRow("Tests", 1);
        user.press(Qt::Key_Delete);
        QTest::mouseClick(user.find<QLineEdit>("Note"), Qt::LeftButton);
        type(user, "one coin");
        user.press(QKeySequence::Save);
        user.clickRow("Tests", 0);
        user.press(Qt::Key_F2);
        type(user, "paying");
        user.press(QKeySequence::Save);
        const auto file = QJsonDocument::fromJson(readFile(user.folder.filePath("gate.tests.json")).c_str());
        QCOMPARE(file["tests"].toArray().size(), 1);
        QCOMPARE(file["tests"][0]["name"].toString(), "paying");
        QCOMPARE(file["tests"][0]["note"].toString(), "one coin");
        QCOMPARE(file["tests"][0]["owner"].toString(), "qa");
        QCOMPARE(file["goals"][0]["ticket"].toInt(), 7);
        QCOMPARE(file["team"].toString(), "doors");
    }

    void theSuiteIsSavedBesideTheModelAndComesBack() {
        Driver user;
        coverGate(user);
        const std::vector<TestCase> tests = user.workspace.suite.contents().tests;
        user.press(QKeySequence::Save);
        QVERIFY(!user.window.isWindowModified());
        QCOMPARE(loadTests(user.folder.filePath("gate.tests.json")).goals.size(), 3U);
        user.openText("other.efsm", kGateModel);
        QVERIFY(user.workspace.suite.picks().empty());
        user.openText("gate.efsm", kGateModel);
        QTRY_VERIFY(user.workspace.suite.contents().tests == tests);
    }

    void anUnreadableTestsFileIsToldAndLeftAlone() {
        Driver user;
        const QString path = user.write("gate.tests.json", "{ half");
        coverGate(user);
        QVERIFY(user.shows("gate.tests.json were not opened"));
        user.answerFileDialog(user.folder.filePath("new.json"));
        user.press(QKeySequence::Save);
        QCOMPARE(readFile(path), "{ half");
        QCOMPARE(loadTests(user.folder.filePath("new.json")).tests.size(), 1U);
    }

    void expectedResultsChangeOnlyWhenAccepted() {
        Driver user;
        coverGate(user);
        showTab(user, 0);
        user.replaceText("unlock(coins)", "unlock(7)");
        QCOMPARE(statuses(user), QStringList("changed"));
        QVERIFY(user.shows("Input 3, push: expected unlock(2), but the model now gives unlock(7)."));
        QCOMPARE(user.column("Steps", 3).last(), "unlock(2)");
        user.click("Show changes");
        QCOMPARE(user.column("Changes", ChangesView::Before), QStringList("unlock(2) -> Open"));
        QCOMPARE(user.column("Changes", ChangesView::After), QStringList("unlock(7) -> Open"));
        user.click("Accept");
        QCOMPARE(statuses(user), QStringList("unchanged"));
        QCOMPARE(user.column("Steps", 3).last(), "unlock(7)");
        user.press(QKeySequence::Undo);
        QCOMPARE(statuses(user), QStringList("changed"));
    }

    void aBrokenTestIsRepairedAfterAnEdit() {
        Driver user;
        coverGate(user);
        showTab(user, 0);
        const TestCase before = user.workspace.suite.picks().at(0).test;
        user.replaceText("coins < 2", "coins < 4");
        user.replaceText("coins == 2", "coins == 4");
        QCOMPARE(statuses(user), QStringList("broken"));
        QVERIFY(!user.find<QWidget>("Accept")->isEnabled());
        user.click("Repair");
        Driver::waitUntil([&] { return user.shows("1 test waits for Accept."); });
        QCOMPARE(statuses(user), QStringList("changed"));
        QCOMPARE(user.column("Changes", ChangesView::After).last(), "unlock(4) -> Open");
        user.click("Show changes");
        QCOMPARE(user.column("Steps", 3).last(), "unlock(2)");
        user.click("Accept");
        QCOMPARE(statuses(user), QStringList("unchanged"));
        QCOMPARE(user.column("Steps", 1), QStringList({"coin", "coin", "coin", "coin", "push"}));
        QCOMPARE(user.workspace.suite.picks().at(0).test.id, before.id);
    }

    void repairAllMendsInputsAndShowsWhatWaits() {
        Driver user;
        user.write("door.tests.json", kDoorTests);
        user.openText("door.puml", "@startuml\n[*] --> Shut\nShut --> Ajar : unlock\nAjar --> Open : push / creak\n"
                                   "Shut --> Shut : wipe / shine\n@enduml\n");
        user.press(Qt::CTRL | Qt::Key_4);
        QTRY_COMPARE(statuses(user), QStringList({"broken", "broken", "unchanged"}));
        user.click("Repair All");
        Driver::waitUntil([&] { return user.shows("Repaired 1 test. 1 test waits for Accept."); });
        QCOMPARE(statuses(user), QStringList({"unchanged", "broken", "unchanged"}));
        QCOMPARE(user.column("Changes", ChangesView::Where),
                 QStringList({"in · before 1", "out · before 1", "out · 2"}));
        QCOMPARE(user.column("Changes", ChangesView::Before).last(), "pull -> Shut");
        QCOMPARE(user.column("Changes", ChangesView::After).last(), "removed");
        user.click("Accept");
        QCOMPARE(statuses(user), QStringList(3, "unchanged"));
        user.press(QKeySequence::Undo);
        user.press(QKeySequence::Undo);
        QVERIFY(user.workspace.suite.contents().tests == parseTests(kDoorTests).tests);
    }

    void aTestWithOldNamesShowsWhatFiresNow() {
        Driver user;
        user.write("door.tests.json", kDoorTests);
        user.openText("door.puml", "@startuml\n[*] --> Shut\nShut --> Open : push / creak\nOpen --> Shut : pull\n"
                                   "Shut --> Shut : wipe / shine\n@enduml\n");
        user.press(Qt::CTRL | Qt::Key_4);
        QTRY_COMPARE(statuses(user), QStringList(3, "unchanged"));
        user.clickRow("Tests", 1);
        QCOMPARE(user.column("Steps", 2), QStringList({"Shut_push_Open", "Open_pull_Shut"}));
        const Model& model = user.workspace.document.machine()->model();
        QCOMPARE(user.workspace.highlight.path(), std::vector({model.transitions[0].id, model.transitions[1].id}));
        QVERIFY(!user.workspace.suite.isModified());
    }

    void aTestThatFailedInARunHasNoTickUntilItPasses() {
        Driver user;
        coverGate(user);
        const auto icon = [&] {
            const QModelIndex row = user.find<QTreeView>("Tests")->model()->index(0, 0);
            return row.data(Qt::DecorationRole).value<QIcon>().pixmap(16).toImage();
        };
        const auto runAgainst = [&](const QString& paid) {
            const QString script = user.write("gate.sh", R"(while read -r line; do case $line in
*push*) echo '{"outputs": [{"name": "unlock", "args": [)" + paid.toStdString() +
                                                             R"(]}]}';;
*) echo '{"outputs": []}';;
esac; done)");
            showTab(user, 4);
            auto* field = user.find<QLineEdit>("Adapter command");
            QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(field, "sh '" + script + "'");
            QTest::keyClick(field, Qt::Key_Return);
            Driver::waitUntil([&] { return !user.shows("Running…") && !user.shows("Shrinking…"); });
            showTab(user, 0);
        };
        showTab(user, 0);
        const QImage tick = icon();
        runAgainst("9");
        QCOMPARE(statuses(user), QStringList("failed"));
        QVERIFY(icon() != tick);
        runAgainst("2");
        QCOMPARE(statuses(user), QStringList("unchanged"));
        QVERIFY(icon() == tick);
    }

    void anInconclusiveTestSaysSo() {
        Driver user;
        openTwoTests(user);
        user.click("Run");
        auto* field = user.find<QLineEdit>("Adapter command");
        QTest::keyClicks(field, R"(while read -r line; do echo '{"outputs": []}'; done)");
        QTest::keyClick(field, Qt::Key_Return);
        Driver::waitUntil([&] { return !user.shows("Running…"); });
        showTab(user, 0);
        QCOMPARE(statuses(user), QStringList(2, "inconclusive"));
    }

    void exportIsGivenTheSuiteAndTheSelection() {
        Driver user;
        openTwoTests(user);
        std::set<std::string> chosen;
        connect(user.find<SuitePanel>(), &SuitePanel::exportRequested, &user.window,
                [&](const TestSuite&, const std::set<std::string>& selected) { chosen = selected; });
        user.clickRow("Tests", 1);
        user.click("Export…");
        QCOMPARE(chosen, std::set{user.workspace.suite.picks().at(1).test.id});
    }

    void theDeepCheckFollowsEditsAndItsWitnessOpens() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_M);
        const auto found = [&](const QString& words) {
            Driver::waitUntil([&] { return !user.workspace.deep.isBusy(); });
            return user.column("Problems", ProblemsView::Message).join(u' ').contains(words);
        };
        QVERIFY(found("'never' can never fire"));
        QCOMPARE(user.find<DiagramView>()->marks().problems.size(), 1U);
        user.replaceText("never:", "early: Shut -> Open on push [coins >= 1]\nnever:");
        QVERIFY(user.column("Problems", ProblemsView::Message).isEmpty());
        QVERIFY(found("overlaps"));
        user.clickRow("Problems", 0);
        user.press(Qt::Key_Return);
        QVERIFY(user.find<SimulatorPanel>());
        QCOMPARE(user.column("Steps", 1), QStringList({"coin", "coin", "push"}));
    }
};

PATHFRONT_SUITE(SuitePanelTest)

} // namespace pathfront::testing

#include "suite_panel_test.moc"
