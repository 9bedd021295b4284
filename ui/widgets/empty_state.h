#pragma once

#include <QFrame>
#include <QIcon>

class QLabel;

namespace pathfront::inline widgets {

/// Stands in for a view that has nothing to show, and says what to do next.
class EmptyState : public QFrame {
    Q_OBJECT

public:
    explicit EmptyState(const QIcon& icon = {}, const QString& title = {}, const QString& advice = {});

    void setMessage(const QIcon& icon, const QString& title, const QString& advice);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon icon_;
    QWidget* iconSpace_;
    QLabel* title_;
    QLabel* advice_;
};

} // namespace pathfront::inline widgets
