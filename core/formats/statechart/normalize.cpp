#include "core/formats/statechart/normalize.h"

#include "core/formats/script/naming.h"
#include "core/formats/statechart/chart_events.h"
#include "core/formats/statechart/conditions.h"
#include "core/formats/statechart/pseudo_states.h"
#include "core/model/print/printer.h"

#include <algorithm>
#include <utility>

namespace pathfront::inline formats {
namespace {

constexpr int kNoEvent = -1;

class ChartNormalizer {
public:
    explicit ChartNormalizer(Chart chart) : tree_(std::move(chart)), events_(tree_), chart_(tree_.chart()) {}

    Chart run() {
        chart_.transitions.clear();
        chart_.remarks.insert(chart_.remarks.end(), events_.remarks().begin(), events_.remarks().end());
        UniqueNames names;
        stateNames_ = importing::uniqueNamesOf(chart_.states, names);
        nameOrigins();
        findRaisedEvents();
        inlinesActions_ = tree_.isFlat() && !chart_.isStatechart;
        chart_.initialActions = resolved(chart_.initialActions, nullptr);
        for (int state = 0; state < tree_.size(); ++state) {
            settleState(state);
        }
        for (int state = 0; state < tree_.size(); ++state) {
            tree_.isHistory(state) ? addDefault(state) : addTransitionsFrom(state);
        }
        collectTransitions();
        if (inlinesActions_) {
            std::ranges::copy(chart_.states[tree_.defaults(Hierarchy::kRoot).front()].entry,
                              std::back_inserter(chart_.initialActions));
            for (ChartState& state : chart_.states) {
                state.entry.clear();
                state.exit.clear();
            }
        }
        resolvePseudoStates(chart_, tree_, std::move(defaults_));
        return std::move(chart_);
    }

private:
    /// A transition for one of the events of an arrow.
    struct Copy {
        ChartTransition transition;
        std::string madeUpName;
    };

    std::string nameFor(const ChartTransition& arrow, const std::string& event) const {
        return importing::arrowName(stateNames_[arrow.source], event,
                                    arrow.targets.empty() ? "" : stateNames_[arrow.targets.front()],
                                    arrow.drawnGuard());
    }

    void nameOrigins() {
        UniqueNames names;
        for (const ChartTransition& arrow : tree_.chart().transitions) {
            std::string name =
                arrow.name.empty() ? nameFor(arrow, arrow.events.empty() ? "" : arrow.events.front()) : arrow.name;
            std::ranges::replace_if(name, [](unsigned char letter) { return letter <= ' '; }, '_');
            origins_.push_back(names.take(name));
        }
    }

    std::set<int> eventsOf(const ChartTransition& arrow) const {
        std::set<int> events;
        for (const std::string& descriptor : arrow.events) {
            events.insert(events_.matching(descriptor).begin(), events_.matching(descriptor).end());
        }
        return arrow.events.empty() ? std::set{kNoEvent} : events;
    }

    /// The end of a state needs no event of its own if only that state waits for it.
    void findRaisedEvents() {
        std::set<std::string> raisedByCode;
        forEachActionOfChart(tree_.chart(), [&](const ChartAction& action) {
            if (action.kind == ChartAction::Kind::Raise) {
                raisedByCode.insert(action.text);
            }
        });
        for (const ChartTransition& arrow : tree_.chart().transitions) {
            for (const int event : arrow.events.empty() ? std::set<int>() : eventsOf(arrow)) {
                const std::string& name = events_.name(event);
                if (!events_.raisedName(event).empty() &&
                    (name != doneEventOf(tree_.state(arrow.source)) || raisedByCode.contains(name) ||
                     doneCondition(arrow.source).empty())) {
                    chart_.raisedEvents.emplace(name, events_.raisedName(event));
                }
            }
        }
    }

