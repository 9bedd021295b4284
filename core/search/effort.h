#pragma once

#include <algorithm>
#include <optional>

namespace pathfront::inline search {

/// How much work a search may do on what it has not yet decided.
struct Effort {
    static constexpr int kMost = 1'000'000;

    int factor = 1;       ///< times the default work
    bool endless = false; ///< after that it goes on until all is decided or it is stopped

    /// The factor to try when one has not been enough.
    static int after(int factor) { return std::min(4 * factor, kMost); }

    /// A time limit alone asks for as much as fits into it.
    static Effort of(std::optional<int> factor, std::optional<double> seconds) {
        return {factor.value_or(1), seconds && !factor};
    }
};

} // namespace pathfront::inline search
