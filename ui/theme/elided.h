#pragma once

class QLabel;

namespace pathfront {

/// Lets a label of one line shrink, and end in an ellipsis where it would be cut off.
QLabel* elided(QLabel* label);

} // namespace pathfront
