#include "ui/window/menus.h"

#include "ui/panels/budget/budget_panel.h"
#include "ui/panels/suite/suite_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/window/context_help.h"
#include "ui/window/help/help_window.h"
#include "ui/window/model_opener.h"

#include <QActionGroup>
#include <QApplication>
#include <QDir>
#include <QMenu>
#include <QMenuBar>
#include <QUndoGroup>

namespace pathfront::inline window {
namespace {

void showAbout(QWidget* window) {
    QMessageBox box(window);
    box.setWindowTitle(QObject::tr("About Pathfront"));
    box.setIconPixmap(applicationIcon().pixmap(QSize(64, 64), window->devicePixelRatio()));
    box.setText(QObject::tr("<h3>Pathfront %1</h3>"
                            "<p>Turns an extended finite state machine into tests.</p>"
                            "<p>The search is M-GEO<sub>vsl</sub>, by Yano, Martins and de Sousa (GECCO 2011).</p>"
                            "<p>Built with Qt %2 and Graphviz. The source is under the MIT licence; this program "
                            "links Qt Charts, and so is distributed under the GNU GPL, version 3.</p>")
                    .arg(QLatin1String(PATHFRONT_VERSION), QLatin1String(qVersion())));
    box.exec();
}

/// What Undo and Redo apply to: the model or the suite, whichever was last changed or given the focus.
QUndoGroup* undoGroupOf(Workspace& workspace, QWidget* window) {
    auto* group = new QUndoGroup(window);
    QUndoStack* model = &workspace.document.undoStack();
    QUndoStack* tests = &workspace.suite.undoStack();
    for (QUndoStack* stack : {tests, model}) {
        group->addStack(stack);
        QObject::connect(stack, &QUndoStack::indexChanged, group, [group, stack] {
            if (stack->count() > 0) {
                group->setActiveStack(stack);
            }
        });
    }
    group->setActiveStack(model);
    workspace.document.listen(Document::Replaced, group, [group, model] { group->setActiveStack(model); });
    QObject::connect(qApp, &QApplication::focusChanged, group, [=](const QWidget* before, const QWidget* now) {
        const auto isWorkedIn = [window](const QWidget* widget) {
            return widget != nullptr && widget->window() == window && !qobject_cast<const QMenuBar*>(widget);
        };
        // Coming back from a menu, a dialog or another window is no move.
        if (const auto* panel = window->findChild<SuitePanel*>(); panel && isWorkedIn(before) && isWorkedIn(now)) {
            const bool isAmongTests = panel->isAncestorOf(now) || window->findChild<BudgetPanel*>()->isAncestorOf(now);
            group->setActiveStack(isAmongTests && tests->count() > 0 ? tests : model);
        }
    });
    return group;
}

} // namespace

QList<QAction*> historyActions(Workspace& workspace, QWidget* window) {
    QUndoGroup* group = undoGroupOf(workspace, window);
    const auto equip = [group, &document = workspace.document](QAction* action, int step, const char* icon,
                                                               const QString& help) {
        action->setIcon(themedIcon(icon));
        action->setToolTip(help);
        // The model's steps are taken through the document, which then announces the change.
        action->disconnect(group);
        QObject::connect(action, &QAction::triggered, group, [group, step, &document] {
            if (group->activeStack() == &document.undoStack()) {
                document.redo(step);
            } else {
                step < 0 ? group->undo() : group->redo();
            }
        });
        return action;
    };
    QAction* undo = equip(group->createUndoAction(window, QObject::tr("&Undo")), -1, "undo", QObject::tr("Undo"));
    undo->setShortcut(QKeySequence::Undo);
    QAction* redo = equip(group->createRedoAction(window, QObject::tr("&Redo")), 1, "redo", QObject::tr("Redo"));
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    return {undo, redo};
}

QMenu* recentFilesMenu(Preferences& preferences, ModelOpener& opener, QWidget* window) {
    auto* menu = new QMenu(QObject::tr("Open &Recent"), window);
    const auto fill = [menu, &preferences, &opener] {
        menu->clear();
        const QStringList paths = preferences.recentFiles();
        for (const QString& path : paths) {
            menu->addAction(withoutMnemonics(QDir::toNativeSeparators(path)), &opener,
                            [&opener, path] { opener.open(path); });
        }
        menu->addSeparator();
        menu->addAction(QObject::tr("&Clear This List"), &preferences,
                        [&preferences] { preferences.setRecentFiles({}); });
        menu->setEnabled(!paths.isEmpty());
    };
    fill();
    // Queued, since it deletes the action that may have caused it.
    QObject::connect(&preferences, &Preferences::recentFilesChanged, menu, fill, Qt::QueuedConnection);
    return menu;
}

QMenu* themeMenu(Preferences& preferences, QWidget* window) {
    auto* menu = new QMenu(QObject::tr("&Theme"), window);
    auto* group = new QActionGroup(menu);
    for (const auto& [theme, text] :
         {std::pair{Theme::System, QObject::tr("&System")}, std::pair{Theme::Light, QObject::tr("&Light")},
          std::pair{Theme::Dark, QObject::tr("&Dark")}}) {
        QAction* action = group->addAction(text);
        action->setCheckable(true);
        action->setChecked(preferences.theme() == theme);
        QObject::connect(action, &QAction::triggered, menu, [&preferences, theme = theme] {
            preferences.setTheme(theme);
            applyTheme(theme);
        });
    }
    menu->addActions(group->actions());
    return menu;
}

QMenu* helpMenu(QWidget* window) {
    auto* menu = new QMenu(QObject::tr("&Help"), window);
    menu->addAction(QObject::tr("&Help on This Panel"), Qt::Key_F1, new ContextHelp(window), &ContextHelp::open);
    for (const auto& [text, topic] :
         {std::pair{QObject::tr("&Manual"), "../README.md"}, std::pair{QObject::tr("&Tutorial"), "tutorial.md"},
          std::pair{QObject::tr("&Language"), "language.md"}, std::pair{QObject::tr("&Keys"), "workbench.md#keys"}}) {
        menu->addAction(text, window, [window, topic = topic] { HelpWindow::open(window, QLatin1String(topic)); });
    }
    menu->addSeparator();
    menu->addAction(QObject::tr("&About Pathfront"), window, [window] { showAbout(window); })
        ->setMenuRole(QAction::AboutRole);
    return menu;
}

} // namespace pathfront::inline window
