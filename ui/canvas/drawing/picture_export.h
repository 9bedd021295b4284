#pragma once

#include "ui/diagram/painting/picture.h"

namespace pathfront::inline canvas {

class Canvas;

/// Asks for a file, and writes the canvas's diagram to it in the background. The canvas reports a failure.
void askToExport(Canvas& canvas, PictureFormat format);

} // namespace pathfront::inline canvas
