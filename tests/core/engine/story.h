#pragma once

#include "core/engine/stimuli.h"
#include "core/model/print/printer.h"

#include <QString>

namespace pathfront::testing {

/// The transitions fired and the outputs given, then the fault if there is one.
inline QString story(const MachineRef& machine, std::string_view inputs) {
    const Trace trace = traceOf(machine, parseStimuli(*machine, inputs));
    std::string text;
    for (std::size_t i = 0; i <= trace.steps.size(); ++i) {
        const Step& step = i == 0 ? trace.start : trace.steps[i - 1];
        for (const std::string& name : step.fired) {
            text += name + " ";
        }
        for (const Output& output : step.outputs) {
            text += printCall(output.name, output.arguments) + " ";
        }
    }
    return QString::fromStdString(text + (trace.fault ? describe(trace.fault, machine->model()) : "")).trimmed();
}

} // namespace pathfront::testing
