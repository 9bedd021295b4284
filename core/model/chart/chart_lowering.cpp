#include "core/model/chart/chart_lowering.h"

#include "core/model/building.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/chart/selection.h"
#include "core/model/chart/state_changes.h"
#include "core/model/chart/timers.h"
#include "core/model/duration.h"
#include "core/model/print/printer.h"

#include <algorithm>
#include <utility>

namespace pathfront::inline model {
namespace {

using formulas::append;

Model withTimers(const Model& chart) {
    Model model = chart;
    addTimers(chart, model);
    return model;
}

class ChartLowering {
public:
    explicit ChartLowering(const Model& chart) : chart_(chart), model_(withTimers(chart)) {
        for (int k = 0; k < std::ssize(model_.timers); ++k) {
            timerOf_[{model_.timers[k].state, model_.timers[k].deadline}] = k;
        }
    }

    Model run() && {
        model_.initial = addState("the start");
        model_.restState = addState("rest");
        handling_ = events_.isUsed() || chart_.wait ? addState("an event") : kNoState;
        addHidden("the start", model_.initial, model_.restState, kNoInput, std::nullopt, changes_.entriesAtStart());
        std::map<int, std::vector<int>> byInput;
        for (int t = 0; t < std::ssize(chart_.transitions); ++t) {
            const Transition& transition = chart_.transitions[t];
            model_.transitions[t] = alone(transition);
            if (transition.after == 0 && !transition.whenDone) {
                byInput[transition.input].push_back(t);
            }
        }
        for (const auto& [input, transitions] : byInput) {
            if (mayFireTogether(chart_, transitions)) {
                fireTogether(input, transitions);
            }
        }
        addEventLoop();
        requireWaysOutOfChoices();
        std::erase_if(model_.inputs, [](const Signal& input) { return input.isEvent; });
        for (State& state : model_.states) {
            state.entry = state.exit = {};
        }
        return std::move(model_);
    }

private:
    int addState(std::string name) {
        const int index = static_cast<int>(model_.states.size());
        State& state = model_.states.emplace_back(State{{.name = std::move(name), .hidden = true}});
        state.end = index + 1;
        return index;
    }

    Transition& addHidden(std::string name, int source, int target, int input, std::optional<Expr> guard,
                          std::vector<Statement> action) {
        if (guard) {
            model_.numberConditions(*guard);
        }
        return model_.transitions.emplace_back(Transition{
            {.name = std::move(name), .hidden = true}, source, target, input, std::move(guard), std::move(action)});
    }

    bool isEvent(int input) const { return input != kNoInput && chart_.inputs[input].isEvent; }

    /// The test that its trigger is in hand, unless that is an input or nothing.
    std::optional<Expr> triggerTest(const Transition& transition) {
        const auto inHand = [this](int number, std::string words) {
            Expr test = formulas::binary(Operator::Equal, events_.inHand(), formulas::intLiteral(number));
            test.role = Expr::Role::Raised;
            test.value = {std::move(words)};
            return test;
        };
        const std::string source = printName(chart_.states[transition.source].name);
        if (transition.after > 0) {
            return inHand(events_.numberOfTimer(timerOf_.at({transition.source, transition.after})),
                          transition.delay || transition.isWithin
                              ? "the time is up in " + source
                              : printDuration(transition.after) + " have passed in " + source);
        }
        if (transition.whenDone) {
            return inHand(events_.numberOfDone(transition.source), source + " is done");
        }
        if (isEvent(transition.input)) {
            return inHand(EventQueue::numberOfEvent(transition.input),
                          printName(chart_.inputs[transition.input].name) + " is raised");
        }
        return std::nullopt;
    }

    std::vector<Expr> eventSlots(int input) { return isEvent(input) ? events_.slotsOf(input) : std::vector<Expr>(); }

    /// The stores of parameters, and the rest of its action.
    std::pair<std::vector<Statement>, std::vector<Statement>> actionOf(const Transition& transition,
                                                                       std::span<const Expr> slots) {
        const auto rest = std::ranges::find(transition.action, false, &Statement::storesParameter);
        return {events_.lowered({transition.action.begin(), rest}, slots),
                events_.lowered({rest, transition.action.end()}, slots)};
    }

    Transition alone(const Transition& written) {
        const std::optional<Expr> trigger = triggerTest(written);
        const std::vector<Expr> slots = eventSlots(written.input);
        Transition transition{written, trigger ? handling_ : model_.restState, model_.restState,
                              trigger ? kNoInput : written.input};
        transition.tags = written.tags;
        transition.family = written.family;
        transition.stays = written.stays;
        const Expr isActive = activeTest(chart_, written.source);
        Expr when = trigger ? formulas::binary(Operator::And, *trigger, isActive) : isActive;
        Expr own = written.guard ? withSlots(*written.guard, slots) : formulas::truth(true);
        model_.numberConditions(when);
        if (!written.guard) {
            model_.numberConditions(own);
        }
        transition.guard = formulas::binary(Operator::And, std::move(when), std::move(own));
        auto [stores, action] = actionOf(written, slots);
        transition.action = std::move(stores);
        append(transition.action, changes_.exitsOf(written));
        append(transition.action, std::move(action));
        append(transition.action, changes_.entriesOf(written));
        if (trigger) {
            append(transition.action, events_.dropping());
        }
        return transition;
    }

