#include "core/analysis/ranges/range_store.h"

#include <algorithm>

namespace pathfront::inline analysis {

Ranges RangeTable::rowAfter(const RangeStore& after, int source) const {
    Ranges row = rows[source];
    for (const auto& [cell, range, written] : after.changes()) {
        if (cell < std::ssize(slots) && slots[cell] >= 0) {
            const Range possible = range.shared(overall[cell]);
            row[slots[cell]] = possible.empty() ? range : possible;
        }
    }
    return row;
}

const Range& RangeStore::operator[](int cell) const {
    const auto found = std::ranges::lower_bound(changes_, cell, {}, &Change::cell);
    if (found != changes_.end() && found->cell == cell) {
        return found->range;
    }
    const auto variables = std::ssize(table_->overall);
    return cell < variables ? table_->at(state_, cell) : (*arguments_)[cell - variables];
}

RangeStore::Change& RangeStore::change(int cell) {
    const auto found = std::ranges::lower_bound(changes_, cell, {}, &Change::cell);
    return found != changes_.end() && found->cell == cell ? *found : *changes_.insert(found, {cell, (*this)[cell]});
}

void RangeStore::write(int cell, const Range& range) {
    change(cell) = {cell, range, true};
}

void RangeStore::narrow(int cell, const Range& range) {
    const Range rest = (*this)[cell].shared(range);
    if (rest.empty()) {
        kill();
    } else if (rest != (*this)[cell]) {
        change(cell).range = rest;
    }
}

void RangeStore::include(const RangeStore& other) {
    if (!other.live_) {
        return;
    }
    if (!live_) {
        *this = other;
        return;
    }
    for (const Change& theirs : other.changes_) {
        change(theirs.cell).written |= theirs.written;
    }
    for (Change& ours : changes_) {
        ours.range = ours.range.joined(other[ours.cell]);
    }
}

} // namespace pathfront::inline analysis
