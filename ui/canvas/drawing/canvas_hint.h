#pragma once

class QLabel;

namespace pathfront::inline canvas {

class Canvas;

/// A line that says what can be done with whatever is selected on a canvas.
QLabel* canvasHint(Canvas& canvas);

} // namespace pathfront::inline canvas
