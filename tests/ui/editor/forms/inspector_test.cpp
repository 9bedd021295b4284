#include "core/edit/declarations.h"
#include "tests/support/suite.h"
#include "tests/ui/editor/text/view_fixture.h"
#include "ui/editor/forms/editors.h"
#include "ui/editor/forms/inspector.h"

#include <QComboBox>

namespace pathfront {
namespace {

struct FormFixture : testing::ViewFixture<Inspector> {
    using ViewFixture::ViewFixture;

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
        QTest::newRow("weight") << "quit:" << "Weight" << "9" << "stop /" << "stop weight 9 /";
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
        FormFixture fixture;
        const QString original = QString::fromStdString(fixture.text());
        fixture.choose(element.toStdString());
        fixture.enter(field, typed.toStdString());
        QCOMPARE(QString::fromStdString(fixture.text()), QString(original).replace(before, after));
        QCOMPARE(fixture.document.undoStack().count(), 1);
        FormFixture::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(fixture.text(), testing::kShop);
    }

    void typingIsCommittedWhenTheSelectionMovesAndOnSave() {
        FormFixture fixture;
        fixture.fillIn("Title", "Shop");
        fixture.choose("state Paid");
        QVERIFY(fixture.has("machine \"Shop\""));
        fixture.fillIn("Tags", "R7");
        QVERIFY(fixture.view->commitPending());
        QVERIFY(fixture.has("state Paid @R7"));
    }

    void aProcedureHasAForm() {
        FormFixture fixture;
        fixture.document.edit("Add", [](Draft& draft) { declare(draft, "proc reset() { }"); });
        fixture.choose("proc reset");
        fixture.enter("Does", "credit = 0");
        QVERIFY(fixture.has("proc reset() { credit = 0 }"));
        fixture.enter("Does", "credit = 1\ncredit++");
        QVERIFY(fixture.has("proc reset() {\n    credit = 1\n    credit++\n}"));
    }

    void refusedTypingIsKept() {
        FormFixture fixture;
        fixture.choose("pay:");
        fixture.fillIn("Guard", "value >");
        fixture.choose("state Paid");
        QVERIFY(fixture.shows("could not be applied"));
        QVERIFY(!fixture.view->commitPending());
        QCOMPARE(editorText(fixture.find("Guard")), "value >");
        QVERIFY(fixture.shows("Not applied"));
        FormFixture::press(Qt::Key_Escape);
        QCOMPARE(editorText(fixture.find("Guard")), "(value>1)");
        QVERIFY(fixture.view->commitPending());
        QCOMPARE(fixture.text(), testing::kShop);
    }

    void typingNeverReachesAnotherDocument() {
        FormFixture fixture;
        fixture.choose("state Paid");
        fixture.fillIn("Name", "Lost");
        fixture.load(testing::kShop);
        QVERIFY(fixture.view->commitPending());
        QCOMPARE(fixture.text(), testing::kShop);
    }

    void marksStatesAndMovesEnds() {
        FormFixture fixture;
        fixture.choose("state Paid");
        fixture.click("Initial");
        fixture.click("Final");
        QVERIFY(fixture.has("state Idle\nstate Paid initial final\n"));
        fixture.choose("quit:");
        fixture.find("To")->setFocus();
        FormFixture::press(Qt::Key_Down);
        QVERIFY(fixture.has("quit: Paid -> Paid"));
    }

    void editsAStatesActionsAndKind() {
        FormFixture fixture("var n: int\nstate A initial {\n    state B initial\n    state C\n}\n");
        fixture.choose("state B");
        fixture.enter("Exit", "n = 1\nemit bye");
        fixture.enter("Entry", "n++");
        QVERIFY2(fixture.has("    state B initial {\n        entry / n++\n        exit / {\n            n = 1\n"
                             "            emit bye\n        }\n    }\n"),
                 fixture.text().c_str());
        QCOMPARE(editorText(fixture.find("Exit")), "n = 1\nemit bye");
        fixture.click("Declare bye");
        QVERIFY(fixture.document.machine());
        fixture.choose("state C");
        fixture.click("Final");
        fixture.click("Choice");
        QVERIFY(fixture.has("    state C choice\n"));
    }

