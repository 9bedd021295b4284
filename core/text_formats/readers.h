#pragma once

#include "core/import/chart.h"

#include <string_view>

// Readers of the formats that people write by hand. Each throws InputError with the line.

namespace pathfront {

/// The first diagram of the file.
Chart readPlantUml(std::string_view bytes);
/// A diagram by itself or in a Markdown page: the first state diagram, or else the first flowchart.
Chart readMermaid(std::string_view bytes);
/// The State Machine Compiler's `.sm`.
Chart readSmc(std::string_view bytes);
/// A row for each transition, or a matrix of states by events or by states.
Chart readCsv(std::string_view bytes);
/// Blocks `State:` and `Transition:` of `key=value` lines.
Chart readSlim(std::string_view bytes);

} // namespace pathfront
