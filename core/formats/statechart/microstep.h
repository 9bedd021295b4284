#pragma once

#include "core/formats/statechart/chart_events.h"

#include <set>

// A microstep is one step of the W3C's algorithm for SCXML: it selects transitions, leaves states, runs actions and
// enters states. Here it is worked out during import, when the values of guards and histories are not known. Each way
// in which they can come out is a case, and gives at most one flat transition. The cases can be exponentially many in
// the guards of parallel regions, and Unfolding limits the work spent on them.

namespace pathfront::inline formats {

/// What one flat transition does.
struct FlatMove {
    std::vector<std::string> conditions; ///< it also needs those of the moves before it not to hold
    std::vector<int> transitions;
    std::vector<ChartAction> actions; ///< may still raise events
    std::vector<int> active;          ///< all states that are active afterwards, in order
    std::set<int> entered;
};

/// The variable of a history state. It is 0 at first, and then the position in `values`, counted from 1.
struct HistoryVariable {
    std::string name;
    std::vector<std::vector<int>> values;
    std::map<std::vector<int>, int> numbers;
};

/// Enumerates the cases. A microstep calls choose() wherever the answer is known only at run time, and is repeated
/// until every combination of answers has been given.
class CaseSplitter {
public:
    /// From 0 to count - 1.
    int choose(int count);
    /// Starts the next round of the same questions; false if there is none.
    bool next();

private:
    struct Answer {
        int given = 0;
        int count = 0;
    };

    std::vector<Answer> answers_;
    std::size_t asked_ = 0;
};

/// One microstep, worked out for one case.
class Microstep {
public:
    struct Context {
        const Hierarchy& hierarchy;
        const ChartEvents& events;
        std::map<int, HistoryVariable>& histories;
        CaseSplitter& cases;
    };

    /// `event` is null for a step without one.
    Microstep(const Context& context, const std::vector<int>& active, const std::string* event);

    FlatMove start();
    /// What is left of a guard here; empty if it always holds.
    std::string guardOf(int transition) const;
    /// Takes a transition, whatever others there are. Nothing if its guard cannot hold here.
    std::optional<FlatMove> take(int transition);
    /// Takes those of `candidates` that SCXML selects. Nothing if there are none.
    std::optional<FlatMove> takeSelected(const std::set<int>& candidates);

    /// Whether a history that is recorded in a new way would add a case.
    bool askedHistory() const { return !recalled_.empty(); }

private:
    bool holds(int transition);
    std::optional<int> selectFor(int leaf, const std::set<int>& candidates);
    std::vector<int> withoutConflicts(const std::vector<int>& enabled);
    int domainOf(const ChartTransition& transition);
    FlatMove perform(const std::vector<int>& transitions);
    void record(int history);
    const std::vector<int>* recall(int history);
    std::vector<int> resolved(const std::vector<int>& targets, int depth = 0);
    void planEntry(const std::vector<int>& targets, int domain, int line);
    void planBelow(int state, int line);
    void enterPlanned();
    bool isDone(int state) const;
    void announceDone(int state);
    void append(const std::vector<ChartAction>& actions, std::vector<ChartAction>& result) const;

    Context context_;
    const Hierarchy& tree_;
    const std::string* event_;
    std::set<int> active_;
    bool starting_ = false;
    std::map<std::string, bool> assumed_;
    std::map<int, int> recalled_; ///< each history's value before the step
    std::map<int, int> recorded_;
    std::set<int> entering_;
    std::set<int> enteredByDefault_;
    std::map<int, int> historyDefaults_; ///< the default transition taken, by the history's parent
    FlatMove move_;
};

} // namespace pathfront::inline formats
