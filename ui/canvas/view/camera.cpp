#include "ui/canvas/view/camera.h"

#include <algorithm>

namespace pathfront::inline canvas {

Camera Camera::fitting(const QRectF& bounds, QSizeF view) {
    constexpr double largest = 1.3;
    constexpr QSizeF margins(32, 32);
    const QSizeF room = (view - margins).expandedTo(margins);
    const QSizeF size = bounds.size().expandedTo({1, 1});
    const double zoom = std::min({room.width() / size.width(), room.height() / size.height(), largest});
    return {zoom, QRectF({}, view).center() - bounds.center() * zoom};
}

} // namespace pathfront::inline canvas
