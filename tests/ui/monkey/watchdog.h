#pragma once

#include <atomic>
#include <thread>

namespace pathfront::testing {

/// A thread beside the monkey, for what cannot wait for its next move: killing the helper, and ending a hang.
class Watchdog {
public:
    Watchdog();

    /// The program aborts if this is not called for a minute.
    void noteProgress() { ++progress_; }

    /// Kills the next Graphviz helper that this program has running.
    void killNextHelper() { killsNextHelper_ = true; }

    int kills() const { return kills_; }

private:
    void watch(const std::stop_token& stop);

    std::atomic<int> progress_ = 0;
    std::atomic<int> kills_ = 0;
    std::atomic<bool> killsNextHelper_ = false;
    std::jthread thread_;
};

} // namespace pathfront::testing
