#include "core/edit/layout_edits.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "tests/ui/window/sample_models.h"
#include "ui/panels/search/targets_model.h"
#include "ui/panels/simulator/simulator_panel.h"
#include "ui/window/problems_view.h"

#include <QComboBox>
#include <QPushButton>
#include <QSignalSpy>

namespace pathfront::testing {

class FollowingEditsTest : public QObject {
    Q_OBJECT

    static void choosePoint(Driver& user) {
        user.openText("gate.efsm", kGateModel);
        user.clickTransition("open");
        user.runBriefly();
        user.clickPoint(0);
    }

private Q_SLOTS:

    void aFrontStaysWithItsTransition() {
        Driver user;
        choosePoint(user);
        const std::vector<ElementId> path = user.workspace.highlight.path();
        user.replaceText("pay:", "kick: Open -> Open on coin\npay:");
        user.replaceText("open:", "pass:");
        QVERIFY(user.shows("Out of date: the model has changed"));
        QVERIFY(user.find<QComboBox>("Target")->currentText().startsWith("pass:"));
        QVERIFY(user.shows("open-1"));
        QCOMPARE(user.workspace.highlight.path(), path);

        user.replaceText("coins == 2", "coins ==");
        QVERIFY(user.shows("open-1"));
        QVERIFY(!user.find<QPushButton>("Run")->isEnabled());
        user.press(QKeySequence::Undo);
        user.runBriefly();
        QVERIFY(!user.shows("Out of date"));
    }

    void layoutOutdatesNothing() {
        Driver user;
        choosePoint(user);
        user.workspace.document.edit("Move", [](Draft& draft) {
            const auto& entries = draft.tree().entries();
            const auto state =
                std::ranges::find(entries, DeclarationKind::State, [](const auto& entry) { return entry->kind; });
            storeLayout(draft, {.places = {{state->id, {10, 20}}}});
        });
        QVERIFY(user.window.isWindowModified());
        QVERIFY(user.shows("open-1") && !user.shows("Out of date"));
    }

    void anEditTakenBackOutdatesNothing() {
        Driver user;
        choosePoint(user);
        user.replaceText("coins > 5", "coins > 6");
        QVERIFY(user.shows("Out of date"));
        user.press(QKeySequence::Undo);
        QVERIFY(user.shows("open-1") && !user.shows("Out of date"));
    }

    void theVerdictOnALargeModelArrivesLater() {
        Driver user;
        user.openText("long.efsm", "// " + std::string(300'000, '-') + "\n" + std::string(kGateModel));
        user.replaceText("coins > 5", "coins >");
        QVERIFY(user.shows("Checking the model"));
        QTRY_VERIFY(user.shows("the model has errors"));
    }

    void theTargetCanBeDeletedDuringASearch() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.clickTransition("never");
        user.setOption("Runs", "10000");
        user.click("Run");
        user.replaceText("never: Open -> Shut on push [coins > 5]\n", "");
        QCOMPARE(user.workspace.search.status(), SearchSession::Status::Running);
        QCOMPARE(user.column("Targets", TargetsModel::Target), QStringList({"pay", "open"}));
        QVERIFY(user.shows("Out of date"));
        user.click("Stop");
        QTRY_VERIFY(user.find<QPushButton>("Run")->isEnabled());
    }

    void aPickIsChangedWhileTheModelDisagrees() {
        Driver user;
        choosePoint(user);
        user.click("Pick");
        user.press(Qt::CTRL | Qt::Key_4);
        user.replaceText("coins > 5", "coins > 6");
        QCOMPARE(user.column("Tests", 2), QStringList("unchanged"));
        user.replaceText("unlock(coins)", "unlock(7)");
        QCOMPARE(user.column("Tests", 2), QStringList("changed"));
        user.press(QKeySequence::Undo);
        QCOMPARE(user.column("Tests", 2), QStringList("unchanged"));
    }

    void pointsAndPicksOpenInTheSimulator() {
        for (const Qt::Key tab : {Qt::Key_3, Qt::Key_4}) {
            Driver user;
            choosePoint(user);
            user.click("Pick");
            user.press(Qt::CTRL | tab);
            const QStringList inputs = user.column("Steps", 1);
            user.click("Simulate");
            QVERIFY(user.find<SimulatorPanel>());
            QCOMPARE(user.column("Steps", 1), inputs);
        }
    }

    void aProblemLeadsToItsElement() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.replaceText("coins > 5", "cions > 5");
        QCOMPARE(user.column("Problems", ProblemsView::Message).size(), 1);
        const QSignalSpy revealed(&user.workspace.selection, &Selection::revealed);
        user.clickRow("Problems", 0);
        QCOMPARE(revealed.size(), 1);
        QCOMPARE((*user.workspace.document.syntax()->find(user.workspace.selection.single()))->name.text, "never");
        user.press(QKeySequence::Undo);
        QVERIFY(user.column("Problems", ProblemsView::Message).isEmpty());
    }
};

PATHFRONT_SUITE(FollowingEditsTest)

} // namespace pathfront::testing

#include "following_edits_test.moc"
