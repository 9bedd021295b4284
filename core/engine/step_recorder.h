#pragma once

#include "core/engine/executor.h"
#include "core/engine/trace.h"

namespace pathfront::inline engine {

/// Adds to a step what an execution gives. A step may be made of several.
class StepRecorder : ExecutionObserver {
public:
    /// Adds the outputs, with groups that follow those which are there. False after a fault, and for an input that is
    /// not allowed. Without a stimulus it is the start.
    bool run(Executor& executor, const Stimulus* stimulus, std::vector<Output>& outputs);

    /// Adds the names of the transitions that are not hidden.
    static void nameFirings(const Model& model, std::span<const int> fired, Step& step);

    static void nameState(const Machine& machine, const Locations& place, Step& step);

private:
    void beforeFiring(Executor& source, int transition) override;
    void emitted(const Executor& source, int output) override;

    std::vector<Output>* outputs_ = nullptr;
    int openGroup_ = 0; ///< of the last output, as the program numbers it; 0 once another transition fires
    int groups_ = 0;
};

} // namespace pathfront::inline engine
