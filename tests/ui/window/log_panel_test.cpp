#include "core/io/files.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"

#include <QMimeData>
#include <QSpinBox>
#include <QWindow>

#include <QTabBar>
#include <QTabWidget>
#include <sys/stat.h>

namespace pathfront::testing {

class LogPanelTest : public QObject {
    Q_OBJECT

    static void drop(Driver& user, const QString& path) {
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter({400, 300}, Qt::CopyAction, &files, Qt::LeftButton, Qt::NoModifier);
        QCoreApplication::sendEvent(user.window.windowHandle(), &enter);
        QDropEvent dropped({400, 300}, Qt::CopyAction, &files, Qt::LeftButton, Qt::NoModifier);
        QCoreApplication::sendEvent(user.window.windowHandle(), &dropped);
    }

    static ElementId idOf(const Driver& user, std::string_view transition) {
        const Model& model = user.workspace.document.machine()->model();
        return model.transitions[*indexOf(model.transitions, transition)].id;
    }

private Q_SLOTS:

    void aWrongLineIsShownWithItsWayAndTheCoverage() {
        Driver user;
        user.openText("login.efsm", sourceText("models/login.efsm"));
        user.answerFileDialog(sourcePath("examples/logs/login.jsonl"));
        user.chooseFromMenu({"Search", "Replay a Log…"});
        QTRY_VERIFY(user.shows("Line 6 is not allowed"));
        QVERIFY(user.shows("Allowed: noCodePending\nLogged: welcome(\"s-90c1\")"));
        QCOMPARE(user.column("Way there", 1), (QStringList{"2", "3", "6", "6"}));
        const Highlight& highlight = user.workspace.highlight;
        QCOMPARE(highlight.path().size(), 4U);
        QCOMPARE(highlight.path()[2], idOf(user, "codeExpires"));
        QCOMPARE(highlight.step(), 3);
        user.clickRow("Way there", 1);
        QCOMPARE(highlight.step(), 1);

        QTabBar* bar = user.find<QTabWidget>("Views of the log")->tabBar();
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(1).center());
        QVERIFY(highlight.path().empty());
        QCOMPARE(highlight.shading().shades.at(idOf(user, "goodCode")), Shade::Done);
        QCOMPARE(highlight.shading().shades.at(idOf(user, "unlock")), Shade::Missing);
        QCOMPARE(user.column("Coverage", 1).first(), "2");
        user.answerFileDialog(user.folder.filePath("results.xml"));
        user.click("Save JUnit…");
        VERIFY_CONTAINS(QString::fromStdString(readFile(user.folder.filePath("results.xml"))), "<failure");

        auto* tolerance = user.find<QSpinBox>("Tolerance");
        tolerance->selectAll();
        QTest::keyClicks(tolerance, "60000");
        QTest::keyClick(tolerance, Qt::Key_Return);
        QTRY_VERIFY(user.shows("Passed"));
        user.press(Qt::CTRL | Qt::Key_1);
        QVERIFY(highlight.shading().shades.empty());
    }

    void aDroppedTableIsALogOrAModelByItsHeadings() {
        Driver user;
        user.openText("login.efsm", sourceText("models/login.efsm"));
        drop(user, sourcePath("examples/logs/login.csv"));
        QTRY_VERIFY(user.shows("Passed"));
        user.replaceText("emit goodbye", "emit page");
        QTRY_VERIFY(user.shows("of an earlier model"));
        user.click("Replay");
        QTRY_VERIFY(user.shows("Line 7 is not allowed"));
        drop(user, user.write("bad.csv", "input,args\nsignIn,a\nsignOn,b\n"));
        QTRY_VERIFY(user.shows("Line 3 cannot be read"));

        user.press(Qt::CTRL | Qt::Key_S);
        QTRY_VERIFY(!user.window.isWindowModified());
        drop(user, user.write("gate.csv", "state,input,next state,output\nShut,coin,Open,green\nOpen,push,Shut,red\n"));
        QTRY_COMPARE(user.workspace.document.fileName().left(4), "gate");
        QVERIFY(user.workspace.highlight.shading().shades.empty());
    }

    void aLogThatHasNotEndedCanBeStopped() {
        Driver user;
        user.openText("login.efsm", sourceText("models/login.efsm"));
        const QString pipe = user.folder.filePath("live.log");
        QCOMPARE(mkfifo(QFile::encodeName(pipe).constData(), S_IRWXU), 0);
        drop(user, pipe);
        QTRY_VERIFY(user.shows("Judging…"));
        user.click("Stop");
        QTRY_VERIFY(user.shows("Stopped before the end of the log."));
    }
};

PATHFRONT_SUITE(LogPanelTest)

} // namespace pathfront::testing

#include "log_panel_test.moc"
