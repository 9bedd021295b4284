#pragma once

#include "core/analysis/ranges/range_codes.h"

namespace pathfront::inline analysis {

class RangeStore;

/// The range of each cell of the variables in each state. Only the tracked cells differ from state to state.
struct RangeTable {
    Ranges overall;           ///< of each cell, whatever the state
    std::vector<int> tracked; ///< cells
    std::vector<int> slots;   ///< each cell's place in `tracked`, or -1
    std::vector<Ranges> rows; ///< of each state, in the order of `tracked`

    const Range& at(int state, int cell) const { return slots[cell] < 0 ? overall[cell] : rows[state][slots[cell]]; }

    /// The row that a reaction leaves, which began with that of `source`.
    Ranges rowAfter(const RangeStore& after, int source) const;
};

/// What the variables, and after them the arguments, can be at one point of a reaction. It holds only what has changed
/// since the reaction began, so that a copy costs nothing like the number of variables.
class RangeStore {
public:
    struct Change {
        int cell = 0;
        Range range;
        bool written = false; ///< and not merely narrowed by a condition
    };

    RangeStore(const RangeTable& table, int state, const Ranges& arguments)
        : table_(&table), state_(state), arguments_(&arguments) {}

    /// Whether any run gets here.
    bool live() const { return live_; }

    void kill() { live_ = false; }

    const Range& operator[](int cell) const;

    /// In the order of their cells.
    const std::vector<Change>& changes() const { return changes_; }

    void write(int cell, const Range& range);
    void narrow(int cell, const Range& range);
    /// Adds the runs of another point of the same reaction.
    void include(const RangeStore& other);

    /// Before any argument has been narrowed.
    void setArguments(const Ranges& arguments) { arguments_ = &arguments; }

private:
    const Range& atFirst(int cell) const;
    Change& change(int cell);

    const RangeTable* table_;
    int state_;
    const Ranges* arguments_;
    std::vector<Change> changes_;
    bool live_ = true;
};

} // namespace pathfront::inline analysis
