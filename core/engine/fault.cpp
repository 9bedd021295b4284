#include "core/engine/fault.h"

#include "core/model/limits.h"

namespace pathfront {

std::string_view describe(FaultKind kind) {
    static_assert(limits::kStringLength == 4096 && limits::kInputlessChain == 1000, "the words below state them");
    switch (kind) {
    case FaultKind::Overflow: return "integer overflow";
    case FaultKind::NotFinite: return "a real that is too large";
    case FaultKind::DivisionByZero: return "division by zero";
    case FaultKind::BadIndex: return "an index outside its array";
    case FaultKind::LongString: return "a string of more than 4096 characters";
    case FaultKind::EndlessChain: return "more than 1000 inputless transitions in a row";
    case FaultKind::None: break;
    }
    return "no fault";
}

} // namespace pathfront
