#pragma once

#include "ui/window/preferences.h"

class QMenu;

// The menus that have content of their own. Every other action belongs to the part that carries it out.

namespace pathfront::inline window {

class ModelOpener;

QMenu* recentFilesMenu(Preferences& preferences, ModelOpener& opener, QWidget* window);
QMenu* themeMenu(Preferences& preferences, QWidget* window);
QMenu* helpMenu(QWidget* window);

} // namespace pathfront::inline window
