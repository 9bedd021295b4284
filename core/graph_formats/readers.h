#pragma once

#include "core/import/chart.h"

// Readers of the formats that describe a graph. Failures throw InputError.

namespace pathfront {

/// GraphWalker's JSON. All the models of a file become one chart.
Chart readGraphWalker(std::string_view bytes);

/// GraphML, with GraphWalker's labels if it comes from yEd.
Chart readGraphMl(std::string_view bytes);

/// Graphviz's language. Waits for the helper program, so call this on a worker thread.
Chart readDot(std::string_view bytes);

} // namespace pathfront
