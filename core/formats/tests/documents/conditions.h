#pragma once

#include "core/engine/trace.h"

#include <map>
#include <set>

namespace pathfront::inline formats::exporting {

/// The bool parameters that guards read are conditions for the tester to arrange. This puts them in words.
class ArrangedConditions {
public:
    explicit ArrangedConditions(const Model& model);

    /// Those that matter to a step, which counts from 1: "card is valid" for `card_is_valid`, or "it is false that …".
    std::vector<std::string> before(const Trace& trace, std::size_t step) const;
    /// The same as a clause to follow the step's input: ", given card is valid", or nothing.
    std::string clause(const Trace& trace, std::size_t step) const;

private:
    std::map<std::pair<std::string, std::string>, std::set<std::string>> read_; ///< by state and input
};

} // namespace pathfront::inline formats::exporting
