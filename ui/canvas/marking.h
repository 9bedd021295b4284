#pragma once

#include "ui/diagram/diagram_view.h"
#include "ui/document/selection.h"
#include "ui/document/spotlight.h"

namespace pathfront {

/// From now on the view marks the problems, the selection and the spotlight, and brings what they point at into sight.
/// A transition that is selected alone becomes the spotlight's target.
void keepMarked(DiagramView& view, const Document& document, Selection& selection, Spotlight& spotlight);

} // namespace pathfront
