#include "tests/support/suite.h"
#include "ui/panels/front/front_chart.h"

namespace pathfront::testing {

class FrontChartTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void init() {
        chart_ = std::make_unique<FrontChart>();
        chart_->setPicture(picture(false));
        connect(chart_.get(), &FrontChart::chosen, chart_.get(), &FrontChart::setSelected);
        chart_->resize(420, 260);
        chart_->show();
        QVERIFY(QTest::qWaitForWindowExposed(chart_.get()));
    }

    void cleanup() { chart_.reset(); }

    void clicksGoRoundThePointsThatShareAPlace() {
        for (const int expected : {1, 2, 1}) {
            QTest::mouseClick(chart_.get(), Qt::LeftButton, {}, chart_->positionOf(1) + QPoint(4, -3));
            QCOMPARE(chart_->selected(), expected);
        }
        QTest::mouseClick(chart_.get(), Qt::LeftButton, {}, {5, 5});
        QVERIFY(!chart_->selected());
    }

    void arrowKeysReachEveryPoint() {
        for (const int expected : {0, 1, 2, 3, 3}) {
            QTest::keyClick(chart_.get(), Qt::Key_Right);
            QCOMPARE(chart_->selected(), expected);
        }
        QTest::keyClick(chart_.get(), Qt::Key_Left);
        QCOMPARE(chart_->selected(), 2);
    }

    void zoomsAndFollowsTheSelection() {
        const QRectF whole = chart_->chart().range;
        QTest::keyClick(chart_.get(), Qt::Key_Home);
        QTest::keyClicks(chart_.get(), "+++");
        QVERIFY(chart_->chart().range.contains(2, 1) && !chart_->chart().range.contains(9, 6));
        QTest::keyClick(chart_.get(), Qt::Key_End);
        QVERIFY(chart_->chart().range.contains(9, 6) && !chart_->chart().range.contains(2, 1));
        QTest::keyClick(chart_.get(), Qt::Key_0);
        QCOMPARE(chart_->chart().range, whole);
    }

    void thePapersAxesPutBetterTestsLower() {
        QVERIFY(chart_->positionOf(3).y() < chart_->positionOf(0).y());
        chart_->setPicture(picture(true));
        QVERIFY(chart_->positionOf(3).y() > chart_->positionOf(0).y());
    }

private:
    static FrontPicture picture(bool paperAxes) {
        return {.points = {{{2, 1}, {2, 7}}, {{5, 4}, {5, 4.5}}, {{5, 4}, {5.1, 4}}, {{9, 6}, {9, 2}}},
                .ceiling = 8,
                .paperAxes = paperAxes};
    }

    std::unique_ptr<FrontChart> chart_;
};

PATHFRONT_SUITE(FrontChartTest)

} // namespace pathfront::testing

#include "front_chart_test.moc"
