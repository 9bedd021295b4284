#pragma once

#include "core/engine/machine.h"
#include "core/engine/trace.h"

#include <set>
#include <tuple>

namespace pathfront::inline formats::exporting {

/// A step in the model's own spelling, each part on one line. Times, tokens and `_` are in words.
struct StepRow {
    std::size_t number = 0; ///< 0 for the start, which has no input
    std::string input;
    std::string outputs;
    std::string others; ///< "; or else refund, which ends the test", if the model allows other replies
    std::string state;
    std::string fired;
    /// For the tester to arrange: "card is valid" for `card_is_valid`, or "it is false that …".
    std::vector<std::string> conditions;
    bool waits = false;
    bool givesToken = false; ///< which later steps call by this one's number

    /// "pay(true), given card is valid"
    std::string inputWithConditions() const;
};

/// Puts the steps of a model's tests in words. The bool parameters that its guards read are conditions.
class StepRows {
public:
    explicit StepRows(MachineRef machine);

    /// The start, then each step.
    std::vector<StepRow> of(const Trace& trace) const;

private:
    MachineRef machine_;
    std::set<std::tuple<std::string, std::string, std::string>> conditions_; ///< state, input and parameter
};

} // namespace pathfront::inline formats::exporting
