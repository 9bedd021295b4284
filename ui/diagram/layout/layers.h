#pragma once

#include "ui/diagram/layout/ranking.h"
#include "ui/diagram/painting/placement.h"

#include <array>

// dot gives ranks and their order; the rest of a layered drawing is done here, because dot puts all the labels between
// two ranks in one row and cannot fold a long chain, which makes pictures too wide or too tall to read.
// Rows hold slots that never overlap, and an edge crosses a row only through its own slot.

namespace pathfront::inline diagram {

/// Room in a row for a state, a label or an edge that passes.
struct LayerSlot {
    int state = -1;
    int transition = -1;
    bool hasLabel = false;
    QRectF extent; ///< around its centre
    double across = 0;
    /// Where edges meet a state's slot on the side with the lesser and the greater `along`; see bypassPitch.
    std::array<double, 2> portShifts{};
    double edgeShift = 0; ///< an edge need not pass through the middle of its label

    double play = 0; ///< half the breadth of a container
    double drop = 0; ///< of a state's centre from the row's, along the flow
    double lean = 0; ///< orders the edges that join the same two states

    double edgeAcross() const { return across + edgeShift; }

    bool isBareEdge() const { return state < 0 && !hasLabel; }
};

struct SlotRow {
    std::vector<LayerSlot> cells;
    bool holdsStates = false;
    int column = 0; ///< odd columns run against the flow
    double along = 0;
    double before = 0; ///< how far it reaches each way from `along`; this one is not positive
    double after = 0;

    double heading() const { return column % 2 == 0 ? 1 : -1; }

    /// The side that faces the next row, or the one before.
    double side(bool onward) const { return along + (onward == (heading() > 0) ? after : before); }
};

struct SlotPlace {
    int row = 0;
    int index = 0;
};

struct Layers {
    FlowDirection direction = FlowDirection::TopDown;
    std::vector<SlotRow> rows;
    /// For each transition, its slot in every row from one end's state to the other's, in the order of the rows.
    std::vector<std::vector<SlotPlace>> chains;
    /// For each transition, how far across from the centres of its first and last state it should meet them.
    std::vector<std::array<double, 2>> ports;

    const LayerSlot& at(SlotPlace place) const { return rows[place.row].cells[place.index]; }

    LayerSlot& at(SlotPlace place) { return rows[place.row].cells[place.index]; }
};

struct LayerStyle {
    FlowDirection direction = FlowDirection::TopDown;
    double breadth = 0; ///< labels that would make a row broader than this are staggered over several
    int columns = 1;
};

/// In a left-to-right flow, edges go round a state's self-loops in lanes above it.
constexpr double bypassClearance = 22;
constexpr double bypassPitch = 8;
/// The straight run of an edge where it meets a state.
constexpr double stubLength = 12;

Layers buildLayers(const DiagramContent& content, const Ranking& ranking, const LayerStyle& style);
/// Sets every `across` and `along`, and returns the size of the whole on screen.
QSizeF spaceLayers(Layers& layers);
Placement placementOf(const DiagramContent& content, const Layers& layers);

} // namespace pathfront::inline diagram
