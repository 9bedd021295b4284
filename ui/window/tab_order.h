#pragma once

class QWidget;

namespace pathfront::inline window {

/// Gives the focus to the next or previous control of a window, in the order of its layouts. Qt's own order is that of
/// construction, and goes round in a small circle when it meets a pane whose focus proxy lies behind it.
bool moveFocusIn(QWidget& window, bool forward);

} // namespace pathfront::inline window
