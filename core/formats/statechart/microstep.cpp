#include "core/formats/statechart/microstep.h"

#include "core/formats/statechart/known_facts.h"

#include <algorithm>

namespace pathfront::inline formats {

int CaseSplitter::choose(int count) {
    if (asked_ == answers_.size()) {
        answers_.push_back({0, count});
    }
    return answers_[asked_++].given;
}

bool CaseSplitter::next() {
    asked_ = 0;
    while (!answers_.empty() && ++answers_.back().given == answers_.back().count) {
        answers_.pop_back();
    }
    return !answers_.empty();
}

Microstep::Microstep(const Context& context, const std::vector<int>& active, const std::string* event)
    : context_(context), tree_(context.hierarchy), event_(event), active_(active.begin(), active.end()) {}

FlatMove Microstep::start() {
    starting_ = true;
    append(tree_.chart().initialActions, move_.actions);
    planEntry(tree_.defaults(Hierarchy::kRoot), Hierarchy::kRoot, tree_.state(0).line);
    enterPlanned();
    return std::move(move_);
}

std::string Microstep::guardOf(int transition) const {
    const std::string& guard = tree_.transition(transition).guard;
    if (guard == "else") {
        return {};
    }
    const std::string known = KnownFacts{tree_, active_, event_}.inCondition(guard);
    return known == "true" && known != guard ? "" : known;
}

std::optional<FlatMove> Microstep::take(int transition) {
    const std::string guard = guardOf(transition);
    if (guard == "false" && guard != tree_.transition(transition).guard) {
        return std::nullopt;
    }
    if (!guard.empty()) {
        move_.conditions.push_back(guard);
    }
    return perform({transition});
}

bool Microstep::holds(int transition) {
    const std::string guard = guardOf(transition);
    if (guard.empty() || guard == "true" || guard == "false") {
        return guard != "false";
    }
    const auto [assumption, fresh] = assumed_.try_emplace(guard, false);
    if (fresh && context_.cases.choose(2) == 0) {
        assumption->second = true;
        move_.conditions.push_back(guard);
    }
    return assumption->second;
}

std::optional<int> Microstep::selectFor(int leaf, const std::set<int>& candidates) {
    for (int state = leaf; state != Hierarchy::kRoot; state = tree_.parent(state)) {
        for (const int transition : tree_.outgoing(state)) {
            if (candidates.contains(transition) && holds(transition)) {
                return transition;
            }
        }
    }
    return std::nullopt;
}

std::optional<FlatMove> Microstep::takeSelected(const std::set<int>& candidates) {
    std::vector<int> enabled;
    for (const int state : active_) {
        const auto selected = tree_.isLeaf(state) ? selectFor(state, candidates) : std::nullopt;
        if (selected && std::ranges::find(enabled, *selected) == enabled.end()) {
            enabled.push_back(*selected);
        }
    }
    return enabled.empty() ? std::nullopt : std::optional(perform(withoutConflicts(enabled)));
}

std::vector<int> Microstep::withoutConflicts(const std::vector<int>& enabled) {
    std::map<int, int> domains;
    for (const int transition : enabled) {
        if (!tree_.transition(transition).targets.empty()) {
            domains[transition] = domainOf(tree_.transition(transition));
        }
    }
    std::vector<int> kept;
    for (const int transition : enabled) {
        // Each leaves all that is active below its domain.
        const auto conflicts = [&](int other) {
            if (!domains.contains(transition) || !domains.contains(other)) {
                return false;
            }
            const auto [outer, inner] = std::minmax(domains[transition], domains[other]);
            return outer == inner || tree_.isBelow(inner, outer);
        };
        const auto preempts = [&](int other) {
            return conflicts(other) &&
                   !tree_.isBelow(tree_.transition(transition).source, tree_.transition(other).source);
        };
        if (std::ranges::none_of(kept, preempts)) {
            std::erase_if(kept, conflicts);
            kept.push_back(transition);
        }
    }
    return kept;
}

int Microstep::domainOf(const ChartTransition& transition) {
    std::vector<int> targets;
    for (const int target : transition.targets) {
        // What a history holds matters here only to a transition from inside its parent.
        const bool matters = tree_.state(target).kind == ChartState::Kind::DeepHistory &&
                             tree_.isBelow(transition.source, tree_.parent(target));
        const std::vector<int> states = matters ? resolved({target}) : std::vector{target};
        targets.insert(targets.end(), states.begin(), states.end());
    }
    int domain = transition.internal ? transition.source : tree_.parent(transition.source);
    while (tree_.isParallel(domain) ||
           !std::ranges::all_of(targets, [&](int target) { return tree_.isBelow(target, domain); })) {
        domain = tree_.parent(domain);
    }
    return domain;
}

FlatMove Microstep::perform(const std::vector<int>& transitions) {
    move_.transitions = transitions;
    std::map<int, int> domains;
    std::set<int, std::greater<>> leaving;
    for (const int transition : transitions) {
        if (!tree_.transition(transition).targets.empty()) {
            const int domain = domains[transition] = domainOf(tree_.transition(transition));
            for (auto at = active_.upper_bound(domain); at != active_.end() && tree_.isBelow(*at, domain); ++at) {
                leaving.insert(*at);
            }
        }
    }
    for (const int state : leaving) {
        for (const int history : tree_.histories(state)) {
            record(history);
        }
    }
    for (const int state : leaving) {
        append(tree_.state(state).exit, move_.actions);
        active_.erase(state);
    }
    for (const int transition : transitions) {
        append(tree_.transition(transition).actions, move_.actions);
    }
    historyDefaults_.clear();
    for (const auto& [transition, domain] : domains) {
        planEntry(tree_.transition(transition).targets, domain, tree_.transition(transition).line);
    }
    enterPlanned();
    return std::move(move_);
}

void Microstep::record(int history) {
    const int parent = tree_.parent(history);
    const bool deep = tree_.state(history).kind == ChartState::Kind::DeepHistory;
    std::vector<int> value;
    std::ranges::copy_if(active_, std::back_inserter(value), [&](int state) {
        return deep ? tree_.isLeaf(state) && tree_.isBelow(state, parent) : tree_.parent(state) == parent;
    });
    HistoryVariable& variable = context_.histories.at(history);
    const auto [entry, fresh] = variable.numbers.try_emplace(value, static_cast<int>(variable.values.size()) + 1);
    if (fresh) {
        variable.values.push_back(value);
    }
    recorded_[history] = entry->second;
    move_.actions.push_back(
        {ChartAction::Kind::Code, variable.name + " = " + std::to_string(entry->second), tree_.state(history).line});
}

const std::vector<int>* Microstep::recall(int history) {
    const HistoryVariable& variable = context_.histories.at(history);
    if (!starting_ && !recorded_.contains(history) && !recalled_.contains(history)) {
        recalled_[history] = context_.cases.choose(static_cast<int>(variable.values.size()) + 1);
        move_.conditions.push_back(variable.name + " == " + std::to_string(recalled_[history]));
    }
    const int value = recorded_.contains(history) ? recorded_[history] : recalled_[history];
    return value == 0 ? nullptr : &variable.values[value - 1];
}

std::vector<int> Microstep::resolved(const std::vector<int>& targets, int depth) {
    std::set<int> states;
    for (const int target : targets) {
        if (!tree_.isHistory(target)) {
            states.insert(target);
        } else if (const std::vector<int>* value = recall(target)) {
            states.insert(value->begin(), value->end());
        } else {
            const int parent = tree_.parent(target);
            std::vector<int> defaults = tree_.defaults(parent);
            if (!tree_.outgoing(target).empty()) {
                historyDefaults_[parent] = tree_.outgoing(target).front();
                defaults = tree_.transition(historyDefaults_[parent]).targets;
            } else if (tree_.isHistory(defaults.front())) {
                defaults = {tree_.children(parent).front()};
            }
            if (depth > Hierarchy::kMaxDepth || defaults.empty()) {
                refuseAt(tree_.state(target).line, "the default of this history leads to no state");
            }
            std::ranges::copy(resolved(defaults, depth + 1), std::inserter(states, states.end()));
        }
    }
    return {states.begin(), states.end()};
}

void Microstep::planEntry(const std::vector<int>& targets, int domain, int line) {
    for (const int target : resolved(targets)) {
        if (!tree_.isBelow(target, domain)) {
            refuseAt(line, "a history's default, '" + tree_.state(target).name + "', lies outside its state");
        }
        for (int state = target; state != domain; state = tree_.parent(state)) {
            entering_.insert(state);
        }
    }
    planBelow(domain, line);
}

void Microstep::planBelow(int state, int line) {
    if (tree_.isParallel(state)) {
        for (const int region : tree_.children(state)) {
            entering_.insert(region);
            planBelow(region, line);
        }
        return;
    }
    std::vector<int> planned;
    for (auto at = entering_.upper_bound(state); at != entering_.end() && tree_.isBelow(*at, state); ++at) {
        if (tree_.parent(*at) == state) {
            planned.push_back(*at);
        }
    }
    if (planned.size() > 1) {
        refuseAt(line, "'" + tree_.state(planned[0]).name + "' and '" + tree_.state(planned[1]).name +
                           "' are entered together, but are not in parallel regions");
    }
    if (!planned.empty()) {
        planBelow(planned.front(), line);
    } else if (!tree_.children(state).empty()) {
        enteredByDefault_.insert(state);
        planEntry(tree_.defaults(state), state, tree_.state(state).line);
    }
}

void Microstep::enterPlanned() {
    move_.entered = entering_;
    for (const int index : entering_) {
        const ChartState& state = tree_.state(index);
        active_.insert(index);
        append(state.entry, move_.actions);
        if (enteredByDefault_.contains(index)) {
            append(state.initialActions, move_.actions);
        }
        if (const auto taken = historyDefaults_.find(index); taken != historyDefaults_.end()) {
            append(tree_.transition(taken->second).actions, move_.actions);
        }
        if (state.kind != ChartState::Kind::Final) {
            continue;
        }
        if (state.parent != Hierarchy::kRoot) {
            announceDone(state.parent);
            if (const int above = tree_.parent(state.parent); tree_.isParallel(above) && isDone(above)) {
                announceDone(above);
            }
        } else if (tree_.outgoing(index).empty()) {
            append(state.exit, move_.actions); // The machine halts, which leaves its last state.
        }
    }
    move_.active.assign(active_.begin(), active_.end());
}

bool Microstep::isDone(int state) const {
    if (tree_.isParallel(state)) {
        return std::ranges::all_of(tree_.children(state), [&](int region) { return isDone(region); });
    }
    return std::ranges::any_of(tree_.children(state), [&](int child) {
        return tree_.state(child).kind == ChartState::Kind::Final && active_.contains(child);
    });
}

void Microstep::announceDone(int state) {
    append({{ChartAction::Kind::Raise, doneEventOf(tree_.state(state)), tree_.state(state).line}}, move_.actions);
}

void Microstep::append(const std::vector<ChartAction>& actions, std::vector<ChartAction>& result) const {
    using Kind = ChartAction::Kind;
    const KnownFacts facts{tree_, active_, event_};
    for (const ChartAction& action : actions) {
        if (action.kind == Kind::Code) {
            result.push_back({Kind::Code, facts.inCode(action.text), action.line});
        } else if (action.kind == Kind::If) {
            ChartAction choice{Kind::If, facts.inCondition(action.text), action.line};
            if (choice.text == "true" || choice.text == "false") {
                append(choice.text == "true" ? action.then : action.otherwise, result);
                continue;
            }
            append(action.then, choice.then);
            append(action.otherwise, choice.otherwise);
            if (!choice.then.empty() || !choice.otherwise.empty()) {
                result.push_back(std::move(choice));
            }
        } else if (action.kind == Kind::Output || (action.kind == Kind::Raise && context_.events.find(action.text))) {
            result.push_back(action);
        }
    }
}

} // namespace pathfront::inline formats