    /// That a state has ended; empty if it never does.
    std::string doneCondition(int state) const {
        std::vector<std::string> regions;
        std::string ends;
        for (const int child : tree_.children(state)) {
            if (tree_.isParallel(state)) {
                if (regions.emplace_back(doneCondition(child)).empty()) {
                    return {};
                }
            } else if (tree_.state(child).kind == ChartState::Kind::Final) {
                ends += (ends.empty() ? "In(" : " || In(") + printString(tree_.state(child).name) + ")";
            }
        }
        return regions.empty() ? ends : conjunctionOf(regions);
    }

    /// Without what is known never to run, and without events that nothing takes.
    std::vector<ChartAction> resolved(const std::vector<ChartAction>& actions, const std::string* event) const {
        using Kind = ChartAction::Kind;
        const KnownFacts facts{tree_, event};
        std::vector<ChartAction> result;
        for (const ChartAction& action : actions) {
            if (action.kind == Kind::Code) {
                result.push_back({Kind::Code, facts.inCode(action.text), action.line});
            } else if (action.kind == Kind::If) {
                ChartAction choice{Kind::If, facts.inCondition(action.text), action.line, resolved(action.then, event),
                                   resolved(action.otherwise, event)};
                if (choice.text == "true" || choice.text == "false") {
                    std::ranges::move(choice.text == "true" ? choice.then : choice.otherwise,
                                      std::back_inserter(result));
                } else if (!choice.then.empty() || !choice.otherwise.empty()) {
                    result.push_back(std::move(choice));
                }
            } else if (action.kind == Kind::Output ||
                       (action.kind == Kind::Raise && chart_.raisedEvents.contains(action.text))) {
                result.push_back(action);
            }
        }
        return result;
    }

    void settleState(int index) {
        using Kind = ChartState::Kind;
        ChartState& state = chart_.states[index];
        if (state.kind == Kind::Final || state.kind == Kind::Choice) {
            state.kind = tree_.children(index).empty() && !tree_.isParallel(state.parent) ? state.kind : Kind::Plain;
        }
        if (state.kind == Kind::Final && state.parent != Hierarchy::kRoot) {
            state.entry.push_back({ChartAction::Kind::Raise, doneEventOf(tree_.state(state.parent)), state.line});
            if (const int above = tree_.parent(state.parent);
                tree_.isParallel(above) && !doneCondition(above).empty()) {
                const ChartAction raise{ChartAction::Kind::Raise, doneEventOf(tree_.state(above)), state.line};
                state.entry.push_back({ChartAction::Kind::If, doneCondition(above), state.line, {raise}});
            }
        } else if (state.kind == Kind::Final && tree_.outgoing(index).empty()) {
            // The machine halts, which leaves its last state.
            std::ranges::move(std::exchange(state.exit, {}), std::back_inserter(state.entry));
        }
        for (std::vector<ChartAction>* actions : {&state.entry, &state.exit, &state.initialActions}) {
            *actions = resolved(*actions, nullptr);
        }
    }

    void addDefault(int history) {
        if (!tree_.outgoing(history).empty()) {
            const int index = tree_.outgoing(history).front();
            const ChartTransition& arrow = tree_.transition(index);
            defaults_[history] = {
                .targets = arrow.targets, .actions = resolved(arrow.actions, nullptr), .line = arrow.line};
            copies_[index];
        }
    }

    /// What is left of a guard once the event is known; empty if it always holds.
    std::string guardOn(const ChartTransition& arrow, int event) const {
        const std::string known =
            KnownFacts{tree_, event == kNoEvent ? nullptr : &events_.name(event)}.inCondition(arrow.guard);
        return known == "true" && known != arrow.guard ? "" : known;
    }

    /// An arrow on one event is kept even if it cannot fire, for checks to show.
    void addTransitionsFrom(int state) {
        const auto leavesAtOnce = [&](int index) {
            const ChartTransition& arrow = tree_.transition(index);
            return arrow.events.empty() && (tree_.state(state).kind == ChartState::Kind::Choice ||
                                            (arrow.guard.empty() && !chart_.walkerChooses && tree_.isFlat()));
        };
        const bool isPassed = std::ranges::any_of(tree_.outgoing(state), leavesAtOnce);
        std::set<int> taken;
        for (const int index : tree_.outgoing(state)) {
            const ChartTransition& arrow = tree_.transition(index);
            const std::set<int> events = eventsOf(arrow);
            for (const int event : events) {
                const std::string guard = guardOn(arrow, event);
                const bool isAlone = events.size() == 1 && arrow.events.size() <= 1;
                const bool isOverridden = taken.contains(event) || (isPassed && event != kNoEvent);
                if ((guard == "false" && guard != arrow.guard) || (!isAlone && isOverridden)) {
                    continue;
                }
                if ((guard.empty() || guard == "else") && !chart_.walkerChooses) {
                    taken.insert(event);
                }
                addCopies(index, event, guard);
            }
        }
    }

