#include "core/formats/statechart/flatten.h"

#include "core/formats/script/naming.h"
#include "core/formats/statechart/known_facts.h"
#include "core/formats/statechart/unfolding.h"

#include <algorithm>
#include <cctype>
#include <functional>

namespace pathfront::inline formats {
namespace {

bool isWordLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// Undeclared variables are just words in the code.
void reserveWordsOf(const std::string& code, UniqueNames& names) {
    for (auto at = code.begin(); at != code.end();) {
        const auto end = std::find_if_not(at, code.end(), isWordLetter);
        names.reserve({at, end});
        at = std::find_if(end, code.end(), isWordLetter);
    }
}

UniqueNames variableNamesOf(const Chart& chart) {
    UniqueNames names;
    for (const ChartVariable& variable : chart.variables) {
        reserveWordsOf(variable.name, names);
    }
    for (const ChartTransition& transition : chart.transitions) {
        reserveWordsOf(transition.guard, names);
        for (const ChartVariable& parameter : transition.parameters) {
            reserveWordsOf(parameter.name, names);
        }
    }
    forEachActionOfChart(chart, [&](const ChartAction& action) { reserveWordsOf(action.text, names); });
    return names;
}

std::map<int, HistoryVariable> historyVariablesOf(const Hierarchy& tree, UniqueNames& names) {
    std::map<int, HistoryVariable> variables;
    for (int state = 0; state < tree.size(); ++state) {
        if (tree.isHistory(state)) {
            std::string owner = tree.state(std::max(tree.parent(state), 0)).name;
            std::erase_if(owner, std::not_fn(isWordLetter));
            variables[state].name = names.take("history_" + owner);
        }
    }
    return variables;
}

void addMissingTags(std::vector<std::string>& tags, const std::vector<std::string>& more) {
    for (const std::string& tag : more) {
        if (std::ranges::find(tags, tag) == tags.end()) {
            tags.push_back(tag);
        }
    }
}

class FlatChartMaker {
public:
    explicit FlatChartMaker(Chart chart)
        : tree_(std::move(chart)), events_(tree_), names_(variableNamesOf(tree_.chart())),
          unfolding_(tree_, events_, historyVariablesOf(tree_, names_)),
          queue_{names_.take("raised"), names_.take("raisedCount"), unfolding_.queueLength()},
          uses_(tree_.chart().transitions.size()) {}

    Chart make() {
        const Chart& chart = tree_.chart();
        flat_ = {.title = chart.title,
                 .variables = chart.variables,
                 .initialActions = unfolding_.start().actions,
                 .realDivision = chart.realDivision,
                 .walkerChooses = chart.walkerChooses,
                 .remarks = chart.remarks};
        flat_.remarks.insert(flat_.remarks.end(), events_.remarks().begin(), events_.remarks().end());
        queue_.replaceRaises(flat_.initialActions, events_);
        for (const auto& [active, state] : unfolding_.states()) {
            addState(active);
        }
        flat_.initial = {numbers_.at(unfolding_.start().active)};
        UniqueNames stateNames;
        stateNames_ = importing::uniqueNamesOf(flat_.states, stateNames);
        nameOrigins();
        findRestartedClocks();
        for (const auto& [active, state] : unfolding_.states()) {
            addTransitions(numbers_.at(active), state);
        }
        settleNames();
        if (tree_.isFlat() && queue_.places == 0) {
            restoreOrder();
        }
        addHistories();
        addQueue();
        remarkOnLosses();
        return std::move(flat_);
    }

private:
    void addState(const std::vector<int>& active) {
        const ChartState& last = tree_.state(active.back());
        ChartState state{.name = tree_.nameOf(active), .line = last.line};
        if (active.size() == 1 && last.kind == ChartState::Kind::Final) {
            state.kind = last.kind;
        }
        if (state.name == last.name) {
            state.position = last.position;
        }
        for (const int each : active) {
            addMissingTags(state.tags, tree_.state(each).tags);
            present_.insert(each);
        }
        numbers_.emplace(active, static_cast<int>(flat_.states.size()));
        flat_.states.push_back(std::move(state));
    }

    void nameOrigins() {
        UniqueNames stateNames;
        const std::vector<std::string> states = importing::uniqueNamesOf(tree_.chart().states, stateNames);
        UniqueNames names;
        for (const ChartTransition& arrow : tree_.chart().transitions) {
            std::string name = arrow.name;
            if (name.empty()) {
                name = importing::arrowName(states[arrow.source], arrow.events.empty() ? "" : arrow.events.front(),
                                            arrow.targets.empty() ? "" : states[arrow.targets.front()],
                                            arrow.drawnGuard());
            }
            std::ranges::replace_if(name, [](unsigned char letter) { return letter <= ' '; }, '_');
            origins_.push_back(names.take(name));
        }
    }

