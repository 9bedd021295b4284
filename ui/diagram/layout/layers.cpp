#include "ui/diagram/layout/layers.h"

#include "ui/diagram/painting/curve.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace pathfront::inline diagram {
namespace {

constexpr double slotAllowance = 12;
constexpr int mostStaggeredRows = 6;

/// Level 2r is rank r; level 2r + 1 lies between that and the next.
using Levels = std::vector<std::vector<LayerSlot>>;

LayerSlot stateSlot(const DiagramContent& content, int index, double across, FlowDirection direction) {
    const StateContent& state = content.states[index];
    LayerSlot slot{index, -1, false, turned(state.footprint, direction), across};
    slot.play = state.isArea() ? turned(rectAround({}, state.size), direction).right() : 0;
    if (direction == FlowDirection::LeftToRight && (state.loopsLeft || state.loopsRight)) {
        const auto edges =
            std::ranges::count_if(state.transitions, [&](int i) { return !content.transitions[i].isLoop(); });
        const double lanes = bypassPitch * static_cast<double>(edges);
        slot.extent.setLeft(slot.extent.left() - bypassClearance - lanes);
        const double amidLanes = slot.extent.left() + 0.75 * lanes;
        slot.portShifts = {state.loopsLeft ? amidLanes : 0, state.loopsRight ? amidLanes : 0};
    }
    return slot;
}

/// Puts each label between the two ranks nearest its source if there is room, or else where there is most.
std::vector<int> labelLevels(const DiagramContent& content, const Ranking& ranking, const LayerStyle& style,
                             std::vector<double>& loads) {
    std::vector<int> order;
    for (int i = 0; i < std::ssize(ranking.courses); ++i) {
        const Ranking::EdgeRanks& course = ranking.courses[i];
        for (int level = 2 * course.firstRank + 1; level < 2 * course.lastRank(); ++level) {
            loads[level] += slotAllowance;
        }
        order.push_back(i);
    }
    std::ranges::stable_sort(order, {}, [&](int i) { return ranking.courses[i].across.size(); });
    std::vector<int> levels(order.size(), -1);
    for (const int i : order) {
        const Ranking::EdgeRanks& course = ranking.courses[i];
        const TransitionContent& transition = content.transitions[i];
        const double breadth = turned(rectAround({}, transition.label.size), style.direction).width();
        double least = std::numeric_limits<double>::infinity();
        for (int level = 2 * course.firstRank + 1; level < 2 * course.lastRank(); ++level) {
            const double distance = std::abs(level - 2 * ranking.rankOfState[transition.source]);
            const double amongStates = level % 2 == 0 ? 2 : 0;
            const double cost = std::max(loads[level] + breadth, 0.6 * style.breadth) + 12 * (distance + amongStates);
            if (cost < least) {
                least = cost;
                levels[i] = level;
            }
        }
        if (levels[i] >= 0) {
            loads[levels[i]] += breadth;
        }
    }
    return levels;
}

/// -1 if the mirror image of dot's order suits the ports better, and else 1.
double handedness(const Ranking& ranking, FlowDirection direction) {
    double agreement = 0;
    for (const Ranking::EdgeRanks& course : ranking.courses) {
        if (!course.across.empty()) {
            agreement += (course.across.back() - course.across.front()) *
                         turned(course.ports[0] - course.ports[1], direction).x();
        }
    }
    return agreement < 0 ? -1 : 1;
}

/// A slot's `across` starts as dot's, which gives the order.
Levels fillLevels(const DiagramContent& content, const Ranking& ranking, const LayerStyle& style) {
    Levels levels(2 * ranking.ranks - 1);
    std::vector<double> loads(levels.size());
    const double hand = handedness(ranking, style.direction);
    for (int i = 0; i < std::ssize(content.states); ++i) {
        const LayerSlot slot = stateSlot(content, i, hand * ranking.acrossOfState[i], style.direction);
        levels[2 * ranking.rankOfState[i]].push_back(slot);
        loads[2 * ranking.rankOfState[i]] += slot.extent.width() + 2 * slotAllowance;
    }
    const std::vector<int> labelled = labelLevels(content, ranking, style, loads);
    for (int i = 0; i < std::ssize(ranking.courses); ++i) {
        const Ranking::EdgeRanks& course = ranking.courses[i];
        const QRectF label = turned(rectAround({}, content.transitions[i].label.size), style.direction);
        for (int step = 1; step < 2 * (course.lastRank() - course.firstRank); ++step) {
            const int level = 2 * course.firstRank + step;
            const bool hasLabel = level == labelled[i];
            const double across = hand * (course.across[step / 2] + course.across[(step + 1) / 2]) / 2;
            levels[level].push_back({-1, i, hasLabel, hasLabel ? label : QRectF(), across});
            levels[level].back().lean = turned(course.ports[0] + course.ports[1], style.direction).x();
        }
    }
    for (std::vector<LayerSlot>& level : levels) {
        std::ranges::stable_sort(level, {},
                                 [](const LayerSlot& slot) { return std::pair(std::round(slot.across), slot.lean); });
    }
    return levels;
}

SlotRow rowOf(std::vector<LayerSlot> cells, bool holdsStates) {
    SlotRow row{std::move(cells), holdsStates};
    for (const LayerSlot& slot : row.cells) {
        const double stub = slot.state >= 0 ? stubLength : 0;
        row.before = std::min(row.before, slot.extent.top() - stub);
        row.after = std::max(row.after, slot.extent.bottom() + stub);
    }
    return row;
}

void stripLabel(LayerSlot& slot) {
    slot.hasLabel = false;
    slot.extent = {};
}

/// Deals a level's labels out to as many rows as it takes, so that they interlock like bricks.
void addStaggered(std::vector<SlotRow>& rows, const std::vector<LayerSlot>& level, double breadth) {
    double load = 0;
    for (const LayerSlot& slot : level) {
        load += slot.extent.width() + slotAllowance;
    }
    const auto labels = static_cast<int>(std::ranges::count_if(level, &LayerSlot::hasLabel));
    const int count = std::max(1, std::min({static_cast<int>(std::ceil(load / breadth)), labels, mostStaggeredRows}));
    for (int row = 0; row < count; ++row) {
        std::vector<LayerSlot> cells = level;
        int dealt = 0;
        for (LayerSlot& slot : cells) {
            if (slot.hasLabel && dealt++ % count != row) {
                stripLabel(slot);
            }
        }
        rows.push_back(rowOf(std::move(cells), false));
    }
}

/// The edges that pass from row `next - 1` to row `next`. Two rows of states are never neighbours.
const std::vector<LayerSlot>& crossingBefore(const std::vector<SlotRow>& rows, std::size_t next) {
    return rows[rows[next].holdsStates ? next - 1 : next].cells;
}

/// The rows that start new columns: of about equal length, and cutting few edges.
std::vector<std::size_t> chooseFolds(const std::vector<SlotRow>& rows, int columns) {
    constexpr double rowGap = 16;
    constexpr double costPerEdge = 30;
    std::vector<double> starts{0};
    for (const SlotRow& row : rows) {
        starts.push_back(starts.back() + row.after - row.before + rowGap);
    }
    std::vector<std::size_t> folds;
    for (int column = 1; column < columns; ++column) {
        const std::size_t first = folds.empty() ? 1 : folds.back() + 1;
        const auto cost = [&](std::size_t row) {
            return std::abs(starts[row] - starts.back() * column / columns) +
                   costPerEdge * static_cast<double>(crossingBefore(rows, row).size());
        };
        std::size_t best = first;
        for (std::size_t row = first; row < rows.size(); ++row) {
            best = cost(row) < cost(best) ? row : best;
        }
        if (best < rows.size()) {
            folds.push_back(best);
        }
    }
    return folds;
}

/// At a fold, one column ends and the next begins with a row of the edges that turn there.
std::vector<SlotRow> folded(const std::vector<SlotRow>& rows, int columns) {
    const std::vector<std::size_t> folds = chooseFolds(rows, columns);
    std::vector<SlotRow> result;
    int column = 0;
    const auto add = [&](SlotRow row) {
        row.column = column;
        if (row.heading() < 0) {
            std::ranges::reverse(row.cells);
        }
        result.push_back(std::move(row));
    };
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (std::ranges::binary_search(folds, i)) {
            SlotRow turn{crossingBefore(rows, i), false, 0, 0, -1, 1};
            std::ranges::for_each(turn.cells, stripLabel);
            add(turn);
            ++column;
            add(turn);
        }
        add(rows[i]);
    }
    return result;
}

