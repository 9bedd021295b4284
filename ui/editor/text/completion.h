#pragma once

#include "core/model/syntax/syntax_tree.h"
#include <QStringList>

namespace pathfront::inline editor {

struct Completion {
    std::string text;
    std::string detail; ///< its type, or its parameters
};

struct Completions {
    std::string typed; ///< the start of a word, which the chosen item replaces
    std::vector<Completion> items;
};

/// What may come next in a declaration whose text up to the cursor is `before`. Reads the syntax alone, so it works
/// while the model has errors. `inBlock` says that the declaration stands in a state's block.
Completions completionsAfter(const SyntaxTree& tree, std::string_view before, bool inBlock = false);

/// The built-in types, then the model's own.
QStringList typeNames(const SyntaxTree& tree);

/// What follows the colon of an invariant or a goal, without the tags; empty for any other declaration.
Span claimOf(const Declaration& declaration);
/// What follows a declaration's name, in brief: a type, a value, parameters or two states.
std::string detailOf(const Declaration& declaration);

} // namespace pathfront::inline editor