    /// It has the guards as they were written, since the flat one also counts histories and events. Of several regions,
    /// its target names only those that move.
    std::string nameFor(int source, const std::string& event, const FlatMove& move) const {
        std::string guards;
        for (const int transition : move.transitions) {
            const std::string guard = tree_.transition(transition).drawnGuard();
            guards += (guards.empty() || guard.empty() ? "" : " && ") + guard;
        }
        std::string target = tree_.nameOf({move.entered.begin(), move.entered.end()});
        if (!move.entered.empty() && target == tree_.nameOf(move.active)) {
            target = stateNames_[numbers_.at(move.active)];
        }
        return importing::arrowName(stateNames_[source], event, target, guards);
    }

    /// Those that the source gives come first.
    void settleNames() {
        UniqueNames names;
        const auto settled =
            importing::uniqueNamesOf(flat_.transitions, names, [this](std::size_t i) { return madeUp_[i]; });
        for (std::size_t i = 0; i < settled.size(); ++i) {
            std::string& name = flat_.transitions[i].name;
            name = name.empty() ? settled[i] : name;
        }
    }

    /// The flat model's clock starts again in each flat state, and so is wrong for a state that outlasts one.
    void findRestartedClocks() {
        const auto note = [this](const FlatState::Reaction& reaction) {
            for (const FlatMove& move : reaction.moves) {
                if (!move.entered.empty()) {
                    std::ranges::set_difference(move.active, move.entered,
                                                std::inserter(outlasting_, outlasting_.end()));
                }
            }
        };
        for (const auto& [active, state] : unfolding_.states()) {
            note(state.spontaneous);
            std::ranges::for_each(state.raised, note, [](const auto& each) -> auto& { return each.second; });
            std::ranges::for_each(state.inputs, note, [](const auto& each) -> auto& { return each.second; });
        }
    }

    /// 0 unless its event is a time-out that the flat model can time.
    std::int64_t deadlineOf(const FlatState::Reaction& reaction) {
        std::int64_t after = 0;
        for (const FlatMove& move : reaction.moves) {
            for (const int index : move.transitions) {
                const ChartTransition& transition = tree_.transition(index);
                after = transition.after;
                if (after > 0 && outlasting_.contains(transition.source)) {
                    flat_.remarks.push_back({transition.line, "The time in '" + tree_.state(transition.source).name +
                                                                  "' runs on while other states change, so '" +
                                                                  transition.events.front() +
                                                                  "' is an input, and its length is not kept."});
                    return 0;
                }
            }
        }
        return after;
    }

    void addTransitions(int source, const FlatState& state) {
        for (const FlatMove& move : state.spontaneous.moves) {
            addMove({.source = source, .guard = elseOf(state.spontaneous, move)}, {}, move, {});
        }
        const int line = flat_.states[source].line;
        // A guard that only the tester can decide makes the machine pause, and no input may then pass the queue.
        bool mayPause = !state.raised.empty() && !state.spontaneous.moves.empty();
        for (const auto& [event, reaction] : state.raised) {
            for (const FlatMove& move : reaction.moves) {
                mayPause = mayPause || !move.conditions.empty();
                addMove({.source = source, .actions = queue_.dropFirst(line)}, events_.name(event), move,
                        {queue_.startsWith(event)});
            }
        }
        if (std::ranges::any_of(state.raised, [](const auto& each) { return !each.second.certain; })) {
            madeUp_.push_back(importing::arrowName(stateNames_[source], "ignoreRaised", {}, {}));
            flat_.transitions.push_back(
                {.source = source, .guard = queue_.isNotEmpty(), .actions = queue_.dropFirst(line), .line = line});
        }
        for (const auto& [event, reaction] : state.inputs) {
            const std::int64_t after = deadlineOf(reaction);
            for (const FlatMove& move : reaction.moves) {
                addMove({.source = source,
                         .events = {events_.name(event)},
                         .guard = elseOf(reaction, move),
                         .after = after},
                        events_.name(event), move,
                        mayPause ? std::vector{queue_.isEmpty()} : std::vector<std::string>{});
            }
        }
    }

    /// "else" if the move was drawn so, and the flat state has no later one that this would have to yield to.
    std::string elseOf(const FlatState::Reaction& reaction, const FlatMove& move) const {
        const bool isLast = tree_.isFlat() || (reaction.moves.size() > 1 && &move == &reaction.moves.back());
        return isLast && tree_.transition(move.transitions.front()).guard == "else" ? "else" : "";
    }

