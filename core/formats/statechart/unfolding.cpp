#include "core/formats/statechart/unfolding.h"

#include <algorithm>
#include <utility>

#include <ranges>

namespace pathfront::inline formats {
namespace {

constexpr int kNoEvent = -1;
constexpr std::size_t kMaxActiveStates = 500;
// A chart may always be as large flat as it was before; these are what flattening may add.
constexpr std::size_t kMaxAddedStates = 2'000;
constexpr std::size_t kMaxAddedBytes = 8'000'000;
constexpr std::size_t kMaxAddedWork = 2'000'000;
constexpr std::size_t kBytesForATransition = 4'000;
constexpr std::size_t kWorkForATransition = 100;

std::size_t bytesOf(const FlatMove& move) {
    constexpr std::size_t kLine = 100;
    constexpr std::size_t kStatement = 10;
    std::size_t bytes = kLine;
    for (const std::string& condition : move.conditions) {
        bytes += condition.size();
    }
    forEachChartAction(move.actions, [&](const ChartAction& action) { bytes += kStatement + action.text.size(); });
    return bytes;
}

} // namespace

Unfolding::Unfolding(const Hierarchy& hierarchy, const ChartEvents& events, std::map<int, HistoryVariable> histories)
    : tree_(hierarchy), events_(events), histories_(std::move(histories)) {
    CaseSplitter cases;
    start_ = Microstep({tree_, events_, histories_, cases}, {}, nullptr).start();
    follow({{start_}}, {});
    settle();
    for (int leaf = 0; leaf < tree_.size(); ++leaf) {
        std::vector<int> active;
        for (int state = leaf; state != Hierarchy::kRoot; state = tree_.parent(state)) {
            active.insert(active.begin(), state);
        }
        if (tree_.isLeaf(leaf) && !states_.contains(active) &&
            std::ranges::none_of(active, [&](int state) { return tree_.isParallel(state); })) {
            reach(active, {});
        }
    }
    settle();
}

void Unfolding::reach(const std::vector<int>& active, const QueueOutline& queue) {
    queueLength_ = std::max(queueLength_, queue.places.size());
    const auto [entry, fresh] = states_.try_emplace(active, FlatState{queue});
    if (fresh || entry->second.queue.include(queue)) {
        schedule(*entry);
    }
    if (active.size() > kMaxActiveStates) {
        refuseSize("more than " + std::to_string(kMaxActiveStates) + " states that are active at once");
    }
    if (states_.size() > kMaxAddedStates + tree_.chart().states.size()) {
        refuseSize("more than " + std::to_string(kMaxAddedStates) + " further states");
    }
}

void Unfolding::schedule(Entry& entry) {
    if (!std::exchange(entry.second.waiting, true)) {
        agenda_.push_back(&entry);
    }
}

std::size_t Unfolding::historyValues() const {
    std::size_t count = 0;
    for (const auto& [state, variable] : histories_) {
        count += variable.values.size();
    }
    return count;
}

void Unfolding::settle() {
    while (!agenda_.empty()) {
        const std::size_t known = historyValues();
        for (; !agenda_.empty(); agenda_.pop_front()) {
            agenda_.front()->second.waiting = false;
            expand(*agenda_.front());
        }
        if (historyValues() != known) {
            for (const std::vector<int>& active : askedHistory_) {
                schedule(*states_.find(active));
            }
        }
    }
}

std::map<int, std::vector<int>> Unfolding::candidatesIn(const std::vector<int>& active) {
    std::map<int, std::vector<int>> candidates;
    for (const int state : std::views::reverse(active)) {
        for (const int transition : tree_.outgoing(state)) {
            const std::vector<std::string>& descriptors = tree_.transition(transition).events;
            if (descriptors.empty()) {
                candidates[kNoEvent].push_back(transition);
            }
            for (const std::string& descriptor : descriptors) {
                spend(events_.matching(descriptor).size());
                for (const int event : events_.matching(descriptor)) {
                    if (std::vector<int>& list = candidates[event]; list.empty() || list.back() != transition) {
                        list.push_back(transition);
                    }
                }
            }
        }
    }
    return candidates;
}

bool Unfolding::isDrawnFrom(int transition, int leaf) const {
    const ChartTransition& drawn = tree_.transition(transition);
    return drawn.source == leaf &&
           (drawn.events.empty() || (drawn.events.size() == 1 && events_.matching(drawn.events[0]).size() == 1));
}

void Unfolding::expand(Entry& entry) {
    const std::vector<int>& active = entry.first;
    FlatState& flat = entry.second;
    const QueueOutline queue = flat.queue;
    size_ -= std::exchange(flat.size, 0);
    auto candidates = candidatesIn(active);
    flat.spontaneous = react(entry, kNoEvent, candidates[kNoEvent]);
    follow(flat.spontaneous, queue);

    const bool halted = tree_.state(active.front()).kind == ChartState::Kind::Final && candidates.size() == 1;
    const bool passing = flat.spontaneous.certain || std::ranges::any_of(candidates[kNoEvent], [&](int transition) {
                             return tree_.state(tree_.transition(transition).source).kind == ChartState::Kind::Choice;
                         });
    candidates.erase(kNoEvent);
    if (!queue.places.empty() && !flat.spontaneous.certain && !halted) {
        QueueOutline rest = queue;
        rest.dropFirst();
        for (const int event : queue.places.front()) {
            const FlatState::Reaction& reaction = flat.raised[event] = react(entry, event, candidates[event]);
            follow(reaction, rest);
            if (!reaction.certain) {
                reach(active, rest);
            }
        }
    }
    const bool sequential = std::ranges::count_if(active, [&](int state) { return tree_.isLeaf(state); }) == 1;
    for (auto& [event, transitions] : candidates) {
        if (passing || queue.leastLength > 0) {
            // No input finds the machine here.
            std::erase_if(transitions, [&](int each) { return !sequential || !isDrawnFrom(each, active.back()); });
        }
        if (!events_.isRaised(event) && !transitions.empty()) {
            follow(flat.inputs[event] = react(entry, event, transitions), {});
        }
    }
}

FlatState::Reaction Unfolding::react(Entry& entry, int event, const std::vector<int>& candidates) {
    const std::vector<int>& active = entry.first;
    FlatState::Reaction reaction;
    // Adds the moves of each case, and tells whether every case has one.
    const auto addCases = [&](const auto& take) {
        bool complete = true;
        CaseSplitter cases;
        do {
            Microstep step({tree_, events_, histories_, cases}, active,
                           event == kNoEvent ? nullptr : &events_.name(event));
            std::optional<FlatMove> move = take(step);
            spend(active.size());
            if (step.askedHistory()) {
                askedHistory_.insert(active);
            }
            complete = complete && move.has_value();
            if (move) {
                const std::size_t bytes = bytesOf(*move);
                entry.second.size += bytes;
                size_ += bytes;
                spend(move->active.size() + move->actions.size() +
                      (move->transitions.size() * move->transitions.size()));
                reaction.moves.push_back(std::move(*move));
            }
        } while (cases.next());
        return complete;
    };

    if (std::ranges::count_if(active, [&](int state) { return tree_.isLeaf(state); }) > 1) {
        const std::set<int> among(candidates.begin(), candidates.end());
        reaction.certain = !among.empty() && addCases([&](Microstep& step) {
            spend(among.size());
            return step.takeSelected(among);
        });
        return reaction;
    }
    // With one leaf the flat model's own priority selects, so no guards need be combined.
    for (const int transition : candidates) {
        if (reaction.certain && !isDrawnFrom(transition, active.back())) {
            continue;
        }
        bool unguarded = false;
        addCases([&](Microstep& step) {
            unguarded = step.guardOf(transition).empty();
            return step.take(transition);
        });
        reaction.certain = reaction.certain || (unguarded && !tree_.chart().walkerChooses);
    }
    return reaction;
}

void Unfolding::follow(const FlatState::Reaction& reaction, const QueueOutline& queue) {
    for (const FlatMove& move : reaction.moves) {
        QueueOutline after = queue;
        after.run(move.actions, events_);
        for (const std::set<int>& place : after.places) {
            spend(place.size());
        }
        reach(move.active, after);
    }
}

void Unfolding::spend(std::size_t work) {
    work_ += work;
    const std::size_t transitions = tree_.chart().transitions.size();
    if (work_ > kMaxAddedWork + (kWorkForATransition * transitions) ||
        size_ > kMaxAddedBytes + (kBytesForATransition * transitions)) {
        refuseSize("too many transitions");
    }
}

void Unfolding::refuseSize(const std::string& excess) const {
    constexpr std::size_t kMaxNamed = 12;
    // The regions to blame are those that have been seen in more than one state.
    std::map<int, std::set<int>> seen;
    for (const auto& [active, flat] : states_) {
        for (const int state : active) {
            seen[tree_.parent(state)].insert(state);
        }
    }
    std::set<int> regions;
    std::set<int> varying;
    for (const auto& [parent, children] : seen) {
        if (tree_.isParallel(parent)) {
            regions.insert(children.begin(), children.end());
        } else if (children.size() > 1) {
            for (int state = parent; state != Hierarchy::kRoot; state = tree_.parent(state)) {
                if (tree_.isParallel(tree_.parent(state))) {
                    varying.insert(state);
                }
            }
        }
    }
    const std::set<int>& blamed = varying.size() > 1 ? varying : regions;
    if (blamed.empty()) {
        refuseAt(tree_.state(0).line, "flattening the states from here on gives " + excess);
    }
    std::string names;
    std::size_t named = 0;
    for (auto region = blamed.begin(); region != blamed.end() && named < kMaxNamed; ++region, ++named) {
        names += (names.empty() ? "'" : ", '") + tree_.state(*region).name + "'";
    }
    if (blamed.size() > named) {
        names += " and " + std::to_string(blamed.size() - named) + " more";
    }
    refuseAt(tree_.state(tree_.parent(*blamed.begin())).line,
             "the parallel regions " + names + " combine into " + excess + "; import fewer of them at a time");
}

} // namespace pathfront::inline formats
