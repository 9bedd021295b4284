#pragma once

#include "core/analysis/ranges/range.h"

namespace pathfront::inline analysis {

/// What an operation can give. A divisor of zero is left out, and is for the caller to mind.
struct Results {
    Range values;             ///< of the operands for which it does not fault
    bool mayOverflow = false; ///< past 64 bits, or past the largest real
};

/// For + - * / % and the bit operators. Exact on single values.
Results intResults(Operator op, const Range& left, const Range& right);
/// The same on the ordinals of reals. Rounding keeps order, so the bounds need no margin.
Results realResults(Operator op, const Range& left, const Range& right);

Range realsOfInts(const Range& ints);
Results intsOfReals(const Range& reals);

/// Of the lesser of two values, or of the greater.
Range extremeOf(const Range& left, const Range& right, bool greater);

} // namespace pathfront::inline analysis
