#pragma once

#include "ui/render/picture.h"

namespace pathfront {

class Canvas;

/// Asks for a file, and writes the canvas's diagram to it in the background. The canvas reports a failure.
void askToExport(Canvas& canvas, PictureFormat format);

} // namespace pathfront
