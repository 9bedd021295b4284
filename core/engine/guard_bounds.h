#pragma once

#include "core/engine/cells.h"

#include <span>

namespace pathfront::inline engine {

/// What a guard demands of one cell. The cells of the arguments are numbered after those of the variables.
struct CellBound {
    int cell = 0;
    Cell low = 0; ///< a string is bounded only to the handle of one literal
    Cell high = 0;

    bool holds(Cell value) const { return value >= low && value <= high; }
};

/// The comparisons of a cell with a constant that a guard joins by `&&`, up to its first part that may fault. Outside
/// these bounds the guard is false and does not fault, so it need not be tried.
struct GuardBounds {
    std::vector<CellBound> bounds; ///< in the order of their cells, one for each
    bool exact = true;             ///< within the bounds, the guard holds

    void add(CellBound bound);
    const CellBound* on(int cell) const;
    /// Whether the two guards, on one input, never hold at once.
    bool excludes(const GuardBounds& other) const;
    /// Whether the other guard holds whenever this one does.
    bool implies(const GuardBounds& other) const;
};

} // namespace pathfront::inline engine
