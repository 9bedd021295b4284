#pragma once

#include "core/engine/machine.h"
#include "core/search/random.h"

namespace pathfront::inline explore {

/// The values that one cell of an argument may take.
struct CellDomain {
    enum class Kind { Int, Real, Symbol, String }; ///< a Symbol is a bool or an enum's member

    Kind kind = Kind::Int;
    Cell low = 0; ///< with `high`, the extremes of a number, also if it has choices
    Cell high = 0;
    std::vector<Cell> choices; ///< empty for a range, and for a string without a domain

    bool isFreeString() const { return kind == Kind::String && choices.empty(); }

    bool hasOneValue() const { return choices.empty() ? kind != Kind::String && low == high : choices.size() == 1; }

    bool less(Cell a, Cell b) const;

    bool isNumber() const { return kind == Kind::Int || kind == Kind::Real; }

    double number(Cell value) const;
    /// The nearest value that it holds to a number.
    Cell nearest(double number) const;
    /// Lower is easier to read: small, positive and round. 1 comes before 0, which makes for tests that show nothing.
    double readabilityCost(Cell value) const;

    /// The least odd value; not for a free string.
    Cell plainest() const { return isNumber() ? nearest(1) : choices.front(); }

    /// All its values, the least odd first, or none if there are more than `count`.
    std::vector<Cell> valuesIfAtMost(std::size_t count) const;

    /// Uniformly; not for a free string.
    Cell draw(Random& random) const;
    /// The nearest value that it holds; not for a free string.
    Cell clamp(Cell value) const;
    /// Widens it to hold all values of another of its kind.
    void include(const CellDomain& other);

    bool operator==(const CellDomain&) const = default;
};

/// One for each cell of a parameter. For a token or a wait it holds only the values that are worth drawing.
std::vector<CellDomain> domainsOf(const Machine& machine, const Field& parameter);

/// One for each cell of an input's arguments.
std::vector<CellDomain> domainsOf(const Machine& machine, int input);

/// Draws a value for each domain.
void drawCells(const Machine& machine, std::span<const CellDomain> domains, Cells& value, Random& random);

/// A copy of a value with one cell changed, which may be to the handle of a literal.
Cells withCell(const Machine& machine, std::span<const CellDomain> domains, const Cells& value, int cell, Cell changed);
Cells withString(const Machine& machine, std::span<const CellDomain> domains, Cells value, int cell,
                 const std::string& text);

/// The handle of a string in a value that is being built from left to right.
Cell addString(const Machine& machine, Cells& value, const std::string& text);

} // namespace pathfront::inline explore
