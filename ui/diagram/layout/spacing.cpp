#include "ui/diagram/layout/layers.h"
#include "ui/diagram/layout/packing.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace pathfront::inline diagram {
namespace {

constexpr double columnGap = 36;

/// An edge between slots of neighbouring rows, pulling one towards the other.
struct Pull {
    LayerSlot* slot;
    const LayerSlot* other;
    int index;
    double weight;
    bool fromEarlierRow;
    double offset; ///< from `other` to where `slot` would make the edge straight

    double slant() const { return other->edgeAcross() + offset - slot->edgeAcross(); }
};

using Pulls = std::vector<std::vector<Pull>>;

Pulls pullsOf(Layers& layers) {
    Pulls pulls(layers.rows.size());
    for (std::size_t transition = 0; transition < layers.chains.size(); ++transition) {
        const std::vector<SlotPlace>& chain = layers.chains[transition];
        const auto [firstPort, lastPort] = layers.ports[transition];
        for (std::size_t i = 1; i < chain.size(); ++i) {
            const SlotPlace earlier = chain[i - 1];
            const SlotPlace later = chain[i];
            if (layers.rows[earlier.row].column == layers.rows[later.row].column) {
                // A bend beside a state looks natural; one in mid-course does not.
                const double weight = i == 1 || i + 1 == chain.size() ? 1 : 5;
                const std::size_t onward = layers.rows[earlier.row].heading() > 0 ? 1 : 0;
                const double offset = layers.at(later).portShifts[1 - onward] - layers.at(earlier).portShifts[onward] +
                                      (i + 1 == chain.size() ? lastPort : 0) - (i == 1 ? firstPort : 0);
                pulls[earlier.row].push_back(
                    {&layers.at(earlier), &layers.at(later), earlier.index, weight, false, offset});
                pulls[later.row].push_back(
                    {&layers.at(later), &layers.at(earlier), later.index, weight, true, -offset});
            }
        }
    }
    return pulls;
}

double separation(const LayerSlot& left, const LayerSlot& right) {
    const bool bothStates = left.state >= 0 && right.state >= 0;
    const double gap = bothStates ? 32 : left.isBareEdge() && right.isBareEdge() ? 9 : 12;
    return left.extent.right() + gap - right.extent.left();
}

/// One step of iteratively reweighted least squares. The less `softness`, the more it prefers some edges dead
/// straight to all of them nearly so.
void relax(SlotRow& row, const std::vector<Pull>& pulls, double softness) {
    constexpr double gravity = 0.0002;
    std::vector<Preference> preferences(row.cells.size(), {0, gravity});
    for (const Pull& pull : pulls) {
        const double weight = pull.weight / (std::abs(pull.slant()) + softness);
        preferences[pull.index].position += weight * (pull.other->across + pull.offset);
        preferences[pull.index].weight += weight;
    }
    for (std::size_t i = 0; i < preferences.size(); ++i) {
        preferences[i].position /= preferences[i].weight;
        preferences[i].separation = i == 0 ? 0 : separation(row.cells[i - 1], row.cells[i]);
    }
    const std::vector<double> positions = packInOrder(preferences);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        row.cells[i].across = positions[i];
    }
}

/// Where an edge may cross a row: anywhere well under its label, or else clear of the slots on both sides.
std::pair<double, double> leeway(const Layers& layers, SlotPlace place) {
    constexpr double underLabel = 16;
    constexpr double furthest = 90;
    constexpr double give = 3;
    const std::vector<LayerSlot>& cells = layers.rows[place.row].cells;
    const LayerSlot& slot = cells[place.index];
    const double reach = slot.hasLabel ? std::max(slot.extent.right() - underLabel, 0.0) : furthest;
    double low = slot.across - reach;
    double high = slot.across + reach;
    if (!slot.hasLabel && place.index > 0) {
        const LayerSlot& left = cells[place.index - 1];
        low = std::max(low, left.across + separation(left, slot) - give);
    }
    if (!slot.hasLabel && place.index + 1 < std::ssize(cells)) {
        const LayerSlot& right = cells[place.index + 1];
        high = std::min(high, right.across - separation(slot, right) + give);
    }
    return {std::min(low, slot.across), std::max(high, slot.across)};
}

