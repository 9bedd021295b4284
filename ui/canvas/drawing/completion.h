#pragma once

#include "core/model/syntax/syntax_tree.h"

#include <QStringList>

namespace pathfront::inline canvas {

/// Words that could stand in place of the text from `start` up to the cursor.
struct Suggestions {
    qsizetype start = 0;
    QStringList words;
};

/// Inputs at the start of a label, outputs after `emit`, and values elsewhere. `typed` is the text before the cursor.
Suggestions labelSuggestions(const SyntaxTree& tree, const QString& typed);

/// Those that hold `typed`, whatever the case: an exact match first, then those that start with it.
QStringList matching(const QStringList& words, const QString& typed);

} // namespace pathfront::inline canvas
