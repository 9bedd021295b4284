#include "core/generate/fronts/choosing.h"
#include "core/io/files.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "tests/ui/window/sample_models.h"
#include "ui/panels/front/choice_bar.h"
#include "ui/panels/front/front_view.h"
#include "ui/panels/steps/steps_model.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QGraphicsItem>
#include <QGraphicsView>
#include <QHeaderView>
#include <QSlider>
#include <QSpinBox>
#include <QSvgRenderer>
#include <QTabBar>
#include <QTreeView>

namespace pathfront::testing {

class ChoosingTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const TargetFront> searchVending(Driver& user) {
        user.openExample("Vending machine");
        user.clickTransition("t8");
        user.runBriefly();
        return user.workspace.search.found(*user.workspace.highlight.target()).front;
    }

    static void openTab(Driver& user, const QString& title) {
        auto* bar = user.find<QTabWidget>("Details")->tabBar();
        for (int tab = 0; tab < bar->count(); ++tab) {
            if (bar->tabText(tab) == title) {
                QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
            }
        }
    }

    static void toggle(Driver& user, const QString& setting) { user.chooseFromMenu({"Search", "Chart", setting}); }

private Q_SLOTS:

    void oneClickChoosesByARule() {
        Driver user;
        const auto front = searchVending(user);
        const auto selected = [&] { return std::optional<std::size_t>(user.find<FrontChart>()->selected()); };
        user.click("Most thorough");
        QCOMPARE(selected(), mostThoroughPoint(*front));
        user.click("Knee");
        QCOMPARE(selected(), kneePoint(*front));
        user.click("Shortest");
        QCOMPARE(selected(), shortestPoint(*front));
        const std::size_t inputs = front->points[1].stimuli.size();
        auto* most = user.find<QSpinBox>("Most inputs");
        QTest::keySequence(most, QKeySequence::SelectAll);
        QTest::keyClicks(most, QString::number(inputs));
        QCOMPARE(selected(), bestPointWithin(*front, inputs));
    }

