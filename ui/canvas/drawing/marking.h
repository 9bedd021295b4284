#pragma once

#include "ui/canvas/view/diagram_view.h"
#include "ui/document/highlight.h"
#include "ui/document/selection.h"

namespace pathfront::inline canvas {

/// From now on the view marks the problems, the selection and the highlight, and brings what they point at into sight.
/// A transition that is selected alone becomes the highlight's target.
void keepMarked(DiagramView& view, const Document& document, Selection& selection, Highlight& highlight);

} // namespace pathfront::inline canvas
