#include "ui/diagram/layout/fitting.h"

#include "ui/diagram/layout/moving.h"

#include <QSet>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pathfront::inline diagram {
namespace {

/// The cells of a coarse grid that something lies on.
class Occupancy {
public:
    void take(const QRectF& rect) {
        everyCell(rect, [this](QPoint cell) {
            taken_.insert(cell);
            return true;
        });
    }

    bool isFree(const QRectF& rect) const {
        return everyCell(rect, [this](QPoint cell) { return !taken_.contains(cell); });
    }

private:
    template <typename Visit>
    static bool everyCell(const QRectF& rect, Visit visit) {
        constexpr double cellSize = 40;
        const QRect cells = QRectF(rect.topLeft() / cellSize, rect.size() / cellSize).toAlignedRect();
        for (int y = cells.top(); y <= cells.bottom(); ++y) {
            for (int x = cells.left(); x <= cells.right(); ++x) {
                if (!visit(QPoint(x, y))) {
                    return false;
                }
            }
        }
        return true;
    }

    QSet<QPoint> taken_;
};

/// Searches ever wider rings, starting straight below `wish`, for a spot with room for labels around it.
QPointF freeSpotNear(QPointF wish, const QRectF& footprint, const Occupancy& occupancy) {
    constexpr int directions = 16;
    const QRectF needed = footprint.adjusted(-130, -70, 130, 70);
    for (int ring = 0;; ++ring) {
        const double radius = 30 * ring + ring * ring;
        for (int i = 0; i < directions; ++i) {
            const double angle = 2 * std::numbers::pi * i / directions;
            const QPointF spot = (wish + radius * QPointF(std::sin(angle), std::cos(angle))).toPoint();
            if (occupancy.isFree(needed.translated(spot))) {
                return spot;
            }
        }
    }
}

std::optional<QPointF> amidNeighbours(const DiagramContent& content, int state, const Placement& placement) {
    QPointF sum;
    int count = 0;
    for (const int index : content.states[state].transitions) {
        const TransitionContent& transition = content.transitions[index];
        const int other = transition.source == state ? transition.target : transition.source;
        if (const auto placed = placement.centres.find(content.states[other].id); placed != placement.centres.end()) {
            sum += placed->second;
            ++count;
        }
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

/// What a new state must keep clear of in a container, as it is before the state is added.
class Surroundings {
public:
    Surroundings(const Diagram& diagram, int state) {
        const DiagramContent& content = diagram.content();
        const int parent = content.states[state].parent;
        tiled_ = parent >= 0 && content.states[parent].tiled;
        for (int own = state; own >= 0; own = content.states[own].parent) {
            for (const int other : content.childrenOf(content.states[own].parent)) {
                if (other != own && diagram.isPlaced(other)) {
                    (own == state ? near_ : beyond_).push_back(diagram.extentOf(other));
                }
            }
            if (own != state) {
                margin_ += content.states[own].padding;
            }
        }
        for (const QRectF& neighbour : near_) {
            held_ |= neighbour;
        }
        wish_ = held_.center();
        for (const int index : content.states[state].transitions) {
            const TransitionContent& edge = content.transitions[index];
            const int other = edge.source == state ? edge.outerTarget : edge.outerSource;
            wish_ = edge.level == parent && other != parent && diagram.isPlaced(other)
                        ? diagram.states()[other].center()
                        : wish_;
        }
        for (int i = 0; i < std::ssize(content.transitions) && !tiled_; ++i) {
            if (content.transitions[i].level == parent && diagram.isPlaced(content.transitions[i])) {
                labels_.push_back(diagram.edges()[i].label);
            }
        }
        inner_ = parent >= 0;
    }

    /// The top left corner for an extent: close by, and where its containers grow least and onto nothing.
    QPointF cornerFor(QSizeF size) const {
        const QSizeF room = tiled_ ? QSizeF(0, 0) : QSizeF(70, 60);
        std::vector<QPointF> corners{held_.bottomLeft() + QPointF(0, room.height()),
                                     held_.topRight() + QPointF(room.width(), 0)};
        for (const QRectF& other : tiled_ ? std::vector<QRectF>() : nearest()) {
            const QPointF inLine = rectAround(other.center(), size).topLeft();
            corners.insert(corners.end(), {{inLine.x(), other.bottom() + room.height() + 10},
                                           {other.right() + 2 * room.width(), inLine.y()},
                                           {other.left() - 2 * room.width() - size.width(), inLine.y()},
                                           {inLine.x(), other.top() - room.height() - 10 - size.height()}});
        }
        return std::ranges::min(corners, {}, [&](QPointF corner) {
            constexpr double collision = 1e5;
            const QRectF box(corner, size);
            const QRectF all = held_ | box;
            const auto hits = [](const std::vector<QRectF>& others, const QRectF& needed) {
                return std::ranges::any_of(others, [&](const QRectF& other) { return other.intersects(needed); })
                           ? collision
                           : 0;
            };
            const double growth = all.width() + all.height() - held_.width() - held_.height();
            return lengthOf(box.center() - wish_) + (inner_ ? 2 * growth : 0) +
                   4 * hits(near_, grown(box, room.height() - 1)) + 2 * hits(labels_, grown(box, 12)) +
                   (growth > 0 ? hits(beyond_, grown(all, margin_ - 1)) : 0);
        });
    }

private:
    std::vector<QRectF> nearest() const {
        constexpr std::size_t most = 24;
        std::vector<QRectF> boxes = near_;
        std::ranges::sort(boxes, {}, [this](const QRectF& box) { return lengthOf(box.center() - wish_); });
        boxes.resize(std::min(boxes.size(), most));
        return boxes;
    }

    std::vector<QRectF> near_;   ///< the states of its own level
    std::vector<QRectF> labels_; ///< likewise
    std::vector<QRectF> beyond_; ///< the neighbours of the containers around it
    QRectF held_;
    QPointF wish_;
    double margin_ = 0;
    bool tiled_ = false;
    bool inner_ = false;
};

} // namespace

void fitInFlat(const DiagramContent& content, Placement& placement) {
    Occupancy occupancy;
    std::vector<int> unplaced;
    QPointF latest;
    for (int i = 0; i < std::ssize(content.states); ++i) {
        if (const auto placed = placement.centres.find(content.states[i].id); placed != placement.centres.end()) {
            latest = placed->second;
            occupancy.take(content.states[i].footprint.translated(latest));
        } else {
            unplaced.push_back(i);
        }
    }
    for (const TransitionContent& transition : content.transitions) {
        const auto route = placement.routes.find(transition.id);
        if (route != placement.routes.end() && route->second.label) {
            occupancy.take(rectAround(*route->second.label, transition.label.size));
        }
    }
    for (const int index : unplaced) {
        const StateContent& state = content.states[index];
        latest = freeSpotNear(amidNeighbours(content, index, placement).value_or(latest), state.footprint, occupancy);
        placement.centres[state.id] = latest;
        occupancy.take(state.footprint.translated(latest));
    }
}

QString fitInNested(Diagram& diagram, const Placement& known, const ArrangeOptions& options, Ranker ranker,
                    const std::stop_token& stop) {
    const DiagramContent& content = diagram.content();
    QString message;
    const auto fit = [&](int index) {
        const StateContent& state = content.states[index];
        const Surroundings surroundings(diagram, index);
        if (state.isContainer()) {
            message += arrangeInside(diagram, index, options, message.isEmpty() ? ranker : Ranker::Plain, stop);
        } else {
            diagram.place({{{state.id, {}}}, {}});
        }
        const QRectF extent = diagram.extentOf(index);
        const auto centre = known.centres.find(state.id);
        const QPointF shift = centre == known.centres.end() ? surroundings.cornerFor(extent.size()) - extent.topLeft()
                                                            : centre->second - extent.center();
        diagram.place(shiftedContent(diagram, index, shift.toPoint()));
    };
    // Containers with a centre of their own go first, so that the rest can keep clear of them.
    for (int i = 0; i < std::ssize(content.states); ++i) {
        const auto first = content.states.begin() + i;
        const auto isKnown = [&](const StateContent& state) { return known.centres.contains(state.id); };
        if (!diagram.isPlaced(i) && isKnown(*first) &&
            std::none_of(first + 1, content.states.begin() + first->end, isKnown)) {
            fit(i);
        }
    }
    for (int i = 0; i < std::ssize(content.states); ++i) {
        if (!diagram.isPlaced(i)) {
            fit(i);
        }
    }
    return message;
}

} // namespace pathfront::inline diagram
