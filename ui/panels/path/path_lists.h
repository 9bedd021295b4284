#pragma once

#include "ui/panels/path/path_draft.h"

class QWidget;

// The lists of the Path tab. Each follows the draft.

namespace pathfront::inline panels {

/// The transitions that leave the path's end. A click or Enter adds one.
QWidget* nextTransitionsList(PathDraft& draft);
/// Finds feasible complete paths of a length. Choosing one makes it the path.
QWidget* completePathsList(PathDraft& draft);
QWidget* metricsList(const PathDraft& draft);

} // namespace pathfront::inline panels
