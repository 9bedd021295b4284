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

std::vector<FaultReport> distinctFaults(const Model& model, const FaultLog& log) {
    const auto keyOf = [&](const FaultReport& report) {
        const Fault& fault = report.fault;
        const bool owned = fault.transition >= 0 && fault.kind != FaultKind::BrokenInvariant;
        return std::tuple(fault.kind, fault.span, owned ? model.transitions[fault.transition].id : 0);
    };
    std::vector<FaultReport> distinct;
    for (const FaultReport& report : log.reports()) {
        const auto known = std::ranges::find(distinct, keyOf(report), keyOf);
        if (known == distinct.end()) {
            distinct.push_back(report);
        } else if (report.stimuli.size() < known->stimuli.size()) {
            *known = report;
        }
    }
    return distinct;
}

} // namespace pathfront
