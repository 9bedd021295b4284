#include "core/engine/guard_bounds.h"

#include <algorithm>

namespace pathfront::inline engine {

void GuardBounds::add(CellBound bound) {
    const auto place = std::ranges::lower_bound(bounds, bound.cell, {}, &CellBound::cell);
    if (place == bounds.end() || place->cell != bound.cell) {
        bounds.insert(place, bound);
    } else {
        *place = {bound.cell, std::max(place->low, bound.low), std::min(place->high, bound.high)};
    }
}

const CellBound* GuardBounds::on(int cell) const {
    const auto place = std::ranges::lower_bound(bounds, cell, {}, &CellBound::cell);
    return place != bounds.end() && place->cell == cell ? &*place : nullptr;
}

bool GuardBounds::excludes(const GuardBounds& other) const {
    return std::ranges::any_of(bounds, [&](const CellBound& own) {
        const CellBound* theirs = other.on(own.cell);
        return theirs != nullptr && std::max(own.low, theirs->low) > std::min(own.high, theirs->high);
    });
}

bool GuardBounds::implies(const GuardBounds& other) const {
    return other.exact && std::ranges::all_of(other.bounds, [&](const CellBound& theirs) {
               const CellBound* own = on(theirs.cell);
               return own != nullptr && own->low >= theirs.low && own->high <= theirs.high;
           });
}

} // namespace pathfront::inline engine
