#include "ui/diagram/layout/packing.h"
#include <algorithm>
#include <cmath>

namespace pathfront::inline diagram {

namespace {

std::vector<QPointF> rowsWithin(const std::vector<QSizeF>& sizes, double gap, double width) {
    std::vector<QPointF> corners;
    QRectF row;
    QRectF column;
    for (const QSizeF size : sizes) {
        QRectF box(column.bottomLeft() + QPointF(0, gap), size);
        if (corners.empty()) {
            row = column = box = {{}, size};
        } else if (box.bottom() <= row.bottom() + 0.12 * row.height() && box.right() <= width) {
            column |= box;
        } else if (box.moveTopLeft(row.topRight() + QPointF(gap, 0)); box.right() <= width) {
            column = box;
        } else {
            box.moveTopLeft(row.bottomLeft() + QPointF(0, gap));
            row = column = box;
        }
        row |= box;
        corners.push_back(box.topLeft());
    }
    return corners;
}

} // namespace

std::vector<QPointF> packInRows(const std::vector<QSizeF>& sizes, double gap, QSizeF frame) {
    constexpr int tries = 40;
    double widest = 1;
    double total = 1;
    for (const QSizeF size : sizes) {
        widest = std::max(widest, size.width());
        total += size.width() + gap;
    }
    std::vector<QPointF> best;
    double least = 0;
    for (int i = tries; i >= 0; --i) {
        std::vector<QPointF> corners =
            rowsWithin(sizes, gap, 1 + widest * std::pow(total / widest, static_cast<double>(i) / tries));
        QRectF all;
        for (std::size_t box = 0; box < sizes.size(); ++box) {
            all |= QRectF(corners[box], sizes[box]);
        }
        // Space that is wasted counts too, since the level around this one must hold it.
        const double across = all.width() / frame.width();
        const double down = all.height() / frame.height();
        if (const double cost = std::max(across, down) * across * down; best.empty() || cost < least) {
            least = cost;
            best = std::move(corners);
        }
    }
    return best;
}

std::vector<double> packInOrder(const std::vector<Preference>& preferences) {
    struct Pool {
        double shift;
        double weight;
        std::size_t first;
    };

    std::vector<double> positions(preferences.size());
    std::vector<Pool> pools;
    double packed = 0;
    for (std::size_t i = 0; i < preferences.size(); ++i) {
        packed += preferences[i].separation;
        positions[i] = packed;
        Pool pool{preferences[i].position - packed, preferences[i].weight, i};
        while (!pools.empty() && pools.back().shift > pool.shift) {
            const Pool& last = pools.back();
            const double weight = last.weight + pool.weight;
            pool = {(last.shift * last.weight + pool.shift * pool.weight) / weight, weight, last.first};
            pools.pop_back();
        }
        pools.push_back(pool);
    }
    for (std::size_t i = preferences.size(); i-- > 0;) {
        if (i < pools.back().first) {
            pools.pop_back();
        }
        positions[i] += pools.back().shift;
    }
    return positions;
}

} // namespace pathfront::inline diagram
