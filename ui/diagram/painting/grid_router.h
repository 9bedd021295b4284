#pragma once

#include "ui/diagram/painting/diagram.h"

#include <array>
#include <cstdint>

namespace pathfront::inline diagram {

/// Finds level and upright lines through a part of a diagram, by A* search on a grid. Nothing is forbidden, but states,
/// labels, foreign containers, other lines and bends all cost something.
class GridRouter {
public:
    struct End {
        QRectF box;
        int state = -1;      ///< -1 for a label
        bool within = false; ///< the line is inside the box
        bool history = false;
    };

    struct Way {
        QPolygonF corners; ///< from border to border; empty if the search gave up
        QPolygonF via;     ///< the same with rounded corners, as an EdgeRoute has it
    };

    /// Knows the states and labels within a state, or all for -1, but no edges. All searches together look at `budget`
    /// cells at most.
    /// Lines may pass `growth` beyond that state's sides and bottom, since it will grow to hold them.
    GridRouter(const Diagram& diagram, int level, const QRectF& area, int budget, double growth = 0);

    void addEdge(const EdgeShape& edge);
    void addLine(const QPolygonF& line);
    /// Takes the box away again for -1.
    void addSolid(const QRectF& box, int count = 1);
    /// Lines may then pass freely through the containers around these states, out to `level` and no further.
    void allow(const std::vector<int>& states, int level);
    Way find(const End& from, const End& to);
    /// Whether a label would lie on nothing, in a container that is allowed.
    bool isClear(const QRectF& label) const;

    int budgetLeft() const { return budget_; }

private:
    struct Cell {
        int owner = -1; ///< the innermost container
        std::uint8_t solids = 0;
        std::uint8_t nearSolids = 0;
        std::array<std::uint8_t, 2> toll{}; ///< for passing level, and for passing upright
        bool onLine = false;
    };

    /// A cell and the direction in which it is entered.
    using Node = int;

    QRect cellsIn(const QRectF& box) const;
    QPointF pointOf(int cell) const;
    void addBorder(QPointF from, QPointF to);
    void addToll(QPointF point, int axis, int own, int beside);
    int costOf(const Cell& cell, int direction) const;
    std::vector<std::pair<Node, int>> startsOf(const End& from) const;
    /// `haste` overrates the distance that is left, which finds a worse way in fewer steps.
    Way search(const End& from, const End& to, double haste, int mostCells);
    Way wayTo(Node last, const End& from, const End& to) const;

    const DiagramContent& content_;
    QPointF origin_;
    double pitch_;
    int columns_;
    int rows_;
    int budget_;
    std::vector<Cell> cells_;
    std::vector<int> trespass_; ///< what a step in a container costs, by 1 more than its index; 0 if it is allowed
    std::vector<int> costs_;    ///< by node; 0 until it is reached
    std::vector<std::int8_t> cameFrom_; ///< by node: the direction before, or -1 at the start
};

} // namespace pathfront::inline diagram
