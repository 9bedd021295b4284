#pragma once

class QLabel;

namespace pathfront::inline widgets {

/// Lets a label of one line shrink, and end in an ellipsis where it would be cut off.
QLabel* elided(QLabel* label);

} // namespace pathfront::inline widgets
