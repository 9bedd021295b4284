#include "ui/canvas/drawing/canvas.h"

#include <QPainter>

namespace pathfront::inline canvas {
namespace {

/// One end stays on the anchor while the other follows the pointer.
class ConnectGesture : public Gesture {
public:
    ConnectGesture(Canvas& canvas, const Grip& grip) : canvas_(canvas), grip_(grip), anchor_(grip.element) {
        const DiagramContent& content = canvas.diagram()->content();
        if (const TransitionContent* transition = content.transition(grip.element)) {
            anchor_ = content.states[grip.part == Grip::Part::Tail ? transition->target : transition->source].id;
        }
    }

    void moveTo(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        // A new state this close would lie on the other.
        constexpr double magnet = 24;
        over_ = stateNear(*canvas_.diagram(), point, 0);
        over_ = over_ != 0 ? over_ : stateNear(*canvas_.diagram(), point, magnet);
        spot_ = canvas_.snap(point).point;
    }

    void finish() override {
        const StateChoice state = over_ != 0 ? StateChoice(over_) : StateChoice(spot_);
        if (grip_.part != Grip::Part::Rim) {
            canvas_.report(canvas_.drawing().moveEnd(grip_.element, grip_.part == Grip::Part::Tail, state));
        } else if (canvas_.report(canvas_.drawing().addTransition(anchor_, state))) {
            canvas_.prompts().describeNewTransition(canvas_.selection().single(), over_ == 0);
        }
    }

    void paint(QPainter& painter) const override {
        const Diagram& diagram = *canvas_.diagram();
        const QRectF fixed = *diagram.boxOf(anchor_);
        const QRectF loose = diagram.boxOf(over_).value_or(rectAround(spot_, smallestState));
        const DiagramPalette colours = canvas_.colours();
        painter.setPen(QPen(colours.accent, 2, over_ != 0 ? Qt::SolidLine : Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(loose, stateRadius, stateRadius);

        TransitionContent preview;
        preview.target = over_ == anchor_ ? 0 : 1;
        preview.loopFoot = {fixed.width() / 2, 0};
        const QRectF& from = grip_.part == Grip::Part::Tail ? loose : fixed;
        const QRectF& to = grip_.part == Grip::Part::Tail ? fixed : loose;
        DiagramPainter(painter, diagram, colours, canvas_.marks())
            .paintPreview(shapeEdge(preview, {from, from}, {to, to}, {}));
    }

private:
    Canvas& canvas_;
    Grip grip_;
    ElementId anchor_;
    ElementId over_ = 0;
    QPointF spot_; ///< for a new state, if the pointer is over none
};

} // namespace

std::unique_ptr<Gesture> connectGesture(Canvas& canvas, const Grip& grip) {
    return std::make_unique<ConnectGesture>(canvas, grip);
}

} // namespace pathfront::inline canvas
