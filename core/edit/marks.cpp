#include "core/edit/marks.h"

#include "core/edit/blocks.h"
#include "core/edit/declarations.h"
#include "core/edit/lines.h"
#include "core/model/input_error.h"

#include <algorithm>

namespace pathfront::inline edit {

namespace {

void setMark(Draft& draft, ElementId state, Span Declaration::* mark, std::string_view word, bool wanted) {
    const Declaration& declaration = *draft.entry(state).declaration;
    const Span present = declaration.*mark;
    if (wanted && declaration.isRegion) {
        throw InputError("a region cannot be marked '" + std::string(word) + "'; mark a state inside it");
    }
    if (wanted && present.empty()) {
        const std::uint32_t at = std::max(declaration.name.span.end, declaration.initial.end);
        replacePart(draft, state, {at, at}, " " + std::string(word));
    } else if (!wanted && !present.empty()) {
        // A tag that touches the word needs the space.
        replacePart(draft, state, withSpaceBefore(declaration, present),
                    declaration.slice({present.end, present.end + 1}) == "@" ? " " : "");
    }
}

void requireNoStatesIn(const Draft& draft, ElementId state, const std::string& what) {
    if (!draft.entry(state)->isRegion && !statesIn(draft.tree(), state).empty()) {
        throw InputError("'" + draft.entry(state)->name.text + "' holds states, so it cannot be " + what);
    }
}

} // namespace

void setInitial(Draft& draft, ElementId state) {
    const auto before = draft.shared();
    for (const auto* sibling : statesIn(*before, draft.entry(state).parent)) {
        if (sibling->id == state || !(*sibling)->initial.empty()) {
            setMark(draft, sibling->id, &Declaration::initial, "initial", sibling->id == state);
        }
    }
}

void clearInitial(Draft& draft, ElementId state) {
    setMark(draft, state, &Declaration::initial, "initial", false);
}

void ensureInitial(Draft& draft, ElementId parent) {
    const auto states = statesIn(draft.tree(), parent);
    if (states.empty() ||
        std::ranges::any_of(states, [](const auto* e) { return (*e)->isRegion || !(*e)->initial.empty(); })) {
        return;
    }
    const auto unfitness = [](const auto* e) {
        return std::tuple((*e)->broken, !(*e)->choice.empty(), !(*e)->final.empty());
    };
    setInitial(draft, std::ranges::min(states, {}, unfitness)->id);
}

void setFinal(Draft& draft, ElementId state, bool final) {
    if (final) {
        requireNoStatesIn(draft, state, "final");
        setChoice(draft, state, false);
    }
    setMark(draft, state, &Declaration::final, "final", final);
}

void setChoice(Draft& draft, ElementId state, bool choice) {
    if (choice) {
        requireNoStatesIn(draft, state, "a choice");
        setFinal(draft, state, false);
    }
    setMark(draft, state, &Declaration::choice, "choice", choice);
}

} // namespace pathfront::inline edit
