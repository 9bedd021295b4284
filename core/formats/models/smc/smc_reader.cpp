#include "core/formats/model_formats.h"
#include "core/formats/models/reading/raw_diagram.h"
#include "core/formats/models/reading/reading.h"
#include "core/formats/models/smc/smc.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

namespace pathfront::inline formats {
namespace {

using SmcStack = std::vector<const SmcState*>; ///< the states to return to, and last the present one

/// Makes a state of each map that has a Default state, around the map's others. A stack is no nesting, so in a file
/// with pushes it instead spells out the Default states, and makes one state of each stack that pushes can build.
class SmcExpander {
public:
    explicit SmcExpander(const SmcFile& file) : file_(file) {
        for (const SmcState& state : file.states) {
            if (!byName_.try_emplace(state.map + "::" + state.name, &state).second) {
                refuseAt(state.line, "the state '" + state.name + "' is defined twice in its map");
            }
            ++namesakes_[state.name];
            raw_.isStatechart =
                raw_.isStatechart ||
                (state.name == "Default" ? !state.transitions.empty() : !state.entry.empty() || !state.exit.empty());
            if (state.name == "Default" && !(state.entry.empty() && state.exit.empty())) {
                raw_.remark(state.line, "the Default state is never entered, so its Entry and Exit do not run");
            }
            for (const SmcTransition& transition : state.transitions) {
                byEvent_[{&state, transition.event}].push_back(&transition);
                if (!transition.pushed.empty()) {
                    callers_.insert(transition.target.empty() ? state.name : transition.target);
                }
                hasStack_ = hasStack_ || transition.pops || !transition.pushed.empty();
                if (transition.event != "Default") {
                    inputs_.insert(transition.event);
                }
                if (!transition.popped.empty()) {
                    returns_.insert(transition.popped.front());
                }
            }
        }
        raw_.isStatechart = raw_.isStatechart && !hasStack_;
        std::erase_if(inputs_, [this](const std::string& event) { return returns_.contains(event); });
    }

    Chart expand() && {
        const SmcState* start = named(file_.start, file_.states.front().map, file_.startLine);
        raw_.title = file_.className;
        raw_.otherwiseUnspecified = true;
        raw_.initial = {place({start})};
        if (!raw_.isStatechart) {
            raw_.initialActions = start->entry;
        }
        expandPending();
        for (const SmcState& state : file_.states) {
            if (state.name != "Default" && !used_.contains(&state)) {
                place({&state});
                expandPending();
            }
        }
        return std::move(raw_);
    }

private:
    const SmcState* named(const std::string& name, const std::string& map, int line) const {
        const auto found = byName_.find(name.find("::") == std::string::npos ? map + "::" + name : name);
        if (found == byName_.end() || found->second->name == "Default") {
            refuseAt(line, "there is no state '" + name + "' to go to");
        }
        return found->second;
    }

    std::string nameOf(const SmcStack& stack) {
        std::string name;
        for (const SmcState* state : std::views::reverse(stack)) {
            name += (name.empty() ? "" : " in ") + (namesakes_[state->name] > 1 ? state->map + "." : "") + state->name;
        }
        return name;
    }

    int place(const SmcStack& stack) {
        const auto [found, added] = places_.try_emplace(stack);
        if (added) {
            const SmcState& state = *stack.back();
            const SmcState* fallback = handlersOf(&state).back();
            const bool isNested = raw_.isStatechart && fallback != &state && !fallback->transitions.empty();
            const int parent = isNested ? place({fallback}) : -1;
            found->second = raw_.addState(state.name == "Default" ? state.map : nameOf(stack), parent, state.line);
            if (raw_.isStatechart && state.name != "Default") {
                raw_.states.back().entry = state.entry;
                raw_.states.back().exit = state.exit;
            }
            used_.insert(stack.back());
            pending_.push_back(stack);
        }
        return found->second;
    }

