#include "core/edit/block_lines.h"

#include "core/edit/blocks.h"
#include "core/edit/lines.h"
#include "core/model/input_error.h"

#include <algorithm>

namespace pathfront::inline edit {

namespace {

bool isLineStart(const SyntaxTree& tree, std::uint32_t offset) {
    return offset == 0 || tree.text()[offset - 1] == '\n' || tree.text()[offset - 1] == '\r';
}

bool endsItsLine(const SyntaxTree& tree, const SyntaxTree::Entry& entry) {
    return entry.span().end == tree.text().size() || isLineStart(tree, entry.span().end);
}

/// Adds the edits that break up the declarations of one line.
void unfoldLine(const SyntaxTree& tree, std::span<const SyntaxTree::Entry> line, Draft::Batch& edits) {
    const std::string indent = indentOf(tree);
    std::map<ElementId, std::string> margins{{line.front().id, marginOf(tree, line.front())}};
    for (std::size_t i = 1; i < line.size(); ++i) {
        const SyntaxTree::Entry& entry = line[i];
        const SyntaxTree::Entry* parent = tree.find(entry.parent);
        std::string& margin = margins[entry.id];
        if (parent != nullptr) {
            margin = margins.contains(parent->id) ? margins[parent->id] : marginOf(tree, *parent);
            margin += entry->kind == DeclarationKind::BlockEnd ? "" : indent;
        }
        edits.push_back({{line[i - 1].offset + line[i - 1]->code.end, entry.offset + entry->code.begin},
                         std::string(lineEndOf(tree.text())) + margin});
    }
}

} // namespace

std::string marginOf(const SyntaxTree& tree, const SyntaxTree::Entry& entry) {
    const SyntaxTree::Entry* first = &entry;
    while (!isLineStart(tree, first->offset)) {
        --first;
    }
    const std::string_view line = std::string_view(tree.text()).substr(ownSpan(*first).begin);
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

std::string indentOf(const SyntaxTree& tree) {
    const auto inner = std::ranges::find_if(tree.entries(), [&](const auto& e) {
        return e.parent != 0 && (e->kind == DeclarationKind::State || e->kind == DeclarationKind::StateAction) &&
               isLineStart(tree, e.offset);
    });
    if (inner != tree.entries().end()) {
        const std::string own = marginOf(tree, *inner);
        if (const std::string outer = marginOf(tree, *tree.find(inner->parent)); own.size() > outer.size()) {
            return own.substr(outer.size());
        }
    }
    return "    ";
}

std::string marginInside(const SyntaxTree& tree, ElementId parent) {
    for (const auto& siblings : {statesIn(tree, parent), actionsIn(tree, parent)}) {
        if (!siblings.empty()) {
            return marginOf(tree, *siblings.back());
        }
    }
    return parent == 0 ? "" : marginOf(tree, *tree.find(parent)) + indentOf(tree);
}

std::string withMargin(std::string_view lines, std::string_view from, std::string_view to) {
    std::string result;
    while (!lines.empty()) {
        std::string_view line = lines.substr(0, std::min(lines.find_first_of("\r\n"), lines.size() - 1) + 1);
        lines.remove_prefix(line.size());
        if (!trimmed(line).empty()) {
            line.remove_prefix(std::ranges::mismatch(line, from).in1 - line.begin());
            result += to;
        }
        result += line;
    }
    return result;
}

void unfoldLines(Draft& draft, const std::set<ElementId>& elements) {
    const SyntaxTree& tree = draft.tree();
    Draft::Batch edits;
    for (std::span rest(tree.entries()); !rest.empty();) {
        const auto last = std::ranges::find_if(rest, [&](const auto& e) { return endsItsLine(tree, e); });
        const auto line = rest.first(last - rest.begin() + 1);
        if (line.size() > 1 && std::ranges::any_of(line, [&](const auto& e) { return elements.contains(e.id); })) {
            unfoldLine(tree, line, edits);
        }
        rest = rest.subspan(line.size());
    }
    draft.apply(std::move(edits));
}

void isolate(Draft& draft, const std::vector<ElementId>& elements) {
    const std::set<ElementId> wanted(elements.begin(), elements.end());
    std::set<ElementId> sharing;
    for (const auto& entry : draft.tree().entries()) {
        if (!wanted.contains(entry.id)) {
            continue;
        }
        if (!isLineStart(draft.tree(), entry.offset)) {
            sharing.insert(entry.id);
        }
        if (const auto& last = withBlock(draft.tree(), entry).back(); !endsItsLine(draft.tree(), last)) {
            sharing.insert(last.id);
        }
    }
    unfoldLines(draft, sharing);
}

void openBlock(Draft& draft, ElementId state) {
    if (draft.entry(state)->broken) {
        throw InputError(draft.entry(state)->problems.front().message);
    }
    unfoldLines(draft, {state, withBlock(draft.tree(), draft.entry(state)).back().id});
    if (const SyntaxTree::Entry& entry = draft.entry(state); entry->opening.empty()) {
        const std::uint32_t codeEnd = entry.offset + entry->code.end;
        insertLines(draft, entry.span().end, marginOf(draft.tree(), entry) + "}\n");
        draft.apply({{codeEnd, codeEnd}, " {"});
    }
}

void dropEmptyBlocks(Draft& draft, const std::set<ElementId>& states) {
    const SyntaxTree& tree = draft.tree();
    Draft::Batch edits;
    for (const auto& entry : tree.entries()) {
        if (!states.contains(entry.id) || entry->opening.empty() || entry->isRegion || !endsItsLine(tree, entry)) {
            continue;
        }
        const SyntaxTree::Entry& closing = withBlock(tree, entry).back();
        const Span rest{entry.span().end, closing.span().end};
        if (trimmed(std::string_view(tree.text()).substr(rest.begin, rest.size())) == "}" &&
            endsItsLine(tree, closing)) {
            edits.push_back({withSpaceBefore(*entry.declaration, entry->opening).shifted(entry.offset), ""});
            edits.push_back({rest, ""});
        }
    }
    draft.apply(std::move(edits));
}

std::uint32_t endOfStatesIn(const SyntaxTree& tree, ElementId parent) {
    for (const auto& siblings : {statesIn(tree, parent), actionsIn(tree, parent)}) {
        if (!siblings.empty()) {
            return withBlock(tree, *siblings.back()).back().span().end;
        }
    }
    return tree.find(parent)->span().end;
}

std::uint32_t insertStates(Draft& draft, ElementId parent, const std::string& lines) {
    if (parent == 0) {
        return insertDeclarations(draft, DeclarationKind::State, lines);
    }
    requireClosedBlocks(draft.tree());
    openBlock(draft, parent);
    return insertLines(draft, endOfStatesIn(draft.tree(), parent),
                       withMargin(lines, "", marginInside(draft.tree(), parent)));
}

// One edit over all, so that the declarations are recognised by name and keep their ids.
void moveLines(Draft& draft, const std::vector<ElementId>& elements, std::uint32_t offset, std::string_view margin) {
    const SyntaxTree& tree = draft.tree();
    const std::string_view lineEnd = lineEndOf(tree.text());
    Draft::Batch edits;
    std::string moved(isLineStart(tree, offset) ? "" : lineEnd);
    for (const ElementId element : elements) {
        const SyntaxTree::Entry& entry = draft.entry(element);
        const Span lines{withComments(tree, entry).begin, withBlock(tree, entry).back().span().end};
        moved +=
            withMargin(std::string_view(tree.text()).substr(lines.begin, lines.size()), marginOf(tree, entry), margin);
        moved += isLineStart(tree, lines.end) ? "" : lineEnd;
        edits.push_back({lines, ""});
    }
    edits.push_back({{offset, offset}, moved});
    draft.apply(joinedEdit(tree.text(), std::move(edits)));
}

} // namespace pathfront::inline edit
