#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "tests/ui/window/sample_models.h"
#include "ui/panels/search/targets_model.h"
#include "ui/panels/steps/steps_model.h"
#include "ui/window/problems_view.h"

#include <QComboBox>
#include <QPushButton>

namespace pathfront::testing {

class SearchingTest : public QObject {
    Q_OBJECT

    static void startEndlessSearch(Driver& user) {
        user.openText("gate.efsm", kGateModel);
        user.clickTransition("open");
        QTest::keyClicks(user.find<QComboBox>("Algorithm"), "mgeo");
        user.setOption("Evaluations", "1000000000");
        user.press(Qt::CTRL | Qt::Key_R);
        Driver::waitUntil([&] { return user.shows("1 of 1 covered"); });
    }

private Q_SLOTS:

    void anAlgorithmBringsItsOwnBudget() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.click("Options");
        QTest::keyClicks(user.find<QComboBox>("Algorithm"), "mgeo-");
        const FrontOptions budget = FrontOptions::defaultsFor(Algorithm::MgeoBits);
        QCOMPARE(user.find<QWidget>("Evaluations")->property("value").toInt(), budget.evaluations);
        QCOMPARE(user.find<QWidget>("Runs")->property("value").toInt(), budget.runs);
        QCOMPARE(user.find<QWidget>("Restarts")->property("value").toInt(), budget.restarts);
        QCOMPARE(user.find<QWidget>("Max. length")->property("value").toInt(), budget.maxLength);
    }

    void theDiagramAndTheListAgreeOnTheTarget() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        QVERIFY(user.shows("Click a transition, then Run"));
        auto* targets = user.find<QComboBox>("Target");
        user.clickTransition("pay");
        QCOMPARE(targets->currentText(), "pay: Shut → Shut on coin");
        QTest::keyClick(targets, Qt::Key_Down);
        QCOMPARE(user.workspace.highlight.target(), user.workspace.document.machine()->model().transitions[1].id);
        QVERIFY(user.shows("Press Run to find tests for open"));
    }

    void afterSearchingForAllEachTransitionShowsItsFront() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.runBriefly();
        QVERIFY(user.shows("2 of 3 covered"));
        QVERIFY(user.column("Targets", TargetsModel::Result).value(1).startsWith("3 inputs"));
        QCOMPARE(user.column("Targets", TargetsModel::Front).last(), "infeasible");
        const QString reason = user.column("Targets", TargetsModel::Result).last();
        QVERIFY(reason.contains("coins"));

        user.clickRow("Targets", 1);
        user.clickPoint(0);
        QCOMPARE(user.column("Steps", StepsModel::Input), QStringList({"coin", "coin", "push"}));
        QCOMPARE(user.column("Steps", StepsModel::Outputs), QStringList({"none", "none", "unlock(2)"}));

        user.clickTransition("never");
        QVERIFY(user.shows("never can never fire"));
        QVERIFY(user.shows(reason));
        QVERIFY(user.workspace.highlight.path().empty());
        user.clickTransition("pay");
        QCOMPARE(user.find<FrontChart>()->points().front().at.x(), 1);
    }

    void pausesResumesAndStopsWithoutLosingTheFront() {
        Driver user;
        startEndlessSearch(user);
        QVERIFY(!user.find<QPushButton>("Run")->isEnabled());
        const auto evaluations = [&] { return user.workspace.search.latest()->result.evaluations; };

        user.click("Pause");
        Driver::waitUntil([&] {
            const std::int64_t before = evaluations();
            QTest::qWait(300);
            return evaluations() == before;
        });
        QVERIFY(user.shows("Paused"));
        const std::int64_t atPause = evaluations();
        user.click("Resume");
        Driver::waitUntil([&] { return evaluations() > atPause; });

        user.click("Stop");
        Driver::waitUntil([&] { return user.find<QPushButton>("Run")->isEnabled(); });
        QVERIFY(user.shows("Stopped · 1 of 1 covered"));
        QVERIFY(!user.find<FrontChart>()->points().empty());
    }

    void openingAnotherModelEndsTheSearch() {
        Driver user;
        startEndlessSearch(user);
        user.clickPoint(0);
        user.openText("tiny.efsm", "efsm 1\ninput go\nstate A initial\nt1: A -> A on go\n");
        QCOMPARE(user.workspace.search.status(), SearchSession::Status::Idle);
        QVERIFY(user.shows("Click a transition, then Run"));
        QVERIFY(!user.shows("covered"));
        QVERIFY(user.workspace.highlight.path().empty());
    }

    void aMendedInvariantIsNoLongerAProblem() {
        Driver user;
        user.openText("count.efsm", "efsm 1\nvar n: int = 0\ninput up\ninvariant small: n < 2\nstate A initial\n"
                                    "t1: A -> A on up [n < 3] / n += 1\n");
        user.runBriefly();
        QVERIFY(user.shows("1 model fault"));
        user.replaceText("n < 2", "n < 4");
        Driver::waitUntil([&] { return user.workspace.document.isCompiled() && !user.workspace.deep.isBusy(); });
        QCOMPARE(user.column("Problems", ProblemsView::Message), QStringList());
    }

    void reportsAFaultWithItsInputs() {
        Driver user;
        user.openText("faulty.efsm", "efsm 1\nvar n: int = 2\nvar x: int = 0\ninput down\nstate A initial\n"
                                     "t1: A -> A on down / n -= 1; x = 6 / n\n");
        user.runBriefly();
        QVERIFY(user.shows("1 model fault"));
        QCOMPARE(user.column("Problems", ProblemsView::Message),
                 QStringList("division by zero in t1, on the inputs: down down"));
        QVERIFY(user.column("Problems", ProblemsView::Place).first().startsWith("Line 6,"));
    }
};

PATHFRONT_SUITE(SearchingTest)

} // namespace pathfront::testing

#include "searching_test.moc"
