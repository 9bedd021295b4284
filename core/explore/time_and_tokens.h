#pragma once

#include "core/analysis/clock_comparisons.h"
#include "core/engine/machine.h"

namespace pathfront::inline explore {

/// A wait may be of any length and a token any of those issued, but few of either behave differently. This gives those
/// few, and the forms in which configurations that differ only otherwise are equal.
class TimeAndTokens {
public:
    /// The machine must outlive it.
    explicit TimeAndTokens(const Machine& machine);

    /// Those that end on the state's next deadline, and 1 ms before it. In a statechart or with `now`, the same for a
    /// few pending deadlines, and 1 ms while a timer is at 0, so that it can be set apart from the next to start. With
    /// a margin, they end that far from the deadlines.
    std::vector<Cell> waits(int state, const Cells& variables) const;

    /// The same as arguments, with the ways that the system may choose. With `firesEarly`, also the waits at whose end
    /// a `within` fires, if that could lead anywhere else.
    std::vector<Cells> waitArguments(int state, const Cells& variables, bool firesEarly = false) const;

    /// Those of a statechart's timers and of comparisons with `now`, in ms from now, the nearest first.
    std::vector<DeadlineSides> pendingDeadlines(const Cells& variables) const;

    /// Whether those do all that any waits could. They do not if one clock can start at many moments of another.
    bool triesEveryWait() const { return triesEveryWait_; }

    /// Each that a variable holds, the newest first; one never issued; and the newest that none holds any more.
    std::vector<Cell> tokens(const Cells& variables) const;

    /// Forgets how the last wait began, and the time past the last deadline. For a machine at rest.
    void settleClock(int state, Cells& variables) const;

    /// See ClockComparisons::shift().
    void shiftTime(Cells& variables) const { comparisons_.shift(variables); }

    bool issuesTokens() const { return model_.tokensIssued.has_value(); }

    /// Numbers the tokens that are held from the left, and counts only whether there are others.
    void renumberTokens(Cells& variables) const;

private:
    std::vector<Cell> waitsAmongMany(const Cells& variables) const;
    void findWaysOfWait();

    Cell valueOf(int variable, const Cells& variables) const {
        return variables.cells[model_.variables[variable].offset];
    }

    int issuedCell() const { return model_.variables[model_.tokensIssued.value()].offset; }

    const Model& model_;
    Cell margin_;
    ClockComparisons comparisons_;
    std::vector<Cells> waysOfWait_;            ///< a wait of 0 with each combination of its `either`s
    std::vector<std::vector<Cell>> deadlines_; ///< by state; empty without a clock
    std::vector<int> tokenCells_;
    bool triesEachMillisecond_ = false; ///< as for a parameter with few values
    bool triesEveryWait_ = true;
};

} // namespace pathfront::inline explore
