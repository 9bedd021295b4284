#pragma once

#include "ui/classroom/lessons.h"

#include <QFrame>

namespace pathfront::inline classroom {

/// Shows a lesson one card at a time, and ticks a card's task when the student has done it.
class LessonBar : public QFrame {
    Q_OBJECT

public:
    explicit LessonBar(const LessonScene& scene);

    void begin(Lesson lesson);

Q_SIGNALS:
    /// Sent for each card; `isNew` unless the card before was in the same place.
    void placeNeeded(pathfront::LessonPlace place, bool isNew);

private:
    void turnTo(int card);
    void notice();
    void refresh();

    LessonScene scene_;
    Lesson lesson_;
    int card_ = 0;
    std::vector<bool> done_;
    QLabel* title_;
    QLabel* count_;
    QLabel* text_;
    QLabel* sign_;
    QLabel* task_;
    QAction* previous_;
    QAction* next_;
};

} // namespace pathfront::inline classroom
