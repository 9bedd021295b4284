#pragma once

#include <QFrame>

#include <functional>
#include <vector>

class QLabel;

namespace pathfront::inline document {

/// A message across the window, with answers to choose from. Unlike a dialog, it cannot take a keystroke that was meant
/// for the model.
class NoticeBar : public QFrame {
    Q_OBJECT

public:
    struct Answer {
        QString text;
        QString help;
        std::function<void()> act; ///< called after the bar has gone; may be empty
    };

    explicit NoticeBar(QWidget* parent);

    void post(const QString& message, const std::vector<Answer>& answers);
    /// With one answer, which only puts the bar away.
    void post(const QString& message);

private:
    QLabel* message_;
    std::vector<QWidget*> buttons_;
};

} // namespace pathfront::inline document
