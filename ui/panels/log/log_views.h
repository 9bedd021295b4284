#pragma once

#include "ui/document/highlight.h"
#include "ui/document/selection.h"
#include "ui/panels/log/log_session.h"

class QWidget;

// The views of a judged log. Each follows the session, and marks the diagram while it is visible.

namespace pathfront::inline panels {

/// The steps of the failing case, up to and with the line that is not allowed.
QWidget* logWayView(const LogSession& session, Highlight& highlight);

/// How often each transition fired.
QWidget* logCoverageView(const LogSession& session, Highlight& highlight, Selection& selection);

/// Where and why cases became inconclusive.
QWidget* logGapsView(const LogSession& session);

} // namespace pathfront::inline panels
