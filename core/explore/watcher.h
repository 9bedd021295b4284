#pragma once

#include "core/engine/executor.h"

namespace pathfront {

/// Notes the watches that hold during a step.
struct Watcher : ExecutionObserver {
    void beforeReacting(Executor& executor, int input) override;
    std::vector<int> held;
};

} // namespace pathfront
