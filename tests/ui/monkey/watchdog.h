#pragma once

#include <QDeadlineTimer>

#include <atomic>
#include <thread>

namespace pathfront::testing {

/// Aborts the program if noteProgress() is not called for five minutes.
class Watchdog {
public:
    void noteProgress() { hasProgressed_ = true; }

private:
    void watch(const std::stop_token& stop) {
        using namespace std::chrono_literals;
        for (QDeadlineTimer deadline(5min); !stop.stop_requested(); std::this_thread::sleep_for(100ms)) {
            if (hasProgressed_.exchange(false)) {
                deadline.setRemainingTime(5min);
            } else if (deadline.hasExpired()) {
                qFatal("the workbench hangs");
            }
        }
    }

    std::atomic<bool> hasProgressed_ = false;
    std::jthread thread_{[this](const std::stop_token& stop) { watch(stop); }};
};

} // namespace pathfront::testing
