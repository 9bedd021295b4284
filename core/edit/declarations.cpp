#include "core/edit/declarations.h"

#include "core/edit/block_lines.h"
#include "core/edit/blocks.h"
#include "core/edit/lines.h"
#include "core/model/print/printer.h"

#include <algorithm>

namespace pathfront::inline edit {

std::string freshName(const SyntaxTree& tree, DeclarationKind kind, std::string_view stem) {
    return FreshNames(tree, kind).take(stem);
}

ElementId declare(Draft& draft, std::string_view code) {
    const Declaration declaration = parseOne(code);
    if (!declaration.opening.empty() || declaration.kind == DeclarationKind::StateAction ||
        declaration.kind == DeclarationKind::BlockEnd) {
        throw InputError("expected a declaration that is whole without a block");
    }
    if (declaration.name) {
        requireFreeName(draft.tree(), declaration.kind, declaration.name.text);
    }
    const std::uint32_t offset = insertDeclarations(draft, declaration.kind, declaration.text + "\n");
    return draft.tree().entryAt(offset)->id;
}

void redeclare(Draft& draft, ElementId element, std::string_view code) {
    const Declaration declaration = parseOne(code);
    const SyntaxTree::Entry& entry = draft.entry(element);
    if (declaration.name && declaration.name.text != entry->name.text) {
        requireFreeName(draft.tree(), declaration.kind, declaration.name.text);
    }
    draft.apply({entry->code.shifted(entry.offset), withLineEnds(draft.tree(), declaration.text)});
}

void replacePart(Draft& draft, ElementId element, Span part, std::string_view text) {
    const SyntaxTree::Entry& entry = draft.entry(element);
    if (!entry->broken) {
        parseOne(std::string(entry->text).replace(part.begin, part.size(), text));
    }
    draft.apply({part.shifted(entry.offset), withLineEnds(draft.tree(), text)});
}

void reorder(Draft& draft, ElementId moved, ElementId anchor, bool after) {
    if (moved == anchor) {
        return;
    }
    isolate(draft, {moved, anchor});
    const SyntaxTree& tree = draft.tree();
    const Span lines = withComments(tree, draft.entry(moved));
    const Span other = withComments(tree, draft.entry(anchor));
    const std::uint32_t place = after ? other.end : other.begin;
    const ElementId parent = draft.entry(moved).parent;
    if (place != lines.begin && place != lines.end) {
        moveLines(draft, {moved}, place, marginOf(tree, draft.entry(anchor)));
        dropEmptyBlocks(draft, {parent});
    }
}

void setOtherwiseUnspecified(Draft& draft, bool unspecified) {
    std::set<ElementId> lines;
    for (const auto& entry : draft.tree().entries()) {
        if (entry->kind == DeclarationKind::Otherwise) {
            lines.insert(entry.id);
        }
    }
    if (!unspecified) {
        remove(draft, lines);
    } else if (lines.empty()) {
        declare(draft, "otherwise unspecified");
    }
}

void setTitle(Draft& draft, std::string_view title) {
    const auto& entries = draft.tree().entries();
    const auto old =
        std::ranges::find_if(entries, [](const auto& entry) { return entry->kind == DeclarationKind::Title; });
    const std::string code = "machine " + printString(title);
    if (old == entries.end()) {
        if (!title.empty()) {
            declare(draft, code);
        }
    } else if (title.empty()) {
        remove(draft, {old->id});
    } else if ((*old)->name.text != title) {
        redeclare(draft, old->id, code);
    }
}

} // namespace pathfront::inline edit
