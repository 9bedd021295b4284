#include "tests/ui/window/page_visitor.h"

#include "core/io/files.h"
#include "tests/support/suite.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QTabBar>
#include <QTabWidget>
#include <QTreeView>

namespace pathfront::testing {
namespace {

class PageVisitor {
public:
    PageVisitor(Driver& user, const VisitedPage& stop) : user_(user), stop_(stop) {}

    void lead() {
        show("welcome");
        user_.openText("login.efsm", readFile(":/models/login.efsm"));
        editing();
        searching();
        suite();
        pathAndStudy();
        classroom();
        oddities();
    }

private:
    void show(const QString& name) {
        user_.window.activateWindow();
        Driver::waitUntil([this] { return user_.window.isActiveWindow(); });
        constexpr int kLevels = 16; // layouts follow one level of widgets at a time
        for (int level = 0; level < kLevels; ++level) {
            QCoreApplication::processEvents();
        }
        stop_(name, user_.window);
    }

    void showOther(const QString& name, QWidget* window) {
        window->setProperty("answered", true); // or the driver takes a modal one for unexpected
        Driver::waitUntil([window] { return QApplication::activeWindow() == window; });
        stop_(name, *window);
        window->close();
    }

    void showTabs(const QString& name, const QString& tabs) {
        QTabBar* bar = user_.find<QTabWidget>(tabs)->tabBar();
        for (int index = bar->count() - 1; index >= 0; --index) {
            if (bar->isTabVisible(index)) {
                QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
                show(QString("%1-%2").arg(name).arg(index + 1));
            }
        }
    }

    void editing() {
        showTabs("panel", "Panels");
        std::set<DeclarationKind> seen;
        for (const SyntaxTree::Entry& entry : user_.workspace.document.syntax()->entries()) {
            if (seen.insert(entry.declaration->kind).second) {
                user_.workspace.selection.set({entry.id});
                show(QString("form-%1").arg(seen.size()));
            }
        }
        user_.press(Qt::CTRL | Qt::Key_E);
        user_.press(QKeySequence::Find);
        show("text");
        user_.press(Qt::CTRL | Qt::Key_E);
        user_.press(Qt::CTRL | Qt::Key_2);
        user_.click("Send signIn");
        show("simulating");
    }

    void searching() {
        user_.press(Qt::CTRL | Qt::Key_3);
        user_.workspace.highlight.setTarget(std::nullopt);
        user_.click("Options");
        show("options");
        user_.runBriefly();
        show("overview");
        user_.clickTransition("goodCode");
        user_.runBriefly();
        user_.clickPoint(0);
        showTabs("front", "Details");
        user_.click("Dependence");
        show("dependence");
        user_.click("Graph");
        showOther("graph", user_.find<QDialog>());
        user_.click("Dependence");
    }

    void suite() {
        user_.press(Qt::CTRL | Qt::Key_4);
        user_.click("Cover everything");
        Driver::waitUntil([this] { return user_.shows("Added"); });
        showTabs("suite", "Views of the suite");
        user_.clickRow("Tests", 0);
        show("test");
        user_.click("Export…");
        showOther("export", user_.find<QDialog>());
        user_.press(QKeySequence::Save);
        user_.press(Qt::CTRL | Qt::Key_7);
        user_.click("Find suites");
        Driver::waitUntil([this] { return user_.shows("% caught"); });
        user_.workspace.budget.stop();
        Driver::waitUntil([this] { return !user_.workspace.budget.isRunning(); });
        showTabs("budget", "Details of the suite");
        user_.press(Qt::CTRL | Qt::Key_8);
        show("no-log");
        user_.answerFileDialog(sourcePath("examples/logs/login.jsonl"));
        user_.click("Open a Log…");
        Driver::waitUntil([this] { return user_.shows("is not allowed"); });
        show("log");
    }

    void pathAndStudy() {
        user_.press(Qt::CTRL | Qt::Key_5);
        QTest::keyClicks(user_.find<QLineEdit>("Path"), "goodPassword goodCode");
        QTest::keyClick(user_.find<QLineEdit>("Path"), Qt::Key_Return);
        showTabs("path", "Ways to build the path");
        showTabs("data", "About the path");

        user_.openText("door.efsm", "efsm 1\ninput push\nstate Shut initial\nstate Open\nt: Shut -> Open on push\n");
        user_.press(Qt::CTRL | Qt::Key_6);
        QTest::keyClick(user_.find<QComboBox>("Models"), Qt::Key_Down);
        show("study-form");
        user_.click("Run Study");
        Driver::waitUntil([this] { return user_.shows("Finished"); });
        show("study");
        user_.click("Enlarge");
        showOther("study-enlarged", user_.find<QDialog>());
    }

    void classroom() {
        user_.press(Qt::Key_F9);
        show("step-through");
        user_.press(Qt::Key_F9);
        user_.press(Qt::ALT | Qt::Key_C);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_1);
        user_.waitForDiagram();
        show("lesson");
        user_.press(Qt::Key_F11);
        show("presentation");
        user_.press(Qt::Key_F11);
    }

    void oddities() {
        user_.openText("broken.efsm", "efsm 1\nstate A initial\nt: A -> A on go [n > 1]\n");
        user_.replaceText("> 1", "> 2");
        user_.write("broken.efsm", "efsm 1\n");
        Driver::waitUntil([this] { return user_.shows("changed on disk"); });
        user_.press(Qt::CTRL | Qt::Key_E);
        user_.workspace.selection.reveal(user_.workspace.document.syntax()->entries().back().id);
        show("problems");
        user_.click("Reload");
        user_.press(Qt::CTRL | Qt::Key_E);
        user_.openText("door.puml", "@startuml\n[*] --> Shut\nShut --> Open : push [what now?]\n@enduml\n");
        show("import");
        user_.press(Qt::Key_F1);
        Driver::waitUntil(
            [this] { return QApplication::activeWindow() != &user_.window && QApplication::activeWindow(); });
        showOther("help", QApplication::activeWindow());
    }

    Driver& user_;
    const VisitedPage& stop_;
};

} // namespace

void tour(Driver& user, const VisitedPage& stop) {
    PageVisitor(user, stop).lead();
}

} // namespace pathfront::testing
