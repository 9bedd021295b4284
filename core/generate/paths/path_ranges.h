#pragma once

#include "core/analysis/ranges/range_store.h"
#include "core/generate/paths/path.h"

// This bounds the values that variables can have along one path, whatever its arguments, and so rules out paths without
// the solver. It is textbook interval analysis, with no widening since a path has no loop. Work on a shared beginning
// is kept from one question to the next, so each further transition costs its guard, its action and a copy of the
// ranges. It is not for models with time, whose hidden steps are in no path.

namespace pathfront::inline generate {

class PathRanges {
public:
    /// The machine must outlive it.
    explicit PathRanges(const Machine& machine);

    /// By cell, and good until the next call. Null if no inputs fire the path.
    const Ranges* after(const TransitionPath& path);

private:
    const Model& model_;
    RangeCodes codes_;
    TransitionPath path_;
    std::vector<RangeTable> tables_; ///< before each transition of `path_`, and after the last
};

} // namespace pathfront::inline generate
