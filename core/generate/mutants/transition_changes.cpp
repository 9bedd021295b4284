#include "core/generate/mutants/transition_changes.h"

#include "core/model/chart/hierarchy.h"
#include "core/model/margin.h"
#include "core/model/print/printer.h"
#include "core/model/traversal.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace pathfront::inline generate {
namespace {

/// The states in an order in which those stand together that need the most inputs to tell apart. This is Moore's
/// partition refinement on the labels as they are written, without guards and arguments, for a few rounds.
std::vector<int> statesByLikeness(const Model& model) {
    constexpr int kRounds = 6;
    std::vector<int> order(model.states.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<int> classes(order.size());
    for (int round = 0; round < kRounds; ++round) {
        std::vector<std::pair<int, std::vector<std::vector<int>>>> keys(order.size());
        for (const Transition& transition : model.transitions) {
            std::vector<int>& label = keys[transition.source].second.emplace_back(1, transition.input);
            forEachStatement(transition.action, [&](const Statement& statement) {
                label.insert(label.end(), statement.kind == Statement::Kind::Emit ? 1 : 0, statement.output);
            });
            label.push_back(~classes[transition.target]);
        }
        for (const int state : order) {
            keys[state].first = classes[state];
            std::ranges::sort(keys[state].second);
        }
        std::ranges::stable_sort(order, {}, [&](int state) -> const auto& { return keys[state]; });
        for (std::size_t i = 1; i < order.size(); ++i) {
            classes[order[i]] = keys[order[i]] == keys[order[i - 1]] ? classes[order[i - 1]] : static_cast<int>(i);
        }
        classes[order.front()] = 0;
    }
    return order;
}

} // namespace

WrongTargets::WrongTargets(const Model& model) : model_(model), order_(statesByLikeness(model)), ranks_(order_.size()) {
    // A statechart's transition is compiled with all its exits and entries.
    constexpr std::size_t kManyTransitions = 1000;
    const std::size_t transitions = std::max<std::size_t>(model.transitions.size(), 1);
    const std::size_t all = model.isChart() ? kMostInAChart : model.variables.empty() ? kMost : kMostWithVariables;
    most_ = all / transitions * kManyTransitions / std::max(transitions, kManyTransitions);
    for (int rank = 0; rank < std::ssize(order_); ++rank) {
        ranks_[order_[rank]] = rank;
    }
}

std::vector<int> WrongTargets::statesFor(const Transition& transition) const {
    std::vector<int> found;
    const auto add = [&](int state) {
        const bool isNew = state != transition.target && std::ranges::find(found, state) == found.end();
        found.insert(found.end(), isNew ? 1 : 0, state);
    };
    const auto siblingAfter = [&](int state) {
        const auto [parent, end] = std::pair(model_.states[state].parent, model_.states[state].end);
        return end < (parent == kNoState ? std::ssize(model_.states) : model_.states[parent].end) ? end : parent + 1;
    };
    if (model_.states[transition.source].kind == State::Kind::Plain) {
        add(transition.source);
    }
    for (const int next : {siblingAfter(transition.target), siblingAfter(siblingAfter(transition.target))}) {
        if (next != transition.source && next != transition.target && model_.states[next].kind != State::Kind::Region) {
            add(next);
            break;
        }
    }
    // Ever further away in the order of likeness, on either side in turn.
    const int states = static_cast<int>(order_.size());
    for (int step = 1; step < states && found.size() < most_; ++step) {
        const int offset = step % 2 == 1 ? (step + 1) / 2 : states - step / 2;
        const int state = order_[(ranks_[transition.target] + offset) % states];
        if (model_.states[state].kind == State::Kind::Plain && !areOrthogonal(model_, transition.source, state)) {
            add(state);
        }
    }
    return found;
}

std::vector<TransitionChange> WrongTargets::changesOf(const Transition& transition) const {
    std::vector<TransitionChange> changes;
    for (const int state : statesFor(transition)) {
        Transition other = transition;
        other.target = state;
        other.stays = other.isLocal = false;
        other.targets.clear();
        changes.push_back({MutantKind::Target,
                           "goes to " + printName(model_.states[state].name) + " instead of " +
                               printName(model_.states[transition.target].name),
                           transition.span, std::move(other)});
    }
    return changes;
}

std::vector<TransitionChange> changesOfHistory(const Model& model, const Transition& transition) {
    std::vector<TransitionChange> changes;
    if (const State& entered = model.states[transition.target];
        transition.targets.empty() && !transition.stays && !transition.isLocal && !entered.children.empty()) {
        Transition other = transition;
        other.targets = {{transition.target, History::Deep}};
        changes.push_back({MutantKind::History, "restores what was active in " + printName(entered.name),
                           transition.span, std::move(other)});
    }
    for (std::size_t i = 0; i < transition.targets.size(); ++i) {
        const Target& target = transition.targets[i];
        const State& state = model.states[target.state];
        const auto add = [&](const std::string& words, Target instead) {
            Transition other = transition;
            other.targets[i] = instead;
            changes.push_back({MutantKind::History, words + printName(state.name), transition.span, std::move(other)});
        };
        if (target.history == History::None) {
            continue;
        }
        add("loses the history of ", {target.otherwise == kNoState ? target.state : target.otherwise});
        if (const bool isDeep = target.history == History::Deep;
            state.end - target.state - 1 > std::ssize(state.children)) {
            add(isDeep ? "restores only the top level of " : "restores all levels of ",
                {target.state, isDeep ? History::Shallow : History::Deep, target.otherwise});
        }
    }
    return changes;
}

std::vector<TransitionChange> changesOfTiming(const Model& model, const Transition& transition, bool hasDeadlines) {
    std::vector<TransitionChange> changes;
    if (hasDeadlines && transition.source == transition.target && transition.targets.empty()) {
        Transition other = transition;
        other.stays = !transition.stays;
        changes.push_back({MutantKind::Timing, transition.stays ? "restarts the clock" : "lets the clock run on",
                           transition.span, std::move(other)});
    }
    if (transition.after == 0) {
        return changes;
    }
    changes.push_back({MutantKind::Timing, "never times out", transition.span, {}});
    // The state owns the changes of a time that it works out. A moved deadline would widen the model's own margin.
    if (transition.delay || transition.isWithin || marginOf(model) > 0) {
        return changes;
    }
    for (const std::int64_t deadline : {transition.after + 1, transition.after - 1}) {
        if (deadline > 0) {
            Transition other = transition;
            other.after = deadline;
            changes.push_back({MutantKind::Timing,
                               deadline > transition.after ? "times out 1ms late" : "times out 1ms early",
                               transition.span, std::move(other)});
        }
    }
    return changes;
}

} // namespace pathfront::inline generate
