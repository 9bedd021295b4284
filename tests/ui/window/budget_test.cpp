#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "ui/panels/front/front_chart.h"
#include "ui/panels/steps/steps_model.h"

#include <QAbstractButton>
#include <QSpinBox>
#include <QTabBar>
#include <QTabWidget>

namespace pathfront::testing {
namespace {

constexpr std::string_view kLampModel = R"(efsm 1
var level: int = 0
input press
input dim
input ask
output lit
output shows(level: int)
state Off initial
state On
light: Off -> On on press / level = 2; emit lit
lower: On -> On on dim [level > 0] / level -= 1
tell: On -> On on ask / emit shows(level)
dark: On -> Off on press
)";

void findSuites(Driver& user) {
    Driver::waitUntil([&] { return user.find<QAbstractButton>("Find suites")->isEnabled(); });
    user.click("Find suites");
    Driver::waitUntil([&] { return !user.workspace.budget.isRunning(); });
}

qsizetype inputsInSuite(const Driver& user) {
    qsizetype inputs = 0;
    for (const Suite::Pick& pick : user.workspace.suite.picks()) {
        inputs += std::ssize(pick.test.trace.steps);
    }
    return inputs;
}

void useAsSuite(Driver& user) {
    const int steps = user.workspace.suite.undoStack().index();
    user.click("Use as suite");
    Driver::waitUntil([&] { return user.workspace.suite.undoStack().index() == steps + 1; });
}

} // namespace

class BudgetTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void draggingShowsTestsCoverageAndWhatMoreWouldBuy() {
        Driver user;
        user.openText("lamp.efsm", kLampModel);
        user.runBriefly();
        user.click("Front of Suites");
        Driver::waitUntil([&] { return user.workspace.budget.found() && !user.workspace.budget.isRunning(); });
        auto* chart = user.find<FrontChart>("Front of suites");
        QCOMPARE(chart->chart().markers.back().label, "default suite");
        const auto shadeOf = [&](int transition) {
            const auto& shades = user.workspace.highlight.shading().shades;
            const auto found = shades.find(user.workspace.document.machine()->model().transitions[transition].id);
            return found == shades.end() ? Shade::Excluded : found->second;
        };

        QCoreApplication::processEvents();
        const int last = static_cast<int>(chart->points().size()) - 1;
        QTest::mousePress(chart, Qt::LeftButton, {}, chart->positionOf(last));
        QCOMPARE(chart->selected(), last);
        Driver::waitUntil([&] { return shadeOf(3) == Shade::Done; });
        QTest::mouseMove(chart, chart->positionOf(0));
        QTest::mouseRelease(chart, Qt::LeftButton, {}, chart->positionOf(0));
        QCOMPARE(user.find<QSpinBox>("Budget")->value(), 1);
        Driver::waitUntil([&] { return user.column("Tests of this suite", 0) == QStringList{"1"}; });
        QCOMPARE(shadeOf(0), Shade::Done);
        QCOMPARE(shadeOf(3), Shade::Missing);

        user.clickRow("Tests of this suite", 0);
        QCOMPARE(user.column("Steps", StepsModel::Outputs), QStringList{"lit"});
        QCOMPARE(user.workspace.highlight.path().size(), 1U);

        QTabBar* tabs = user.find<QTabWidget>("Details of the suite")->tabBar();
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(1).center());
        QVERIFY(user.column("Mutants gained", 0).contains("tell"));
        QCOMPARE(shadeOf(2), Shade::Key);

        QTest::keyClick(chart, Qt::Key_Right);
        QCOMPARE(user.find<QSpinBox>("Budget")->value(), chart->points()[1].at.x());
        user.press(Qt::CTRL | Qt::Key_1);
        QVERIFY(user.workspace.highlight.shading().shades.empty());
    }

    void aPointReplacesTheSuiteInOneStep() {
        Driver user;
        user.openText("lamp.efsm", kLampModel);
        user.press(Qt::CTRL | Qt::Key_7);
        findSuites(user);
        auto* chart = user.find<FrontChart>();
        QTest::keyClick(chart, Qt::Key_End);
        useAsSuite(user);
        const TestSuite whole = user.workspace.suite.contents();
        QCOMPARE(inputsInSuite(user), chart->points().back().at.x());
        QVERIFY(chart->points().back().picked);

        QTest::keyClick(chart, Qt::Key_Home);
        useAsSuite(user);
        QCOMPARE(inputsInSuite(user), 1);
        QCOMPARE(user.workspace.suite.contents().options.back(), (NamedValue{"budget", {std::int64_t{1}}}));
        user.press(QKeySequence::Undo);
        QVERIFY(user.workspace.suite.contents() == whole);

        user.press(QKeySequence::Redo);
        const std::string kept = user.workspace.suite.picks().front().test.id;
        QTest::keyClick(user.find<QAbstractButton>("Keep the suite's tests"), Qt::Key_Space);
        findSuites(user);
        QTest::keyClick(chart, Qt::Key_End);
        useAsSuite(user);
        QCOMPARE(user.workspace.suite.picks().front().test.id, kept);
        QCOMPARE(inputsInSuite(user), chart->points().back().at.x());
    }

    void aLongerSearchKeepsTheFrontOnViewAndAnEditDropsIt() {
        Driver user;
        user.openText("lamp.efsm", kLampModel);
        user.press(Qt::CTRL | Qt::Key_7);
        findSuites(user);
        user.click("Search longer");
        QVERIFY(user.shows("% caught"));
        Driver::waitUntil([&] { return !user.workspace.budget.isRunning(); });
        QCOMPARE(user.workspace.budget.found()->request->options.effort, 4);

        user.click("Search longer");
        user.click("Stop");
        Driver::waitUntil([&] { return !user.workspace.budget.isRunning(); });
        QVERIFY(user.workspace.budget.found()->front.whole);

        user.replaceText("level = 2", "level = 3");
        QVERIFY(user.shows("The model has changed"));
        QVERIFY(user.workspace.highlight.shading().shades.empty());
    }
};

PATHFRONT_SUITE(BudgetTest)

} // namespace pathfront::testing

#include "budget_test.moc"
