#include "core/explore/watch_recorder.h"

#include <algorithm>

namespace pathfront::inline explore {

void WatchRecorder::beforeReacting(Executor& executor, int input) {
    for (const int index : executor.machine().watchesAt(executor.state())) {
        const Watch& watch = executor.machine().model().watches[index];
        if (watch.input == input && executor.truth(watch.condition) == true &&
            std::ranges::find(held, index) == held.end()) {
            held.push_back(index);
        }
    }
}

} // namespace pathfront::inline explore
