#include "core/generate/faults/fault_log.h"

#include "core/engine/executor.h"
#include "core/engine/trace.h"

namespace pathfront::inline generate {

FaultReport faultOf(const MachineRef& machine, Inputs inputs) {
    Executor executor(machine);
    std::size_t taken = 0;
    for (executor.start(); !executor.fault() && taken < inputs.size(); ++taken) {
        executor.send(inputs[taken].input, inputs[taken].arguments);
    }
    inputs.resize(taken);
    return {executor.fault(), executor.fault() ? allowedOf(machine, std::move(inputs)) : std::move(inputs)};
}

FaultReport shortened(const MachineRef& machine, FaultReport report) {
    constexpr std::size_t kLongest = 500;
    for (std::size_t at = 0; report.fault && at < report.stimuli.size() && report.stimuli.size() <= kLongest;) {
        Inputs fewer = report.stimuli;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(at));
        if (FaultReport other = faultOf(machine, std::move(fewer));
            other.fault && other.fault.span == report.fault.span) {
            report = std::move(other);
        } else {
            ++at;
        }
    }
    return report;
}

void FaultLog::note(const FaultReport& report) {
    if (report.fault) {
        note(report.fault, report.stimuli.size(), [&] { return report.stimuli; });
    }
}

const Fault* FaultLog::faultyOperation(const Model& model) const {
    const auto found = std::ranges::find_if(reports_, [&](const FaultReport& report) {
        return invariantOf(report.fault, model) == nullptr && report.fault.kind != FaultKind::EndlessWait;
    });
    return found == reports_.end() ? nullptr : &found->fault;
}

std::vector<FaultReport> FaultLog::distinct(const Model& model) const {
    const auto keyOf = [&](const FaultReport& report) {
        const Fault& fault = report.fault;
        const bool owned = fault.transition >= 0 && fault.kind != FaultKind::BrokenInvariant;
        return std::tuple(fault.kind, fault.span, owned ? model.transitions[fault.transition].id : 0);
    };
    std::vector<FaultReport> distinct;
    for (const FaultReport& report : reports_) {
        const auto known = std::ranges::find(distinct, keyOf(report), keyOf);
        if (known == distinct.end()) {
            distinct.push_back(report);
        } else if (report.stimuli.size() < known->stimuli.size()) {
            *known = report;
        }
    }
    return distinct;
}

} // namespace pathfront::inline generate
