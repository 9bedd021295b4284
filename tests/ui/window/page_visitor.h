#pragma once

#include "tests/ui/window/driver.h"

namespace pathfront::testing {

/// Gets a name for what is on show, and the window that shows it.
using VisitedPage = std::function<void(const QString& name, QWidget& window)>;

/// Brings every page, pane, tab, form and dialog on show in turn, each with something in it.
void tour(Driver& user, const VisitedPage& stop);

} // namespace pathfront::testing
