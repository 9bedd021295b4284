#include "core/engine/fault.h"

#include "core/model/limits.h"

#include <algorithm>

namespace pathfront::inline engine {

void sortFaults(std::vector<Fault>& faults) {
    std::ranges::sort(faults, {}, [](const Fault& f) { return std::tuple(f.span.begin, f.span.end, f.kind); });
    faults.erase(std::unique(faults.begin(), faults.end()), faults.end());
}

bool outgrowsItsType(const Fault& fault) {
    return fault.kind == FaultKind::Overflow || fault.kind == FaultKind::NotFinite ||
           fault.kind == FaultKind::LongString || fault.kind == FaultKind::FullQueue;
}

FaultKind indexFault(const Expr& element) {
    switch (element.role) {
    case Expr::Role::Pushed: return FaultKind::FullList;
    case Expr::Role::Popped: return FaultKind::NothingToPop;
    case Expr::Role::Queued: return FaultKind::FullQueue;
    case Expr::Role::Listed: return FaultKind::BadListIndex;
    case Expr::Role::Keyed: return FaultKind::MissingKey;
    case Expr::Role::Inserted: return FaultKind::FullMap;
    default: return FaultKind::BadIndex;
    }
}

const Invariant* invariantOf(const Fault& fault, const Model& model) {
    const auto found = std::ranges::find_if(model.invariants, [&](const Invariant& invariant) {
        const Span condition = invariant.condition.span;
        return fault.span == invariant.span || (fault.span.begin >= condition.begin && fault.span.end <= condition.end);
    });
    return found == model.invariants.end() ? nullptr : &*found;
}

std::string_view describe(FaultKind kind) {
    static_assert(limits::kStringLength == 4096 && limits::kInputlessChain == 1000 &&
                      limits::kTimeoutsInOneWait == 100'000,
                  "the words below state them");
    switch (kind) {
    case FaultKind::Overflow: return "integer overflow";
    case FaultKind::NotFinite: return "a real that is too large";
    case FaultKind::DivisionByZero: return "division by zero";
    case FaultKind::BadIndex: return "an index outside its array";
    case FaultKind::LongString: return "a string of more than 4096 characters";
    case FaultKind::EndlessChain: return "more than 1000 inputless transitions in a row";
    case FaultKind::EndlessWait: return "more than 100000 time-outs in one wait";
    case FaultKind::BadShift: return "a shift by less than 0 or more than 63";
    case FaultKind::FullList: return "a push on a full list";
    case FaultKind::NothingToPop: return "a pop of an item that the list does not have";
    case FaultKind::BadListIndex: return "an index outside its list";
    case FaultKind::FullMap: return "a new key in a full map";
    case FaultKind::MissingKey: return "a key that is not in its map";
    case FaultKind::FullQueue: return "too many raised events that wait at once";
    case FaultKind::BrokenInvariant: return "a broken invariant";
    case FaultKind::None: break;
    }
    return "no fault";
}

} // namespace pathfront::inline engine
