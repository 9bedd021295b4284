#pragma once

#include "core/engine/cells.h"
#include "core/model/type.h"

#include <bit>
#include <functional>

// Between plain values and cells.

namespace pathfront::inline engine {

/// Adding zero turns -0.0 into 0.0, so that equal reals have equal cells.
inline Cell cellOf(double real) {
    return std::bit_cast<Cell>(real + 0.0);
}

inline double realOf(Cell cell) {
    return std::bit_cast<double>(cell);
}

using StringEncoder = std::function<Cell(const std::string&)>;
using StringDecoder = std::function<std::string(Cell)>;

/// Appends the cells of a value that has exactly this type.
void encode(const Value& value, const Type& type, const StringEncoder& handleOf, std::vector<Cell>& cells);
Value decode(const Cell* cells, const Type& type, const StringDecoder& textOf);

} // namespace pathfront::inline engine
