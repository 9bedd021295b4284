#pragma once

#include "core/search/job.h"

#include <chrono>
#include <string_view>

namespace pathfront::cli {

/// How long work that is nearly done may go on after a stop.
constexpr std::chrono::milliseconds kGrace(500);

/// For --time. Until catchInterrupts() there is nothing to keep, so the limit ends the program then, as a signal does.
void limitTime(double seconds);
/// From this call on, SIGINT, SIGTERM, SIGHUP and the time limit only set interrupted(), so that results can still be
/// written. Another signal, more than a second after the first, ends the program.
void catchInterrupts();
/// Whether one of those came, at least so long ago.
bool interrupted(std::chrono::milliseconds ago = {});
/// "; interrupted" or "; stopped at the time limit"
const char* earlyEnding();

/// Does work on one thread until it ends, its time is up or `grace` has passed since an interrupt.
Job::Status runInterruptibly(std::optional<double> seconds, const std::function<void(const std::stop_token&)>& work,
                             std::chrono::milliseconds grace = {});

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
