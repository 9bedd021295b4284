#pragma once

#include "ui/editor/forms/invariant_status_view.h"
#include "ui/window/workspace.h"

namespace pathfront::inline window {

/// Empty until the deep check is done.
InvariantStatusViews invariantStatusViewsIn(const Workspace& workspace);

} // namespace pathfront::inline window