    void editsHistoryLocalAndWhenDone() {
        FormFixture fixture(
            "input go\nstate A initial {\n    state B initial {\n        state C initial\n    }\n}\nt: A -> B on go\n");
        fixture.choose("t:");
        for (const char* list : {"History", "History", "At first"}) {
            fixture.find(list)->setFocus();
            FormFixture::press(Qt::Key_Down);
        }
        fixture.click("Local");
        fixture.click("When done");
        QVERIFY2(fixture.has("t: A -> local deep history B else C when done\n"), fixture.text().c_str());
        fixture.enter("Guard", "true");
        fixture.enter("Input", "go");
        fixture.find("To")->setFocus();
        FormFixture::press(Qt::Key_Up);
        QVERIFY2(fixture.has("t: A -> A on go [true]\n"), fixture.text().c_str());
    }

    void ordersCompetitorsAndStoresParameters() {
        FormFixture fixture;
        fixture.choose("pay:");
        fixture.click("Try later");
        QVERIFY(fixture.offsetOf("small: Idle") < fixture.offsetOf("pay:"));
        fixture.click("Try earlier");
        QCOMPARE(fixture.text(), testing::kShop);
        fixture.click("Store value");
        QVERIFY(fixture.has("var value: int\n"));
        QVERIFY(fixture.shows("value is stored"));
    }

    void showsProblemsAndDeclaresNames() {
        FormFixture fixture;
        fixture.choose("quit:");
        fixture.enter("Guard", "locked");
        QVERIFY(fixture.shows(QString::fromStdString(fixture.document.problems().back().message)));
        fixture.click("Declare locked");
        QVERIFY(fixture.document.machine());
    }

    void addsAndRemovesParameters() {
        FormFixture fixture;
        fixture.choose("input stop");
        fixture.click("Add parameter");
        FormFixture::type("why\tbool\t");
        fixture.click("Add parameter");
        QVERIFY2(fixture.has("input stop(why: bool, value: int)\n"), fixture.text().c_str());
        fixture.click("Remove parameter 1");
        QVERIFY(fixture.has("input stop(value: int)\n"));
        fixture.click("Remove parameter 1");
        QCOMPARE(fixture.text(), testing::kShop);
    }

    void addsAFirstParameterWhileTheSelectionMovesOn() {
        FormFixture fixture;
        fixture.choose("input stop");
        connect(&fixture.document, &Document::changed, &fixture.selection,
                std::bind_front(&decltype(fixture)::choose, &fixture, "output change"), Qt::SingleShotConnection);
        fixture.click("Add parameter");
        QVERIFY(fixture.has("input stop(value: int)\n"));
    }

    void anOutputsTokenCanBeMadeReusable() {
        FormFixture fixture;
        fixture.choose("output change");
        QVERIFY(qobject_cast<QComboBox*>(fixture.find("Type of parameter 1"))->findText("reusable token") > 0);
        fixture.enter("Type of parameter 1", "reusable token");
        QVERIFY(fixture.has("output change(amount: reusable token)\n"));
        fixture.enter("Type of parameter 1", "int");
        QCOMPARE(fixture.text(), testing::kShop);
    }

    void mendsABrokenDeclaration() {
        FormFixture fixture("state A initial\nfun f(a: int = 1\n");
        fixture.choose("fun");
        fixture.enter("Text", "fun f(a: int) = 1");
        fixture.enter("Result", "real");
        fixture.enter("Formula", "a * 2");
        QCOMPARE(fixture.text(), "state A initial\nfun f(a: int): real = a * 2\n");
    }
};

PATHFRONT_SUITE(InspectorTest)

} // namespace pathfront

#include "inspector_test.moc"
