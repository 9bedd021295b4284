#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "ui/window/problems_view.h"

#include <QComboBox>

namespace pathfront::testing {
namespace {

constexpr std::string_view kCounter = R"(efsm 1
var n: int
input inc
input go
state A initial
state B final
up: A on inc / n++
goal: A -> B on go [n == 600]
)";

// No method tells when the generator gives one value, and its values are too many to visit.
constexpr std::string_view kHash = R"(efsm 1
var h: int = 1
input mix
input go
state A initial
state B final
step: A on mix / h = h * 48271 % 2147483647
goal: A -> B on go [h == 1234567]
)";

} // namespace

class SearchLongerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void theSuiteOffersItUntilNothingIsUnknown() {
        Driver user;
        user.openText("counter.efsm", kCounter);
        user.press(Qt::CTRL | Qt::Key_4);
        user.find<QWidget>("Longest test")->setFocus();
        user.press(Qt::Key_Up);
        user.click("Cover everything");
        Driver::waitUntil([&] { return user.shows("1 of 2 covered · 1 unknown"); });
        user.find<QWidget>("Longest test")->setFocus();
        user.press(Qt::Key_Down);
        user.click("Search longer");
        Driver::waitUntil([&] { return !user.workspace.cover.isRunning() && user.shows("2 of 2 covered"); });
        QVERIFY(!user.workspace.cover.nextEffort(Criterion::Transitions));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, user.click("Search longer"));
    }

    void frontsGoOnWithTheUnknownTargetsAlone() {
        Driver user;
        user.openText("counter.efsm", kCounter);
        user.click("Run");
        Driver::waitUntil([&] { return user.shows("1 target is unknown."); });
        user.find<QComboBox>("Target")->setFocus();
        user.press(Qt::Key_Down);
        user.press(Qt::Key_Down);
        QVERIFY(user.shows("the shortest test for it has 601 inputs, over the limit of 500"));
        user.click("Search longer");
        const SearchSession& session = user.workspace.search;
        QCOMPARE(session.latest()->options.targets, std::vector{1});
        QCOMPARE(session.latest()->options.effort, 4);
        Driver::waitUntil([&] { return session.status() == SearchSession::Status::Idle; });
        QVERIFY(session.found(session.machine()->model().transitions[0]).hasPoints());
        QCOMPARE(session.latest()->result.fronts[0]->points.at(0).stimuli.size(), 601);
        QVERIFY(!user.shows("is unknown"));
    }

    void theProblemsSayWhatTheDeepCheckLeftOpen() {
        Driver user;
        user.openText("hash.efsm", kHash);
        user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_M);
        QTRY_VERIFY_WITH_TIMEOUT(!user.workspace.deep.isBusy(), 200'000);
        QCOMPARE(user.column("Problems", ProblemsView::Witness), QStringList{"Search longer"});
        QVERIFY(user.column("Problems", ProblemsView::Message).front().contains("goal: no test or proof came from"));
        auto* problems = user.find<ProblemsView>();
        QTest::mouseClick(problems->viewport(), Qt::LeftButton, {},
                          problems->visualRect(problems->model()->index(0, ProblemsView::Witness)).center());
        QVERIFY(user.workspace.deep.isBusy());
        QCOMPARE(user.column("Problems", ProblemsView::Message), QStringList{"The deep check is still at work."});
    }

    void theChartMarksWhatIsProvedShortest() {
        Driver user;
        user.openText("counter.efsm", kCounter);
        user.clickTransition("up");
        user.runBriefly();
        const ChartContent& chart = user.find<FrontChart>()->chart();
        QVERIFY(chart.markers.front().dotted);
        QCOMPARE(chart.dotLabel, "proved shortest");
    }
};

PATHFRONT_SUITE(SearchLongerTest)

} // namespace pathfront::testing

#include "search_longer_test.moc"
