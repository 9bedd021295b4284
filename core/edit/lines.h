#pragma once

#include "core/edit/draft.h"

#include <map>
#include <set>

// What the edits in this folder share.

namespace pathfront::inline edit {

/// Where the word `layout` starts its section, or the end of the text.
std::uint32_t layoutStart(const SyntaxTree& tree);
/// `text` with the tree's own line ending in place of any other.
std::string withLineEnds(const SyntaxTree& tree, std::string_view text);
/// Inserts whole lines at the start of a line or the end of the text. Returns where they begin.
std::uint32_t insertLines(Draft& draft, std::uint32_t offset, std::string_view lines);
/// Inserts whole lines where declarations of a kind belong, outside all blocks. Returns where they begin.
std::uint32_t insertDeclarations(Draft& draft, DeclarationKind kind, const std::string& lines);
/// An entry's bytes, less a byte-order mark.
Span ownSpan(const SyntaxTree::Entry& entry);
/// From the first of the comment lines directly above an entry to its end.
Span withComments(const SyntaxTree& tree, const SyntaxTree::Entry& entry);
/// A span widened over the spaces before it, so that removing it leaves none behind.
Span withSpaceBefore(const Declaration& declaration, Span span);
/// The comment after a declaration's code; empty if there is none.
std::string_view commentAfter(const Declaration& declaration);

/// The one declaration that `code` holds. Throws InputError if it has a syntax error or holds anything more.
Declaration parseOne(std::string_view code);
/// Null if there is none.
const SyntaxTree::Entry* findDeclared(const SyntaxTree& tree, DeclarationKind kind, std::string_view name);
/// Refuses a name that findDeclared() finds.
void requireFreeName(const SyntaxTree& tree, DeclarationKind kind, std::string_view name);
std::string_view trimmed(std::string_view text);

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
