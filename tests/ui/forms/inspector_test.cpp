#include "tests/support/suite.h"
#include "tests/ui/text/bench.h"
#include "ui/forms/editors.h"
#include "ui/forms/inspector.h"

#include <QComboBox>

namespace pathfront {
namespace {

struct FormBench : testing::Bench<Inspector> {
    using Bench::Bench;

    void choose(std::string_view part) { selection.set({elementAt(part)}); }

    void fillIn(const QString& field, std::string_view keys) const {
        find(field)->setFocus();
        press(Qt::Key_A, Qt::ControlModifier);
        press(Qt::Key_Delete);
        type(keys);
        if (QWidget* popup = QApplication::activePopupWidget()) {
            popup->hide();
        }
    }

    void enter(const QString& field, std::string_view keys) const {
        fillIn(field, keys);
        press(Qt::Key_Tab);
    }
};

} // namespace

class InspectorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void aFieldChangesOnlyItsOwnPart_data() {
        QTest::addColumn<QString>("element");
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("guard") << "pay:" << "Guard" << "value < 3" << "(value>1)" << "value < 3";
        QTest::newRow("no guard") << "pay:" << "Guard" << "" << "  [ (value>1) ]" << "";
        QTest::newRow("new guard") << "quit:" << "Guard" << "credit > 0" << "stop /" << "stop [credit > 0] /";
        QTest::newRow("action") << "pay:" << "Action" << "credit = 1" << "credit+=value" << "credit = 1";
        QTest::newRow("block") << "pay:" << "Action" << "credit = 1\ncredit++" << "credit+=value"
                               << "{\n    credit = 1\n    credit++\n}";
        QTest::newRow("input") << "pay:" << "Input" << "stop" << "on coin  [" << "on stop  [";
        QTest::newRow("no input") << "quit:" << "Input" << "" << " on stop" << "";
        QTest::newRow("tags") << "pay:" << "Tags" << "R1 R2" << "  @R1" << " @R1 @R2";
        QTest::newRow("name") << "state Paid" << "Name" << "Done" << "Paid" << "Done";
        QTest::newRow("type") << "var   credit" << "Type" << "real" << ": int = 0" << ": real = 0";
        QTest::newRow("no value") << "var   credit" << "Starts as" << "" << " = 0" << "";
        QTest::newRow("parameter") << "input coin" << "Name of parameter 1" << "v" << "value" << "v";
        QTest::newRow("domain") << "input coin" << "Allowed values of parameter 1" << "5, 10" << "1..9" << "{5, 10}";
        QTest::newRow("member") << "enum" << "Name of member 2" << "big" << "large" << "big";
    }

    void aFieldChangesOnlyItsOwnPart() {
        QFETCH(QString, element);
        QFETCH(QString, field);
        QFETCH(QString, typed);
        QFETCH(QString, before);
        QFETCH(QString, after);
        FormBench bench;
        const QString original = QString::fromStdString(bench.text());
        bench.choose(element.toStdString());
        bench.enter(field, typed.toStdString());
        QCOMPARE(QString::fromStdString(bench.text()), QString(original).replace(before, after));
        QCOMPARE(bench.document.undoStack().count(), 1);
        FormBench::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(bench.text(), testing::kShop);
    }

    void typingIsCommittedWhenTheSelectionMovesAndOnSave() {
        FormBench bench;
        bench.fillIn("Title", "Shop");
        bench.choose("state Paid");
        QVERIFY(bench.has("machine \"Shop\""));
        bench.fillIn("Tags", "R7");
        QVERIFY(bench.view->commitPending());
        QVERIFY(bench.has("state Paid @R7"));
    }

    void refusedTypingIsKept() {
        FormBench bench;
        bench.choose("pay:");
        bench.fillIn("Guard", "value >");
        bench.choose("state Paid");
        QVERIFY(bench.shows("could not be applied"));
        QVERIFY(!bench.view->commitPending());
        QCOMPARE(editorText(bench.find("Guard")), "value >");
        QVERIFY(bench.shows("Not applied"));
        FormBench::press(Qt::Key_Escape);
        QCOMPARE(editorText(bench.find("Guard")), "(value>1)");
        QVERIFY(bench.view->commitPending());
        QCOMPARE(bench.text(), testing::kShop);
    }

    void typingNeverReachesAnotherDocument() {
        FormBench bench;
        bench.choose("state Paid");
        bench.fillIn("Name", "Lost");
        bench.load(testing::kShop);
        QVERIFY(bench.view->commitPending());
        QCOMPARE(bench.text(), testing::kShop);
    }

    void marksStatesAndMovesEnds() {
        FormBench bench;
        bench.choose("state Paid");
        bench.click("Initial");
        bench.click("Final");
        QVERIFY(bench.has("state Idle\nstate Paid initial final\n"));
        bench.choose("quit:");
        bench.find("To")->setFocus();
        FormBench::press(Qt::Key_Down);
        QVERIFY(bench.has("quit: Paid -> Paid"));
    }

    void ordersCompetitorsAndStoresParameters() {
        FormBench bench;
        bench.choose("pay:");
        bench.click("Try later");
        QVERIFY(bench.offsetOf("small: Idle") < bench.offsetOf("pay:"));
        bench.click("Try earlier");
        QCOMPARE(bench.text(), testing::kShop);
        bench.click("Store value");
        QVERIFY(bench.has("var value: int\n"));
        QVERIFY(bench.shows("value is stored"));
    }

    void showsProblemsAndDeclaresNames() {
        FormBench bench;
        bench.choose("quit:");
        bench.enter("Guard", "locked");
        QVERIFY(bench.shows(QString::fromStdString(bench.document.problems().back().message)));
        bench.click("Declare locked");
        QVERIFY(bench.document.machine());
    }

    void addsAndRemovesParameters() {
        FormBench bench;
        bench.choose("input stop");
        bench.click("Add parameter");
        FormBench::type("why\tbool\t");
        bench.click("Add parameter");
        QVERIFY2(bench.has("input stop(why: bool, value: int)\n"), bench.text().c_str());
        bench.click("Remove parameter 1");
        QVERIFY(bench.has("input stop(value: int)\n"));
        bench.click("Remove parameter 1");
        QCOMPARE(bench.text(), testing::kShop);
    }

    void anOutputsTokenCanBeMadeReusable() {
        FormBench bench;
        bench.choose("output change");
        QVERIFY(qobject_cast<QComboBox*>(bench.find("Type of parameter 1"))->findText("reusable token") > 0);
        bench.enter("Type of parameter 1", "reusable token");
        QVERIFY(bench.has("output change(amount: reusable token)\n"));
        bench.enter("Type of parameter 1", "int");
        QCOMPARE(bench.text(), testing::kShop);
    }

    void mendsABrokenDeclaration() {
        FormBench bench("state A initial\nfun f(a: int = 1\n");
        bench.choose("fun");
        bench.enter("Text", "fun f(a: int) = 1");
        bench.enter("Result", "real");
        bench.enter("Formula", "a * 2");
        QCOMPARE(bench.text(), "state A initial\nfun f(a: int): real = a * 2\n");
    }
};

PATHFRONT_SUITE(InspectorTest)

} // namespace pathfront

#include "inspector_test.moc"