    void remarkOnce(int line, const std::string& message) {
        if (remarked_.emplace(line, message).second) {
            raw_.remark(line, message);
        }
    }

    /// The state itself and its map's Default state, if there is one.
    std::vector<const SmcState*> handlersOf(const SmcState* state) const {
        const auto fallback = byName_.find(state->map + "::Default");
        return fallback == byName_.end() || fallback->second == state ? std::vector{state}
                                                                      : std::vector{state, fallback->second};
    }

    /// In SMC's order of precedence, as far as the first without a guard.
    std::vector<const SmcTransition*> candidates(const SmcState* state, const std::string& event) {
        std::vector<const SmcTransition*> found;
        for (const std::string& name : {event, std::string("Default")}) {
            for (const SmcState* handler : handlersOf(state)) {
                const SmcTransition* unguarded = nullptr;
                for (const SmcTransition* transition : byEvent_[{handler, name}]) {
                    if (!transition->guard.empty()) {
                        found.push_back(transition);
                    } else if (unguarded == nullptr) {
                        unguarded = transition;
                    }
                }
                if (unguarded != nullptr) {
                    found.push_back(unguarded);
                    return found;
                }
            }
        }
        return found;
    }

    void expandPending() {
        while (!pending_.empty()) {
            for (const SmcStack& stack : std::exchange(pending_, {})) {
                for (const std::string& event : eventsOf(stack.back())) {
                    if (raw_.isStatechart) {
                        addUninherited(stack.back(), event);
                        continue;
                    }
                    for (const SmcTransition* transition : candidates(stack.back(), event)) {
                        add(places_[stack], stack, *transition, event);
                    }
                }
            }
        }
    }

    std::vector<std::string> eventsOf(const SmcState* state) {
        const bool pushes = callers_.contains(state->name);
        std::vector<std::string> events;
        std::set<std::string> seen;
        for (const SmcState* handler : handlersOf(state)) {
            for (const SmcTransition& transition : handler->transitions) {
                if (pushes && returns_.contains(transition.event)) {
                    remarkOnce(transition.line, "'" + transition.event + "' is taken to come here only from a pop");
                } else if (transition.event != "Default") {
                    events.push_back(transition.event);
                } else if (inputs_.empty()) {
                    events.emplace_back("Default");
                } else {
                    events.insert(events.end(), inputs_.begin(), inputs_.end());
                    remarkOnce(transition.line, "'Default' stands for each input that is not otherwise handled");
                }
            }
        }
        std::erase_if(events, [&](const std::string& event) { return !seen.insert(event).second; });
        return events;
    }

    /// Those of the Default state are copied only where they come before one of the state's own.
    void addUninherited(const SmcState* state, const std::string& event) {
        std::vector<const SmcTransition*> found = candidates(state, event);
        const auto isOwn = [&](const SmcTransition* transition) {
            return std::ranges::any_of(state->transitions,
                                       [&](const SmcTransition& own) { return &own == transition; });
        };
        while (!found.empty() && !isOwn(found.back())) {
            found.pop_back();
        }
        for (const SmcTransition* from : found) {
            std::vector<int> targets;
            if (!from->target.empty()) {
                targets = {place({named(from->target, state->map, from->line)})};
            }
            ChartTransition& transition = raw_.addArrow(places_[{state}], targets, "", from->line);
            transition.internal = true;
            transition.events = {event};
            transition.parameters = from->parameters;
            transition.guard = from->guard;
            transition.actions = from->actions;
        }
    }

