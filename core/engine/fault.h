#pragma once

#include "core/model/source.h"

#include <string_view>

namespace pathfront {

enum class FaultKind : std::uint8_t { None, Overflow, NotFinite, DivisionByZero, BadIndex, LongString, EndlessChain };

/// The model did something that has no meaning.
struct Fault {
    FaultKind kind = FaultKind::None;
    int transition = -1; ///< whose guard or action was running
    Span span;           ///< of the operation

    explicit operator bool() const { return kind != FaultKind::None; }

    bool operator==(const Fault&) const = default;
};

/// "division by zero"
std::string_view describe(FaultKind kind);

} // namespace pathfront
