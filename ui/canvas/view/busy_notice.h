#pragma once

#include <QFrame>
#include <QTimer>

namespace pathfront::inline canvas {

/// Says that a layout is under way and offers to cancel it. It waits a moment first, so quick layouts do not flicker.
class BusyNotice : public QFrame {
    Q_OBJECT

public:
    explicit BusyNotice(QWidget* parent);

    void setBusy(bool busy);

Q_SIGNALS:
    void cancelRequested();

private:
    QTimer delay_;
};

} // namespace pathfront::inline canvas
