#include "core/edit/declarations.h"

#include "core/edit/ends.h"
#include "core/edit/lines.h"
#include "core/model/print/printer.h"

#include <algorithm>

namespace pathfront::inline edit {
namespace {

// From the first of the comment lines directly above an entry to its end.
Span withComments(const SyntaxTree& tree, const SyntaxTree::Entry& entry) {
    Span span = ownSpan(entry);
    const SyntaxTree::Entry* above = entry.offset > 0 ? tree.entryAt(entry.offset - 1) : nullptr;
    if (above == nullptr || (*above)->kind != DeclarationKind::Blank) {
        return span;
    }
    const std::string_view lineEnd = lineEndOf(tree.text());
    std::string_view lines = std::string_view(tree.text()).substr(0, span.begin).substr(ownSpan(*above).begin);
    while (lines.ends_with(lineEnd)) {
        const std::size_t before = lines.substr(0, lines.size() - lineEnd.size()).find_last_of("\r\n");
        const std::string_view line = lines.substr(before + 1);
        if (trimmed(line).empty()) {
            break;
        }
        span.begin -= line.size();
        lines.remove_suffix(line.size());
    }
    return span;
}

/// Whether a transition still has its ends once some states are gone. If it loses only some sources, adds that edit.
bool outlives(const SyntaxTree::Entry& transition, const std::set<std::string_view>& states, Draft::Batch& edits) {
    TransitionEnds ends = endsOf(*transition.declaration);
    const bool losesSource = std::erase_if(ends.sources, [&](const auto& name) { return states.contains(name); }) > 0;
    if ((ends.target && states.contains(*ends.target)) || (losesSource && ends.sources.empty())) {
        return false;
    }
    if (losesSource) {
        edits.push_back({sourcesSpan(*transition.declaration).shifted(transition.offset), printSources(ends.sources)});
    }
    return true;
}

} // namespace

std::string freshName(const SyntaxTree& tree, DeclarationKind kind, std::string_view stem) {
    return FreshNames(tree, kind).take(stem);
}

ElementId declare(Draft& draft, std::string_view code) {
    const Declaration declaration = parseOne(code);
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

void remove(Draft& draft, const std::set<ElementId>& elements) {
    const auto& entries = draft.tree().entries();
    std::set<ElementId> doomed = elements;
    // A name goes only with its last holder, so that deleting a duplicate takes nothing else along.
    const auto namesLost = [&](DeclarationKind kind) {
        std::set<std::string_view> names;
        for (const auto& entry : entries) {
            if (entry->kind == kind && entry->name && doomed.contains(entry.id)) {
                names.insert(entry->name.text);
            }
        }
        for (const auto& entry : entries) {
            if (entry->kind == kind && !doomed.contains(entry.id)) {
                names.erase(entry->name.text);
            }
        }
        return names;
    };
    const auto states = namesLost(DeclarationKind::State);
    Draft::Batch edits;
    for (const auto& entry : entries) {
        if (entry->kind == DeclarationKind::Transition && !doomed.contains(entry.id) &&
            !outlives(entry, states, edits)) {
            doomed.insert(entry.id);
        }
    }
    const auto transitions = namesLost(DeclarationKind::Transition);
    for (const auto& entry : entries) {
        if (doomed.contains(entry.id) || (entry->kind == DeclarationKind::Place && states.contains(entry->name.text)) ||
            (entry->kind == DeclarationKind::Route && transitions.contains(entry->name.text))) {
            edits.push_back({ownSpan(entry), ""});
        }
    }
    draft.apply(std::move(edits));
}

// One edit over both, so that the declarations are recognised by name and keep their ids.
void reorder(Draft& draft, ElementId moved, ElementId anchor, bool after) {
    if (moved == anchor) {
        return;
    }
    const SyntaxTree& tree = draft.tree();
    const Span block = withComments(tree, draft.entry(moved));
    const Span other = withComments(tree, draft.entry(anchor));
    const std::uint32_t place = after ? other.end : other.begin;
    if (place == block.begin || place == block.end) {
        return;
    }
    const Span whole{std::min(place, block.begin), std::max(place, block.end)};
    std::string text = tree.text().substr(whole.begin, whole.size());
    if (!text.ends_with('\n') && !text.ends_with('\r')) {
        text += lineEndOf(tree.text());
    }
    std::ranges::rotate(text, text.begin() + ((place < block.begin ? block.begin : block.end) - whole.begin));
    draft.apply({whole, text});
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
