#pragma once

#include <QKeySequence>
#include <QPointer>
#include <QWidget>

#include <deque>
#include <functional>

namespace pathfront::testing {

/// Mouse and key events, queued so that each can go to whatever the one before it opened, even if that blocks.
/// They enter as the window system's do. Places are on the screen.
class InputQueue {
public:
    /// The popup, the modal dialog or the active window; null if there is none.
    static QWidget* front();

    void click(QPoint place, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void doubleClick(QPoint place);
    void drag(QPoint from, QPoint to, Qt::MouseButton button);
    void wheel(QPoint place, int notches);
    void press(const QKeySequence& keys);
    void type(const QString& text);

    bool isIdle() const { return moves_.empty(); }

    void makeNextMove();

    /// Drops the moves that are left.
    void letGo() { moves_.clear(); }

private:
    std::deque<std::function<void(QWindow*)>> moves_;
};

} // namespace pathfront::testing
