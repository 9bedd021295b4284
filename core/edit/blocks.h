#pragma once

#include "core/model/syntax/syntax_tree.h"

#include <set>
#include <span>

// How the declarations of a text lie in the blocks of its states. The element 0 stands for the top level.

namespace pathfront::inline edit {

/// An entry with all of its block, up to the `}`. A block that is never closed does not count.
std::span<const SyntaxTree::Entry> withBlock(const SyntaxTree& tree, const SyntaxTree::Entry& entry);
/// Throws InputError unless each `{` of a state has its `}`, and each `}` its `{`.
void requireClosedBlocks(const SyntaxTree& tree);

/// The states or regions directly inside one, in file order.
std::vector<const SyntaxTree::Entry*> statesIn(const SyntaxTree& tree, ElementId parent);
/// A state's `entry` and `exit` lines.
std::vector<const SyntaxTree::Entry*> actionsIn(const SyntaxTree& tree, ElementId state);
bool holdsRegions(const SyntaxTree& tree, ElementId state);
/// Whether an element is `outer` or stands in its block, however deep.
bool liesWithin(const SyntaxTree& tree, ElementId element, ElementId outer);
/// The states among some elements that lie in no other of them, in file order.
std::vector<ElementId> outermostStates(const SyntaxTree& tree, const std::set<ElementId>& elements);

/// The element that users know an entry as part of: its state for an `entry`, an `exit` or a `}`, and else itself.
ElementId ownerOf(const SyntaxTree::Entry& entry);
ElementId ownerOf(const SyntaxTree& tree, const Diagnostic& problem);

} // namespace pathfront::inline edit
