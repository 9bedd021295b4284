#pragma once

#include "core/model/syntax/syntax_tree.h"

namespace pathfront::inline edit {

/// A declaration that would give meaning to an unknown name.
struct MissingDeclaration {
    DeclarationKind kind = DeclarationKind::Variable; ///< a State, Input (or event), Output, Variable or Constant
    std::string name;
    std::string code;                    ///< for declare(), with types guessed from the uses: "var credit: int = 0"
    std::optional<std::string> nearMiss; ///< a declared name that may have been meant instead
};

/// The type that a transition's uses of an undeclared name suggest; int if they suggest none.
std::string guessType(const SyntaxTree& tree, const Declaration& transition, std::string_view name);

/// What a transition, an entry or exit action, or all the actions of a state use that is not declared, each name once.
std::vector<MissingDeclaration> missingDeclarations(const SyntaxTree& tree, ElementId element);

} // namespace pathfront::inline edit
