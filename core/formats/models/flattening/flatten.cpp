#include "core/formats/models/flattening/flatten.h"

#include "core/formats/models/flattening/microstep.h"
#include "core/model/building.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/duration.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "core/model/time_outs.h"
#include "core/model/traversal.h"
#include "core/model/unique_names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace pathfront::inline formats {
namespace flattening {
namespace {

// A statechart may always be as large flat as it was before; these are what flattening may add.
constexpr std::size_t kMostAddedStates = 2'000;
constexpr std::size_t kMostAddedTransitions = 50'000;
constexpr std::size_t kMostWaitingEvents = 8;

Reactions reactionsOf(const Model& chart) {
    Reactions reactions(chart.states.size());
    for (const bool last : {false, true}) {
        for (int index = 0; index < std::ssize(chart.transitions); ++index) {
            if (const Transition& transition = chart.transitions[index]; transition.otherwise == last) {
                reactions[transition.source][triggerOf(transition)].push_back(index);
            }
        }
    }
    return reactions;
}

/// Takes away the variables that say which states are active. Only functions that are no longer called read them.
class PlaceRemover {
public:
    PlaceRemover(Model& model, const std::vector<int>& places) : model_(model), places_(places) {}

    void run() {
        for (const int place : std::views::reverse(places_)) {
            model_.variables.erase(model_.variables.begin() + place);
        }
        model_.variableCells = 0;
        for (Variable& variable : model_.variables) {
            variable.offset = std::exchange(model_.variableCells, model_.variableCells + variable.type->cells);
        }
        if (model_.tokensIssued) {
            model_.tokensIssued = renumbered(*model_.tokensIssued);
        }
        std::ranges::for_each(model_.functions, [this](Function& function) { renumber(function.body); });
        std::ranges::for_each(model_.invariants, [this](Invariant& invariant) { renumber(invariant.condition); });
        model_.conditions = 0;
        for (Transition& transition : model_.transitions) {
            renumber(transition.action);
            if (transition.guard) {
                renumber(*transition.guard);
                model_.numberConditions(*transition.guard);
            }
        }
    }

private:
    int renumbered(int variable) const {
        return variable - static_cast<int>(std::ranges::lower_bound(places_, variable) - places_.begin());
    }

    void renumber(Expr& expr) const {
        expr.condition = -1;
        if (expr.role == Expr::Role::Active) {
            expr = formulas::truth(false);
        } else if (expr.kind == Expr::Kind::Variable) {
            expr.index = renumbered(expr.index);
        }
        std::ranges::for_each(expr.operands, [this](Expr& operand) { renumber(operand); });
    }

    void renumber(std::vector<Statement>& statements) const {
        for (Statement& statement : statements) {
            std::ranges::for_each(statement.operands, [this](Expr& operand) { renumber(operand); });
            renumber(statement.then);
            renumber(statement.otherwise);
        }
    }

    Model& model_;
    const std::vector<int>& places_;
};

class Flattener {
public:
    Flattener(const Model& chart, bool hasTime) : chart_(chart), hasTime_(hasTime), flat_{chart} {
        for (const Transition& transition : chart.transitions) {
            taken_.insert(triggerOf(transition));
        }
    }

    FlatModel run() && {
        // A history that gains a value adds cases to the moves that were worked out before.
        std::size_t values = 0;
        do {
            values = variables_.historyValues();
            unfold();
        } while (values != variables_.historyValues());
        flat_.model.states.clear();
        flat_.model.transitions.clear();
        flat_.model.places.clear();
        flat_.model.goals.clear();
        addInputs();
        addStates();
        addTransitions();
        PlaceRemover(flat_.model, chart_.places).run();
        return std::move(flat_);
    }

private:
    struct Edge {
        int source = 0;
        int target = 0;
        Trigger trigger; ///< none for an event
        FlatMove move;
    };

    Microstep microstep(CaseSplitter& cases, const Situation& from) {
        return {{chart_, reactions_, taken_, variables_}, cases, from};
    }

