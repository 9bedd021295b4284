#pragma once

#include "core/engine/cells.h"
#include "core/engine/machine.h"

#include <span>

// Between inputs as people write them and as the executor takes them. What does not fit the model throws InputError.

namespace pathfront {

/// Checks each argument against its parameter's type and domain.
Stimulus makeStimulus(const Machine& machine, std::string_view input, const Value::Record& arguments);
Value::Record argumentsOf(const Machine& machine, const Stimulus& stimulus);

/// Reads `create setPrice(14) "odd name"`.
std::vector<Stimulus> parseStimuli(const Machine& machine, std::string_view text);
/// Writes what parseStimuli reads.
std::string printStimuli(const Machine& machine, std::span<const Stimulus> stimuli);

} // namespace pathfront
