#pragma once

#include "core/analysis/budgets.h"
#include "core/analysis/chart_abstraction.h"
#include "core/explore/exhaustive/exhaustive_search.h"
#include "core/explore/reach.h"

// The portfolio decides goals that a tour has not met, by all the methods that there are, in rounds of growing work.
// The schedule is our own. A first round tries reach() briefly, and an exhaustive search for as long as the model
// looks finite. Each later round builds a control graph, gives every open goal to reach(), and takes the exhaustive
// search further. The second round has the default budgets, and each after it four times those before. Within a round,
// each goal that stays undecided shrinks the budget of those to come, so that n such goals cost about log n times one.
// The methods share what they learn: closed transitions, the control graph, and all configurations visited. A
// statechart is also searched in slices, and with a coarser time where its clocks overlap.

namespace pathfront::inline explore {

struct PortfolioOptions {
    int maxLength = PathQuery::kNoLimit;
    std::int64_t moves = budgets::kMovesToHardGoal; ///< that reach() has for a goal with the default effort
    /// Inputs that are known to end in a state. May be empty.
    std::function<std::optional<Inputs>(int state)> approachTo;
    /// The machine can do no more than its model as written, so slices of that may refute its transitions.
    bool isAsWritten = false;
};

/// For one thread, which spreads the work with the job. The answers do not depend on the job's number of threads.
class Portfolio {
public:
    using Goal = std::vector<ReachTarget>; ///< any one will do

    struct Answer {
        int goal = 0;
        Reached reached;
    };

    /// The machine must start without a fault. The prover and the job must outlive it.
    Portfolio(std::shared_ptr<const MoveRules> rules, const Prover& prover, std::vector<Goal> goals,
              PortfolioOptions options, Job& job);

    /// Whether anything is left to try with so many times the default work.
    bool hasWorkWithin(double effort) const;
    /// Takes one step on the goals that are still open, the most promising first, and gives those that it decides.
    std::vector<Answer> advance(std::vector<int> open, double effort);
    /// Steps until each goal is decided or the effort is spent. The faults are those of takeFaults().
    std::vector<Reached> decideAll(double effort);

    /// By transition, whether it is proved never to fire.
    const std::vector<bool>& closed() const { return closed_; }

    void close(int transition) { closed_[transition] = true; }

    /// Whether it has proved that no operation ever faults, unless by outgrowing its type.
    bool provedFaultless() const { return provedFaultless_; }

    /// Inputs that were seen to end in a fault since the last call.
    std::vector<Inputs> takeFaults() { return std::exchange(faults_, {}); }

    std::int64_t evaluations() const { return evaluations_; }

    /// Whether it is proved that every test for a goal is longer than the limit. No more work goes into it.
    bool needsLongerTest(int goal) const { return tooLong_.contains(goal) && tooLong_.at(goal).isShortest; }

    /// For a goal that is still open: what was tried, and what would help.
    std::string whyUndecided(int goal) const;

private:
    enum class Stage { Probe, FirstExhaustive, Control, Sweep, Exhaustive, RoundEnded };

    struct Abstraction;

    struct SlicedSearch {
        ExhaustiveSearch search;
        bool holdsEveryHazard = false;
        bool isFull = false; ///< it has used its part of the memory
    };

    bool decides(const Reached& reached) const;
    void keepIfTooLong(int goal, const Reached& reached);
    std::vector<Answer> reachSome(const std::vector<int>& open);
    std::vector<Answer> refineControl(const std::vector<int>& open);
    std::vector<Answer> searchExhaustively(std::vector<int> open);
    std::vector<Answer> refuteIn(Abstraction& abstraction, const std::vector<int>& goals);
    std::vector<Answer> refuteInChartSlices(const std::vector<int>& open);
    std::vector<Answer> refuteWithCoarseTime(std::vector<int> open);
    void slice(const std::vector<int>& open);
    void run(SlicedSearch& sliced, std::span<const int> goals, std::size_t searches);
    std::optional<Reached> verdictOf(const ExhaustiveSearch& search, int goal) const;
    void begin(Stage stage);

    std::shared_ptr<const MoveRules> rules_;
    const Model& model_;
    const Prover& prover_;
    std::vector<Goal> goals_;
    PortfolioOptions options_;
    Job& job_;
    std::vector<bool> closed_;

    Stage stage_ = Stage::Probe;
    double share_; ///< of the default budgets, in this round
    double effort_ = 1;
    std::size_t searchesBeside_ = 1; ///< so many portfolios share the budget of exhaustive search
    std::vector<bool> isTried_;      ///< by goal, in this stage
    std::size_t waveSize_ = 2;
    int undecided_ = 0; ///< in this stage

    std::unique_ptr<const ControlGraph> control_;
    std::optional<ControlGraph::Precision> nextPrecision_ = ControlGraph::Precision::LastFired;
    std::vector<std::shared_ptr<SlicedSearch>> searchOf_; ///< by goal; null until it has one

    struct TooLong {
        std::size_t inputs = 0;
        bool isShortest = false;
    };

    std::map<int, TooLong> tooLong_; ///< by goal, its shortest test if that is over the limit
    // These are made when they are first needed.
    std::vector<std::shared_ptr<Abstraction>> coarseTimes_; ///< the coarsest first
    std::optional<ChartSlicer> chartSlicer_;
    std::map<std::vector<bool>, std::shared_ptr<Abstraction>> chartSlices_;

    bool provedFaultless_ = false;
    std::vector<Inputs> faults_;
    std::int64_t evaluations_ = 0;
};

} // namespace pathfront::inline explore