    [[noreturn]] static void refuse(std::size_t limit, const char* things) {
        throw InputError(
            fmt::format("this format has no nested states or regions, and without them the model would have "
                        "more than {} {}; SCXML, PlantUML, Mermaid and the C++ header can hold it",
                        limit, things));
    }

    int numberOf(const Situation& situation) {
        const auto [entry, isNew] = numbers_.try_emplace(situation, static_cast<int>(situations_.size()));
        if (isNew) {
            situations_.push_back(&entry->first);
        }
        if (situation.queue.size() > kMostWaitingEvents) {
            refuse(kMostWaitingEvents, "events that wait at once");
        }
        if (situations_.size() > kMostAddedStates + chart_.states.size()) {
            refuse(kMostAddedStates, "further states");
        }
        return entry->second;
    }

    void unfold() {
        numbers_.clear();
        situations_.clear();
        edges_.clear();
        cases_ = 0;
        CaseSplitter none;
        start_ = microstep(none, {}).start();
        numberOf(start_.next);
        std::size_t expanded = 0;
        const auto expandAll = [&] {
            for (; expanded < situations_.size(); ++expanded) {
                expand(static_cast<int>(expanded));
            }
        };
        expandAll();
        // As in a flat model, a state is written even if nothing leads to it.
        for (const int leaf : leavesWithin(chart_, kNoState)) {
            if (regionOf(chart_, leaf) == kNoState) {
                Situation alone;
                for (int state = leaf; state != kNoState; state = chart_.states[state].parent) {
                    alone.active.insert(state);
                }
                numberOf(alone);
            }
        }
        expandAll();
    }

    /// Whether every case has a move.
    template <typename Take>
    bool addCases(int source, const Trigger& trigger, const Take& take) {
        const Situation& from = *situations_[source];
        bool isComplete = true;
        CaseSplitter cases;
        do {
            if (++cases_ > 4 * (kMostAddedTransitions + chart_.transitions.size()) ||
                edges_.size() > kMostAddedTransitions + chart_.transitions.size()) {
                refuse(kMostAddedTransitions, "further transitions");
            }
            FlatMove move = take(microstep(cases, from));
            if (move.transitions.empty() && move.next == from) {
                isComplete = false;
            } else {
                edges_.push_back({source, numberOf(move.next), trigger, std::move(move)});
            }
        } while (cases.next());
        return isComplete;
    }

    void expand(int source) {
        const Situation& from = *situations_[source];
        if (addCases(source, {}, [](Microstep step) { return std::move(step).react({}); })) {
            return;
        }
        if (!from.queue.empty()) {
            addCases(source, {}, [](Microstep step) { return std::move(step).takeEvent(); });
            return;
        }
        std::map<int, Trigger> inOrder; // by their first transitions, since deadlines that fall together go by those
        std::set<Trigger> seen{{}};
        for (const int state : from.active) {
            for (const auto& [trigger, transitions] : reactions_[state]) {
                const bool isOwn =
                    trigger.input == kNoInput ? trigger.after == 0 : chart_.inputs[trigger.input].isEvent;
                if (!isOwn && seen.insert(trigger).second) {
                    inOrder[std::ranges::min(transitions)] = trigger;
                }
            }
        }
        for (const auto& entry : inOrder) {
            addCases(source, entry.second, [&](Microstep step) { return std::move(step).react(entry.second); });
        }
    }

    static bool stays(const Edge& edge) { return edge.source == edge.target && edge.move.entered.empty(); }

    /// The flat model's clock starts again in each flat state, and so is wrong for a state that outlasts one.
    std::set<int> outlastingStates() const {
        std::set<int> states;
        for (const Edge& edge : edges_) {
            if (!stays(edge)) {
                std::ranges::set_difference(edge.move.next.active, edge.move.entered,
                                            std::inserter(states, states.end()));
            }
        }
        return states;
    }

