#pragma once

#include <functional>

namespace pathfront::inline canvas {
class Canvas;
} // namespace pathfront::inline canvas

namespace pathfront::inline window {

/// Other tools draw shorter labels, so their positions may leave no room for ours. Once the model that has just been
/// imported is drawn, this lays it out afresh if so, as a step that can be undone, and then calls `tidied`.
void tidyIfCrowded(Canvas& canvas, const std::function<void()>& tidied);

} // namespace pathfront::inline window
