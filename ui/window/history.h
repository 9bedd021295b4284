#pragma once

#include "ui/window/workspace.h"

#include <QUndoGroup>

namespace pathfront::inline window {

/// What Undo and Redo apply to: the model or the suite, whichever was last changed or given the focus.
class History : public QUndoGroup {
public:
    History(Workspace& workspace, QWidget* window);

    /// Makes one of the group's actions take its step through the document, which then announces the change.
    QAction* route(QAction* action, int step);

private:
    Document& document_;
};

} // namespace pathfront::inline window