    void addInputs() {
        Model& model = flat_.model;
        std::erase_if(model.inputs, [](const Signal& input) { return input.isEvent; });
        // Like goals, these speak of the chart's states. No flat format can hold them, and each writer says so.
        std::ranges::for_each(model.inputs, [](Signal& input) { input.precondition.reset(); });
        if (!std::exchange(model.wait, std::nullopt)) {
            return;
        }
        const Signal wait = model.inputs.back();
        model.inputs.pop_back();
        UniqueNames names;
        std::ranges::for_each(model.inputs, [&](const Signal& input) { names.reserve(input.name); });
        const std::set<int> outlasting = outlastingStates();
        bool isTimed = false;
        for (const Transition& transition : chart_.transitions) {
            const bool isFixed = !transition.delay && !transition.isWithin;
            if (transition.after == 0 || (hasTime_ && isFixed && !outlasting.contains(transition.source))) {
                isTimed = isTimed || transition.after > 0;
                continue;
            }
            const std::string& state = chart_.states[transition.source].name;
            const auto [entry, isNew] =
                timeOuts_.try_emplace(triggerOf(transition), static_cast<int>(model.inputs.size()));
            if (isNew) {
                const std::string name =
                    names.take(isFixed ? fmt::format("after_{}_in_{}", printDuration(transition.after), state)
                                       : "time_out_in_" + state);
                model.inputs.push_back({{.name = name, .span = transition.span}});
                flat_.remarks.push_back(
                    {0,
                     fmt::format("{}, so its time-out is the input {}, which a timer must send once",
                                 !isFixed ? "this format cannot say '" + printTimeOut(chart_, transition) + "' for " +
                                                printName(state)
                                 : hasTime_ ? "the time in " + printName(state) + " runs on while other states change"
                                            : "this format has no time for " + printName(state),
                                 printName(name)),
                     transition.name});
            }
            flat_.timeOutInputs[transition.name] = model.inputs[entry->second].name;
        }
        if (isTimed) {
            model.wait = static_cast<int>(model.inputs.size());
            model.inputs.push_back(wait);
        }
    }

    std::string nameOf(const Trigger& event) const {
        return event.input != kNoInput ? chart_.inputs[event.input].name : chart_.states[event.state].name + " done";
    }

    State stateFor(const Situation& situation) const {
        State flat{.final = situation.queue.empty() && situation.active.size() == 1 &&
                            chart_.states[*situation.active.begin()].final};
        for (const int index : situation.active) {
            const State& state = chart_.states[index];
            if (state.children.empty()) {
                flat.name += (flat.name.empty() ? "" : "+") + state.name;
                flat.span = state.span;
            }
            std::ranges::copy_if(state.tags, std::back_inserter(flat.tags),
                                 [&](const std::string& tag) { return std::ranges::count(flat.tags, tag) == 0; });
        }
        for (const WaitingEvent& event : situation.queue) {
            flat.name += (&event == situation.queue.data() ? " with " : " and ") + nameOf(event.trigger);
        }
        return flat;
    }

    void addStates() {
        std::vector<State>& states = flat_.model.states;
        std::set<int> present;
        for (const Situation* situation : situations_) {
            states.push_back(stateFor(*situation));
            present.insert(situation->active.begin(), situation->active.end());
        }
        flat_.model.initial = start_.action.empty() ? 0 : static_cast<int>(states.size());
        if (!start_.action.empty()) {
            states.push_back({{.name = "Start"}});
        }
        UniqueNames names;
        for (const bool isPassed : {false, true}) {
            for (std::size_t i = 0; i < states.size(); ++i) {
                if ((i == situations_.size() || !situations_[i]->queue.empty()) == isPassed) {
                    states[i].name = names.take(states[i].name);
                }
                states[i].end = static_cast<int>(i) + 1;
            }
        }
        for (const int leaf : leavesWithin(chart_, kNoState)) {
            if (const std::string& name = chart_.states[leaf].name; !present.contains(leaf)) {
                flat_.remarks.push_back({0, printName(name) + " is never entered, and is left out", name});
            }
        }
    }

