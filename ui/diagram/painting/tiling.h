#pragma once

#include <QRectF>

#include <vector>

namespace pathfront::inline diagram {

/// Cuts an area into one tile for each box, with straight cuts that pass between the boxes where they can.
std::vector<QRectF> tilesAround(const std::vector<QRectF>& boxes, const QRectF& area);

} // namespace pathfront::inline diagram
