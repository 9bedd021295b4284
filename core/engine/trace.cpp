#include "core/engine/trace.h"

#include "core/engine/tracer.h"
#include "core/model/print/printer.h"

#include <algorithm>

namespace pathfront::inline engine {

Trace traceOf(const MachineRef& machine, std::span<const Stimulus> stimuli) {
    Tracer tracer(machine);
    Trace trace{.start = tracer.start()};
    trace.steps.reserve(stimuli.size());
    for (std::size_t i = 0; i < stimuli.size() && !tracer.executor.fault(); ++i) {
        if (std::optional<Step> step = tracer.send(stimuli[i])) {
            trace.steps.push_back(std::move(*step));
        }
    }
    trace.fault = tracer.executor.fault();
    return trace;
}

std::string describe(const Fault& fault, const Model& model) {
    const std::string transition =
        fault.transition < 0 ? "" : printName(model.transitions[fault.transition].declaredName());
    const auto broken = std::ranges::find(model.invariants, fault.span, &Invariant::span);
    if (fault.kind == FaultKind::BrokenInvariant && broken != model.invariants.end()) {
        return "a breach of the invariant " + printName(broken->name) +
               (transition.empty() ? " at the start" : " by " + transition);
    }
    return std::string(describe(fault.kind)) + (transition.empty() ? " at the start" : " in " + transition);
}

} // namespace pathfront::inline engine
