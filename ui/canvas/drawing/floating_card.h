#pragma once

#include "ui/canvas/view/diagram_view.h"

#include <QFrame>

class QLabel;
class QVBoxLayout;

namespace pathfront::inline canvas {

/// A card that lies over an element of a diagram and keeps to it. Escape dismisses it.
class FloatingCard : public QFrame {
    Q_OBJECT

public:
    /// Hides it, and gives the focus back to the diagram if it had it.
    void dismiss();

protected:
    explicit FloatingCard(DiagramView& view);

    /// With its first line on the element, or else just below it. For 0, it goes to the top of the view.
    void showAt(ElementId element, bool covering);
    void setWantedWidth(int width);
    void setAdvice(const QString& text);
    void setRefusal(const QString& text);

    /// Above the advice.
    QVBoxLayout* body() const { return body_; }

    void keyPressEvent(QKeyEvent* event) override;
    virtual void confirm() = 0;

private:
    void follow();

    DiagramView& view_;
    QVBoxLayout* body_;
    QLabel* note_;
    ElementId element_ = 0;
    bool covering_ = true;
    int wantedWidth_ = 0;
};

} // namespace pathfront::inline canvas
