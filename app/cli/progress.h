#pragma once

#include "core/search/job.h"

#include <chrono>
#include <string_view>

namespace pathfront::cli {

/// From this call on, Ctrl-C and a request to terminate only set interrupted(), so that results can still be written.
void catchInterrupts();
bool interrupted();
/// "; interrupted" or "; stopped at the time limit"
const char* earlyEnding();

/// Does work on one thread until it ends, its time is up or Ctrl-C is pressed.
Job::Status runInterruptibly(std::optional<double> seconds, const std::function<void(const std::stop_token&)>& work);

/// A line on standard error that redraws itself and is erased at the end. Anywhere but on a terminal it shows nothing.
class ProgressBar {
public:
    ProgressBar();
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(double fraction, std::string_view status) const;

private:
    bool visible_;
};

/// Returns when a search has finished, and stops it on Ctrl-C. `statusOf` puts a snapshot into words.
template <typename Search, typename StatusOf>
void showProgress(Search& search, StatusOf statusOf) {
    const ProgressBar bar;
    while (!search.waitFor(std::chrono::milliseconds(50))) {
        if (interrupted()) {
            search.stop();
        }
        const auto snapshot = search.snapshot();
        bar.show(snapshot.progress, statusOf(snapshot));
    }
}

} // namespace pathfront::cli
