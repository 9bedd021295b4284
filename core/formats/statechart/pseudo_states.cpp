#include "core/formats/statechart/pseudo_states.h"

#include <algorithm>
#include <utility>

namespace pathfront::inline formats {
namespace {

constexpr int kTopLevel = Hierarchy::kRoot;

class PseudoStateResolver {
public:
    PseudoStateResolver(Chart& chart, const Hierarchy& tree, std::map<int, ChartTransition> defaults)
        : chart_(chart), tree_(tree), defaults_(std::move(defaults)) {}

    void run() {
        findWaysIn();
        for (int state = kTopLevel; state < tree_.size(); ++state) {
            settleInitial(state);
        }
        // A history's default may add a transition.
        for (std::size_t index = 0; index < chart_.transitions.size(); ++index) { // NOLINT(modernize-loop-convert)
            ChartTransition transition = std::move(chart_.transitions[index]);
            settleTargets(transition);
            chart_.transitions[index] = std::move(transition);
        }
        for (ChartState& state : chart_.states) {
            state.parent = state.isHistory() ? kTopLevel - 1 : state.parent;
        }
        putInDocumentOrder(chart_);
    }

private:
    const std::string& nameOf(int state) const { return tree_.state(state).name; }

    /// The innermost state that it neither leaves nor enters.
    int domainOf(const ChartTransition& transition) const {
        int domain = transition.internal ? transition.source : tree_.parent(transition.source);
        for (const int target : transition.targets) {
            domain = tree_.commonAncestor(domain, tree_.parent(target));
        }
        while (tree_.isParallel(domain)) {
            domain = tree_.parent(domain);
        }
        return domain;
    }

    void findWaysIn() {
        for (const ChartTransition& transition : chart_.transitions) {
            noteInside(domainOf(transition), transition.targets);
        }
        for (const auto& [history, transition] : defaults_) {
            noteInside(tree_.parent(history), transition.targets);
        }
        for (int state = kTopLevel; state < tree_.size(); ++state) {
            noteInside(state, chart_.initialOf(state));
            if (state != kTopLevel && tree_.isHistory(state) && tree_.parent(state) != kTopLevel) {
                const int owner = tree_.parent(state);
                const bool deep = tree_.state(state).kind == ChartState::Kind::DeepHistory;
                for (int inner = owner; tree_.isBelow(inner, owner) || inner == owner; ++inner) {
                    if (deep || inner == owner) {
                        enteredInside_.insert(inner);
                    }
                    aimedAt_.insert(inner);
                }
            }
        }
    }

    void noteInside(int domain, const std::vector<int>& targets) {
        for (const int target : targets) {
            aimedAt_.insert(target);
            for (int state = tree_.parent(target); tree_.isBelow(state, domain); state = tree_.parent(state)) {
                enteredInside_.insert(state);
            }
        }
    }

    /// Whether entering `from` by default enters `target`, and runs no initial action on the way.
    bool leadsTo(int from, int target) const {
        for (int state = target; state != from; state = tree_.parent(state)) {
            const int parent = tree_.parent(state);
            if (tree_.isHistory(state) || (parent != kTopLevel && !tree_.state(parent).initialActions.empty()) ||
                (!tree_.isParallel(parent) && tree_.defaults(parent) != std::vector{state})) {
                return false;
            }
        }
        return true;
    }

    /// The child of `owner` that enters all the targets when it is entered by default; -1 if there is none.
    int childLeadingTo(int owner, const std::vector<int>& targets) const {
        int child = targets.front();
        while (tree_.parent(child) != owner) {
            child = tree_.parent(child);
        }
        const auto follows = [&](int target) {
            return target == child || (tree_.isBelow(target, child) && leadsTo(child, target));
        };
        return !tree_.isHistory(child) && std::ranges::all_of(targets, follows) ? child : -1;
    }

    /// A choice in `owner`, and the one way out of it.
    int addChoice(int owner, const std::string& name, ChartTransition way) {
        way.source = static_cast<int>(chart_.states.size());
        chart_.states.push_back({.name = name, .kind = ChartState::Kind::Choice, .parent = owner, .line = way.line});
        if (tree_.isInRegion(owner)) {
            chart_.remark(way.line, "The choice '" + name +
                                        "' leads on from here, after the other parallel regions have been entered.");
        }
        chart_.transitions.push_back(std::move(way));
        return chart_.transitions.back().source;
    }

    /// A state that nothing enters by default may as well start at the way to a deep initial state.
    bool pavesWay(int owner, int target) {
        for (int state = tree_.parent(target); state != owner; state = tree_.parent(state)) {
            if (tree_.isParallel(state) || aimedAt_.contains(state) || !tree_.state(state).initial.empty() ||
                !tree_.state(state).initialActions.empty()) {
                return false;
            }
        }
        for (int state = target; state != owner; state = tree_.parent(state)) {
            chart_.initialOf(tree_.parent(state)) = {state};
            paved_.insert(tree_.parent(state));
        }
        return true;
    }

    void settleInitial(int state) {
        if (paved_.contains(state)) {
            return;
        }
        std::vector<ChartAction> actions;
        if (state != kTopLevel) {
            ChartState& own = chart_.states[state];
            const bool always = !enteredInside_.contains(state) || tree_.isParallel(state);
            std::ranges::move(std::exchange(own.initialActions, {}), std::back_inserter(always ? own.entry : actions));
            if (tree_.isParallel(state) || tree_.children(state).empty()) {
                own.initial.clear();
                return;
            }
        }
        const std::vector<int> targets = tree_.defaults(state);
        const int line = tree_.state(state == kTopLevel ? 0 : state).line;
        if (const int child = childLeadingTo(state, targets); child >= 0 && actions.empty()) {
            chart_.initialOf(state) = {child};
        } else if (!actions.empty() || targets.size() > 1 || tree_.isHistory(targets.front()) ||
                   !pavesWay(state, targets.front())) {
            const int choice = addChoice(state, state == kTopLevel ? "Begin" : "Start of " + nameOf(state),
                                         {.targets = targets, .actions = std::move(actions), .line = line});
            chart_.initialOf(state) = {choice};
        }
    }

