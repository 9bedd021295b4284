#include "core/cover/fault_reports.h"

#include "core/engine/executor.h"

namespace pathfront {

void logFaults(const GoalSet& goals, std::span<const Inputs> suspects, FaultLog& log) {
    Executor executor(goals.real());
    for (const Inputs& suspect : suspects) {
        Inputs inputs = translate(*goals.machine(), *goals.real(), suspect);
        std::size_t taken = 0;
        for (executor.start(); !executor.fault() && taken < inputs.size(); ++taken) {
            executor.send(inputs[taken].input, inputs[taken].arguments);
        }
        if (executor.fault()) {
            inputs.resize(taken);
            log.note(executor.fault(), taken, [&] { return inputs; });
        }
    }
}

} // namespace pathfront
