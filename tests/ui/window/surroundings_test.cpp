#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "tests/support/bad_disks.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "tests/ui/window/sample_models.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QDir>
#include <QLineEdit>
#include <QScopeGuard>
#include <QTranslator>

namespace pathfront::testing {

/// Disks, paths, locales and languages other than the usual ones.
class SurroundingsTest : public QObject {
    Q_OBJECT

    struct MarkingTranslator : QTranslator {
        bool isEmpty() const override { return false; }

        QString translate(const char* context, const char* text, const char* /*comment*/, int /*n*/) const override {
            return qstrcmp(context, "QShortcut") == 0 ? QString() : u'¶' + QString::fromUtf8(text);
        }
    };

    static void coverGate(Driver& user, const QString& name = "gate.efsm") {
        user.openText(name, kGateModel);
        user.press(Qt::CTRL | Qt::Key_4);
        user.click("Cover everything");
        Driver::waitUntil([&] { return user.shows("Added"); });
    }

    static QStringList filesOf(const Driver& user) {
        return QDir(user.folder.path()).entryList(QDir::Files | QDir::Hidden);
    }

private Q_SLOTS:

    void aFullDiskCostsNoTestsAndLeavesNoHalfExport() {
        Driver user;
        coverGate(user);
        {
            const FullDisk full(100);
            user.answerFileDialog(user.folder.filePath("gate.tests.json"));
            user.answerMessage(QMessageBox::Ok);
            user.press(Qt::CTRL | Qt::Key_T);
            user.click("Export…");
            auto* dialog = user.find<QDialog>();
            dialog->setProperty("answered", true);
            auto* write = user.find<QAbstractButton>("Export");
            Driver::waitUntil([write] { return write->isEnabled(); });
            user.answerFileDialog(user.folder.filePath("test_gate.py"));
            QTest::mouseClick(write, Qt::LeftButton);
            Driver::waitUntil([&] { return user.shows("Not exported") && user.shows("would not survive a crash"); });
            dialog->close();
        }
        QVERIFY(user.messages.value(0).contains("Could not save the tests"));
        QCOMPARE(filesOf(user), QStringList("gate.efsm"));
        QVERIFY(user.window.isWindowModified());
        user.press(QKeySequence::Save);
        QCOMPARE(loadTests(user.folder.filePath("gate.tests.json")).tests.size(), user.workspace.suite.picks().size());
    }

    void aReadOnlyFolderKeepsTheWindowOpen() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.replaceText("Gate", "Mine");
        {
            const ReadOnlyFolder locked(user.folder.path());
            user.answerMessage(QMessageBox::Save);
            user.answerMessage(QMessageBox::Ok);
            user.press(Qt::CTRL | Qt::Key_W);
        }
        QVERIFY2(user.messages.value(1).contains("Permission denied"), qPrintable(user.messages.value(1)));
        QVERIFY(user.window.isVisible() && user.window.isWindowModified());
        QCOMPARE(readFile(user.workspace.document.path()), kGateModel);
    }

    void anyNameOfAFileWillDo() {
        const QString name = QString::fromUtf8("Tür 模型 %1 #é");
        Driver user;
        QVERIFY(QDir(user.folder.path()).mkdir(name));
        const QString stem = name + '/' + name;
        coverGate(user, stem + ".efsm");
        QVERIFY(user.window.windowTitle().startsWith(name));
        user.press(QKeySequence::Save);
        QVERIFY(!loadTests(user.folder.filePath(stem + ".tests.json")).tests.empty());
        QCOMPARE(user.preferences.recentFiles().first(), user.folder.filePath(stem + ".efsm"));
        user.openText(stem + ".dot", "digraph { a -> b [label=go] }");
        QCOMPARE(user.workspace.document.machine()->model().states.size(), 2U);
    }

    void aDecimalCommaIsForOptionsButNotForModels() {
        QLocale::setDefault(QLocale::German);
        const auto restore = qScopeGuard([] { QLocale::setDefault(QLocale::system()); });
        Driver user;
        user.openText("tank.efsm", "efsm 1\nvar level: real = 0.5\ninput fill(x: real in 0.25..2.5)\n"
                                   "state A initial\nt: A -> A on fill [x > 1.25] / level += x\n");
        user.setOption("Tau", "2,5");
        user.runBriefly();
        QCOMPARE(user.workspace.search.latest()->options.tau, 2.5);
        user.press(Qt::CTRL | Qt::Key_2);
        QTest::keySequence(user.find<QLineEdit>("x"), QKeySequence::SelectAll);
        QTest::keyClicks(user.find<QLineEdit>("x"), "1.75\r");
        QCOMPARE(user.column("Variables", 1), QStringList("2.25"));
    }

    void toolTipsAndMenusAreTranslated() {
        MarkingTranslator translator;
        QCoreApplication::installTranslator(&translator);
        Driver user;
        user.openText("gate.efsm", kGateModel);
        QStringList texts;
        for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
            // These show paths, the models' own descriptions and the names of formats.
            if (widget->inherits("QLabel") || widget->inherits("pathfront::window::ModelCard") ||
                widget->inherits("pathfront::window::ModelExporter")) {
                continue;
            }
            texts << widget->toolTip();
            for (const QAction* action : widget->actions()) {
                texts << action->text();
            }
        }
        QVERIFY(texts.filter("¶").size() > 200);
        texts.removeIf([](const QString& text) {
            return text == text.toUpper() || text.endsWith("gate.efsm") || text.contains(u'¶');
        });
        texts.removeDuplicates();
        QCOMPARE(texts.join("|"), "");
    }
};

PATHFRONT_SUITE(SurroundingsTest)

} // namespace pathfront::testing

#include "surroundings_test.moc"
