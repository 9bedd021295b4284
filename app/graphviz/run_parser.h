#pragma once

#include "core/helper/graphviz/protocol.h"

#include <cstdio>

namespace pathfront {

/// Reads one graph with cgraph. Nothing is drawn, so no file that the graph names is opened.
DotGraph runParser(std::FILE* input);

} // namespace pathfront
