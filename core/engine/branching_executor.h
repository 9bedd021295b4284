#pragma once

#include "core/engine/branch_decider.h"
#include "core/engine/tracer.h"
#include <limits>

// The branching executor gives every way that a step can go when the system makes choices, fires a `within` at a moment
// of its own, or acts at a moment that was only measured. It runs the one compiled machine under a BranchDecider, once
// for each way. For a `within` it cuts the time that passes at an unknown moment, and there makes the timer due.

namespace pathfront::inline engine {

/// The moment at which the system took a step lies between these, in ms since the test began.
struct TimeWindow {
    std::int64_t earliest = 0;
    std::int64_t latest = 0;
};

/// Configurations that differ only in moments.
struct TimedConfiguration {
    Configuration configuration; ///< a cell with a gap holds the offset of an UncertainTime
    std::vector<MomentGap> gaps; ///< by cell; empty if all are exact
    UncertainTime clock;         ///< up to which time has passed
    UncertainTime horizon;       ///< up to which it is passing; 0 between steps
    Zone zone;

    /// Whether only their zones differ.
    bool isLike(const TimedConfiguration& other) const {
        return configuration == other.configuration && gaps == other.gaps && clock == other.clock &&
               horizon == other.horizon;
    }

    /// One of them.
    Configuration example() const;
};

/// One way that a step can go.
struct StepWay {
    TimedConfiguration after;
    Step step;                    ///< without its input
    std::vector<int> fired;       ///< hidden ones too
    std::map<int, int> waysTaken; ///< by choice
};

struct StepWays {
    std::vector<StepWay> ways;
    /// The outputs up to where the model says no more, on each way that is not listed: the input is not allowed there,
    /// the model faults, or the ways are too many.
    std::vector<std::vector<Output>> openEnds;
    std::string trouble; ///< in words, of the open end with the fewest outputs
    Fault fault;         ///< if that is the trouble

    /// Whether the system may be at an open end without having said so.
    bool isOpenInSilence() const { return std::ranges::any_of(openEnds, &std::vector<Output>::empty); }
};

class BranchingExecutor {
public:
    /// The most ways of one step, and so of what a system may have done unseen.
    static constexpr std::size_t kMostWays = 4096;

    explicit BranchingExecutor(const MachineRef& machine);

    StepWays start(std::optional<TimeWindow> window = {});

    /// Ways that differ only in what a `within` has given then count as one, without those outputs.
    static constexpr std::size_t kAnyOutputs = std::numeric_limits<std::size_t>::max();

    /// With a window, time first passes up to a moment in it, and the length of a wait does not count. No `within`
    /// fires early on a way that has more than `mostOutputs` already.
    StepWays send(const TimedConfiguration& from, const Stimulus& stimulus, std::optional<TimeWindow> window,
                  std::size_t mostOutputs);

    /// Every way from any of some configurations. These become the ends of the ways that a planned reply may come from.
    StepWays follow(std::vector<TimedConfiguration>& possible, const Stimulus* stimulus,
                    const std::vector<Output>& planned);

private:
    using Ways = std::vector<StepWay>;

    void run(StepWay&& before, const Stimulus* stimulus, MomentGap ofWait, Ways& ways);
    void waitUntil(StepWay&& way, UncertainTime moment, Ways& ways);
    void noteOpenEnd(std::vector<Output> outputs, std::string trouble, Fault fault = {});
    Ways passTime(Ways ways, std::optional<TimeWindow> window, Cell length);
    Ways withEarlyFirings(Ways ways);
    Ways firingsAtSomeMoment(StepWay way);

    Tracer tracer_;
    BranchDecider decider_;
    const Model& model_;
    bool hasTimeouts_ = false;
    bool hasWithin_ = false;
    std::size_t mostOutputs_ = 0;
    std::size_t runs_ = 0;
    StepWays result_;
    Stimulus wait_; ///< this and the next are kept for their memory
    Stimulus unplanned_;
};

} // namespace pathfront::inline engine
