#pragma once

#include "core/system/exploring/lookahead.h"
#include "core/system/exploring/route_finder.h"

// The guide decides what an exploration sends, and knows nothing of the system but where it is. It gives each walk a
// length and a style, and leaves most steps to the lookahead. When that has found no new transition for a while, the
// walk follows a route to one; once all have fired, some walks begin with a route to a rare one. A search for a route
// that fails is not tried again until twice as many steps have been taken, so that routes cost little for each step.

namespace pathfront::inline system {

class WalkGuide {
public:
    /// `longestSleep` is given if waits really take their time, and is the most ms for one.
    WalkGuide(const MachineRef& machine, std::uint64_t seed, std::optional<Cell> longestSleep,
              const std::stop_token& stop);

    /// `fired` is what the model does at its start. With `needsAToken`, the walk begins with a way to one.
    void beginWalk(std::span<const int> fired, bool needsAToken);

    /// Nothing if the walk should end.
    std::optional<Stimulus> next(const Configuration& configuration);

    /// The system did not take the last input as it was planned, or it could not be sent.
    void giveUp(const Stimulus& planned);
    /// The stimulus has the system's own choices.
    void notePassed(const Stimulus& stimulus, std::span<const int> fired);
    void noteFailed(const Stimulus& stimulus, std::span<const int> fired);

    /// The inputs that have passed in this walk.
    const Inputs& walk() const { return walk_; }

    /// For each of the user's transitions, how often it has fired in a step that passed.
    std::span<const std::int64_t> timesFired() const { return timesFired_; }

    const SeenFeatures& seen() const { return lookahead_.seen(); }

    /// Inputs from the start that end in a fault of the model, found since the last call.
    std::vector<Inputs> takeFaults() { return std::exchange(faults_, {}); }

private:
    WalkStyle drawStyle();
    void countFired(std::span<const int> fired);
    void collectFaults();
    void follow(Route route);
    void seekNewTransition();
    void seekRareTransition();
    std::optional<Stimulus> nextOfRoute();

    MachineRef machine_;
    std::stop_token stop_;
    bool sleeps_;
    Random random_;
    std::shared_ptr<const MoveRules> rules_;
    Lookahead lookahead_;
    RouteFinder routes_;
    std::vector<std::int64_t> timesFired_;
    std::vector<int> timesSought_;
    std::vector<bool> closed_; ///< by transition: it has the weight 0, or has only ever failed
    bool hasWeights_ = false;
    std::vector<Inputs> faults_;

    std::int64_t steps_ = 0;
    std::int64_t seeksAt_;     ///< the step at which to look for a route next
    std::int64_t routeBudget_; ///< moves
    int searchesFailed_ = 0;   ///< in a row
    int tokensSought_ = 0;

    Inputs walk_;
    std::size_t length_ = 0; ///< that this walk is to have
    int idleSteps_ = 0;      ///< in a row, with no way on
    std::deque<Route::Leg> route_;
    bool routeRestarts_ = false;
};

} // namespace pathfront::inline system
