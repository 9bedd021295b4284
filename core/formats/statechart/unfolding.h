#pragma once

#include "core/formats/statechart/microstep.h"
#include "core/formats/statechart/raised_queue.h"

#include <deque>

// Unfolding finds the flat states of a chart: the sets of active states that may be reached, and each leaf that is in
// no parallel region. It is a textbook work-list search that takes every microstep from every set found. A set is
// expanded again when more events may be queued in it, or a history that it reads gains a value. The sets can be
// exponentially many in the parallel regions, so the chart is refused past kMaxAddedStates, kMaxAddedBytes or
// kMaxAddedWork.

namespace pathfront::inline formats {

/// A set of states that are active together, and the ways out of it.
struct FlatState {
    /// The moves on one trigger, by priority.
    struct Reaction {
        std::vector<FlatMove> moves;
        bool certain = false; ///< one of them always applies
    };

    QueueOutline queue;
    Reaction spontaneous;
    std::map<int, Reaction> raised; ///< for each event that may be first in the queue
    std::map<int, Reaction> inputs;
    bool waiting = false; ///< to be worked out again
    std::size_t size = 0; ///< of its moves, in bytes of text, roughly
};

class Unfolding {
public:
    using States = std::map<std::vector<int>, FlatState>;

    /// `histories` has a name for the variable of each history state.
    Unfolding(const Hierarchy& hierarchy, const ChartEvents& events, std::map<int, HistoryVariable> histories);

    const FlatMove& start() const { return start_; }

    const States& states() const { return states_; }

    const std::map<int, HistoryVariable>& histories() const { return histories_; }

    std::size_t queueLength() const { return queueLength_; }

private:
    using Entry = States::value_type;

    void reach(const std::vector<int>& active, const QueueOutline& queue);
    void schedule(Entry& entry);
    void settle();
    /// Whether it leaves this very state, on one event at most. Such a one is kept even if it cannot fire, for checks
    /// to show.
    bool isDrawnFrom(int transition, int leaf) const;
    void expand(Entry& entry);
    std::map<int, std::vector<int>> candidatesIn(const std::vector<int>& active);
    FlatState::Reaction react(Entry& entry, int event, const std::vector<int>& candidates);
    void follow(const FlatState::Reaction& reaction, const QueueOutline& queue);
    std::size_t historyValues() const;
    void spend(std::size_t work);
    [[noreturn]] void refuseSize(const std::string& excess) const;

    const Hierarchy& tree_;
    const ChartEvents& events_;
    std::map<int, HistoryVariable> histories_;
    FlatMove start_;
    States states_;
    std::deque<Entry*> agenda_;
    std::set<std::vector<int>> askedHistory_;
    std::size_t queueLength_ = 0;
    std::size_t size_ = 0;
    std::size_t work_ = 0;
};

} // namespace pathfront::inline formats
