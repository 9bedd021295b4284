#pragma once

#include "core/model/model.h"

#include <string_view>

namespace pathfront::inline engine {

enum class FaultKind : std::uint8_t {
    None,
    Overflow,
    NotFinite,
    DivisionByZero,
    BadIndex,
    LongString,
    EndlessChain,
    EndlessWait,
    BadShift,
    FullList,
    NothingToPop,
    BadListIndex,
    FullQueue,
    FullMap,
    MissingKey,
    BrokenInvariant
};

/// The model did something that has no meaning.
struct Fault {
    FaultKind kind = FaultKind::None;
    int transition = -1; ///< whose guard or action was running; for an invariant the last to fire, or -1
    Span span;           ///< of the operation, or of the invariant's name

    explicit operator bool() const { return kind != FaultKind::None; }

    bool operator==(const Fault&) const = default;
};

/// Puts the faults of one transition in the order of the file, each once.
void sortFaults(std::vector<Fault>& faults);
/// An overflow, a real or a string that is too large, or too many events. Ranges can seldom rule these out, and a
/// counter is not taken to be faulty for that.
bool outgrowsItsType(const Fault& fault);
/// What it means that an Element's index is outside its array.
FaultKind indexFault(const Expr& element);

/// The invariant that the fault breaks or lies in; null if there is none.
const Invariant* invariantOf(const Fault& fault, const Model& model);

/// "division by zero"
std::string_view describe(FaultKind kind);

} // namespace pathfront::inline engine