    /// An empty `event` is for a transition that a pop sets off.
    void add(int source, SmcStack stack, const SmcTransition& from, const std::string& event) {
        std::vector<ChartAction> actions;
        const SmcState* state = stack.back();
        if (from.pops && stack.size() == 1) {
            remarkOnce(from.line, "this pop is left out where nothing has been pushed");
            return;
        }
        const auto run = [&](const std::vector<ChartAction>& more) {
            actions.insert(actions.end(), more.begin(), more.end());
        };
        if (from.pops || !from.target.empty()) {
            run(state->exit);
        }
        run(from.actions);
        if (!from.target.empty()) {
            stack.back() = named(from.target, state->map, from.line);
            run(stack.back()->entry);
        }
        if (!from.pushed.empty()) {
            if (std::ranges::count(stack, stack.back()) > 1 || std::ssize(stack) > kDeepestStack) {
                refuseAt(from.line, "the push of '" + from.pushed + "' is recursive or more than " +
                                        std::to_string(kDeepestStack) + " deep, which a finite machine cannot hold");
            }
            stack.push_back(named(from.pushed, state->map, from.line));
            run(stack.back()->entry);
            remarkOnce(from.line, "the states that this push leads to are copied for each state that it returns to");
        }
        if (from.pops) {
            stack.pop_back();
        }
        const int target = from.popped.empty() ? place(stack) : returnTo(stack, from, actions);
        ChartTransition& transition = raw_.addArrow(source, {target}, "", from.line);
        transition.guard = from.guard;
        transition.actions = std::move(actions);
        if (!event.empty()) {
            transition.events = {event};
            transition.parameters = from.parameters;
        }
    }

    /// A choice among what the state returned to does on the pop's event. The arguments travel in variables.
    int returnTo(const SmcStack& stack, const SmcTransition& pop, std::vector<ChartAction>& actions) {
        const std::string& event = pop.popped.front();
        const std::vector<const SmcTransition*> handlers = candidates(stack.back(), event);
        std::set<std::string> passed;
        for (const SmcTransition* handler : handlers) {
            for (std::size_t i = 0; i < handler->parameters.size() && i + 1 < pop.popped.size(); ++i) {
                const std::string& name = handler->parameters[i].name;
                if (passed.insert(name).second) {
                    actions.push_back({.text = name + " = " + pop.popped[i + 1], .line = pop.line});
                }
            }
        }
        if (const auto known = choices_.find({stack, event}); known != choices_.end()) {
            return known->second;
        }
        const int choice = raw_.addState(event + " in " + nameOf(stack), -1, pop.line, ChartState::Kind::Choice);
        choices_[{stack, event}] = choice;
        for (const SmcTransition* handler : handlers) {
            add(choice, stack, *handler, "");
        }
        if (handlers.empty() || !handlers.back()->guard.empty() || (handlers.back()->pops && stack.size() == 1)) {
            raw_.addArrow(choice, {place(stack)}, "", pop.line);
            remarkOnce(pop.line, "where '" + event + "' is not handled, the machine stays in the state returned to");
        }
        return choice;
    }

    static constexpr int kDeepestStack = 20;

    const SmcFile& file_;
    RawDiagram raw_;
    bool hasStack_ = false;
    std::map<std::string, const SmcState*> byName_;
    std::map<std::string, int> namesakes_;
    std::map<std::pair<const SmcState*, std::string>, std::vector<const SmcTransition*>> byEvent_;
    std::set<std::string> callers_; ///< the states that a pop returns to
    std::set<std::string> inputs_;
    std::set<std::string> returns_; ///< the events of pops
    std::map<SmcStack, int> places_;
    std::map<std::pair<SmcStack, std::string>, int> choices_;
    std::vector<SmcStack> pending_;
    std::set<const SmcState*> used_;
    std::set<std::pair<int, std::string>> remarked_;
};

Chart readSmc(std::string_view bytes) {
    const SmcFile file = parseSmc(reading::decoded(bytes));
    return SmcExpander(file).expand();
}

} // namespace

/// The State Machine Compiler's language.
template <>
ModelFormat describeFormat<struct SmcFormat>() {
    return {.name = "smc",
            .title = "SMC",
            .extensions = {"sm"},
            .signature = R"(^\h*+%(?:start|class|map)\h)",
            .read = readSmc,
            .write = writeSmc};
}

} // namespace pathfront::inline formats