/// Pulls an edge straight through as many rows at a time as leave it a common gap.
void straighten(Layers& layers, const std::vector<SlotPlace>& chain) {
    for (std::size_t first = 1; first + 1 < chain.size();) {
        auto [low, high] = leeway(layers, chain[first]);
        double preference = layers.at(chain[first]).across;
        std::size_t end = first + 1;
        for (; end + 1 < chain.size(); ++end) {
            const auto [nextLow, nextHigh] = leeway(layers, chain[end]);
            if (nextLow > high || nextHigh < low ||
                layers.rows[chain[end].row].column != layers.rows[chain[first].row].column) {
                break;
            }
            low = std::max(low, nextLow);
            high = std::min(high, nextHigh);
            preference = layers.at(chain[end]).hasLabel ? layers.at(chain[end]).across : preference;
        }
        // It leans towards the slots before and after, which shortens the bends.
        const auto [from, to] =
            std::minmax({layers.at(chain[first - 1]).edgeAcross(), layers.at(chain[end]).edgeAcross()});
        const double across = std::clamp(std::round(std::clamp(preference, from, to)), low, high);
        for (; first < end; ++first) {
            LayerSlot& slot = layers.at(chain[first]);
            (slot.hasLabel ? slot.edgeShift : slot.across) += across - slot.edgeAcross();
        }
    }
}

void spaceAcross(Layers& layers, const Pulls& pulls) {
    constexpr std::size_t workLimit = 200'000;
    std::size_t slotCount = 0;
    for (SlotRow& row : layers.rows) {
        relax(row, {}, 1);
        slotCount += row.cells.size();
    }
    const auto sweeps = static_cast<int>(std::clamp<std::size_t>(workLimit / slotCount, 10, 80));
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        const double softness = 300 * std::pow(0.001, static_cast<double>(sweep) / sweeps);
        for (std::size_t i = 0; i < layers.rows.size(); ++i) {
            const std::size_t row = sweep % 2 == 0 ? i : layers.rows.size() - 1 - i;
            relax(layers.rows[row], pulls[row], softness);
        }
    }
}

/// Rows are further apart where edges have further to go sideways between them.
void spaceAlong(Layers& layers, const Pulls& pulls) {
    for (std::size_t i = 1; i < layers.rows.size(); ++i) {
        const SlotRow& previous = layers.rows[i - 1];
        SlotRow& row = layers.rows[i];
        double sideways = 0;
        for (const Pull& pull : pulls[i]) {
            if (pull.fromEarlierRow) {
                // An edge can meet a container anywhere along its side.
                sideways = std::max(sideways, std::abs(pull.slant()) - pull.slot->play - pull.other->play);
            }
        }
        const double gap = std::min(8 + 0.11 * sideways, 32 + 0.03 * sideways);
        row.along = row.column != previous.column
                        ? previous.along
                        : std::round(previous.side(true) + row.heading() * gap - row.side(false));
    }
}

/// Stands the columns side by side, and returns their breadth.
double separateColumns(Layers& layers) {
    constexpr double far = std::numeric_limits<double>::infinity();
    std::vector<std::pair<double, double>> spans(layers.rows.back().column + 1, {far, -far});
    for (const SlotRow& row : layers.rows) {
        for (const LayerSlot& slot : row.cells) {
            auto& [left, right] = spans[row.column];
            left = std::min(left, slot.across + slot.extent.left());
            right = std::max(right, slot.across + slot.extent.right());
        }
    }
    std::vector<double> shifts;
    double breadth = -columnGap;
    for (const auto& [left, right] : spans) {
        shifts.push_back(breadth + columnGap - left);
        breadth += columnGap + std::max(right - left, 0.0);
    }
    for (SlotRow& row : layers.rows) {
        for (LayerSlot& slot : row.cells) {
            slot.across = std::round(slot.across + shifts[row.column]);
        }
    }
    return breadth;
}

} // namespace

QSizeF spaceLayers(Layers& layers) {
    const Pulls pulls = pullsOf(layers);
    spaceAcross(layers, pulls);
    const double breadth = separateColumns(layers);
    // Twice, because an edge that moves makes room for one already done.
    for (int pass = 0; pass < 2; ++pass) {
        for (const std::vector<SlotPlace>& chain : layers.chains) {
            straighten(layers, chain);
        }
    }
    spaceAlong(layers, pulls);
    double first = 0;
    double last = 0;
    for (const SlotRow& row : layers.rows) {
        first = std::min(first, row.along + row.before);
        last = std::max(last, row.along + row.after);
    }
    return turned(QRectF(0, 0, breadth, last - first), layers.direction).size();
}

} // namespace pathfront::inline diagram
