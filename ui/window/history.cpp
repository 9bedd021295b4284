#include "ui/window/history.h"

#include "ui/panels/suite/suite_panel.h"

#include <QApplication>
#include <QMenuBar>

namespace pathfront::inline window {

History::History(Workspace& workspace, QWidget* window) : QUndoGroup(window), document_(workspace.document) {
    QUndoStack* model = &workspace.document.undoStack();
    QUndoStack* tests = &workspace.suite.undoStack();
    for (QUndoStack* stack : {tests, model}) {
        addStack(stack);
        connect(stack, &QUndoStack::indexChanged, this, [this, stack] {
            if (stack->count() > 0) {
                setActiveStack(stack);
            }
        });
    }
    setActiveStack(model);
    workspace.document.listen(Document::Replaced, this, [this, model] { setActiveStack(model); });
    connect(qApp, &QApplication::focusChanged, this, [=, this](const QWidget* before, const QWidget* now) {
        const auto isWorkedIn = [window](const QWidget* widget) {
            return widget != nullptr && widget->window() == window && !qobject_cast<const QMenuBar*>(widget);
        };
        // Coming back from a menu, a dialog or another window is no move.
        if (const auto* panel = window->findChild<SuitePanel*>(); panel && isWorkedIn(before) && isWorkedIn(now)) {
            setActiveStack(panel->isAncestorOf(now) && tests->count() > 0 ? tests : model);
        }
    });
}

QAction* History::route(QAction* action, int step) {
    action->disconnect(this);
    connect(action, &QAction::triggered, this, [this, step] {
        if (activeStack() == &document_.undoStack()) {
            document_.redo(step);
        } else {
            step < 0 ? undo() : redo();
        }
    });
    return action;
}

} // namespace pathfront::inline window