    void fireTogether(int input, std::span<const int> transitions) {
        const Transition& first = chart_.transitions[transitions.front()];
        const std::optional<Expr> trigger = triggerTest(first);
        const std::string name =
            input == kNoInput ? "inputless transitions" : "the transitions on " + chart_.inputs[input].name;
        const int acting = addState(name);
        const std::vector<Expr> slots = input == kNoInput ? std::vector<Expr>() : events_.slotsOf(input);
        const Expr acted = acted_ ? *acted_ : acted_.emplace(formulas::addHidden(model_, "the last transition to act"));

        std::vector<Expr> enabled;
        for (const int t : transitions) {
            const Transition& written = chart_.transitions[t];
            const Expr isActive = activeTest(chart_, written.source);
            enabled.push_back(
                written.guard ? formulas::binary(Operator::And, isActive, withSlots(*written.guard, eventSlots(input)))
                              : isActive);
        }
        std::vector<Statement> before = selection_.choosing(transitions, enabled);
        append(before, actionOf(first, eventSlots(input)).first);
        for (int i = 0; !trigger && i < std::ssize(slots); ++i) {
            before.push_back(
                formulas::assigning(slots[i], {.kind = Expr::Kind::Parameter, .type = slots[i].type, .index = i}));
        }
        std::vector<Statement> after;
        for (std::size_t i = 0; i < transitions.size(); ++i) {
            const int backward = transitions[transitions.size() - 1 - i];
            addIfChosen(backward, changes_.exitsOf(chart_.transitions[backward]), before);
            addIfChosen(transitions[i], changes_.entriesOf(chart_.transitions[transitions[i]]), after);
            keepOnlyTheAction(transitions[i], acting, acted, slots);
        }
        append(after, selection_.forgetting(transitions));
        after.push_back(formulas::clearing(acted));
        if (trigger) {
            append(after, events_.dropping());
        } else {
            std::ranges::transform(slots, std::back_inserter(after), formulas::clearing);
        }
        const Expr any = formulas::anyOf(enabled);
        addHidden(name, trigger ? handling_ : model_.restState, acting, trigger ? kNoInput : input,
                  trigger ? formulas::binary(Operator::And, *trigger, any) : any, std::move(before));
        addHidden(name, acting, model_.restState, kNoInput, std::nullopt, std::move(after));
    }

    void addIfChosen(int t, std::vector<Statement> statements, std::vector<Statement>& out) {
        if (!statements.empty()) {
            out.push_back(formulas::onlyIf(selection_.isChosen(t), std::move(statements)));
        }
    }

    // What it was so far becomes its stand-in.
    void keepOnlyTheAction(int t, int acting, const Expr& acted, std::span<const Expr> slots) {
        Transition standIn = model_.transitions[t];
        standIn.hidden = standIn.isStandIn = true;
        standIn.target = std::exchange(standIn.source, chart_.transitions[t].source);
        standIn.standsFor = t;
        standIn.tags.clear();
        Transition& loop = model_.transitions[t];
        const Expr turn = formulas::intLiteral(t + 1);
        loop.source = loop.target = acting;
        loop.input = kNoInput;
        loop.guard =
            formulas::binary(Operator::And, selection_.isChosen(t), formulas::binary(Operator::Less, acted, turn));
        model_.numberConditions(*loop.guard);
        loop.action = actionOf(chart_.transitions[t], slots).second;
        loop.action.push_back(formulas::assigning(acted, turn));
        model_.transitions.push_back(std::move(standIn));
    }

    void addEventLoop() {
        const int rest = model_.restState;
        if (events_.isUsed()) {
            addHidden("the next event", rest, handling_, kNoInput, events_.isFilled(), events_.taking());
        }
        if (chart_.wait) {
            addHidden("a wait", rest, rest, *chart_.wait, std::nullopt, beginningAWait(model_)).stays = true;
            addHidden("time passes", rest, handling_, kNoInput, isTimeToPass(chart_, model_),
                      passingTime(chart_, model_, events_))
                .fromRest = true;
        }
        if (handling_ != kNoState) {
            addHidden("an event that nothing takes", handling_, rest, kNoInput, std::nullopt, events_.dropping());
        }
    }

    void requireWaysOutOfChoices() {
        std::vector<bool> isAlwaysLeft(chart_.states.size());
        for (const Transition& transition : chart_.transitions) {
            if (!transition.guard || transition.otherwise) {
                isAlwaysLeft[transition.source] = true;
            }
        }
        for (int s = 0; s < std::ssize(chart_.states); ++s) {
            if (const State& state = chart_.states[s]; state.kind == State::Kind::Choice && !isAlwaysLeft[s]) {
                model_.invariants.push_back(
                    {{state.name, state.id, state.span, true}, formulas::hasTruthValue(false, activeTest(chart_, s))});
            }
        }
    }

    const Model& chart_;
    Model model_;
    EventQueue events_{chart_, model_};
    StateChanges changes_{chart_, model_, events_};
    Selection selection_{chart_, model_};
    std::map<std::pair<int, std::int64_t>, int> timerOf_; ///< by state and deadline
    int handling_ = kNoState;
    std::optional<Expr> acted_;
};

} // namespace

Model lowerChart(const Model& chart) {
    return ChartLowering(chart).run();
}

const Expr* ownGuard(const Model& model, const Transition& tried) {
    if (!tried.guard || (tried.hidden && !tried.isStandIn)) {
        return nullptr;
    }
    if (!model.isChart() && !tried.fromRest) {
        return &*tried.guard;
    }
    // Only a flat time-out with a guard of its own has the two comparisons of its deadline on the left.
    const std::vector<Expr>& parts = tried.guard->operands;
    const bool hasOwn = model.isChart() ? parts[1].kind != Expr::Kind::Literal || !parts[1].span.empty() ||
                                              parts[1].value == Value{false}
                                        : parts[0].is(Operator::And);
    return hasOwn ? &parts[1] : nullptr;
}

} // namespace pathfront::inline model
