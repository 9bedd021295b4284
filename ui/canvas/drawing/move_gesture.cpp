#include "ui/canvas/drawing/canvas.h"
#include "ui/diagram/layout/moving.h"

#include <QPainter>

namespace pathfront::inline canvas {
namespace {

/// Previews a change of placement, and stores it at the end.
class PlacingGesture : public Gesture {
public:
    using Step = std::function<Placement(QPointF point, bool snapping, QList<QLineF>& guides)>;

    PlacingGesture(Canvas& canvas, QString description, Step step)
        : canvas_(canvas), description_(std::move(description)), step_(std::move(step)) {}

    void moveTo(QPointF point, Qt::KeyboardModifiers modifiers) override {
        change_ = step_(point, !modifiers.testFlag(Qt::AltModifier), guides_);
        canvas_.preview(change_);
    }

    void finish() override { canvas_.report(canvas_.drawing().place(description_, change_)); }

    void paint(QPainter& painter) const override {
        painter.setPen(QPen(canvas_.colours().accent, 0, Qt::DashLine));
        painter.drawLines(guides_);
    }

private:
    Canvas& canvas_;
    QString description_;
    Step step_;
    Placement change_;
    QList<QLineF> guides_;
};

} // namespace

std::unique_ptr<Gesture> moveGesture(Canvas& canvas, const Grip& grip) {
    const QPointF start = canvas.diagram()->boxOf(grip.element)->center();
    return std::make_unique<PlacingGesture>(
        canvas, Canvas::tr("Move"),
        [&canvas, grip, start, moved = canvas.drawing().selected()](QPointF point, bool snapping,
                                                                    QList<QLineF>& guides) {
            const QPointF wish = start + point - grip.point;
            const Snap snap = snapping && grip.part == Grip::Part::Body ? canvas.snap(wish, moved) : Snap{wish, {}};
            guides = snap.guides;
            return shiftedElements(*canvas.diagram(), moved, snap.point - start);
        });
}

std::unique_ptr<Gesture> bendGesture(Canvas& canvas, const Grip& grip) {
    const Diagram& diagram = *canvas.diagram();
    const HeldBend bend = grip.part == Grip::Part::Bend
                              ? HeldBend{grip.element, diagram.routeOf(grip.element).via, grip.bend}
                              : newBend(diagram, grip.element, grip.point);
    return std::make_unique<PlacingGesture>(canvas, Canvas::tr("Bend"),
                                            [&canvas, bend](QPointF point, bool snapping, QList<QLineF>& guides) {
                                                const Snap snap = snapping ? canvas.snap(point) : Snap{point, {}};
                                                guides = snap.guides;
                                                return bentThrough(*canvas.diagram(), bend, snap.point);
                                            });
}

} // namespace pathfront::inline canvas
