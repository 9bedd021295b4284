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
    return found != changes_.end() && found->cell == cell ? found->range : atFirst(cell);
}

const Range& RangeStore::atFirst(int cell) const {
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
    std::vector<Change> all;
    all.reserve(std::max(changes_.size(), other.changes_.size()));
    const Change* ours = changes_.data();
    const Change* theirs = other.changes_.data();
    const Change* const ourEnd = ours + changes_.size();
    const Change* const theirEnd = theirs + other.changes_.size();
    while (ours != ourEnd || theirs != theirEnd) {
        const int cell =
            theirs == theirEnd || (ours != ourEnd && ours->cell < theirs->cell) ? ours->cell : theirs->cell;
        Change a = ours != ourEnd && ours->cell == cell ? *ours++ : Change{cell, atFirst(cell)};
        const Change b = theirs != theirEnd && theirs->cell == cell ? *theirs++ : Change{cell, other.atFirst(cell)};
        a.range = a.range == b.range ? a.range : a.range.joined(b.range);
        a.written = a.written || b.written;
        all.push_back(a);
    }
    changes_ = std::move(all);
}

} // namespace pathfront::inline analysis
