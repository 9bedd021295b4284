#pragma once

#include <stop_token>

namespace pathfront::inline generate {

/// Thrown out of a long evaluation when its search is asked to stop.
struct Interrupted {};

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw Interrupted();
    }
}

} // namespace pathfront::inline generate
