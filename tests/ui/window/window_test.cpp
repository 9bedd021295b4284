#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "tests/ui/window/sample_models.h"
#include "ui/editor/forms/outline.h"
#include "ui/editor/text/text_view.h"
#include "ui/window/model_card.h"
#include "ui/window/problems_view.h"

#include <QDir>
#include <QLabel>
#include <QMimeData>
#include <QPushButton>

namespace pathfront::testing {

class WindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void offersEveryBundledModel() {
        const Driver user;
        constexpr int kClassroomCards = 4;
        QCOMPARE(user.window.findChildren<ModelCard*>().size() - kClassroomCards,
                 QDir(sourcePath("models")).entryList({"*.efsm"}).size());
        QVERIFY(user.find<ModelCard>("Vending machine")->accessibleDescription().startsWith("Korel's tea machine"));
        QVERIFY(user.find<ModelCard>("ATM")->accessibleDescription().contains("(2010). t20 shows"));
    }

    void remembersFilesAndForgetsThoseThatAreGone() {
        Driver user;
        const QString path = user.write("gate.efsm", kGateModel);
        user.answerFileDialog(path);
        user.click("Open a Model…");
        QTRY_VERIFY(user.window.windowTitle().startsWith("gate.efsm"));
        QCOMPARE(Preferences().recentFiles(), QStringList(path));

        QVERIFY(QFile::remove(path));
        user.press(Qt::ALT | Qt::Key_Home);
        user.answerMessage(QMessageBox::Ok);
        user.click("gate.efsm");
        QTRY_COMPARE(user.messages.size(), 1);
        QVERIFY(user.messages.first().contains(path));
        QVERIFY(user.preferences.recentFiles().isEmpty());
        user.click("Back to the Model");
        QVERIFY(user.shows("Gate"));
    }

    void onlyTheLastRequestedModelOpens() {
        Driver user;
        user.window.open(user.write("first.efsm", kGateModel));
        user.openText("second.efsm", kGateModel);
        QCOMPARE(user.preferences.recentFiles(), QStringList(user.folder.filePath("second.efsm")));
    }

    void aModelWithErrorsIsDrawnAndExplained() {
        Driver user;
        const std::string start = "efsm 1\ninput go\nstate A initial\nt1: A -> A on go";
        user.openText("broken.efsm", start + " [missing > 0]\n");
        QVERIFY(user.find<DiagramView>()->clickPoint(user.workspace.document.syntax()->entries().back().id));
        QCOMPARE(user.column("Problems", ProblemsView::Place), QStringList("Line 4, column 19"));
        QVERIFY(user.column("Problems", ProblemsView::Message).first().contains("missing"));
        user.press(Qt::CTRL | Qt::Key_3);
        QVERIFY(!user.find<QPushButton>("Run")->isEnabled());
        QVERIFY(user.shows("Run is off: the model has errors"));

        user.write("broken.efsm", start);
        user.press(Qt::Key_F5);
        QTRY_VERIFY(user.find<QPushButton>("Run")->isEnabled());
    }

    void anEmptyFileOpens() {
        Driver user;
        user.openText("empty.efsm", "");
        user.press(Qt::CTRL | Qt::Key_3);
        QVERIFY(user.shows("Run is off"));
    }

    void namesAreNeverReadAsMarkup() {
        Driver user;
        user.openText("odd.efsm",
                      "efsm 1\nmachine \"<b>M</b>\"\ninput go\nstate A initial\n\"<b>t</b>\": A -> A on go\n");
        user.clickTransition("<b>t</b>");
        user.runBriefly();
        user.clickPoint(0);
        QVERIFY(user.shows("<b>t</b>-1"));
        for (const QLabel* label : user.window.findChildren<QLabel*>()) {
            QVERIFY(!label->text().contains("<b>") || label->textFormat() == Qt::PlainText);
        }
    }

    void switchesAndRemembersTheTheme() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        const auto lightness = [&] { return user.find<DiagramView>()->grab().toImage().pixelColor(3, 3).lightness(); };
        user.chooseFromMenu({"View", "Theme", "Dark"});
        QVERIFY(lightness() < 80);
        QCOMPARE(Preferences().theme(), Theme::Dark);
        user.chooseFromMenu({"View", "Theme", "System"});
        QVERIFY(lightness() > 200);
    }

    void remembersItsPanes() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.click("Outline");
        user.click("Text");
        user.press(Qt::CTRL | Qt::Key_W);

        MainWindow& next = MainWindow::create(user.preferences);
        next.open(user.workspace.document.path());
        QTRY_VERIFY(next.findChild<TextView*>()->isVisible());
        QVERIFY(!next.findChild<Outline*>()->isVisible());
    }

    void opensDroppedFiles() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.click("Text");
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(user.write("one.efsm", kGateModel)),
                       QUrl::fromLocalFile(user.write("two.efsm", kGateModel))});
        const QPoint place = user.find<TextView>()->mapTo(&user.window, QPoint(80, 80));
        QDragEnterEvent enter(place, Qt::CopyAction | Qt::MoveAction, &files, Qt::LeftButton, Qt::ShiftModifier);
        QCoreApplication::sendEvent(user.window.windowHandle(), &enter);
        QVERIFY(enter.isAccepted());
        QDropEvent drop(place, Qt::CopyAction | Qt::MoveAction, &files, Qt::LeftButton, Qt::ShiftModifier);
        QCoreApplication::sendEvent(user.window.windowHandle(), &drop);
        QCOMPARE(drop.dropAction(), Qt::CopyAction);
        QTRY_COMPARE(user.preferences.recentFiles().size(), 3);
        QCOMPARE(user.workspace.document.fileName(), "one.efsm");
    }

    void noKeyHasTwoMeanings() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        std::map<QKeySequence, QString> meanings;
        for (const QAction* action : user.window.findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                if (action->shortcutContext() == Qt::WindowShortcut) {
                    QCOMPARE(meanings.try_emplace(keys, action->text()).first->second, action->text());
                }
            }
        }
        QCOMPARE(meanings[QKeySequence::Save], "&Save");
    }

    void tellsItsVersion() {
        Driver user;
        user.answerMessage(QMessageBox::Ok);
        user.chooseFromMenu({"Help", "About Pathfront"});
        QVERIFY(user.messages.value(0).contains(PATHFRONT_VERSION));
    }

    void fitsASmallScreenAndNamesItsControls() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.click("Options");
        user.click("Text");
        QCoreApplication::processEvents();
        QCOMPARE(user.window.minimumSizeHint().boundedTo({1366, 690}), user.window.minimumSizeHint());
        for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
            // A button that has no caption yet is named when it gets one.
            const bool isButton = widget->inherits("QPushButton") &&
                                  (widget->isVisible() || !widget->property("text").toString().isEmpty());
            if (isButton || widget->inherits("QComboBox") || widget->inherits("QAbstractSpinBox")) {
                QVERIFY2(!widget->accessibleName().isEmpty() && !widget->toolTip().isEmpty(),
                         qPrintable(widget->parent()->metaObject()->className() +
                                    (": " + widget->property("text").toString())));
            }
        }
    }
};

PATHFRONT_SUITE(WindowTest)

} // namespace pathfront::testing

#include "window_test.moc"
