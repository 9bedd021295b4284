#include "core/edit/block_lines.h"
#include "core/edit/blocks.h"
#include "core/edit/declarations.h"
#include "core/edit/ends.h"
#include "core/edit/lines.h"
#include "core/edit/marks.h"

#include <algorithm>

namespace pathfront::inline edit {

namespace {

using NameSet = std::set<std::string_view>;

/// Adds what belongs to the states among some elements. Transitions that merely stand in their blocks do not.
std::set<ElementId> withTheirParts(const SyntaxTree& tree, std::set<ElementId> doomed) {
    std::set<ElementId> blocks;
    for (const auto& entry : tree.entries()) {
        if (blocks.contains(entry.parent) && entry->kind >= DeclarationKind::State &&
            entry->kind <= DeclarationKind::BlockEnd) {
            doomed.insert(entry.id);
        }
        if (doomed.contains(entry.id) && withBlock(tree, entry).size() > 1) {
            blocks.insert(entry.id);
        }
    }
    return doomed;
}

// A name goes only with its last holder, so that deleting a duplicate takes nothing else along.
NameSet namesLost(const SyntaxTree& tree, const std::set<ElementId>& doomed, DeclarationKind kind) {
    NameSet names;
    for (const auto& entry : tree.entries()) {
        if (entry->kind == kind && entry->name && doomed.contains(entry.id)) {
            names.insert(entry->name.text);
        }
    }
    for (const auto& entry : tree.entries()) {
        if (entry->kind == kind && !doomed.contains(entry.id)) {
            names.erase(entry->name.text);
        }
    }
    return names;
}

/// Nothing if a transition has lost all its sources or all its targets.
std::optional<TransitionEnds> endsWithout(const Declaration& transition, const NameSet& states) {
    TransitionEnds ends = endsOf(transition);
    const bool losesSource = std::erase_if(ends.sources, [&](const auto& name) { return states.contains(name); }) > 0;
    const bool losesTarget = std::erase_if(ends.targets, [&](const auto& t) { return states.contains(t.state); }) > 0;
    for (TransitionEnds::Target& target : ends.targets) {
        target.otherwise = states.contains(target.otherwise) ? "" : target.otherwise;
    }
    if ((losesSource && ends.sources.empty()) || (losesTarget && ends.targets.empty())) {
        return std::nullopt;
    }
    return ends;
}

/// Takes some states from the transitions that outlive them, and adds the other transitions of those to `doomed`.
void detachTransitions(Draft& draft, std::set<ElementId>& doomed) {
    const NameSet states = namesLost(draft.tree(), doomed, DeclarationKind::State);
    Draft::Batch edits;
    for (const auto& entry : draft.tree().entries()) {
        if (entry->kind != DeclarationKind::Transition || doomed.contains(entry.id)) {
            continue;
        }
        const TransitionEnds old = endsOf(*entry.declaration);
        const std::optional<TransitionEnds> ends = endsWithout(*entry.declaration, states);
        if (!ends) {
            doomed.insert(entry.id);
            continue;
        }
        if (ends->sources != old.sources) {
            edits.push_back({sourcesSpan(*entry.declaration).shifted(entry.offset), printSources(ends->sources)});
        }
        if (const Span targets = targetsSpan(*entry.declaration); ends->targets != old.targets && !targets.empty()) {
            edits.push_back({targets.shifted(entry.offset), printTargets(*ends)});
        }
    }
    draft.apply(std::move(edits));
}

/// What stands in a removed block and is to stay takes the margin of the block, along with the comments above it.
void clearBlock(const SyntaxTree& tree, std::span<const SyntaxTree::Entry> block, const std::set<ElementId>& doomed,
                Draft::Batch& edits) {
    std::string kept;
    for (const auto& entry : block.subspan(1)) {
        if (!doomed.contains(entry.id) && entry->kind != DeclarationKind::Blank) {
            const Span lines = withComments(tree, entry);
            kept += withMargin(std::string_view(tree.text()).substr(lines.begin, lines.size()), marginOf(tree, entry),
                               marginOf(tree, block.front()));
        }
    }
    edits.push_back({{ownSpan(block.front()).begin, block.back().span().end}, kept});
}

void removeLines(Draft& draft, const std::set<ElementId>& doomed) {
    const SyntaxTree& tree = draft.tree();
    const NameSet states = namesLost(tree, doomed, DeclarationKind::State);
    const NameSet transitions = namesLost(tree, doomed, DeclarationKind::Transition);
    Draft::Batch edits;
    for (std::size_t i = 0; i < tree.entries().size(); ++i) {
        const SyntaxTree::Entry& entry = tree.entries()[i];
        if (doomed.contains(entry.id) || (entry->kind == DeclarationKind::Place && states.contains(entry->name.text)) ||
            (entry->kind == DeclarationKind::Route && transitions.contains(entry->name.text))) {
            const auto block = withBlock(tree, entry);
            clearBlock(tree, block, doomed, edits);
            i += block.size() - 1;
        }
    }
    draft.apply(std::move(edits));
}

} // namespace

void remove(Draft& draft, const std::set<ElementId>& elements) {
    std::set<ElementId> doomed = withTheirParts(draft.tree(), elements);
    detachTransitions(draft, doomed);
    unfoldLines(draft, doomed);
    std::set<ElementId> levels;
    std::set<ElementId> withoutInitial;
    for (const auto& entry : draft.tree().entries()) {
        if (doomed.contains(entry.id) && entry.parent != 0 && !doomed.contains(entry.parent)) {
            levels.insert(entry.parent);
            if (!entry->initial.empty()) {
                withoutInitial.insert(entry.parent);
            }
        }
    }
    removeLines(draft, doomed);
    for (const ElementId level : withoutInitial) {
        ensureInitial(draft, level);
    }
    dropEmptyBlocks(draft, levels);
}

} // namespace pathfront::inline edit
