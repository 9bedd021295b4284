#pragma once

#include "ui/window/preferences.h"
#include "ui/window/workspace.h"

class QAction;
class QMenu;

// The actions and menus of the window as a whole. Every other action belongs to the part that carries it out.

namespace pathfront::inline window {

class ModelOpener;

/// Undo and Redo.
QList<QAction*> historyActions(Workspace& workspace, QWidget* window);
QMenu* recentFilesMenu(Preferences& preferences, ModelOpener& opener, QWidget* window);
QMenu* themeMenu(Preferences& preferences, QWidget* window);
QMenu* helpMenu(QWidget* window);

} // namespace pathfront::inline window
