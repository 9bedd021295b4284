#include "core/engine/zone.h"

#include <algorithm>
#include <utility>

namespace pathfront::inline engine {

namespace {

/// Where new bounds are worked out, so that a zone seldom allocates.
std::vector<Cell>& spareBounds(std::size_t moments) {
    thread_local std::vector<Cell> bounds;
    bounds.assign(moments > 1 ? moments * moments : 0, 0);
    return bounds;
}

} // namespace

int Zone::add(Cell earliest, Cell latest) {
    const int added = size_;
    std::vector<Cell>& bounds = spareBounds(added + 1);
    for (int a = 0; a < added; ++a) {
        for (int b = 0; b < added; ++b) {
            bounds[a * (added + 1) + b] = most({a, b});
        }
        bounds[a * (added + 1) + added] = most({a, 0}) - earliest;
        bounds[added * (added + 1) + a] = latest + most({0, a});
    }
    bounds_.swap(bounds);
    return size_++;
}

void Zone::limit(MomentGap gap, Cell bound) {
    if (bound >= most(gap)) {
        return;
    }
    // The bounds into `plus` and out of `minus` do not change, so the update can be made in place.
    for (int a = 0; a < size_; ++a) {
        for (int b = 0; b < size_; ++b) {
            Cell& known = bounds_[a * size_ + b];
            known = std::min(known, most({a, gap.plus}) + bound + most({gap.minus, b}));
        }
    }
}

UncertainTime Zone::simplest(UncertainTime time) const {
    const auto moveToFirst = [this](int& moment) {
        int first = 0;
        while (most({moment, first}) != least({moment, first})) {
            ++first;
        }
        return most({std::exchange(moment, first), first});
    };
    time.offset += moveToFirst(time.gap.plus);
    time.offset -= moveToFirst(time.gap.minus);
    return time.gap.isNone() ? UncertainTime{time.offset} : time;
}

void Zone::keepOnly(std::span<const int> moments) {
    std::vector<Cell>& bounds = spareBounds(moments.size());
    for (std::size_t a = 0; a < moments.size() && !bounds.empty(); ++a) {
        for (std::size_t b = 0; b < moments.size(); ++b) {
            bounds[a * moments.size() + b] = most({moments[a], moments[b]});
        }
    }
    bounds_.swap(bounds);
    size_ = static_cast<int>(moments.size());
}

bool Zone::join(const Zone& other) {
    bool hasGrown = false;
    for (std::size_t i = 0; i < bounds_.size(); ++i) {
        hasGrown = hasGrown || other.bounds_[i] > bounds_[i];
        bounds_[i] = std::max(bounds_[i], other.bounds_[i]);
    }
    return hasGrown;
}

} // namespace pathfront::inline engine
