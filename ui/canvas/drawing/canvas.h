#pragma once

#include "ui/canvas/drawing/drawing.h"
#include "ui/canvas/drawing/gesture.h"
#include "ui/canvas/drawing/prompts.h"
#include "ui/canvas/view/diagram_view.h"
#include "ui/document/highlight.h"

namespace pathfront::inline canvas {

constexpr double gridPitch = 10;

struct Snap {
    QPointF point;
    QList<QLineF> guides; ///< to the states that it has come into line with
};

/// The diagram of a document, to be drawn on. It turns the mouse into gestures; see CanvasActions for its commands.
class Canvas : public DiagramView {
    Q_OBJECT

public:
    Canvas(Document& document, Selection& selection, Highlight& highlight);

    Document& document() { return document_; }

    Selection& selection() { return selection_; }

    Drawing& drawing() { return drawing_; }

    Prompts& prompts() { return prompts_; }

    DiagramPalette colours() const { return DiagramPalette::from(palette()); }

    void setSnapping(bool on) { snapping_ = on; }

    /// While clicks on transitions build a path, a double click on one counts as two, so that a loop can be repeated.
    void setPicking(bool on) {
        picking_ = on;
        Q_EMIT pickingChanged();
    }

    bool isPicking() const { return picking_; }

    /// Brings a point into line with the centre of a state in sight, if that is within reach, or else onto the grid.
    Snap snap(QPointF point, const std::set<ElementId>& ignored = {}) const;

    /// Where something new should go: at a context menu or the pointer, or else near the middle and outside all
    /// containers, clear of other states.
    QPointF freeSpot() const;
    /// Whether the context menu that is open was asked for on an empty place, perhaps inside a container.
    bool isMenuOnEmptyPlace() const;
    /// Adds a state and asks for its name.
    void addStateAt(QPointF point);
    /// Passes on a refusal, if there is one. True if there is none.
    bool report(const QString& refusal);

Q_SIGNALS:
    void refused(const QString& message);
    void transitionClicked();
    void pickingChanged();
    /// The menu is to be shown before this returns.
    void menuRequested(QPoint globalPosition);
    void visibilityChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    Grip gripUnder(QPointF position) const;
    /// The container or region whose empty inside a grip is on, or else its own element.
    ElementId clickedBy(const Grip& grip) const;
    void hover(const Grip& grip);
    void dropGesture();
    void pressArrow(QPointF direction, Qt::KeyboardModifiers modifiers);
    void goTo(ElementId element, bool extending);
    void paintHandles(QPainter& painter) const;
    void paintWelcome(QPainter& painter) const;

    Document& document_;
    Selection& selection_;
    Drawing drawing_;
    Prompts prompts_;

    Grip hovered_;
    std::optional<Grip> held_;
    QPointF pressedAt_;
    std::unique_ptr<Gesture> gesture_;
    std::optional<QPointF> menuSpot_;
    ElementId cursor_ = 0; ///< the element that keys last went to
    int nudges_ = 0;       ///< the series that makes a run of arrow keys one undo step
    bool snapping_ = true;
    bool picking_ = false;
    bool spaceHeld_ = false;
};

} // namespace pathfront::inline canvas
