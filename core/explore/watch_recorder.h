#pragma once

#include "core/engine/executor.h"

namespace pathfront::inline explore {

/// Notes the watches that hold during a step.
struct WatchRecorder : ExecutionObserver {
    void beforeReacting(Executor& executor, int input) override;
    std::vector<int> held;
};

} // namespace pathfront::inline explore
