#include "tests/support/suite.h"
#include "ui/search/front_chart.h"

namespace pathfront::testing {

class FrontChartTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void init() {
        chart_ = std::make_unique<FrontChart>();
        chart_->setPoints({{.at = {2, 1}}, {.at = {5, 4}}, {.at = {5, 4}}, {.at = {9, 6}}}, 8);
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

private:
    std::unique_ptr<FrontChart> chart_;
};

PATHFRONT_SUITE(FrontChartTest)

} // namespace pathfront::testing

#include "front_chart_test.moc"
