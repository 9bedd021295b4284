#include "core/explore/watch_recorder.h"

#include <algorithm>

namespace pathfront::inline explore {

void WatchRecorder::beforeReacting(Executor& executor, int input) {
    const auto earlier = std::ssize(held);
    for (const auto& [on, watch, bound] : executor.machine().watchesOn(executor.state(), input)) {
        if ((!bound || bound->holds(executor.cell(bound->cell))) && !isIgnored(watch) &&
            executor.truth(executor.machine().model().watches[watch].condition) == true &&
            std::find(held.begin(), held.begin() + earlier, watch) == held.begin() + earlier) {
            held.push_back(watch);
        }
    }
}

void WatchRecorder::ignore(int watch, bool ignored) {
    ignored_.resize(std::max<std::size_t>(ignored_.size(), watch + 1));
    ignored_[watch] = ignored;
}

} // namespace pathfront::inline explore
