#pragma once

#include "core/model/model.h"
#include <map>

// This finds what a model compares `now` with, by an abstract interpretation of our own. Each int expression stands for
// a few forms `slope * now + rest`, one for each way through its `?:`. Calls and local names are seen through, and the
// elements of an array count as one *slot*. The order of statements is ignored, so there may be forms that no run
// meets. It takes time in proportion to the model with its calls written out.

namespace pathfront::inline analysis {

/// The int cells of a variable that differ only in their indices, such as the `due` of each order.
struct ClockSlot {
    std::vector<Expr> places;
    std::vector<int> cells;
    bool holdsMoments = false; ///< such as `now + 250ms`, as opposed to lengths of time
};

struct ClockForm {
    std::int64_t slope = 0;
    Expr rest; ///< a Variable's `index` in it is that of a slot, and a Parameter's `condition` is its input
};

/// That `slope * now + rest` compares with 0 in some way. The slope is above 0.
struct ComparedForm : ClockForm {
    Operator op = Operator::GreaterEqual;
    int input = kNoInput; ///< whose parameters `rest` reads, if it reads any
    Span span;            ///< of the first comparison that has this form
};

struct ClockForms {
    std::vector<ClockSlot> slots;
    std::vector<ComparedForm> compared;
    /// For each comparison that depends on `now`, by where it begins and ends in the source: by how much its left side
    /// gains on its right in 1 ms, or 0 if that is not steady.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::int64_t> slopes;
    std::vector<ComparedForm> stored;  ///< the forms of the moments that actions store, with an `op` that means nothing
    std::vector<std::int64_t> periods; ///< the constants by which a time is divided
    bool isExact = true;               ///< no comparison depends on `now` in a way that has no form
};

/// Of a model as written; empty unless it has `now`.
ClockForms clockFormsOf(const Model& written);

} // namespace pathfront::inline analysis
