#pragma once

#include "core/edit/draft.h"

#include <set>

// Edits of whole declarations. Texts use \n, and get the file's own line ending.

namespace pathfront::inline edit {

/// `stem`, or else `stem` with the lowest number that makes it new among the names that this kind shares.
std::string freshName(const SyntaxTree& tree, DeclarationKind kind, std::string_view stem);

/// Adds one declaration, such as "var credit: int = 0", after the last of its kind or where that kind belongs.
/// Refuses a syntax error and a name that is taken.
ElementId declare(Draft& draft, std::string_view code);
/// Replaces a declaration but for its comment. Refuses a syntax error. Uses of its name are left alone: see rename().
void redeclare(Draft& draft, ElementId element, std::string_view code);
/// Replaces some of a declaration, by a span of its own. Refuses to bring in a syntax error.
void replacePart(Draft& draft, ElementId element, Span part, std::string_view text);

/// Removes declarations with their layout, and with a state the states and actions inside it and their transitions. A
/// transition with other sources or targets only loses those states. A block that loses its initial state gets another.
void remove(Draft& draft, const std::set<ElementId>& elements);
/// Moves a declaration, with the comment lines directly above it, to just before or after another.
void reorder(Draft& draft, ElementId moved, ElementId anchor, bool after);

/// Renames whatever has its name, or a use of it, at a byte of the source, and all its uses: also a field, a member or
/// a parameter. Refuses a name that is taken or that would change what any other name means.
void renameAt(Draft& draft, std::uint32_t offset, std::string_view name);
void rename(Draft& draft, ElementId element, std::string_view name);

void setTitle(Draft& draft, std::string_view title);

/// Adds or removes the line `otherwise unspecified`.
void setOtherwiseUnspecified(Draft& draft, bool unspecified);

} // namespace pathfront::inline edit
