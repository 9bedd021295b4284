#pragma once

#include "core/engine/trace.h"

#include <span>

// Between inputs as people write them and as the executor takes them. What does not fit the model throws InputError.

namespace pathfront::inline engine {

/// Checks each argument against its parameter's type and domain.
Stimulus makeStimulus(const Machine& machine, std::string_view input, const Value::Record& arguments,
                      std::span<const std::int64_t> choices = {});
/// The inputs of a trace, perhaps of an earlier version of the model, up to the first that no longer fits.
std::vector<Stimulus> stimuliOf(const Machine& machine, const Trace& trace);
Value::Record argumentsOf(const Machine& machine, const Stimulus& stimulus);

/// As Step::choices has them.
std::vector<std::int64_t> choicesOf(const Machine& machine, const Stimulus& stimulus);

/// Reads `create setPrice(14) "odd name"`.
std::vector<Stimulus> parseStimuli(const Machine& machine, std::string_view text);
/// Writes what parseStimuli reads.
std::string printStimuli(const Machine& machine, std::span<const Stimulus> stimuli);

} // namespace pathfront::inline engine
