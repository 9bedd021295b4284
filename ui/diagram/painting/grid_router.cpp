#include "ui/diagram/painting/grid_router.h"

#include <algorithm>
#include <cmath>
#include <queue>

namespace pathfront::inline diagram {
namespace {

constexpr double finestPitch = 8;
constexpr double largestGrid = 500'000;

constexpr int stepCost = 10;
constexpr int bendCost = 70;
constexpr int crampedBendCost = 300;
constexpr int solidCost = 900;
constexpr int nearSolidCost = 25;
constexpr int foreignCost = 250;
constexpr int otherRegionCost = 8;
constexpr int crossingToll = 60;
constexpr int overlapToll = 150;

/// Right, down, left and up; so a direction's lowest bit is its axis.
constexpr std::array<QPoint, 4> gridSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// How far a line is from an end, along the axes; not positive once it has arrived.
double distanceFrom(const GridRouter::End& end, QPointF point) {
    const double left = point.x() - end.box.left();
    const double right = end.box.right() - point.x();
    const double top = point.y() - end.box.top();
    const double bottom = end.box.bottom() - point.y();
    const double across = left < right ? left : right;
    const double down = top < bottom ? top : bottom;
    if (end.within) {
        return across < down ? across : down;
    }
    return (across < 0 ? -across : 0) + (down < 0 ? -down : 0);
}

/// A line should meet a small box near the middle of a side, and no box at a corner.
int portCost(const GridRouter::End& end, QPointF point, int direction) {
    const bool level = direction % 2 == 0;
    const double offset = std::abs(level ? point.y() - end.box.center().y() : point.x() - end.box.center().x());
    const double half = (level ? end.box.height() : end.box.width()) / 2;
    const double corner = end.state < 0 ? 5 : stateRadius;
    const double perUnit = half > 3 * stateRadius ? 50 / half : 2.5;
    return static_cast<int>(perUnit * offset) + (offset > half - corner ? solidCost : 0);
}

/// Two points for each corner. `lastRun` stays straight, for the arrowhead.
QPolygonF roundedCorners(const QPolygonF& corners, double lastRun) {
    constexpr double radius = 12;
    QPolygonF via;
    for (qsizetype i = 1; i + 1 < corners.size(); ++i) {
        const QPointF before = corners[i - 1] - corners[i];
        const QPointF after = corners[i + 1] - corners[i];
        const double room =
            std::floor(std::min({radius, lengthOf(before) / 2 - 1,
                                 i + 2 == corners.size() ? lengthOf(after) - lastRun : lengthOf(after) / 2 - 1}));
        if (room < 2) {
            via << corners[i];
        } else {
            via << corners[i] + unitOf(before) * room << corners[i] + unitOf(after) * room;
        }
    }
    return via.isEmpty() ? QPolygonF({((2 * corners.first() + corners.last()) / 3).toPoint()}) : via;
}

} // namespace

GridRouter::GridRouter(const Diagram& diagram, int level, const QRectF& area, int budget, double growth)
    : content_(diagram.content()), origin_(area.topLeft().toPoint()),
      pitch_(std::ceil(std::max({finestPitch, std::sqrt(area.width() * area.height() / largestGrid),
                                 (area.width() + area.height()) / 20'000}))),
      columns_(static_cast<int>(area.width() / pitch_) + 2), rows_(static_cast<int>(area.height() / pitch_) + 2),
      budget_(budget), cells_(columns_ * rows_), costs_(4 * cells_.size()), cameFrom_(costs_.size()) {
    for (int i = 0; i < std::ssize(content_.states); ++i) {
        const StateContent& state = content_.states[i];
        const QRectF box = i == level ? diagram.states()[i].adjusted(-growth, 0, growth, growth) : diagram.states()[i];
        if (!diagram.isPlaced(i) || !content_.isWithin(i, level) || !grown(box, loopReach).intersects(area)) {
            continue;
        }
        if (state.initial) {
            addSolid({box.topLeft() + initialDotOffset - QPointF(4, 4), box.topLeft()});
        }
        if (!state.isArea()) {
            addSolid(box);
            addSolid(titleIn(box, state), state.isMark ? 1 : 0);
            continue;
        }
        const QRect inside = cellsIn(box);
        for (int y = inside.top(); y <= inside.bottom(); ++y) {
            for (int x = inside.left(); x <= inside.right(); ++x) {
                cells_[y * columns_ + x].owner = i;
            }
        }
        addSolid({box.topLeft(), diagram.endAt(i).header.bottomRight()});
        addBorder(box.topLeft(), box.topRight());
        addBorder(box.topLeft(), box.bottomLeft());
        if (state.kind != StateContent::Kind::Region) {
            addBorder(box.bottomLeft(), box.bottomRight());
            addBorder(box.topRight(), box.bottomRight());
            for (const double depth :
                 {titleHeight / 2, titleHeight, (titleHeight + state.header.height()) / 2, state.header.height()}) {
                addBorder(box.topLeft() + QPointF(0, depth), box.topRight() + QPointF(0, depth));
            }
        }
    }
    for (int i = 0; i < std::ssize(content_.transitions); ++i) {
        const TransitionContent& edge = content_.transitions[i];
        if (diagram.isPlaced(edge) && content_.isWithin(edge.source, level) && content_.isWithin(edge.target, level)) {
            addSolid(diagram.edges()[i].label);
            // No line should part a state from a label that hangs on it.
            if (edge.isLoop() && !edge.outside && diagram.routeOf(edge.id) == EdgeRoute()) {
                addSolid(diagram.edges()[i].curve.controls.boundingRect());
            }
        }
    }
}

/// Those whose centres lie in it.
QRect GridRouter::cellsIn(const QRectF& box) const {
    const QRectF part((box.topLeft() - origin_) / pitch_, box.size() / pitch_);
    const auto within = [](double value, int least, int most) {
        return static_cast<int>(std::clamp<double>(value, least, most));
    };
    return {
        QPoint(within(std::ceil(part.left()), 0, columns_), within(std::ceil(part.top()), 0, rows_)),
        QPoint(within(std::floor(part.right()), -1, columns_ - 1), within(std::floor(part.bottom()), -1, rows_ - 1))};
}

QPointF GridRouter::pointOf(int cell) const {
    const int row = cell / columns_;
    return {origin_.x() + pitch_ * (cell % columns_), origin_.y() + pitch_ * row};
}

void GridRouter::addSolid(const QRectF& box, int count) {
    const auto add = [&](double margin, std::uint8_t Cell::* counter) {
        const QRect covered = cellsIn(grown(box, margin));
        for (int y = covered.top(); y <= covered.bottom(); ++y) {
            for (int x = covered.left(); x <= covered.right(); ++x) {
                cells_[y * columns_ + x].*counter += count;
            }
        }
    };
    add(3, &Cell::solids);
    add(11, &Cell::nearSolids);
}

/// For a line that passes a point along an axis: following it costs `own`, or `beside` one cell away.
void GridRouter::addToll(QPointF point, int axis, int own, int beside) {
    const QPointF exact = (point - origin_) / pitch_;
    if (exact.x() < 1 || exact.y() < 1 || exact.x() > columns_ - 2 || exact.y() > rows_ - 2) {
        return;
    }
    const int index = qRound(exact.y()) * columns_ + qRound(exact.x());
    const auto raise = [this](int cell, int along, int toll) {
        cells_[cell].toll[along] = std::max<int>(cells_[cell].toll[along], toll);
    };
    cells_[index].onLine = true;
    raise(index, axis, own);
    raise(index, 1 - axis, crossingToll);
    const int sideways = axis == 0 ? columns_ : 1;
    const double off = axis == 0 ? exact.y() - qRound(exact.y()) : exact.x() - qRound(exact.x());
    // A line between two cells is too close to both.
    raise(index - sideways, axis, off < -0.2 ? own / 2 : beside);
    raise(index + sideways, axis, off > 0.2 ? own / 2 : beside);
}

void GridRouter::addBorder(QPointF from, QPointF to) {
    const int axis = from.y() == to.y() ? 0 : 1;
    const QRectF grid(origin_, QSizeF(columns_, rows_) * pitch_);
    from = nearestIn(grid, from);
    const auto steps = static_cast<int>(lengthOf(nearestIn(grid, to) - from) / pitch_);
    for (int i = 0; i <= steps; ++i) {
        addToll(from + QPointF(gridSteps[axis]) * pitch_ * i, axis, overlapToll, 40);
    }
}

void GridRouter::addEdge(const EdgeShape& edge) {
    if (edge.bounds.intersects({origin_, QSizeF(columns_, rows_) * pitch_})) {
        addLine(edge.curve.flattened(4));
    }
    if (edge.history) {
        addSolid(rectAround(*edge.history, QSizeF(2, 2) * historyRadius));
    }
}

void GridRouter::addLine(const QPolygonF& line) {
    for (qsizetype i = 1; i < line.size(); ++i) {
        const QPointF way = line[i] - line[i - 1];
        const auto steps = static_cast<int>(std::min<double>(1.5 * lengthOf(way) / pitch_, 2 * (columns_ + rows_))) + 1;
        for (int step = 0; step <= steps; ++step) {
            addToll(line[i - 1] + way * step / steps, std::abs(way.x()) > std::abs(way.y()) ? 0 : 1, overlapToll, 6);
        }
    }
}

void GridRouter::allow(const std::vector<int>& states, int level) {
    trespass_.assign(content_.states.size() + 1, foreignCost);
    const auto admit = [&](int state) {
        trespass_[state + 1] = 0;
        // A region may lie between another and the border, with no way round it.
        for (const int region :
             state >= 0 && content_.states[state].tiled ? content_.states[state].children : std::vector<int>()) {
            trespass_[region + 1] = std::min(trespass_[region + 1], state == level ? 0 : otherRegionCost);
        }
    };
    admit(level);
    for (int state : states) {
        while (state != level && (state = content_.states[state].parent) >= 0) {
            admit(state);
        }
    }
}

bool GridRouter::isClear(const QRectF& label) const {
    const QRectF needed = grown(label, pitch_ / 2 + 3);
    if (!QRectF(origin_, QSizeF(columns_ - 1, rows_ - 1) * pitch_).contains(needed)) {
        return false;
    }
    const QRect covered = cellsIn(needed);
    for (int y = covered.top(); y <= covered.bottom(); ++y) {
        for (int x = covered.left(); x <= covered.right(); ++x) {
            const Cell& cell = cells_[y * columns_ + x];
            if (cell.nearSolids > 0 || cell.onLine || trespass_[cell.owner + 1] > 0) {
                return false;
            }
        }
    }
    return covered.isValid();
}

int GridRouter::costOf(const Cell& cell, int direction) const {
    return stepCost + cell.toll[direction % 2] + (cell.solids > 0 ? solidCost : 0) +
           (cell.nearSolids > 0 ? nearSolidCost : 0) + trespass_[cell.owner + 1];
}

/// The first cell off each side, with what it costs to start there.
std::vector<std::pair<GridRouter::Node, int>> GridRouter::startsOf(const End& from) const {
    std::vector<std::pair<Node, int>> starts;
    const QRect inside = cellsIn(from.box);
    const QRect ring = from.within ? inside : inside.adjusted(-1, -1, 1, 1);
    const auto add = [&](int x, int y, int outward) {
        if (x >= 0 && y >= 0 && x < columns_ && y < rows_) {
            const int cell = y * columns_ + x;
            const int direction = from.within ? (outward + 2) % 4 : outward;
            // The margin around the end itself must not count as an obstacle.
            starts.emplace_back(4 * cell + direction,
                                1 + cells_[cell].toll[direction % 2] + portCost(from, pointOf(cell), direction));
        }
    };
    for (int y = inside.top(); y <= inside.bottom(); ++y) {
        add(ring.right(), y, 0);
        add(ring.left(), y, 2);
    }
    for (int x = inside.left(); x <= inside.right(); ++x) {
        add(x, ring.bottom(), 1);
        add(x, ring.top(), 3);
    }
    return starts;
}

GridRouter::Way GridRouter::find(const End& from, const End& to) {
    Way way;
    for (const auto& [haste, mostCells] : {std::pair(1.25, 20'000), {2.0, 20'000}, {5.0, 80'000}}) {
        way = way.corners.isEmpty() ? search(from, to, haste, mostCells) : way;
    }
    return way;
}

GridRouter::Way GridRouter::search(const End& from, const End& to, double haste, int mostCells) {
    const double perUnit = haste * stepCost / pitch_;
    const double straightRun = arrowLength + 6 + (to.history ? historyRadius : 0);
    // Each entry has its estimate in the upper half and its node in the lower, inverted so that the least comes first.
    std::priority_queue<std::uint64_t> open;
    std::vector<Node> reached;
    const auto reach = [&](Node node, int cost, int before, double distance) {
        if (costs_[node] == 0 || cost < costs_[node]) {
            reached.push_back(node);
            costs_[node] = cost;
            cameFrom_[node] = static_cast<std::int8_t>(before);
            open.push(
                ~(static_cast<std::uint64_t>(cost + perUnit * distance) << 32U | static_cast<std::uint32_t>(node)));
        }
    };
    for (const auto& [node, cost] : budget_ > 0 ? startsOf(from) : std::vector<std::pair<Node, int>>()) {
        if (const double distance = distanceFrom(to, pointOf(node / 4)); distance > 0) {
            reach(node, cost, -1, distance);
        }
    }
    Way way;
    const int floor = std::max(budget_ - mostCells, 0);
    while (!open.empty() && budget_ > floor) {
        const auto node = static_cast<Node>(static_cast<std::uint32_t>(~open.top()));
        open.pop();
        const int cost = costs_[node];
        if (cost < 0) {
            continue;
        }
        --budget_;
        costs_[node] = -1; // done with
        const int cell = node / 4;
        const QPointF point = pointOf(cell);
        const double distance = distanceFrom(to, point);
        if (distance <= 0) {
            way = wayTo(node, from, to);

            break;
        }
        const bool cramped = distance < (to.state < 0 ? 6 : straightRun) || distanceFrom(from, point) < 8;
        for (const int turn : {0, 1, 3}) {
            const int direction = (node + turn) % 4;
            const int x = cell % columns_ + gridSteps[direction].x();
            const int y = cell / columns_ + gridSteps[direction].y();
            if (x < 0 || y < 0 || x >= columns_ || y >= rows_) {
                continue;
            }
            const int next = y * columns_ + x;
            const QPointF there = pointOf(next);
            const double left = distanceFrom(to, there);
            int step = costOf(cells_[next], direction);
            if (left <= 0) {
                step = portCost(to, there, direction);
            } else if (left <= 3 && turn == 0) {
                step = stepCost + cells_[next].toll[direction % 2];
            }
            step += turn == 0 ? 0 : bendCost + (cramped ? crampedBendCost : 0);
            reach(4 * next + direction, cost + step, node % 4, left > 0 ? left : 0);
        }
    }
    for (const Node node : reached) {
        costs_[node] = 0;
    }
    return way;
}

GridRouter::Way GridRouter::wayTo(Node last, const End& from, const End& to) const {
    // Moves a point along a direction's axis onto the side of a box that lies that way.
    const auto onSide = [](QPointF point, const QRectF& box, int side) {
        return side % 2 == 0 ? QPointF(side == 0 ? box.right() : box.left(), point.y())
                             : QPointF(point.x(), side == 1 ? box.bottom() : box.top());
    };
    Way way;
    way.corners << onSide(pointOf(last / 4), to.box, (last + (to.within ? 0 : 2)) % 4);
    Node node = last;
    while (cameFrom_[node] >= 0) {
        const int cell = node / 4 - gridSteps[node % 4].y() * columns_ - gridSteps[node % 4].x();
        if (cameFrom_[node] != node % 4) {
            way.corners << pointOf(cell);
        }
        node = 4 * cell + cameFrom_[node];
    }
    way.corners << onSide(pointOf(node / 4), from.box, (node + (from.within ? 2 : 0)) % 4);
    std::ranges::reverse(way.corners);
    way.via = roundedCorners(way.corners, to.state < 0 ? 2 : arrowLength + 2);
    // A second point in line tells which side of its container an inward edge meets.
    const auto onward = [](QPointF point, QPointF border) { return (point + unitOf(border - point)).toPoint(); };
    if (from.within) {
        way.via.prepend(onward(way.via.first(), way.corners.first()));
    }
    if (to.within) {
        way.via.append(onward(way.via.last(), way.corners.last()));
    }
    return way;
}

} // namespace pathfront::inline diagram
