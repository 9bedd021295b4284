#include "core/system/other_replies.h"

#include "core/engine/branching_executor.h"
#include "core/engine/stimuli.h"

#include <algorithm>
#include <functional>

namespace pathfront::inline system {

std::vector<std::vector<Step>> otherRepliesOf(const MachineRef& machine, const Trace& trace) {
    constexpr std::size_t kSpareOutputs = 8; // of a `within` that fires again and again
    if (machine->model().choices.empty()) {
        return {};
    }
    BranchingExecutor executor(machine);
    std::vector<std::vector<Step>> others(trace.steps.size() + 1);
    std::vector<TimedConfiguration> possible;
    for (StepWay& way : executor.start().ways) {
        possible.push_back(std::move(way.after));
    }
    std::size_t number = 0;
    for (const Stimulus& stimulus : stimuliOf(*machine, trace)) {
        const Step& planned = trace.steps[number++];
        for (const TimedConfiguration& before : std::exchange(possible, {})) {
            for (StepWay& way : executor.send(before, stimulus, {}, planned.outputs.size() + kSpareOutputs).ways) {
                const auto isLike = [&](const Step& step) {
                    return step.outputs == way.step.outputs && step.state == way.step.state;
                };
                if (!isLike(planned) && std::ranges::none_of(others[number], isLike)) {
                    others[number].push_back(way.step);
                }
                // A test need not ask for the state, so outputs alone tell the ways apart.
                if (way.step.outputs != planned.outputs || possible.size() == BranchingExecutor::kMostWays) {
                    continue;
                }
                const auto like =
                    std::ranges::find_if(possible, std::bind_front(&TimedConfiguration::isLike, &way.after));
                if (like != possible.end()) {
                    like->zone.join(way.after.zone);
                } else {
                    possible.push_back(std::move(way.after));
                }
            }
        }
    }
    return others;
}

} // namespace pathfront::inline system
