#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "tests/ui/window/sample_models.h"

namespace pathfront::testing {

class MutantsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void survivorsAreListedMarkedAndThenCaught() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.press(Qt::CTRL | Qt::Key_4);
        user.find<QWidget>("Criterion")->setFocus();
        user.press(Qt::Key_Down);
        user.click("Cover everything");
        Driver::waitUntil([&] { return user.shows("Added"); });
        user.find<QWidget>("Criterion")->setFocus();
        user.press(Qt::Key_End);
        Driver::waitUntil([&] { return user.shows(" caught"); });
        const qsizetype row = user.column("Goals", 0).indexOf("pay: coins <= 2 instead of coins < 2");
        QCOMPARE(user.column("Goals", 1).at(row), "survived");
        user.clickRow("Goals", static_cast<int>(row));
        QVERIFY(user.shows("Every test would pass with this mistake in pay"));
        const ElementId pay = user.workspace.document.machine()->model().transitions.front().id;
        QCOMPARE(user.workspace.highlight.shading().shades.at(pay), Shade::Partial);
        QCOMPARE(user.workspace.highlight.shading().legend.at(Shade::Partial), "Some survive");

        user.click("Fill the gaps");
        Driver::waitUntil([&] { return user.shows(" equivalent") && user.shows("Added"); });
        QVERIFY(!user.column("Goals", 1).contains("survived"));
        QCOMPARE(user.workspace.highlight.shading().shades.at(pay), Shade::Done);
    }

    void theMainButtonMakesTheSuiteThatCatchesTheMost() {
        Driver user;
        user.openText(
            "door.efsm",
            "efsm 1\ninput push\ninput lock\ninput scrap\noutput opens\nstate Open initial\nstate Locked\nstate Gone\n"
            "open: Open on push / emit opens\nlock: Open -> Locked on lock\nscrap: Locked -> Gone on scrap\n");
        user.press(Qt::CTRL | Qt::Key_4);

        user.click("Cover everything");
        Driver::waitUntil(
            [&] { return user.shows("Outputs catch 100.0% of the mutants") && user.shows("3 of 3 covered"); });
        const qsizetype row = user.column("Goals", 0).indexOf("scrap: is missing");
        QCOMPARE(user.column("Goals", 1).at(row), "no output shows");
        user.clickRow("Goals", static_cast<int>(row));
        QVERIFY(user.shows("No output can show this mistake in scrap"));
        QVERIFY(user.column("Goals", 0).contains("lock"));
        QCOMPARE(user.workspace.suite.contents().mutants->share(), std::optional(1.0));
    }

    void eachPointOfAFrontShowsItsShare() {
        Driver user;
        user.openExample("Vending machine");
        user.clickTransition("t13");
        user.runBriefly();
        const FrontChart* chart = user.find<FrontChart>();
        Driver::waitUntil([&] {
            return std::ranges::all_of(chart->points(), [](const ChartPoint& point) { return point.mutants > 0; });
        });
        QVERIFY(chart->chart().markers.front().label.endsWith("% of mutants"));
        const double byDependence = *chart->points().back().mutants;

        user.click("Options");
        QTest::keyClick(user.find<QWidget>("Objective"), Qt::Key_Down);
        user.runBriefly();
        QCOMPARE(chart->chart().up, "Caught by outputs (%)");
        QCOMPARE(chart->chart().markers.back().at.y(), *chart->points().back().mutants);
        QVERIFY(*chart->points().back().mutants > byDependence);
        user.clickPoint(0);
        QVERIFY(user.shows(" · catches "));
        user.click("Pick");
        QCOMPARE(user.workspace.suite.contents().options.back(), (NamedValue{"objective", {std::string("mutants")}}));
    }
};

PATHFRONT_SUITE(MutantsTest)

} // namespace pathfront::testing

#include "mutants_test.moc"
