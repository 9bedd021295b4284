#include "core/engine/trace.h"

#include "core/engine/tracer.h"
#include "core/model/printer.h"

namespace pathfront {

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
    return std::string(describe(fault.kind)) + " in " + printName(model.transitions[fault.transition].name);
}

} // namespace pathfront
