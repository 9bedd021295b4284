#include "core/io/tests_file.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "ui/panels/steps/steps_model.h"

namespace pathfront::testing {

class MainJobTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void goesFromTheWelcomePageToSavedTests() {
        Driver user;
        user.openExample("Vending machine");
        QVERIFY(user.window.windowTitle().startsWith("vending.efsm"));
        user.clickTransition("t8");
        user.runBriefly();
        QVERIFY(user.shows("1 of 1 covered"));
        const MachineRef machine = user.workspace.document.machine();
        const auto front = user.workspace.search.found(machine->model().transitions[7].id).front;
        QVERIFY(front->points.size() >= 2);
        QCOMPARE(user.find<FrontChart>()->points().size(), front->points.size());

        user.clickPoint(0);
        const Trace shortest = traceOf(machine, front->points.front().stimuli);
        QCOMPARE(user.column("Steps", StepsModel::Input).size(), std::ssize(shortest.steps));
        QVERIFY(user.column("Steps", StepsModel::Outputs).contains("returnCoin"));
        QStringList fired = user.column("Steps", StepsModel::Fired);
        const auto rowOfTarget = static_cast<int>(fired.indexOf("t8"));
        fired.removeAll("ignored");
        QStringList numbered;
        for (const ElementId id : user.workspace.highlight.path()) {
            numbered << QString::fromStdString((*user.workspace.document.syntax()->find(id))->name.text);
        }
        QCOMPARE(numbered, fired);
        user.clickRow("Steps", rowOfTarget);
        QCOMPARE(numbered.value(user.workspace.highlight.step().value_or(-1)), "t8");

        user.click("Pick");
        user.clickPoint(0);
        user.press(Qt::Key_End);
        user.press(Qt::Key_Space);
        QVERIFY(user.find<FrontChart>()->points().front().picked);
        QVERIFY(user.find<FrontChart>()->points().back().picked);
        QVERIFY(user.window.isWindowModified());

        user.answerFileDialog(user.folder.filePath("tea"));
        user.press(Qt::CTRL | Qt::Key_T);
        QVERIFY(!user.window.isWindowModified());

        const TestSuite saved = loadTests(user.folder.filePath("tea.json"));
        QCOMPARE(saved.model, "vending.efsm");
        QCOMPARE(saved.seed, 1U);
        QCOMPARE(saved.goals.size(), 1U);
        QCOMPARE(saved.tests.size(), 2U);
        QCOMPARE(saved.tests[0].target, "t8");
        QCOMPARE(saved.tests[0].f1, front->points.front().f1);
        QVERIFY(saved.tests[0].trace == shortest);
        QVERIFY(saved.tests[1].trace == traceOf(machine, front->points.back().stimuli));
    }
};

PATHFRONT_SUITE(MainJobTest)

} // namespace pathfront::testing

#include "main_job_test.moc"
