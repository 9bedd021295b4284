#pragma once

#include "core/explore/move_rules.h"
#include "core/generate/paths/path.h"

#include <functional>

// This lists the complete paths of a given length for which inputs can be found. It is textbook depth-first
// backtracking with pruning of our own. It goes only toward states from which an end lies the right number of steps
// away, by a table that takes O(length * transitions) to fill, and it remembers the situations from which no path goes
// on. The paths may be exponentially many, so it stops at PathRequest::limit, or after kMostFailures failed steps
// without a new path.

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

PathList completePaths(const std::shared_ptr<const MoveRules>& rules, const PathRequest& request,
                       const std::stop_token& stop = {});

} // namespace pathfront::inline generate
