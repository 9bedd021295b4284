#pragma once

#include "core/engine/branching_executor.h"
#include "core/engine/step_recorder.h"

namespace pathfront::inline system {

/// How much of a StepWay's Step is wanted. Its outputs always are.
enum class StepDetail { Outputs, State, All };

/// Most steps meet no choice and happen at a known moment. This gives the one way of such a step as the
/// BranchingExecutor would, but into memory that is used again, which is many times faster.
class SingleWayExecutor {
public:
    explicit SingleWayExecutor(const MachineRef& machine);

    /// False if there may be other ways, a fault or an input that is not allowed. With kNoInput nothing is sent.
    bool send(const TimedConfiguration& from, const Stimulus& stimulus, std::optional<TimeWindow> window,
              StepDetail detail, StepWay& way);

private:
    bool run(const Stimulus& stimulus, StepWay& way);

    Executor executor_;
    StepRecorder recorder_;
    const Model& model_;
    Stimulus wait_;
};

} // namespace pathfront::inline system
