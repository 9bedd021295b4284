#pragma once

#include <QObject>

namespace pathfront::inline window {

/// An event filter for a whole window, so that a file dropped on a text field is opened rather than typed there.
class FileDrop : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override;

Q_SIGNALS:
    void dropped(const QStringList& paths);
};

} // namespace pathfront::inline window
