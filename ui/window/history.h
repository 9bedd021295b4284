#pragma once

#include "ui/window/workspace.h"

#include <QUndoGroup>

namespace pathfront::inline window {

/// What Undo and Redo apply to: the model or the suite, whichever was last changed or given the focus.
class History : public QUndoGroup {
public:
    History(Workspace& workspace, QWidget* window);
};

} // namespace pathfront::inline window
