#include "core/edit/nesting.h"

#include "core/edit/block_lines.h"
#include "core/edit/blocks.h"
#include "core/edit/declarations.h"
#include "core/edit/ends.h"
#include "core/edit/graph_edits.h"
#include "core/edit/lines.h"
#include "core/edit/marks.h"
#include "core/model/input_error.h"

#include <algorithm>

namespace pathfront::inline edit {

namespace {

std::string quotedName(const SyntaxTree::Entry& entry) {
    return "'" + entry->name.text + "'";
}

std::vector<ElementId> idsOfStatesIn(const SyntaxTree& tree, ElementId parent) {
    std::vector<ElementId> ids;
    std::ranges::transform(statesIn(tree, parent), std::back_inserter(ids), &SyntaxTree::Entry::id);
    return ids;
}

/// 0 if there is none.
ElementId initialStateIn(const SyntaxTree& tree, ElementId parent) {
    const auto states = statesIn(tree, parent);
    const auto found = std::ranges::find_if(states, [](const auto* e) { return !(*e)->initial.empty(); });
    return found == states.end() ? 0 : (*found)->id;
}

void moveIntoBlock(Draft& draft, const std::vector<ElementId>& states, ElementId parent) {
    isolate(draft, states);
    if (parent != 0) {
        openBlock(draft, parent);
    }
    moveLines(draft, states, endOfStatesIn(draft.tree(), parent), marginInside(draft.tree(), parent));
}

/// Declares a state or a region where the first of some states stands, and moves them into it.
ElementId wrapStates(Draft& draft, const std::vector<ElementId>& states, const std::string& code) {
    isolate(draft, states);
    const SyntaxTree::Entry& first = draft.entry(states.front());
    const std::string margin = marginOf(draft.tree(), first);
    const std::uint32_t offset =
        insertLines(draft, withComments(draft.tree(), first).begin, margin + code + " {\n" + margin + "}\n");
    const ElementId wrapper = draft.tree().entryAt(offset)->id;
    moveIntoBlock(draft, states, wrapper);
    ensureInitial(draft, wrapper);
    return wrapper;
}

void requireRoomFor(const Draft& draft, const SyntaxTree::Entry& moved, ElementId parent) {
    if (liesWithin(draft.tree(), parent, moved.id)) {
        throw InputError(quotedName(moved) + " cannot be moved into itself");
    }
    if (moved->isRegion && !holdsRegions(draft.tree(), parent) &&
        (parent == 0 || draft.entry(parent)->isRegion || !statesIn(draft.tree(), parent).empty())) {
        throw InputError("a region belongs in a state that holds only regions");
    }
}

/// A level that has lost its initial state starts in the state that now holds it, if there is one.
void replaceInitial(Draft& draft, ElementId level, ElementId lost) {
    for (const ElementId state : idsOfStatesIn(draft.tree(), level)) {
        if (initialStateIn(draft.tree(), level) == 0 && liesWithin(draft.tree(), lost, state)) {
            setInitial(draft, state);
        }
    }
    ensureInitial(draft, level);
}

/// What keeps the states inside one from taking over a declaration; empty if nothing does.
std::string obstacleToUngrouping(const Declaration& declaration, const std::string& name) {
    if (std::ranges::count(statesAskedAbout(declaration), name, &Name::text) > 0) {
        return "asks whether it is active";
    }
    if (declaration.kind == DeclarationKind::Goal && std::ranges::count(declaration.members, name, &Name::text) > 0) {
        return "must reach it";
    }
    if (declaration.kind != DeclarationKind::Transition) {
        return {};
    }
    const TransitionEnds ends = endsOf(declaration);
    const auto own = std::ranges::find(ends.targets, name, &TransitionEnds::Target::state);
    if (own != ends.targets.end() && own->history != History::None) {
        return "enters its history";
    }
    if (std::ranges::count(ends.sources, name) == 0) {
        return {};
    }
    return declaration.after ? "counts the time in it" : !declaration.whenDone.empty() ? "waits until it is done" : "";
}

void requireUngroupable(const Draft& draft, const SyntaxTree::Entry& state) {
    const SyntaxTree& tree = draft.tree();
    const auto refuse = [&](const std::string& cause) {
        throw InputError(quotedName(state) + " cannot be ungrouped: " + cause);
    };
    if (statesIn(tree, state.id).empty()) {
        refuse("it holds no states");
    }
    if (holdsRegions(tree, state.id) || (state->isRegion && statesIn(tree, state.parent).size() > 1)) {
        refuse("regions that are active together need a state around them");
    }
    if (!actionsIn(tree, state.id).empty()) {
        refuse("its entry and exit actions would be lost");
    }
    for (const auto& entry : tree.entries()) {
        if (const std::string obstacle = obstacleToUngrouping(*entry.declaration, state->name.text);
            !obstacle.empty()) {
            refuse((entry->name ? quotedName(entry) : "line " + std::to_string(entry.line)) + " " + obstacle);
        }
    }
}

void handTransitionsDown(Draft& draft, ElementId state) {
    const auto before = draft.shared();
    const std::string& name = (*before->find(state))->name.text;
    const std::string& initial = (*before->find(initialStateIn(*before, state)))->name.text;
    for (const auto& entry : before->entries()) {
        if (entry->kind != DeclarationKind::Transition || entry->ends.empty()) {
            continue;
        }
        TransitionEnds ends = endsOf(*entry.declaration);
        const bool leaves = std::erase(ends.sources, name) > 0;
        for (const auto* inner : leaves ? statesIn(*before, state) : std::vector<const SyntaxTree::Entry*>()) {
            const bool rests = (*inner)->choice.empty() || (*inner)->name.text == initial;
            if (rests && std::ranges::count(ends.sources, (*inner)->name.text) == 0) {
                ends.sources.push_back((*inner)->name.text);
            }
        }
        ends.local = ends.local && !leaves;
        for (TransitionEnds::Target& target : ends.targets) {
            target.state = target.state == name ? initial : target.state;
            target.otherwise = target.otherwise == name ? initial : target.otherwise;
        }
        setEnds(draft, entry.id, ends);
        if (leaves) {
            // The transitions of the inner states were tried first, and still must be.
            reorder(draft, entry.id, competitorsOf(draft.tree(), entry.id).back(), true);
        }
    }
}

/// What a state holds comes to stand after it.
void dissolveBlock(Draft& draft, ElementId state) {
    isolate(draft, {state});
    openBlock(draft, state);
    const SyntaxTree& tree = draft.tree();
    const SyntaxTree::Entry& entry = draft.entry(state);
    const SyntaxTree::Entry& closing = withBlock(tree, entry).back();
    const std::string margin = marginOf(tree, entry);
    std::string inside;
    for (const std::string_view comment : {commentAfter(*entry.declaration), commentAfter(*closing.declaration)}) {
        inside += comment.empty() ? "" : margin + std::string(comment).append(lineEndOf(tree.text()));
    }
    inside += withMargin(std::string_view(tree.text()).substr(0, closing.offset).substr(entry.span().end),
                         marginInside(tree, state), margin);
    draft.apply(
        {{entry.offset + entry->opening.begin, closing.span().end}, std::string(lineEndOf(tree.text())) + inside});
}

} // namespace

ElementId holderOfStates(const SyntaxTree& tree, ElementId parent) {
    const SyntaxTree::Entry* entry = tree.find(parent);
    if (entry != nullptr && (!(*entry)->final.empty() || !(*entry)->choice.empty())) {
        throw InputError(quotedName(*entry) + ((*entry)->final.empty() ? " is a choice" : " is final") +
                         ", so it cannot hold states");
    }
    return holdsRegions(tree, parent) ? statesIn(tree, parent).front()->id : parent;
}

ElementId addState(Draft& draft, ElementId parent) {
    parent = holderOfStates(draft.tree(), parent);
    const std::string line = "state " + freshName(draft.tree(), DeclarationKind::State, "State1") +
                             (statesIn(draft.tree(), parent).empty() ? " initial\n" : "\n");
    const std::uint32_t offset = insertStates(draft, parent, line);
    return draft.tree().entryAt(offset)->id;
}

ElementId addRegion(Draft& draft, ElementId state) {
    requireClosedBlocks(draft.tree());
    if (draft.entry(state)->isRegion && draft.entry(state).parent != 0) {
        state = draft.entry(state).parent;
    }
    const auto code = [&] { return "region " + freshName(draft.tree(), DeclarationKind::State, "Region1"); };
    if (!holdsRegions(draft.tree(), state)) {
        if (statesIn(draft.tree(), state).empty()) {
            addState(draft, state);
        }
        wrapStates(draft, idsOfStatesIn(draft.tree(), state), code());
    }
    const std::uint32_t offset = insertStates(draft, state, code() + " {\n}\n");
    const ElementId region = draft.tree().entryAt(offset)->id;
    addState(draft, region);
    return region;
}

void moveStates(Draft& draft, const std::set<ElementId>& elements, ElementId parent) {
    requireClosedBlocks(draft.tree());
    const auto before = draft.shared();
    std::vector<ElementId> moved = outermostStates(*before, elements);
    const ElementId holder = holderOfStates(*before, parent);
    if (!std::ranges::all_of(moved, [&](ElementId id) { return draft.entry(id)->isRegion; })) {
        parent = holder;
    }
    std::erase_if(moved, [&](ElementId id) { return draft.entry(id).parent == parent; });
    if (moved.empty()) {
        return;
    }
    std::set<ElementId> levels;
    for (const ElementId id : moved) {
        requireRoomFor(draft, draft.entry(id), parent);
        if (draft.entry(id)->isRegion != draft.entry(moved.front())->isRegion) {
            throw InputError("states and regions cannot stand side by side");
        }
        levels.insert(draft.entry(id).parent);
    }
    moveIntoBlock(draft, moved, parent);
    if (const ElementId initial = initialStateIn(draft.tree(), parent)) {
        setInitial(draft, initial);
    }
    ensureInitial(draft, parent);
    for (const ElementId level : levels) {
        replaceInitial(draft, level, initialStateIn(*before, level));
    }
    dropEmptyBlocks(draft, levels);
}

ElementId groupStates(Draft& draft, const std::set<ElementId>& elements) {
    requireClosedBlocks(draft.tree());
    const std::vector<ElementId> states = outermostStates(draft.tree(), elements);
    if (states.empty()) {
        throw InputError("there are no states to group");
    }
    bool initial = false;
    for (const ElementId id : states) {
        const SyntaxTree::Entry& state = draft.entry(id);
        if (state->isRegion || state.parent != draft.entry(states.front()).parent) {
            throw InputError(state->isRegion
                                 ? "regions cannot be grouped; group the state that holds them"
                                 : "only states that lie side by side, in the same state or region, can be grouped");
        }
        initial = initial || !state->initial.empty();
    }
    return wrapStates(draft, states,
                      "state " + freshName(draft.tree(), DeclarationKind::State, "Group1") +
                          (initial ? " initial" : ""));
}

std::vector<ElementId> ungroup(Draft& draft, ElementId state) {
    requireClosedBlocks(draft.tree());
    requireUngroupable(draft, draft.entry(state));
    ensureInitial(draft, state);
    handTransitionsDown(draft, state);
    if (!draft.entry(state)->isRegion && draft.entry(state)->initial.empty()) {
        clearInitial(draft, initialStateIn(draft.tree(), state));
    }
    std::vector<ElementId> freed = idsOfStatesIn(draft.tree(), state);
    dissolveBlock(draft, state);
    remove(draft, {state});
    return freed;
}

} // namespace pathfront::inline edit
