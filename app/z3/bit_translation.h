#pragma once

#include "core/analysis/ranges/range.h"

namespace z3 {
class expr;
} // namespace z3

// Bit operators on two's complement, in the arithmetic of whole numbers that all else is put to Z3 in.

namespace pathfront {

/// `<<` or `>>` by a count that has one of some values.
z3::expr shiftedBy(Operator op, const z3::expr& number, const z3::expr& count, const Range& counts);

/// `number & mask`
z3::expr maskedBy(const z3::expr& number, Cell mask);

/// The bits that values of two ranges need, with one for the sign if any is negative.
int widthOf(const Range& a, const Range& b);

/// `a & b`, bit by bit. The bits are new unknowns, which are appended with the facts that tie them to the numbers.
z3::expr commonBits(const z3::expr& a, const z3::expr& b, int width, bool mayBeNegative,
                    std::vector<z3::expr>& unknowns, std::vector<z3::expr>& facts);

} // namespace pathfront
