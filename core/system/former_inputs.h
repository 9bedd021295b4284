#pragma once

#include "core/engine/tracer.h"

// Release 0.1.0 flattened an imported statechart. It made inputs such as "after 5s" of the time-outs that it could not
// time, and named each input such as `continue_Idle` after a flat state. Tests and adapters from then still use those.

namespace pathfront::inline system {

/// What to send for an input that the model no longer has; nothing if it is no such input. The time-outs that it stands
/// for are brought to their deadline, while no time passes for any other. May throw InputError for its arguments.
std::optional<Stimulus> forFormerInput(Executor& executor, std::string_view input, const Value::Record& arguments);

/// Whether a trace has such inputs, and the model agrees with all of it.
bool holdsWithFormerInputs(const MachineRef& machine, const Trace& trace);

} // namespace pathfront::inline system
