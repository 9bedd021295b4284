#pragma once

#include "tests/ui/workbench/driver.h"

namespace pathfront::testing {

/// Gets a name for what is on show, and the window that shows it.
using TourStop = std::function<void(const QString& name, QWidget& window)>;

/// Brings every page, pane, tab, form and dialog on show in turn, each with something in it.
void tour(Driver& user, const TourStop& stop);

} // namespace pathfront::testing
