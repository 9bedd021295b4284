#pragma once

#include "core/model/syntax/syntax_tree.h"

#include <map>
#include <set>

namespace pathfront::inline edit {

/// Hands out names that no declaration of a kind has yet.
class FreshNames {
public:
    FreshNames(const SyntaxTree& tree, DeclarationKind kind);

    /// `wanted` if it is free, and otherwise the same with another number at its end.
    std::string take(std::string_view wanted);

private:
    std::set<std::string, std::less<>> taken_;
    std::map<std::string, int, std::less<>> lastNumber_;
};

} // namespace pathfront::inline edit
