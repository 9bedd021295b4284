#pragma once

#include "core/engine/executor.h"

namespace pathfront::inline explore {

/// In a state with more watches than this, those that have held often are worth ignoring.
constexpr std::size_t kManyWatches = 64;

/// Notes the watches that hold during a step.
class WatchRecorder : public ExecutionObserver {
public:
    void beforeReacting(Executor& executor, int input) override;

    /// It is no longer tried, or is so again.
    void ignore(int watch, bool ignored = true);

    bool isIgnored(int watch) const { return watch < std::ssize(ignored_) && ignored_[watch]; }

    std::vector<int> held; ///< each once

private:
    std::vector<bool> ignored_;
};

} // namespace pathfront::inline explore
