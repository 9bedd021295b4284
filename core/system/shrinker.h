#pragma once

#include "core/system/detours.h"
#include "core/system/real_system.h"

#include <set>

namespace pathfront::inline system {

/// Shrinks failures to short sequences that the model allows and that still fail: by delta debugging (Zeller and
/// Hildebrandt, 2002), by the model's shortest detours, and by simpler arguments. It draws no random numbers.
///
/// Any mismatch stands for any other; an adapter's misbehaviour must recur in kind.
class FailureShrinker {
public:
    /// `mostTrials` limits the sequences that are run for one failure.
    FailureShrinker(MachineRef machine, RealSystem& system, int mostTrials, const std::stop_token& stop);

    /// Sets `shrunk` and `flaky` of a test that failed after its reset.
    void shrink(TestResult& result);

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
    std::set<std::string> tried_;
    int trials_ = 0;
    int timeoutsSeen_ = 0;
};

} // namespace pathfront::inline system