    Transition transitionFor(Edge& edge) const {
        Transition flat{
            .source = edge.source, .target = edge.target, .input = edge.trigger.input, .stays = stays(edge)};
        if (const auto input = timeOuts_.find(edge.trigger); input != timeOuts_.end()) {
            flat.input = input->second;
        } else {
            flat.after = edge.trigger.after;
        }
        for (const int index : edge.move.transitions) {
            const Transition& origin = chart_.transitions[index];
            flat.span = flat.name.empty() ? origin.span : flat.span;
            flat.weight = flat.name.empty() ? origin.weight : flat.weight;
            flat.name += (flat.name.empty() ? "" : "_and_") + origin.name;
            std::ranges::copy_if(origin.tags, std::back_inserter(flat.tags),
                                 [&](const std::string& tag) { return std::ranges::count(flat.tags, tag) == 0; });
        }
        if (flat.name.empty()) {
            flat.name = "ignore_" + nameOf(situations_[edge.source]->queue.front().trigger);
        }
        if (!edge.move.conditions.empty()) {
            flat.guard = formulas::allOf(edge.move.conditions);
        }
        flat.action = std::move(edge.move.action);
        return flat;
    }

    void addTransitions() {
        std::vector<Transition>& transitions = flat_.model.transitions;
        // The executor takes a state's time-outs after its other inputless transitions, the earliest first.
        std::ranges::stable_sort(edges_, {},
                                 [](const Edge& edge) { return std::pair(edge.source, edge.trigger.after); });
        std::ranges::transform(edges_, std::back_inserter(transitions),
                               [this](Edge& edge) { return transitionFor(edge); });
        if (!start_.action.empty()) {
            transitions.push_back({{.name = "start"}, flat_.model.initial, 0, kNoInput, std::nullopt, start_.action});
        }
        UniqueNames names;
        for (Transition& transition : transitions) {
            transition.name = names.take(transition.name);
        }
    }

    const Model& chart_;
    bool hasTime_;
    FlatModel flat_;
    Reactions reactions_ = reactionsOf(chart_);
    std::set<Trigger> taken_;
    FlatVariables variables_{chart_, flat_.model};
    FlatMove start_;
    std::map<Situation, int> numbers_;
    std::vector<const Situation*> situations_;
    std::vector<Edge> edges_;
    std::size_t cases_ = 0;
    std::map<Trigger, int> timeOuts_; ///< the inputs that stand for them
};

} // namespace
} // namespace flattening

FlatModel flattened(const Model& chart, bool hasTime) {
    return flattening::Flattener(chart, hasTime).run();
}

WrittenModel writtenFlat(const SyntaxTree& syntax, const Model& model, bool hasTime,
                         WrittenModel (*write)(const SyntaxTree&, const Model&)) {
    const Model& chart = model.written();
    if (!chart.isChart()) {
        return write(syntax, chart);
    }
    const FlatModel flat = flattened(chart, hasTime);
    WrittenModel written = write(syntax, flat.model);
    written.remarks.push_back(
        {syntax.positionOf(chart.states[chart.initial].span.begin).line,
         fmt::format("this format has no statecharts, so each set of states that are active together "
                     "is written as one: {} and {}",
                     counted(flat.model.states.size(), "state"),
                     counted(flat.model.transitions.size(), "transition"))});
    for (Remark remark : flat.remarks) {
        const auto transition = indexOf(chart.transitions, remark.element);
        const Span span = transition ? chart.transitions[*transition].span
                                     : chart.states[indexOf(chart.states, remark.element).value()].span;
        remark.line = syntax.positionOf(span.begin).line;
        written.remarks.push_back(std::move(remark));
    }
    // The copies of a transition would each repeat what is said of it.
    std::ranges::stable_sort(written.remarks, {}, &Remark::line);
    std::set<std::pair<int, std::string>> said;
    std::erase_if(written.remarks, [&](const Remark& remark) {
        return !said.emplace(remark.line, remark.message.substr(0, remark.message.find(", so "))).second;
    });
    return written;
}

} // namespace pathfront::inline formats
