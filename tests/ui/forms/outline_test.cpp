#include "tests/support/suite.h"
#include "tests/ui/text/bench.h"
#include "ui/forms/outline.h"
#include "ui/forms/outline_model.h"
#include "ui/forms/outline_tree.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QLineEdit>
#include <QSignalSpy>

namespace pathfront {
namespace {

struct OutlineBench : testing::Bench<Outline> {
    using Bench::Bench;

    QModelIndex heading(OutlineModel::Group group) const { return tree->model()->index(group, 0); }

    QModelIndex row(OutlineModel::Group group, int index) const {
        return tree->model()->index(index, 0, heading(group));
    }

    void clickAt(const QRect& area) const { QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, area.center()); }

    OutlineTree* tree = find<OutlineTree>("Outline");
    QAbstractItemModelTester tester{tree->model()};
};

} // namespace

class OutlineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void keepsInStepWithTheSelection() {
        OutlineBench bench;
        bench.clickAt(bench.tree->visualRect(bench.row(OutlineModel::States, 1)));
        QCOMPARE(bench.selection.single(), bench.elementAt("state Paid"));
        bench.selection.set({bench.elementAt("quit:")});
        QCOMPARE(bench.tree->selectionModel()->selectedIndexes(), {bench.row(OutlineModel::Transitions, 2)});
    }

    void filtersWithoutLosingTheSelection() {
        OutlineBench bench;
        bench.selection.set({bench.elementAt("quit:")});
        bench.click("Filter");
        OutlineBench::type("@r1");
        QCOMPARE(bench.heading(OutlineModel::Transitions).data(Qt::UserRole).toString(), "1/3");
        QCOMPARE(bench.row(OutlineModel::Transitions, 0).data().toString(), "pay");
        QCOMPARE(bench.selection.single(), bench.elementAt("quit:"));
    }

    void addsEveryKindWithoutErrors() {
        OutlineBench bench("efsm 1\n");
        const QSignalSpy requests(bench.view, &Outline::editRequested);
        bench.clickAt(bench.tree->plusOf(bench.heading(OutlineModel::Inputs)));
        QCOMPARE(bench.selection.single(), bench.elementAt("input request"));
        for (QAction* action : bench.view->creationActions()) {
            action->trigger();
        }
        QCOMPARE(requests.size(), 11);
        QCOMPARE(bench.tree->model()->rowCount(bench.heading(OutlineModel::Types)), 2);
        QVERIFY2(bench.document.machine(), bench.text().c_str());
    }

    void renamesInPlaceAndKeepsARefusedName() {
        OutlineBench bench;
        bench.clickAt(bench.tree->visualRect(bench.row(OutlineModel::States, 1)));
        OutlineBench::press(Qt::Key_F2);
        OutlineBench::type("Idle\n");
        QTRY_VERIFY(bench.shows("Not renamed"));
        QVERIFY(!bench.view->commitPending());
        OutlineBench::type("2");
        QVERIFY(bench.view->commitPending());
        QVERIFY(bench.has("quit: Idle2 -> Idle"));
    }

    void deletesAndMarksWhatThatBreaks() {
        OutlineBench bench;
        QVERIFY(bench.row(OutlineModel::Transitions, 0).data(Qt::DecorationRole).isNull());
        bench.clickAt(bench.tree->visualRect(bench.row(OutlineModel::Variables, 0)));
        OutlineBench::press(Qt::Key_Delete);
        QVERIFY(!bench.has("var   credit"));
        QVERIFY(!bench.row(OutlineModel::Transitions, 0).data(Qt::DecorationRole).isNull());
        OutlineBench::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(bench.row(OutlineModel::Variables, 0).data().toString(), "credit");
    }
};

PATHFRONT_SUITE(OutlineTest)

} // namespace pathfront

#include "outline_test.moc"
