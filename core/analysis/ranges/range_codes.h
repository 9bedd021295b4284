#pragma once

#include "core/analysis/ranges/range.h"
#include "core/engine/machine.h"

namespace pathfront::inline analysis {

using Ranges = std::vector<Range>;

/// Between a model's values and the integers that ranges hold. The strings that the model spells out get the even
/// numbers, in their order, and an odd number stands for all the strings between two of them.
class RangeCodes {
public:
    explicit RangeCodes(const Machine& machine);

    /// One for each cell.
    Ranges rangesOf(const Value& value, const Type& type) const;

    const Ranges& constant(int index) const { return constants_[index]; }

    /// Of each cell of the variables.
    const Ranges& initial() const { return initial_; }

    /// The domains of an input's arguments; none for kNoInput.
    const Ranges& arguments(int input) const { return arguments_[input + 1]; }

    Range anyOf(const Type& scalar) const;
    Cell codeOf(const std::string& text) const;
    /// Of a cell of the executor.
    Cell codeOf(const Cells& cells, int cell, const Type& scalar) const;

    /// What Machine::boundsOf() says of a transition's guard, in the order of the cells.
    struct Bounds {
        std::vector<std::pair<int, Range>> ranges;
        bool exact = false;
    };

    const Bounds& boundsOf(int transition) const { return bounds_[transition]; }

    /// All that a range holds, if that is no more than `limit` values.
    std::vector<Value> valuesOf(const Range& range, const Type& scalar, std::size_t limit) const;

    /// Range::where(), minding that an odd code is many strings.
    static Range where(const Range& range, Operator comparison, const Range& other, const Type& scalar);

private:
    Range domainOf(const Leaf& leaf) const;
    Bounds boundsIn(const Machine& machine, int transition) const;

    std::vector<std::string> texts_;
    std::vector<Cell> literals_; ///< their codes, by handle
    std::vector<Ranges> constants_;
    Ranges initial_;
    std::vector<Ranges> arguments_;
    std::vector<Bounds> bounds_;
};

} // namespace pathfront::inline analysis
