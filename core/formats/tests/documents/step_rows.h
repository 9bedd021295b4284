#pragma once

#include "core/engine/trace.h"

namespace pathfront::inline formats::exporting {

/// A step in the model's own spelling, each part on one line. Times, tokens and `_` are in words.
struct StepRow {
    std::size_t number = 0; ///< 0 for the start, which has no input
    std::string input;
    std::string outputs;
    std::string state;
    std::string fired;
    bool waits = false;
    bool givesToken = false; ///< which later steps call by this one's number
};

/// The start, then each step.
std::vector<StepRow> rowsOf(const Trace& trace, const Model& model);

} // namespace pathfront::inline formats::exporting
