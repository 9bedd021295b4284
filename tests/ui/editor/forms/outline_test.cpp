#include "core/edit/nesting.h"
#include "tests/support/suite.h"
#include "tests/ui/editor/text/view_fixture.h"
#include "ui/editor/forms/outline.h"
#include "ui/editor/forms/outline_model.h"
#include "ui/editor/forms/outline_tree.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QLineEdit>
#include <QSignalSpy>

namespace pathfront {
namespace {

struct OutlineFixture : testing::ViewFixture<Outline> {
    using ViewFixture::ViewFixture;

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
        OutlineFixture fixture;
        fixture.clickAt(fixture.tree->visualRect(fixture.row(OutlineModel::States, 1)));
        QCOMPARE(fixture.selection.single(), fixture.elementAt("state Paid"));
        fixture.selection.set({fixture.elementAt("quit:")});
        QCOMPARE(fixture.tree->selectionModel()->selectedIndexes(), {fixture.row(OutlineModel::Transitions, 2)});
    }

    void statesStandUnderThoseThatHoldThem() {
        OutlineFixture fixture("state A initial {\n    state B initial {\n        entry / emit nothing\n        state "
                               "C initial\n    }\n}\nstate D\n");
        const QAbstractItemModel& model = *fixture.tree->model();
        const auto inner = [&model, first = QPersistentModelIndex(fixture.heading(OutlineModel::States))] {
            return model.index(0, 0, model.index(0, 0, first));
        };
        QVERIFY(inner().data(Qt::AccessibleDescriptionRole).toString().contains("nothing"));
        fixture.clickAt(fixture.tree->visualRect(model.index(0, 0, inner())));
        QCOMPARE(fixture.selection.single(), fixture.elementAt("state C"));
        const ElementId moved = fixture.elementAt("state C");
        const ElementId parent = fixture.elementAt("state D");
        fixture.document.edit("", [&](Draft& draft) { moveStates(draft, {moved}, parent); });
        QCOMPARE(fixture.tree->selectionModel()->selectedIndexes(),
                 {model.index(0, 0, fixture.row(OutlineModel::States, 1))});
        fixture.click("Filter");
        OutlineFixture::type("B");
        QCOMPARE(model.rowCount(fixture.heading(OutlineModel::States)), 1);
        QCOMPARE(inner().data().toString(), "B");
    }

    void countsNoRegionsAndNamesADeepHistory() {
        OutlineFixture fixture("state On initial {\n    region R {\n        state A initial\n    }\n}\nstate Off\n"
                               "t1: Off -> deep history On\nt2: Off -> history R\n");
        QCOMPARE(fixture.heading(OutlineModel::States).data(Qt::UserRole).toString(), "3");
        QCOMPARE(fixture.row(OutlineModel::Transitions, 0).data(Qt::UserRole).toString(), "Off → deep history On");
        QCOMPARE(fixture.row(OutlineModel::Transitions, 1).data(Qt::UserRole).toString(), "Off → history R");
    }

    void filtersWithoutLosingTheSelection() {
        OutlineFixture fixture;
        fixture.selection.set({fixture.elementAt("quit:")});
        fixture.click("Filter");
        OutlineFixture::type("@r1");
        QCOMPARE(fixture.heading(OutlineModel::Transitions).data(Qt::UserRole).toString(), "1/3");
        QCOMPARE(fixture.row(OutlineModel::Transitions, 0).data().toString(), "pay");
        QCOMPARE(fixture.selection.single(), fixture.elementAt("quit:"));
    }

    void addsEveryKindWithoutErrors() {
        OutlineFixture fixture("efsm 1\n");
        const QSignalSpy requests(fixture.view, &Outline::editRequested);
        fixture.clickAt(fixture.tree->plusOf(fixture.heading(OutlineModel::Inputs)));
        QCOMPARE(fixture.selection.single(), fixture.elementAt("input request"));
        for (QAction* action : fixture.view->creationActions()) {
            action->trigger();
        }
        QCOMPARE(requests.size(), 14);
        QCOMPARE(fixture.tree->model()->rowCount(fixture.heading(OutlineModel::Types)), 2);
        QVERIFY2(fixture.document.machine(), fixture.text().c_str());
    }

    void renamesInPlaceAndKeepsARefusedName() {
        OutlineFixture fixture;
        fixture.clickAt(fixture.tree->visualRect(fixture.row(OutlineModel::States, 1)));
        OutlineFixture::press(Qt::Key_F2);
        OutlineFixture::type("Idle\n");
        QTRY_VERIFY(fixture.shows("Not renamed"));
        QVERIFY(!fixture.view->commitPending());
        OutlineFixture::type("2");
        QVERIFY(fixture.view->commitPending());
        QVERIFY(fixture.has("quit: Idle2 -> Idle"));
    }

    void deletesAndMarksWhatThatBreaks() {
        OutlineFixture fixture;
        QVERIFY(fixture.row(OutlineModel::Transitions, 0).data(Qt::DecorationRole).isNull());
        fixture.clickAt(fixture.tree->visualRect(fixture.row(OutlineModel::Variables, 0)));
        OutlineFixture::press(Qt::Key_Delete);
        QVERIFY(!fixture.has("var   credit"));
        QVERIFY(!fixture.row(OutlineModel::Transitions, 0).data(Qt::DecorationRole).isNull());
        OutlineFixture::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(fixture.row(OutlineModel::Variables, 0).data().toString(), "credit");
    }
};

PATHFRONT_SUITE(OutlineTest)

} // namespace pathfront

#include "outline_test.moc"
