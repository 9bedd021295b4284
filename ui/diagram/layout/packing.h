#pragma once

#include <QRectF>
#include <vector>

namespace pathfront::inline diagram {

struct Preference {
    double position = 0;
    double weight = 1;
    double separation = 0; ///< the least distance from the one before
};

/// Positions in the given order and as far apart as asked, with the least weighted squared distance from those
/// preferred. Pools adjacent violators (Ayer and others, 1955), in linear time.
std::vector<double> packInOrder(const std::vector<Preference>& preferences);

/// The top left corners of boxes that are set in rows like words, in the width that makes them largest in a frame. A
/// short box goes under the one before if the row is tall enough.
std::vector<QPointF> packInRows(const std::vector<QSizeF>& sizes, double gap, QSizeF frame);

} // namespace pathfront::inline diagram
