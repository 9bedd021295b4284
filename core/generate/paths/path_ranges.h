#pragma once

#include "core/analysis/ranges/range_store.h"
#include "core/generate/paths/path.h"

namespace pathfront::inline generate {

/// The values that variables can have along a path, whatever its arguments. Work on a shared beginning is kept from one
/// question to the next. Not for models with time, whose hidden steps are in no path.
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
