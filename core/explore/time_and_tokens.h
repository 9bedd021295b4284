#pragma once

#include "core/engine/machine.h"

namespace pathfront::inline explore {

/// A wait may be of any length and a token any of those issued, but few of either behave differently. This gives those
/// few, and the forms in which configurations that differ only otherwise are equal.
class TimeAndTokens {
public:
    /// The machine must outlive it.
    explicit TimeAndTokens(const Machine& machine);

    /// Those that end on the state's next deadline, and 1 ms before it. In a statechart, the same for a few running
    /// deadlines, and 1 ms while a clock is at 0, so that it can be set apart from the next to start.
    std::vector<Cell> waits(int state, const Cells& variables) const;

    /// Whether those do all that any waits could. They do not if one clock can start at many moments of another.
    bool triesEveryWait() const { return triesEveryWait_; }

    /// Each that a variable holds, the newest first; one never issued; and the newest that none holds any more.
    std::vector<Cell> tokens(const Cells& variables) const;

    /// Forgets how the last wait began, and the time past the last deadline. For a machine at rest.
    void settleClock(int state, Cells& variables) const;

    bool issuesTokens() const { return model_.tokensIssued.has_value(); }

    /// Numbers the tokens that are held from the left, and counts only whether there are others.
    void renumberTokens(Cells& variables) const;

private:
    std::vector<Cell> waitsOfChart(const Cells& variables) const;

    int issuedCell() const { return model_.variables[model_.tokensIssued.value()].offset; }

    const Model& model_;
    std::vector<std::vector<Cell>> deadlines_; ///< by state; empty without a clock
    std::vector<int> tokenCells_;
    bool triesEachMillisecond_ = false; ///< as for a parameter with few values
    bool triesEveryWait_ = true;
};

} // namespace pathfront::inline explore
