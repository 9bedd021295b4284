#pragma once

#include "core/model/syntax/syntax_tree.h"

namespace pathfront::inline diagram {

/// A model's diagram as SVG, laid out where its text places nothing. Needs a QGuiApplication but no screen. It may wait
/// for Graphviz, so a window calls it on a worker thread.
std::string modelPicture(const SyntaxTree& tree);

} // namespace pathfront::inline diagram
