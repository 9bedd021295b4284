#pragma once

#include "core/model/model.h"
#include "core/model/syntax/syntax_tree.h"

#include <QString>

namespace pathfront::inline window {

/// "7 states · 28 transitions"
QString sizeSummary(const Model& model);
/// The comments above a model's first declaration, its version and title aside, as one paragraph.
QString openingComment(const SyntaxTree& syntax);

} // namespace pathfront::inline window