void linkChains(Layers& layers, const DiagramContent& content) {
    layers.chains.resize(content.transitions.size());
    for (int row = 0; row < std::ssize(layers.rows); ++row) {
        for (int index = 0; index < std::ssize(layers.rows[row].cells); ++index) {
            const LayerSlot& slot = layers.at({row, index});
            if (slot.state < 0) {
                layers.chains[slot.transition].push_back({row, index});
                continue;
            }
            for (const int transition : content.states[slot.state].transitions) {
                layers.chains[transition].push_back({row, index});
            }
        }
    }
    for (std::vector<SlotPlace>& chain : layers.chains) {
        if (chain.front().row == chain.back().row) {
            chain.clear();
        }
    }
}

/// Beside a large container, a state whose edges all come from one side moves to that side of the row.
void alignStates(Layers& layers) {
    std::map<std::pair<int, int>, std::array<bool, 2>> sides; // whether edges lead back, and onward
    for (const std::vector<SlotPlace>& chain : layers.chains) {
        if (!chain.empty()) {
            sides[{chain.front().row, chain.front().index}][1] = true;
            sides[{chain.back().row, chain.back().index}][0] = true;
        }
    }
    for (const auto& [place, used] : sides) {
        SlotRow& row = layers.rows[place.first];
        if (used[0] != used[1] && std::ranges::any_of(row.cells, [](const LayerSlot& each) { return each.play > 0; })) {
            LayerSlot& slot = row.cells[place.second];
            const bool toLesser = used[0] == (row.heading() > 0);
            slot.drop = std::trunc(toLesser ? row.before + stubLength - slot.extent.top()
                                            : row.after - stubLength - slot.extent.bottom());
        }
    }
}

} // namespace

Layers buildLayers(const DiagramContent& content, const Ranking& ranking, const LayerStyle& style) {
    const Levels levels = fillLevels(content, ranking, style);
    std::vector<SlotRow> rows;
    for (std::size_t level = 0; level < levels.size(); ++level) {
        if (level % 2 == 0) {
            rows.push_back(rowOf(levels[level], true));
        } else {
            addStaggered(rows, levels[level], style.breadth);
        }
    }
    Layers layers{style.direction, folded(rows, style.columns)};
    linkChains(layers, content);
    if (content.isChart) {
        alignStates(layers);
    }
    for (const Ranking::EdgeRanks& course : ranking.courses) {
        layers.ports.push_back(
            {turned(course.ports[0], style.direction).x(), turned(course.ports[1], style.direction).x()});
    }
    return layers;
}

} // namespace pathfront::inline diagram
