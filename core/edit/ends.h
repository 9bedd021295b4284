#pragma once

#include "core/edit/draft.h"

namespace pathfront::inline edit {

/// The states that a transition's declaration names.
struct TransitionEnds {
    struct Target {
        std::string state;
        History history = History::None;
        std::string otherwise; ///< where a history leads that has nothing to restore; may be empty

        bool operator==(const Target&) const = default;
    };

    std::vector<std::string> sources; ///< none for `*`
    std::vector<Target> targets;      ///< none if it stays
    bool local = false;

    bool operator==(const TransitionEnds&) const = default;
};

TransitionEnds endsOf(const Declaration& transition);
/// Whether each source holds each target.
bool mayBeLocal(const SyntaxTree& tree, const TransitionEnds& ends);
/// `A, B` or `*`, as a model spells it.
std::string printSources(const std::vector<std::string>& sources);
/// `local B, history C`, as a model spells it.
std::string printTargets(const TransitionEnds& ends);
/// All after the arrow.
Span targetsSpan(const Declaration& transition);
/// From the first source to the last.
Span sourcesSpan(const Declaration& transition);

/// The `S` of each `active(S)` in any declaration.
std::vector<Name> statesAskedAbout(const Declaration& declaration);
/// Those, after the states at a transition's ends, in the order of the text.
std::vector<Name> statesNamedIn(const Declaration& declaration);

/// Rewrites the end that differs, and drops the transition's route if it now joins other states. It stays local only
/// while its sources hold its targets.
void setEnds(Draft& draft, ElementId transition, TransitionEnds ends);
/// Of a transition's first target. Refuses a state that holds no states.
void setHistory(Draft& draft, ElementId transition, History history);
/// Refuses a transition whose source does not hold its targets.
void setLocal(Draft& draft, ElementId transition, bool local);

/// Refuses to leave a transition that has no arrow without a label, since nothing would be left of it.
void requireLabelToStay(std::string_view label);

} // namespace pathfront::inline edit
