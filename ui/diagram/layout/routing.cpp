#include "ui/diagram/layout/layers.h"
#include "ui/diagram/layout/packing.h"
#include "ui/diagram/painting/curve.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace pathfront::inline diagram {
namespace {

/// One end of an edge, with the points that lead from its state to the side of the state's row.
struct Port {
    double neighbour = 0; ///< where the edge is in the next row
    QPolygonF* points = nullptr;
};

void spreadPorts(const std::vector<Port>& ports, const StateContent& state, const QRectF& box, double rowSide) {
    const double inset = state.isMark ? 6 : stateRadius + 1;
    const double pitch = state.isArea() ? 2 * historyRadius + 6 : 15;

    const double left = box.left() + inset;
    const double right = box.right() - inset;
    const auto gaps = static_cast<double>(ports.size() - 1);
    const double step = std::min(pitch, (right - left) / std::max(gaps, 1.0));
    std::vector<Preference> preferences;
    preferences.reserve(ports.size());
    for (const Port& port : ports) {
        // An edge from far to one side does not need the very corner.
        const double offset = port.neighbour - box.center().x();
        const bool inLine = port.neighbour >= left && port.neighbour <= right;
        const double preference =
            inLine ? port.neighbour : box.center().x() + std::copysign((right - left) * 0.35, offset);
        preferences.push_back({preference, inLine ? 1000.0 : 1.0, step});
    }
    const std::vector<double> positions = packInOrder(preferences);
    for (std::size_t i = 0; i < ports.size(); ++i) {
        const double earlier = step * static_cast<double>(i);
        const double across = std::min(std::max(positions[i], left + earlier), right - step * gaps + earlier);
        *ports[i].points << QPointF(std::round(across), rowSide);
    }
}

/// Leads the edges round the self-loops on one side of a state, in a left-to-right flow.
void bypassLoops(const std::vector<Port>& ports, const QRectF& box, double footprintLeft, double rowSide) {
    const double outward = rowSide > box.center().y() ? 1 : -1;
    const double room = box.height() / 2 - stateRadius;
    for (std::size_t i = 0; i < ports.size(); ++i) {
        const auto inner = static_cast<double>(ports.size() - 1 - i);
        const double lane = footprintLeft - bypassClearance - bypassPitch * inner;
        const double along = std::round(box.center().y() + outward * room * static_cast<double>(i + 1) /
                                                               static_cast<double>(ports.size()));
        *ports[i].points << QPointF(box.left() - stubLength, along) << QPointF(lane, along + outward * 12)
                         << QPointF(lane, rowSide);
    }
}

class Router {
public:
    Router(const DiagramContent& content, const Layers& layers)
        : content_(content), layers_(layers), starts_(layers.chains.size()), ends_(layers.chains.size()) {
        std::map<std::tuple<int, int, bool>, std::vector<Port>> sides;
        for (std::size_t i = 0; i < layers.chains.size(); ++i) {
            if (const std::vector<SlotPlace>& chain = layers.chains[i]; !chain.empty()) {
                sides[{chain.front().row, chain.front().index, true}].push_back(
                    {layers.at(chain[1]).edgeAcross(), &starts_[i]});
                sides[{chain.back().row, chain.back().index, false}].push_back(
                    {layers.at(chain[chain.size() - 2]).edgeAcross(), &ends_[i]});
            }
        }
        for (auto& [side, ports] : sides) {
            const auto [row, index, onward] = side;
            std::ranges::stable_sort(ports, {}, &Port::neighbour);
            placePorts({row, index}, onward, ports);
        }
    }

    EdgeRoute route(std::size_t transition) const {
        const std::vector<SlotPlace>& chain = layers_.chains[transition];
        EdgeRoute route;
        QPolygonF points = starts_[transition];
        for (std::size_t i = 1; i + 1 < chain.size(); ++i) {
            const SlotRow& row = layers_.rows[chain[i].row];
            const LayerSlot& slot = layers_.at(chain[i]);
            if (row.after > row.before) {
                points << QPointF(slot.edgeAcross(), row.side(false)) << QPointF(slot.edgeAcross(), row.side(true));
            }
            if (slot.hasLabel) {
                route.label = turned(QPointF(slot.across, row.along), layers_.direction);
            }
            if (layers_.rows[chain[i + 1].row].column != row.column) {
                addTurn(points, chain[i], layers_.at(chain[i + 1]).across);
            }
        }
        std::ranges::reverse_copy(ends_[transition], std::back_inserter(points));
        if (layers_.at(chain.front()).state != content_.transitions[transition].source) {
            std::ranges::reverse(points);
        }
        for (qsizetype i = 0; i < points.size(); ++i) {
            const bool inLine = i > 0 && i + 1 < points.size() && points[i - 1].x() == points[i].x() &&
                                points[i].x() == points[i + 1].x();
            if (!inLine) {
                route.via << turned(points[i], layers_.direction).toPoint();
            }
        }
        return route;
    }

private:
    void placePorts(SlotPlace place, bool onward, const std::vector<Port>& ports) const {
        const SlotRow& row = layers_.rows[place.row];
        const LayerSlot& slot = layers_.at(place);
        const StateContent& state = content_.states[slot.state];
        const QRectF box =
            turned(rectAround({}, state.size), layers_.direction).translated(slot.across, row.along + slot.drop);
        const double rowSide = row.side(onward);
        if (layers_.direction == FlowDirection::LeftToRight &&
            (rowSide > box.center().y() ? state.loopsRight : state.loopsLeft)) {
            bypassLoops(ports, box, slot.across + state.footprint.top(), rowSide);
        } else {
            // A single edge meets a diamond at its point.
            spreadPorts(ports, state, state.isMark && ports.size() == 1 ? rectAround(box.center(), {12, 12}) : box,
                        rowSide);
        }
    }

    /// The U at a fold. Those further out go deeper, so that they nest.
    void addTurn(QPolygonF& points, SlotPlace from, double to) const {
        const SlotRow& row = layers_.rows[from.row];
        const double depth = 16 + bypassPitch * static_cast<double>(std::ssize(row.cells) - 1 - from.index);
        const double along = row.side(true) + row.heading() * depth;
        const double across = layers_.at(from).across;
        points << QPointF(across + depth, along) << QPointF(to - depth, along);
    }

    const DiagramContent& content_;
    const Layers& layers_;
    std::vector<QPolygonF> starts_;
    std::vector<QPolygonF> ends_;
};

} // namespace

Placement placementOf(const DiagramContent& content, const Layers& layers) {
    Placement placement;
    for (const SlotRow& row : layers.rows) {
        for (const LayerSlot& slot : row.cells) {
            if (slot.state >= 0) {
                placement.centres[content.states[slot.state].id] =
                    turned(QPointF(slot.across, row.along + slot.drop), layers.direction);
            }
        }
    }
    const Router router(content, layers);
    for (std::size_t i = 0; i < layers.chains.size(); ++i) {
        if (!layers.chains[i].empty()) {
            placement.routes[content.transitions[i].id] = router.route(i);
        }
    }
    return placement;
}

} // namespace pathfront::inline diagram
