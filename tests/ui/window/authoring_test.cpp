#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "ui/document/model_loader.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTreeView>

namespace pathfront {

using testing::Driver;

class AuthoringTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view kDoor = "efsm 1\nstate Shut initial\nstate Open final\nt1: Shut -> Open\n";

    static void enter(Driver& user, const QString& text) {
        QTest::keyClicks(QApplication::focusWidget(), text);
        user.press(Qt::Key_Return);
    }

    /// Draws from the selected state, and accepts the offer to declare the label's new names.
    static void drawTransition(Driver& user, const QString& target, const QString& label) {
        user.press(Qt::Key_T);
        enter(user, target);
        enter(user, label);
        user.press(Qt::Key_Return);
    }

    static void goTo(Driver& user, const QString& name) {
        user.press(QKeySequence::Find);
        enter(user, name);
    }

private Q_SLOTS:

    void aMachineIsBuiltSimulatedAndSavedByMouseAndKeys() {
        Driver user;
        user.press(QKeySequence::New);
        Driver::waitUntil([&] { return user.workspace.document.isOpen(); });
        user.waitForDiagram();
        QTest::mouseDClick(user.window.windowHandle(), Qt::LeftButton, {},
                           user.find<DiagramView>()->mapTo(&user.window, QPoint(250, 120)));
        enter(user, "Idle");
        drawTransition(user, "Idle", "pay(amount: int in 1..50) / credit += amount");
        goTo(user, "Idle");
        drawTransition(user, "Served", "tea [credit >= 30] / credit -= 30; emit serve(credit)");
        goTo(user, "Served");
        user.press(Qt::Key_F);
        QVERIFY2(user.workspace.document.problems().empty(), user.text().c_str());

        user.press(Qt::CTRL | Qt::Key_2);
        QTRY_VERIFY(user.shows("credit >= 30 is false (0 >= 30)"));
        QTest::keySequence(user.find<QLineEdit>("amount"), QKeySequence::SelectAll);
        QTest::keyClicks(user.find<QLineEdit>("amount"), "42");
        user.click("Send pay");
        user.click("Send tea");
        QVERIFY(user.shows("In Served, a final state") && user.shows("Output: serve(12)"));
        user.click("Step Back");
        QCOMPARE(user.column("Variables", 1), QStringList{"42"});

        const QString path = user.folder.filePath("tea.efsm");
        user.answerFileDialog(path);
        user.press(QKeySequence::Save);
        QCOMPARE(loadModel(path).syntax->text(), user.text());
    }

    void savingTakesInANameBeingTypedInTheOutline() {
        Driver user;
        user.openText("door.efsm", kDoor);
        auto* outline = user.find<QTreeView>("Outline");
        const QModelIndex shut = outline->model()->index(0, 0, outline->model()->index(0, 0));
        QTest::mouseClick(user.window.windowHandle(), Qt::LeftButton, {},
                          outline->viewport()->mapTo(&user.window, outline->visualRect(shut).center()));
        user.press(Qt::Key_F2);
        QTest::keyClicks(QApplication::focusWidget(), "Locked");
        user.press(QKeySequence::Save);
        QVERIFY(loadModel(user.workspace.document.path()).syntax->text().find("t1: Locked -> Open") !=
                std::string::npos);
    }

    void findReachesTheDiagramFromAnyPaneButTheText() {
        Driver user;
        user.openText("door.efsm", kDoor);
        user.find<QTreeView>("Outline")->setFocus();
        user.press(QKeySequence::Find);
        QCOMPARE(QApplication::focusWidget()->accessibleName(), "Find in the diagram");
        user.press(Qt::Key_Escape);
        user.press(Qt::CTRL | Qt::Key_E);
        user.press(QKeySequence::Find);
        QCOMPARE(QApplication::focusWidget()->accessibleName(), "Find");
    }

    void theEditMenuActsOnWhateverHasTheKeyboard() {
        Driver user;
        user.openText("door.efsm", kDoor);
        goTo(user, "Open");
        user.press(Qt::Key_F2);
        user.chooseFromMenu({"Edit", "Copy"});
        QCOMPARE(QApplication::clipboard()->text(), "Open");
        user.press(Qt::Key_End);
        user.chooseFromMenu({"Edit", "Paste"});
        user.press(Qt::Key_Return);
        QVERIFY(user.text().find("Shut -> OpenOpen") != std::string::npos);

        user.find<QTreeView>("Outline")->setFocus();
        user.chooseFromMenu({"Edit", "Cut"});
        QVERIFY(QApplication::clipboard()->text().contains("state OpenOpen"));
        QVERIFY(user.text().find("Open") == std::string::npos);
    }

    void theCursorStaysInSightWhenAProblemIsExplained() {
        Driver user;
        user.openText("door.efsm", std::string(kDoor) + std::string(90, '\n'));
        user.press(Qt::CTRL | Qt::Key_E);
        QCoreApplication::processEvents();
        user.press(Qt::CTRL | Qt::Key_End);
        auto* editor = user.find<QPlainTextEdit>("Model text");
        const int height = editor->height();
        QTest::keyClicks(editor, "?");
        QTRY_VERIFY(editor->height() < height);
        QTRY_VERIFY(editor->viewport()->rect().contains(editor->cursorRect().center()));
    }
};

PATHFRONT_SUITE(AuthoringTest)

} // namespace pathfront

#include "authoring_test.moc"
