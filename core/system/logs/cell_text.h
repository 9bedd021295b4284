#pragma once

#include "core/system/logs/signal_names.h"

// A cell of CSV may hold JSON, or what the simulator takes, or a mixture, and an id or a word in it often has no
// quotes. What such a word means is told by its parameter's type. These append the JSON for a cell, and throw
// InputError.

namespace pathfront::inline system {

void appendQuoted(std::string& json, std::string_view text);

/// `14`, `14, large`, `(14, large)`, `p=14`, `[14]` or `{"p": 14}`
void appendArgumentsCell(std::string& json, std::string_view cell, std::span<const Field> parameters);

/// `serve(large, true) refund`, or a list in JSON. It gives a list.
void appendOutputsCell(std::string& json, std::string_view cell, const SignalNames& outputs);

/// `serve(large, true)`, or one output in JSON. It gives a list.
void appendEventCell(std::string& json, std::string_view cell, const SignalNames& outputs);

/// A value that has no type to go by.
void appendPlainCell(std::string& json, std::string_view cell);

} // namespace pathfront::inline system