    void aRuleChoosesNothingBeforeThereIsAFront() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        auto* most = user.window.findChild<FrontView*>()->findChild<ChoiceBar*>()->findChild<QSpinBox*>();
        QTest::keyClick(most, Qt::Key_Up);
        QCOMPARE(most->value(), 11);
        QVERIFY(user.workspace.highlight.path().empty());
    }

    void hoveringPreviewsAPathAndLeavingRestoresIt() {
        Driver user;
        searchVending(user);
        user.clickPoint(0);
        const std::vector<ElementId> chosen = user.workspace.highlight.path();
        auto* chart = user.find<FrontChart>();
        const auto hover = [&](QPoint at) {
            QTest::mouseMove(user.window.windowHandle(), chart->mapTo(&user.window, at));
        };
        hover(chart->positionOf(static_cast<int>(chart->points().size()) - 1));
        QVERIFY(user.workspace.highlight.path().size() > chosen.size());
        hover({3, 3});
        QCOMPARE(user.workspace.highlight.path(), chosen);
    }

    void theSortedTableMirrorsTheChart() {
        Driver user;
        const auto front = searchVending(user);
        openTab(user, "Table");
        const QHeaderView* header = user.find<QTreeView>("Tests on the front")->header();
        for (int click = 0; click < 2; ++click) {
            QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(1) + 15, 8});
        }
        QCOMPARE(user.column("Tests on the front", 1).first().toLongLong(), std::ssize(front->points.back().stimuli));
        user.clickRow("Tests on the front", 0);
        QCOMPARE(user.find<FrontChart>()->selected(), static_cast<int>(front->points.size()) - 1);
        QVERIFY(!user.workspace.highlight.path().empty());
    }

    void comparesTwoPoints() {
        Driver user;
        const auto front = searchVending(user);
        user.clickPoint(0);
        user.press(Qt::SHIFT | Qt::Key_End);
        QVERIFY(user.shows("than t8-1"));
        Driver::waitUntil([&] { return !user.column("Differences", 0).isEmpty(); });
        const QStringList changes = user.column("Differences", 0);
        const QStringList kinds = user.column("Differences", 2);
        int gain = 0;
        for (qsizetype row = 0; row < changes.size(); ++row) {
            gain += kinds[row] != "affecting transition" ? 0 : changes[row] == "adds" ? 1 : -1;
        }
        QCOMPARE(gain, front->points.back().affectingFired - front->points.front().affectingFired);
        QVERIFY(!user.workspace.highlight.shading().shades.empty());
        openTab(user, "Steps");
        QVERIFY(user.workspace.highlight.shading().shades.empty());
    }

    void replaysANewSearchAndOverlaysTheLast() {
        Driver user;
        searchVending(user);
        QTest::keyClicks(user.find<QComboBox>("Algorithm"), "mgeo");
        user.setOption("Evaluations", "200000");
        user.setOption("Runs", "1");
        user.click("Run");
        Driver::waitUntil([&] { return user.find<QAbstractButton>("Run")->isEnabled(); });
        user.click("Hold");
        const ChartContent& chart = user.find<FrontChart>()->chart();
        QCOMPARE(chart.lines.size(), 2U);
        QVERIFY(chart.lines[0].label.startsWith("mgeo") && chart.lines[1].label.startsWith("guided"));

        QTest::keyClick(user.find<QSlider>("Timeline"), Qt::Key_Home);
        const QList<QPointF> first = chart.lines[0].places;
        QVERIFY(user.find<Plot>("Hypervolume")->chart().cursor);
        user.click("Skip");
        QVERIFY(chart.lines[0].places != first);
        QCOMPARE(chart.lines[0].places.size(), std::ssize(user.find<FrontChart>()->points()));
        QVERIFY(user.shows("Click a point"));

        QVERIFY(chart.faint.isEmpty());
        toggle(user, "Dominated Candidates");
        QVERIFY(chart.faint.contains(first.first()));
        toggle(user, "Dominated Candidates");
    }

    void exportsTheChart() {
        Driver user;
        user.openText("formula.efsm", "efsm 1\ninput go\nstate A initial\n\"=1+1\": A -> A on go\n");
        user.clickTransition("=1+1");
        user.runBriefly();
        const auto exported = [&](const QString& format) {
            const QString path = user.folder.filePath("chart." + format.toLower());
            user.answerFileDialog(path);
            user.chooseFromMenu({"Search", "Chart", "Export Front", format + u'…'});
            return QByteArray::fromStdString(readFile(path));
        };
        QVERIFY(exported("CSV").split('\n').value(1).startsWith("\"'=1+1\","));
        QCOMPARE(QImage::fromData(exported("PNG")).size(), QSize(1440, 880));
        const QByteArray svg = exported("SVG");
        QVERIFY(QSvgRenderer(svg).isValid() && svg.contains("Inputs"));
    }

    void extendsAPickThatShowsNothing() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.clickTransition("pay");
        user.runBriefly();
        user.clickPoint(0);
        user.click("Pick");
        Driver::waitUntil([&] { return user.shows("would pass if pay did nothing. 2 more inputs"); });
        Driver::waitUntil([&] { return user.find<FrontChart>()->points().front().flagged; });
        user.click("Extend");
        QCOMPARE(user.column("Steps", StepsModel::Outputs), QStringList({"none", "none", "unlock(2)"}));
        QCOMPARE(user.workspace.suite.picks().size(), 1U);
        QCOMPARE(user.workspace.suite.picks().front().test.trace.steps.size(), 3U);
    }

    void aClickTakesBackATargetThatWasChangedElsewhere() {
        Driver user;
        user.openExample("Vending machine");
        user.clickTransition("t8");
        const auto target = user.workspace.highlight.target();
        user.workspace.highlight.setTarget(std::nullopt);
        QTest::qWait(QApplication::doubleClickInterval());
        user.clickTransition("t8");
        QVERIFY(target && user.workspace.highlight.target() == target);
    }

    void explainsDependenceAndDrawsItsGraph() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.clickTransition("open");
        user.click("Dependence");
        Driver::waitUntil([&] { return user.column("Influences", 0).size() >= 2; });
        user.clickRow("Influences", 1);
        QCOMPARE(user.column("Chain", 1), QStringList({"pay sets coins, which open reads", "open is the target"}));
        QCOMPARE(user.workspace.highlight.shading().shades.at(user.workspace.highlight.path().front()), Shade::Key);

        user.click("Graph");
        const QGraphicsScene* scene = user.find<QGraphicsView>("Dependence graph")->scene();
        Driver::waitUntil([&] { return !scene->items().isEmpty(); });
        QVERIFY(
            std::ranges::any_of(scene->items(), [](auto* item) { return item->toolTip().contains("pay sets coins"); }));
        user.click("Dependence");
        QVERIFY(user.workspace.highlight.shading().shades.empty());
    }
};

PATHFRONT_SUITE(ChoosingTest)

} // namespace pathfront::testing

#include "choosing_test.moc"
