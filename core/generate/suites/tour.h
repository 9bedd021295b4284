#pragma once

#include "core/explore/chaining.h"
#include "core/generate/suites/goal_set.h"
#include "core/search/random.h"

// A tour meets many goals in few inputs, by the textbook greedy rule of always going on to the nearest open goal. It
// starts a new test where that is cheaper, or where the present one can go no further. An advance is one path search;
// if that fails it tries chaining, and then a search from the start, each within the caller's budget of moves. The move
// graph is built anew when it has grown by budgets::kBytesOfTour. Two things keep a tour with very many goals near
// linear. It sets aside the watches of a state in which it keeps missing them, since they would mislead every later
// search, and it restarts by ways that it knows. And once states with very many moves have cost too much, it takes the
// goals in order, by the moves that matter to each.

namespace pathfront::inline generate {

/// What all tours for one set of goals have in common.
struct TourContext {
    const GoalSet* goals = nullptr;
    std::shared_ptr<const MoveRules> rules;
    std::vector<bool> closed; ///< transitions proved never to fire
    std::vector<int> depths;  ///< of the states, over the other transitions; -1 if there is no way
    int maxLength = PathQuery::kNoLimit;

    void measureDepths();
};

/// How a tour chooses among goals that are equally near.
struct TourStyle {
    std::uint64_t seed = 0;
    bool restartsFreely = false; ///< or only if that saves more inputs than the present test has
    bool levelFirst = false;     ///< clears what lies at its depth before it goes deeper
    bool shuffles = false;       ///< or keeps to the order of the file
    bool isOneTest = false;      ///< never starts another
};

/// Tests of the instrumented machine that grow toward the goals that are still open.
class Tour {
public:
    Tour(const TourContext& tourContext, const std::vector<bool>& wanted, TourStyle style, std::stop_token stop);

    /// Goes on to the nearest open goal. False if it found none within the budget.
    bool advance(std::int64_t budget);
    /// The same, for one reach target.
    bool advanceTo(ReachTarget reachTarget, std::int64_t budget);
    /// Begins a new test with inputs that were found in another way.
    void adopt(std::span<const Stimulus> inputs);
    /// Stops looking for a goal.
    void close(int goal);

    bool isOpen(int goal) const { return open_[goal]; }

    int openGoals() const { return openGoals_; }

    const std::vector<Inputs>& tests() const { return tests_; }

    std::int64_t steps() const { return steps_; }

    /// Inputs that end in a state, if it knows any and has had to set watches aside.
    std::optional<Inputs> approachTo(int state) const;

    /// Moves looked at so far.
    std::int64_t work() const { return work_; }

    std::int64_t evaluations() const { return pastEvaluations_ + graph_->evaluations(); }

    /// Of the last search, which began at the start too if it failed.
    const PathResult& lastSearch() const { return last_; }

    /// Inputs that were seen to end in a fault.
    std::vector<Inputs> faults() const;

private:
    bool hasSetAside() const { return !approaches_.empty(); }

    bool advanceInOrder();
    bool advanceInHaste();
    std::optional<int> stateToRestartIn(const std::map<int, int>& misses);
    bool setAside(int state);
    PathQuery queryFor(std::int64_t budget);
    bool search(ReachTargetSet& reachTargets, std::int64_t budget);
    bool find(ReachTargetSet& reachTargets, const PathQuery& query);
    bool followLast();
    ChainingSearch& chainer();
    void stopSeeking(int goal);
    double meritOf(const MoveGraph::Move& move);
    /// Meets what it has set aside, as far as single moves can.
    void meetGoalsAtHand(bool mustStay);
    void send(std::span<const Stimulus> inputs);
    void beginTest();
    void take(const MoveGraph::Move& move);
    void closeGoalsOf(const MoveGraph::Move& move);
    void renewGraph();

    const TourContext& tourContext_;
    TourStyle style_;
    Random random_;
    std::stop_token stop_;
    std::unique_ptr<MoveGraph> graph_;
    ReachTargetSet reachTargets_;
    ReachTargetSet single_;
    std::optional<ChainingSearch> chainer_;
    std::vector<bool> open_;
    int openGoals_ = 0;
    std::vector<bool> isSought_;       ///< by goal: open, and not set aside
    std::map<int, Inputs> approaches_; ///< by state whose watches are set aside
    int nextInOrder_ = 0;
    int triesInOrder_ = 16; ///< that may fail; each success adds one
    std::size_t bytesAtRenewal_ = 0;
    std::vector<Inputs> tests_;
    MoveGraph::NodeId here_ = 0;
    std::int64_t steps_ = 0;
    std::int64_t work_ = 0;
    std::int64_t pastEvaluations_ = 0;
    std::vector<Inputs> pastFaults_;
    PathResult last_;
};

} // namespace pathfront::inline generate
