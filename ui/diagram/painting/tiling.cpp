#include "ui/diagram/painting/tiling.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>

namespace pathfront::inline diagram {
namespace {

struct TileCut {
    double merit = -std::numeric_limits<double>::infinity();
    bool level = true;      ///< or else upright
    std::size_t before = 1; ///< how many boxes lie before it
    double at = 0;
};

void sortBoxes(const std::vector<QRectF>& boxes, std::span<std::size_t> chosen, bool level) {
    std::ranges::sort(
        chosen, {}, [&](std::size_t i) { return std::pair(level ? boxes[i].center().y() : boxes[i].center().x(), i); });
}

/// The cut that overlaps the boxes least, and of those the most even.
TileCut bestCut(const std::vector<QRectF>& boxes, std::span<std::size_t> chosen, bool level) {
    sortBoxes(boxes, chosen, level);
    std::vector<double> starts(chosen.size() + 1, std::numeric_limits<double>::infinity());
    for (std::size_t i = chosen.size(); i-- > 0;) {
        starts[i] = std::min(starts[i + 1], level ? boxes[chosen[i]].top() : boxes[chosen[i]].left());
    }
    TileCut best;
    double end = -std::numeric_limits<double>::infinity();
    for (std::size_t i = 1; i < chosen.size(); ++i) {
        end = std::max(end, level ? boxes[chosen[i - 1]].bottom() : boxes[chosen[i - 1]].right());
        const double evenness =
            static_cast<double>(std::min(i, chosen.size() - i)) / static_cast<double>(chosen.size());
        const double merit = std::min(starts[i] - end, 0.0) + evenness + (level ? 1 : 0);
        // A region's name is in its top left corner, so spare room goes to the region before.
        best = merit > best.merit ? TileCut{merit, level, i, std::max(starts[i], (starts[i] + end) / 2)} : best;
    }
    return best;
}

void cutTiles(const std::vector<QRectF>& boxes, std::span<std::size_t> chosen, const QRectF& area,
              std::vector<QRectF>& tiles) {
    if (chosen.size() == 1) {
        tiles[chosen.front()] = area;
        return;
    }
    const TileCut cut =
        std::ranges::max({bestCut(boxes, chosen, true), bestCut(boxes, chosen, false)}, {}, &TileCut::merit);
    sortBoxes(boxes, chosen, cut.level);
    QRectF first = area;
    QRectF second = area;
    const auto within = [&](double low, double high) {
        return std::clamp(cut.at, 0.99 * low + 0.01 * high, 0.01 * low + 0.99 * high);
    };
    if (cut.level) {
        first.setBottom(within(area.top(), area.bottom()));
        second.setTop(first.bottom());
    } else {
        first.setRight(within(area.left(), area.right()));
        second.setLeft(first.right());
    }
    cutTiles(boxes, chosen.first(cut.before), first, tiles);
    cutTiles(boxes, chosen.subspan(cut.before), second, tiles);
}

} // namespace

std::vector<QRectF> tilesAround(const std::vector<QRectF>& boxes, const QRectF& area) {
    std::vector<QRectF> tiles(boxes.size());
    std::vector<std::size_t> all(boxes.size());
    std::iota(all.begin(), all.end(), 0);
    if (!boxes.empty()) {
        cutTiles(boxes, all, area, tiles);
    }
    return tiles;
}

} // namespace pathfront::inline diagram
