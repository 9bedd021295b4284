#pragma once

#include "core/formats/import/chart.h"

#include <string_view>

// Readers of other tools' formats. Each throws InputError with the line.

namespace pathfront::inline formats {

/// GraphWalker's JSON. All the models of a file become one chart.
Chart readGraphWalker(std::string_view bytes);
/// GraphML, with GraphWalker's labels if it comes from yEd.
Chart readGraphMl(std::string_view bytes);
/// Graphviz's language. Waits for the helper program, so call this on a worker thread.
Chart readDot(std::string_view bytes);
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

} // namespace pathfront::inline formats