    void addMove(ChartTransition flat, const std::string& event, const FlatMove& move,
                 std::vector<std::string> conditions) {
        const int first = move.transitions.front();
        conditions.insert(conditions.end(), move.conditions.begin(), move.conditions.end());
        flat.name = tree_.transition(first).name;
        madeUp_.push_back(flat.name.empty() ? nameFor(flat.source, event, move) : "");
        flat.origin = origins_[first];
        flat.line = tree_.transition(first).line;
        if (!move.entered.empty()) {
            flat.targets = {numbers_.at(move.active)};
        }
        if (!conditions.empty()) {
            flat.guard = conjunctionOf(conditions);
        }
        flat.actions.insert(flat.actions.end(), move.actions.begin(), move.actions.end());
        queue_.replaceRaises(flat.actions, events_);
        for (const int transition : move.transitions) {
            ++uses_[transition];
            addMissingTags(flat.tags, tree_.transition(transition).tags);
            if (transition != first) {
                flat.tags.push_back("from:" + origins_[transition]);
            }
            for (const ChartVariable& parameter : tree_.transition(transition).parameters) {
                if (std::ranges::find(flat.parameters, parameter.name, &ChartVariable::name) == flat.parameters.end()) {
                    flat.parameters.push_back(parameter);
                }
            }
        }
        madeFrom_.emplace(first, flat_.transitions.size());
        flat_.transitions.push_back(std::move(flat));
    }

    /// Puts the transitions of a chart that was flat as they were, but for each "else" after the others.
    void restoreOrder() {
        const bool unchanged = std::ranges::all_of(uses_, [](int uses) { return uses <= 1; });
        std::vector<ChartTransition> ordered;
        for (const auto& [origin, index] : madeFrom_) {
            ordered.push_back(std::move(flat_.transitions[index]));
            if (unchanged) {
                ordered.back().origin.clear();
            }
        }
        std::ranges::stable_partition(ordered, [](const ChartTransition& each) { return each.guard != "else"; });
        flat_.transitions = std::move(ordered);
    }

    void addHistories() {
        for (const auto& [state, variable] : unfolding_.histories()) {
            std::string meaning = "The history is kept in " + variable.name + ": 0 is none yet";
            for (std::size_t index = 0; index < variable.values.size(); ++index) {
                meaning += ", " + std::to_string(index + 1) + " is ";
                for (const int each : variable.values[index]) {
                    meaning += (each == variable.values[index].front() ? "" : "+") + tree_.state(each).name;
                }
            }
            flat_.variables.push_back({variable.name, "int", "0", tree_.state(state).line});
            flat_.remarks.push_back({tree_.state(state).line, meaning + "."});
        }
    }

    void addQueue() {
        if (queue_.places == 0) {
            return;
        }
        std::ranges::copy(queue_.variables(), std::back_inserter(flat_.variables));
        std::set<int> waiting;
        int line = 0;
        for (const auto& [active, state] : unfolding_.states()) {
            for (const auto& [event, reaction] : state.raised) {
                waiting.insert(event);
                line = line == 0 ? tree_.state(active.back()).line : line;
            }
        }
        std::string meaning = "Raised events wait in " + queue_.name + ": 0 is none";
        for (const int event : waiting) {
            meaning += ", " + std::to_string(event + 1) + " is " + events_.name(event);
        }
        if (queue_.places == QueueOutline::kMaxLength) {
            meaning += ". More than " + std::to_string(queue_.places) + " at once are a model fault";
        }
        flat_.remarks.push_back({line, meaning + "."});
    }

    void remarkOnLosses() {
        for (int state = 0; state < tree_.size(); ++state) {
            if (!tree_.isHistory(state) && !present_.contains(state)) {
                flat_.remarks.push_back({tree_.state(state).line, "The state '" + tree_.state(state).name +
                                                                      "' is never entered, and is left out."});
            }
            for (const int transition : tree_.outgoing(state)) {
                const bool isDefault = tree_.isHistory(state) && transition == tree_.outgoing(state).front();
                if (uses_[transition] == 0 && !isDefault) {
                    flat_.remarks.push_back(
                        {tree_.transition(transition).line,
                         "The transition " + origins_[transition] + " never fires, and is left out."});
                }
            }
        }
    }

    Hierarchy tree_;
    ChartEvents events_;
    UniqueNames names_;
    Unfolding unfolding_;
    QueueCode queue_;
    std::vector<int> uses_;
    std::vector<std::string> origins_;
    std::vector<std::string> stateNames_; ///< of the flat states, as the model will have them
    std::vector<std::string> madeUp_;     ///< by flat transition, in case the source gives it no name
    std::map<std::vector<int>, int> numbers_;
    std::multimap<int, std::size_t> madeFrom_;
    std::set<int> present_;
    std::set<int> outlasting_;
    Chart flat_;
};

} // namespace

Chart flatten(Chart chart) {
    return FlatChartMaker(std::move(chart)).make();
}

} // namespace pathfront::inline formats
