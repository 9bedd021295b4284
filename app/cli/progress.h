#pragma once

#include "app/cli/interrupts.h"
#include "core/generate/suites/suite_search.h"

#include <string_view>

namespace pathfront::cli {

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
            giveUpIfLate([&] { bar.erase(); });
        }
        bar.show(snapshot.progress, statusOf(snapshot));
    }
}

/// Throws InputError if the search cannot go on.
SuiteResult searchSuiteWithProgress(const MachineRef& machine, const SuiteOptions& options,
                                    std::string (*statusOf)(const SuiteProgress&));

} // namespace pathfront::cli
