#pragma once

#include "core/explore/move_rules.h"
#include "core/generate/paths/path.h"

#include <functional>

namespace pathfront::inline generate {

struct PathRequest {
    static constexpr int kLongest = 1000;

    int length = 1;
    /// How often a path must return to the initial state, where it then ends. Without this it ends in a final state or,
    /// if the machine has none, in the initial one after any number of returns.
    std::optional<int> laps;
    std::size_t limit = 1;
    /// With a seed, each path is drawn afresh at random. Without, they come in the order of the file's transitions.
    std::optional<std::uint64_t> seed;
    /// Lists the shorter paths too, shortest first.
    bool shorterToo = false;
    /// Told each path at once, so that slow work on it is not left for after a stop.
    std::function<void(const TransitionPath&)> onFound;
};

struct PathList {
    std::vector<TransitionPath> paths;
    bool gaveUp = false; ///< work ran out before the limit was reached or all had been seen
    int length = 0;      ///< the last that was searched
};

/// Complete paths for which inputs were found. Depth first, and only toward states from which an end
/// lies the right number of steps away, so memory grows with the length and not with the number of paths.
PathList completePaths(const std::shared_ptr<const MoveRules>& rules, const PathRequest& request,
                       const std::stop_token& stop = {});

} // namespace pathfront::inline generate
