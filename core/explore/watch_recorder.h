#pragma once

#include "core/engine/executor.h"

namespace pathfront::inline explore {

/// Notes the watches that hold during a step.
class WatchRecorder : public ExecutionObserver {
public:
    void beforeReacting(Executor& executor, int input) override;

    /// It is no longer tried, or is so again.
    void ignore(int watch, bool ignored = true);

    std::vector<int> held; ///< each once

private:
    std::vector<bool> ignored_;
};

} // namespace pathfront::inline explore
