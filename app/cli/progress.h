#pragma once

#include "core/search/job.h"

#include <chrono>
#include <string_view>

namespace pathfront::cli {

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
    void erase() const;

private:
    bool visible_;
};

/// Ends the program if it was interrupted nearly a second ago. For a search with nothing to keep: preparing one for a
/// large model takes seconds, and cannot be stopped.
void giveUpIfLate(const ProgressBar& bar);

/// Returns when a search has finished, and stops it once interrupted(). `statusOf` puts a snapshot into words, and
/// `hasFinds` says whether it holds anything to keep.
template <typename Search, typename StatusOf, typename HasFinds>
void showProgress(Search& search, StatusOf statusOf, HasFinds hasFinds) {
    const ProgressBar bar;
    while (!search.waitFor(std::chrono::milliseconds(50))) {
        if (interrupted()) {
            search.stop();
        }
        const auto snapshot = search.snapshot();
        if (!hasFinds(snapshot)) {
            giveUpIfLate(bar);
        }
        bar.show(snapshot.progress, statusOf(snapshot));
    }
}

template <typename Search, typename StatusOf>
void showProgress(Search& search, StatusOf statusOf) {
    showProgress(search, statusOf, [](const auto& snapshot) { return snapshot.progress > 0; });
}

} // namespace pathfront::cli
