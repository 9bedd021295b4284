#pragma once

#include "core/system/detours.h"
#include "core/system/real_system.h"

#include <functional>
#include <set>

// The shrinker reduces a failure to a short sequence that the model allows and that still fails. It drops steps by
// delta debugging (Zeller and Hildebrandt, 2002), takes the model's shortest detours, and simplifies arguments, until
// none of these helps. It draws no random numbers. Each trial is a run of the real system. Dropping chunks takes O(n)
// trials a pass for n steps, the quadratic passes are only for short sequences, and `mostTrials` bounds the search.

namespace pathfront::inline system {

/// A shorter sequence counts as the same failure if both are mismatches of outputs or state, or if the adapter
/// misbehaves in the same way in both.
class FailureShrinker {
public:
    /// `mostTrials` limits the sequences that are run for one failure.
    FailureShrinker(MachineRef machine, RealSystem& system, int mostTrials, const std::stop_token& stop);

    /// Whether a failure of another sequence may take the place of the one in hand.
    using Filter = std::function<bool(const Trace&, const RunFailure&)>;

    /// Sets `shrunk` and `flaky` of a test that failed after its reset.
    void shrink(TestResult& result, Filter filter = {});

private:
    bool canGoOn() const;
    std::optional<RunFailure> failureOf(const Trace& trace);
    bool recurs(int times);
    void adopt(Trace trace, RunFailure failure);
    bool attempt(std::optional<Trace> candidate);

    std::size_t length() const { return best_->stimuli().size(); }

    void takeDetour(std::size_t from, bool toSameTransitions);
    void dropChunks();
    void dropRangesAndPairs();
    void simplifyArguments();
    void improve();

    MachineRef machine_;
    RealSystem& system_;
    DetourFinder detours_;
    int mostTrials_;
    int timeoutsLeft_ = 6; ///< for all failures together, as each takes seconds

    std::optional<TraceVariations> best_;
    RunFailure failure_;
    Filter filter_;
    std::set<std::string> tried_;
    int trials_ = 0;
    int timeoutsSeen_ = 0;
};

} // namespace pathfront::inline system
