#pragma once

#include "core/formats/models/writing/code_printer.h"

#include <set>

namespace pathfront::inline formats::writers {

/// Transitions in the model's own syntax, for formats whose labels are only text.
class Labels {
public:
    explicit Labels(const Model& model);

    /// `coin(value: int in 1..9)`. Each part is empty if the transition has none.
    std::string event(const Transition& transition) const;
    std::string guard(const Transition& transition);
    std::string action(const Transition& transition);
    std::string stateAction(const std::vector<Statement>& statements);
    /// `event [guard] / action`
    std::string whole(const Transition& transition);
    /// An action that gives each constant and variable its first value.
    std::string start() const;

private:
    const Model& model_;
    CodePrinter code_;
    std::set<std::pair<int, std::pair<int, std::int64_t>>>
        guarded_; ///< the states and triggers that have a transition with a guard
};

} // namespace pathfront::inline formats::writers
