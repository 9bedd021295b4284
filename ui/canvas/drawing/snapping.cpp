#include "ui/canvas/drawing/snapping.h"

#include <cmath>

namespace pathfront::inline canvas {

Snap snapped(const Diagram& diagram, QPointF point, double reach, const QRectF& area,
             const std::set<ElementId>& ignored) {
    const auto inLine = [&](QPointF axis) {
        std::optional<QPointF> best;
        double least = reach;
        for (std::size_t i = 0; i < diagram.states().size(); ++i) {
            const QRectF& box = diagram.states()[i];
            const double offset = std::abs(QPointF::dotProduct(box.center() - point, axis));
            if (offset < least && area.intersects(box) && !ignored.contains(diagram.content().states[i].id)) {
                least = offset;
                best = box.center();
            }
        }
        return best;
    };
    const QPointF onGrid = QPointF((point / gridPitch).toPoint()) * gridPitch;
    const std::optional<QPointF> column = inLine({1, 0});
    const std::optional<QPointF> row = inLine({0, 1});
    Snap snap{{column.value_or(onGrid).x(), row.value_or(onGrid).y()}, {}};
    for (const auto& other : {column, row}) {
        if (other) {
            snap.guides << QLineF(*other, snap.point);
        }
    }
    return snap;
}

} // namespace pathfront::inline canvas