    ChartTransition defaultOf(int history) const {
        if (const auto given = defaults_.find(history); given != defaults_.end()) {
            return given->second;
        }
        const int owner = tree_.parent(history);
        std::vector<int> targets = tree_.defaults(owner);
        if (tree_.isHistory(targets.front())) {
            targets = {tree_.children(owner).front()};
        }
        return {.targets = std::move(targets), .line = tree_.state(history).line};
    }

    void requireDefaultInside(int history, int depth) const {
        const ChartTransition way = defaultOf(history);
        if (way.targets.empty() || depth > Hierarchy::kMaxDepth) {
            refuseAt(tree_.state(history).line, "the default of this history leads to no state");
        }
        for (const int target : way.targets) {
            if (!tree_.isBelow(target, tree_.parent(history))) {
                refuseAt(way.line, "a history's default, '" + nameOf(target) + "', lies outside its state");
            }
        }
        if (tree_.isHistory(way.targets.front())) {
            requireDefaultInside(way.targets.front(), depth + 1);
        }
    }

    /// Where a history leads that has nothing to restore; -1 for its state's initial child.
    int otherwiseOf(int history, bool runsActions) {
        runsActions = runsActions && !defaultOf(history).actions.empty();
        if (const auto known = otherwise_.find({history, runsActions}); known != otherwise_.end()) {
            return known->second;
        }
        requireDefaultInside(history, 0);
        const int owner = tree_.parent(history);
        ChartTransition way = defaultOf(history);
        way.actions.resize(runsActions ? way.actions.size() : 0);
        const int first = way.targets.front();
        int& otherwise = otherwise_[{history, runsActions}] = first;
        const auto isDefault = [&](int target) { return leadsTo(owner, target); };
        if (way.actions.empty() && std::ranges::all_of(way.targets, isDefault)) {
            otherwise = owner == kTopLevel ? first : -1;
        } else if (!way.actions.empty() || way.targets.size() > 1 || tree_.isHistory(first)) {
            // The regions of a parallel state leave no room between them, so the choice stands in the first target's.
            int place = owner;
            if (tree_.isParallel(owner)) {
                place = tree_.parent(first);
                way.targets.resize(1);
                chart_.remark(way.line, "Of this history's default, only the way to '" + nameOf(first) + "' is kept.");
            }
            if (!tree_.isParallel(place)) {
                otherwise = addChoice(place, nameOf(history), std::move(way));
            }
        }
        return otherwise;
    }

    /// A target that holds another adds nothing, and any two others must lie in different regions.
    void requireOrthogonal(ChartTransition& transition) const {
        std::vector<int>& targets = transition.targets;
        if (targets.size() < 2) {
            return;
        }
        std::ranges::sort(targets);
        const auto placeOf = [this](int state) { return tree_.isHistory(state) ? tree_.parent(state) : state; };
        std::vector<int> kept;
        for (const int target : targets) {
            if (!kept.empty() && (kept.back() == target || tree_.isBelow(target, kept.back()))) {
                kept.pop_back();
            }
            if (!kept.empty()) {
                const int a = placeOf(kept.back());
                const int common = tree_.commonAncestor(a, placeOf(target));
                if (!tree_.isParallel(common) || common == a || common == placeOf(target)) {
                    refuseAt(transition.line, "'" + nameOf(kept.back()) + "' and '" + nameOf(target) +
                                                  "' are entered together, but are not in parallel regions");
                }
            }
            kept.push_back(target);
        }
        targets = std::move(kept);
    }

    void settleTargets(ChartTransition& transition) {
        requireOrthogonal(transition);
        const int source = transition.source;
        transition.internal =
            transition.internal && !transition.targets.empty() && !tree_.isParallel(source) &&
            std::ranges::all_of(transition.targets, [&](int target) { return tree_.isBelow(target, source); });
        // SCXML runs the actions of a history's default on entering its state. An added choice is part of that entry.
        const int domain = source < tree_.size() ? domainOf(transition) : kTopLevel;
        for (int& target : transition.targets) {
            if (!tree_.isHistory(target)) {
                continue;
            }
            const int otherwise = otherwiseOf(target, tree_.isBelow(tree_.parent(target), domain));
            const bool deep = tree_.state(target).kind == ChartState::Kind::DeepHistory;
            target = tree_.parent(target);
            if (target == kTopLevel) {
                target = otherwise; // the top level is never left, so it has nothing to restore
            } else {
                transition.histories.push_back({target, deep ? History::Deep : History::Shallow, otherwise});
            }
        }
    }

    Chart& chart_;
    const Hierarchy& tree_;
    std::map<int, ChartTransition> defaults_;
    std::map<std::pair<int, bool>, int> otherwise_;
    std::set<int> aimedAt_;       ///< may be entered by default
    std::set<int> enteredInside_; ///< may be entered on the way to a state inside
    std::set<int> paved_;
};

} // namespace

void resolvePseudoStates(Chart& chart, const Hierarchy& tree, std::map<int, ChartTransition> defaults) {
    PseudoStateResolver(chart, tree, std::move(defaults)).run();
}

} // namespace pathfront::inline formats
