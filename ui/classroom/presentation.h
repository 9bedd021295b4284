#pragma once

#include <QPointer>
#include <QWidget>

class QMainWindow;

namespace pathfront::inline classroom {

/// Fills the screen with a window, in large type and without its menus, tool bars and status line.
class Presentation : public QObject {
    Q_OBJECT

public:
    explicit Presentation(QMainWindow& window);

    /// Checked while presenting.
    QAction* action() const { return action_; }

Q_SIGNALS:
    void aboutToBegin();
    void ended();

private:
    void begin();
    void end();

    QMainWindow& window_;
    QAction* action_;
    Qt::WindowStates stateBefore_;
    QList<QPointer<QWidget>> hidden_;
    QList<QPointer<QWidget>> enlarged_;
};

} // namespace pathfront::inline classroom
