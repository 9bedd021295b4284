#include "core/engine/other_replies.h"

#include "core/engine/branching_executor.h"
#include "core/engine/stimuli.h"

#include <algorithm>

namespace pathfront::inline engine {

std::vector<std::vector<Step>> otherRepliesOf(const MachineRef& machine, const Trace& trace) {
    if (machine->model().choices.empty()) {
        return {};
    }
    BranchingExecutor executor(machine);
    std::vector<TimedConfiguration> possible;
    executor.follow(possible, nullptr, trace.start.outputs);
    std::vector<std::vector<Step>> others(trace.steps.size() + 1);
    std::size_t number = 0;
    for (const Stimulus& stimulus : stimuliOf(*machine, trace)) {
        const Step& planned = trace.steps[number++];
        for (StepWay& way : executor.follow(possible, &stimulus, planned.outputs).ways) {
            const auto isLike = [&](const Step& step) {
                return step.outputs == way.step.outputs && step.state == way.step.state;
            };
            if (!isLike(planned) && std::ranges::none_of(others[number], isLike)) {
                others[number].push_back(std::move(way.step));
            }
        }
    }
    return others;
}

std::size_t inputsThatMayBeSent(const MachineRef& machine, const Trace& trace) {
    if (machine->model().choices.empty()) {
        return trace.steps.size();
    }
    BranchingExecutor executor(machine);
    std::vector<TimedConfiguration> possible;
    executor.follow(possible, nullptr, trace.start.outputs);
    std::size_t sent = 0;
    for (const Stimulus& stimulus : stimuliOf(*machine, trace)) {
        if (executor.follow(possible, &stimulus, trace.steps[sent].outputs).isOpenInSilence()) {
            return sent;
        }
        ++sent;
    }
    return trace.steps.size();
}

} // namespace pathfront::inline engine
