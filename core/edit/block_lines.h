#pragma once

#include "core/edit/draft.h"

#include <set>

// The lines and the indentation of blocks, for the edits in this folder. The element 0 stands for the top level.

namespace pathfront::inline edit {

/// The white space that starts the line on which an entry begins.
std::string marginOf(const SyntaxTree& tree, const SyntaxTree::Entry& entry);
/// What the text indents a block by.
std::string indentOf(const SyntaxTree& tree);
/// The margin of what a block holds. The block must have lines of its own.
std::string marginInside(const SyntaxTree& tree, ElementId parent);
/// Each line that is not empty gets the margin `to`, in place of as much as it has of `from`.
std::string withMargin(std::string_view lines, std::string_view from, std::string_view to);

/// Where one of some elements shares its line, as in `state A { state B }`, gives each declaration there its own.
void unfoldLines(Draft& draft, const std::set<ElementId>& elements);
/// Leaves nothing else on the first and last lines of some elements and their blocks.
void isolate(Draft& draft, const std::vector<ElementId>& elements);
/// Sees that a state has a block, whose `{` ends a line and whose `}` starts one.
void openBlock(Draft& draft, ElementId state);
/// Takes the braces from those of some states that hold nothing, not even a comment.
void dropEmptyBlocks(Draft& draft, const std::set<ElementId>& states);

/// Where a further state belongs, in a block that openBlock() has seen to.
std::uint32_t endOfStatesIn(const SyntaxTree& tree, ElementId parent);
/// Inserts whole lines, given without a margin, after the states in a block. Returns where they begin.
std::uint32_t insertStates(Draft& draft, ElementId parent, const std::string& lines);
/// Moves isolated declarations, with their blocks and the comment lines above them, to the start of a line.
void moveLines(Draft& draft, const std::vector<ElementId>& elements, std::uint32_t offset, std::string_view margin);

} // namespace pathfront::inline edit
