#pragma once

#include "core/edit/draft.h"

namespace pathfront::inline edit {

/// The states that a transition's declaration names.
struct TransitionEnds {
    std::vector<std::string> sources;  ///< none for `*`
    std::optional<std::string> target; ///< none if it stays

    bool operator==(const TransitionEnds&) const = default;
};

TransitionEnds endsOf(const Declaration& transition);
/// `A, B` or `*`, as a model spells it.
std::string printSources(const std::vector<std::string>& sources);
/// From the first source to the last.
Span sourcesSpan(const Declaration& transition);

/// Rewrites the end that differs, and drops the transition's route.
void setEnds(Draft& draft, ElementId transition, const TransitionEnds& ends);
/// Refuses to leave a transition that has no arrow without a label, since nothing would be left of it.
void requireLabelToStay(std::string_view label);

} // namespace pathfront::inline edit