    void addCopies(int index, int event, const std::string& guard) {
        const ChartTransition& arrow = tree_.transition(index);
        const std::string* name = event == kNoEvent ? nullptr : &events_.name(event);
        ChartTransition copy = arrow;
        copy.guard = guard;
        copy.after = name == nullptr ? 0 : arrow.after; // at a choice or a fork, a time is only a caption
        copy.actions = resolved(arrow.actions, name);
        copy.origin = origins_[index];
        if (inlinesActions_ && !arrow.targets.empty()) {
            const std::vector<ChartAction>& exit = chart_.states[arrow.source].exit;
            copy.actions.insert(copy.actions.begin(), exit.begin(), exit.end());
            std::ranges::copy(chart_.states[arrow.targets.front()].entry, std::back_inserter(copy.actions));
        }
        const auto add = [&](const std::string& trigger) {
            requireWithinLimits(chart_.states.size() + count_++, arrow.line);
            copy.events.assign(name == nullptr ? 0 : 1, trigger);
            copies_[index].push_back({copy, nameFor(arrow, copy.whenDone ? "done" : trigger)});
        };
        if (name == nullptr) {
            add({});
            return;
        }
        copy.whenDone = events_.isRaised(event) && !chart_.raisedEvents.contains(*name);
        add(*name);
        if (!events_.isRaised(event) && !events_.raisedName(event).empty()) {
            add(events_.raisedName(event));
        }
    }

    /// In the order of the arrows, but for each "else" after the others. Names that the source gives come first.
    void collectTransitions() {
        bool unchanged = tree_.isFlat() && chart_.raisedEvents.empty();
        std::vector<std::string> madeUp;
        for (int index = 0; index < std::ssize(origins_); ++index) {
            if (!copies_.contains(index)) {
                chart_.remark(tree_.transition(index).line,
                              "The transition " + origins_[index] + " never fires, and is left out.");
            }
            unchanged = unchanged && copies_[index].size() <= 1;
            for (Copy& copy : copies_[index]) {
                chart_.transitions.push_back(std::move(copy.transition));
                madeUp.push_back(std::move(copy.madeUpName));
            }
        }
        UniqueNames names;
        const auto settled =
            importing::uniqueNamesOf(chart_.transitions, names, [&](std::size_t i) { return madeUp[i]; });
        for (std::size_t i = 0; i < settled.size(); ++i) {
            ChartTransition& transition = chart_.transitions[i];
            transition.name = transition.name.empty() ? settled[i] : transition.name;
            // GraphWalker's edges already say where they come from.
            const auto isOrigin = [](const std::string& tag) { return tag.starts_with("from:"); };
            if (unchanged || std::ranges::any_of(transition.tags, isOrigin)) {
                transition.origin.clear();
            }
        }
        std::ranges::stable_partition(chart_.transitions, [](const auto& each) { return each.guard != "else"; });
    }

    Hierarchy tree_;
    ChartEvents events_;
    Chart chart_;
    bool inlinesActions_ = false;
    std::vector<std::string> stateNames_; ///< as the model will have them
    std::vector<std::string> origins_;
    std::map<int, std::vector<Copy>> copies_; ///< by arrow
    std::size_t count_ = 0;                   ///< of all copies
    std::map<int, ChartTransition> defaults_; ///< by history
};

} // namespace

Chart normalized(Chart chart) {
    return ChartNormalizer(std::move(chart)).run();
}

} // namespace pathfront::inline formats
