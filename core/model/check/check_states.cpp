#include "core/model/allowed_inputs.h"
#include "core/model/building.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/chart/places.h"
#include "core/model/check/checker.h"
#include "core/model/limits.h"
#include "core/model/traversal.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace pathfront::inline model {
namespace {

bool needsAChart(const SyntaxTree::Entry& entry) {
    const bool isInside =
        entry.parent != 0 && (entry->kind == DeclarationKind::State || entry->kind == DeclarationKind::StateAction);
    return isInside || entry->isEvent || entry->isRegion || !entry->choice.empty() || !entry->whenDone.empty();
}

bool canBeDone(const Model& model, int state) {
    const std::vector<int>& children = model.states[state].children;
    return hasRegions(model, state)
               ? std::ranges::all_of(children, [&](int region) { return canBeDone(model, region); })
               : std::ranges::any_of(children, [&](int child) { return model.states[child].final; });
}

} // namespace

// Blocks that have errors hand what they hold to the block around them, so that the states always form a tree.
void Checker::nestStates() {
    std::vector<State>& states = model_.states;
    std::vector<const Entry*> open;
    for (const Entry& entry : syntax_.entries()) {
        scope_ = {&entry};
        int state = entry.parent == 0 ? kNoState : stateOfBlock_.at(entry.parent);
        if (const auto found = entry->kind == DeclarationKind::State ? states_.find(entry->name.text) : states_.end();
            found != states_.end() && found->second.entry == &entry) {
            const int index = found->second.index;
            states[index].parent = state;
            states[index].end = index + 1;
            states[index].final = !entry->final.empty();
            states[index].kind = entry->isRegion         ? State::Kind::Region
                                 : entry->choice.empty() ? State::Kind::Plain
                                                         : State::Kind::Choice;
            if (state != kNoState) {
                states[state].children.push_back(index);
            }
            state = std::ssize(open) < limits::kNesting ? index : state;
        }
        if (!entry->opening.empty()) {
            if (std::ssize(open) == limits::kNesting) {
                report(entry->opening, fmt::format("states may be nested at most {} deep", limits::kNesting));
            }
            stateOfBlock_[entry.id] = state;
            open.push_back(&entry);
        } else if (entry->kind == DeclarationKind::BlockEnd) {
            open.empty() ? report(entry->code, "this '}' closes no block") : open.pop_back();
        }
    }
    if (!open.empty()) {
        scope_ = {open.back()};
        report((*open.back())->opening, "this '{' has no '}' to close it");
    }
    for (auto state = states.rbegin(); state != states.rend(); ++state) {
        state->end = state->children.empty() ? state->end : states[state->children.back()].end;
    }
    // The first uses of active() and `now` each add a variable, perhaps while another is being defined.
    model_.variables.reserve(model_.variables.size() + 2);
    if (std::ranges::any_of(syntax_.entries(), needsAChart)) {
        addPlaces(model_);
    }
}

void Checker::checkStates() {
    if (model_.states.empty()) {
        result_.problems.push_back(
            {Severity::Error, {}, "the model has no states; declare one, as in 'state Idle initial'"});
    }
    std::vector<int> topLevel;
    for (int state = 0; state < std::ssize(model_.states); ++state) {
        checkKind(state);
        checkChildren(state, model_.states[state].children);
        if (model_.states[state].parent == kNoState) {
            topLevel.push_back(state);
        }
    }
    checkChildren(kNoState, topLevel);
}

void Checker::checkKind(int index) {
    const State& state = model_.states[index];
    scope_ = {states_.at(state.name).entry};
    const Declaration& declaration = *scope_.entry->declaration;
    if (state.kind == State::Kind::Region) {
        if (state.parent == kNoState) {
            report(declaration.name.span, "a region belongs inside a state, as in 'state On { region Door {'");
        }
        for (const Span word : {declaration.initial, declaration.final, declaration.choice}) {
            if (!word.empty()) {
                report(word, fmt::format("a region is active whenever its state is, so it cannot be marked '{}'",
                                         declaration.slice(word)));
            }
        }
    } else if (state.final && state.kind == State::Kind::Choice) {
        report(declaration.final, "a choice is left at once, so it cannot be final");
    } else if (!state.children.empty() && (state.final || state.kind == State::Kind::Choice)) {
        report(declaration.name.span, fmt::format("a {} cannot hold states", state.final ? "final state" : "choice"));
    }
    if (state.parent != kNoState && (state.kind == State::Kind::Region) != hasRegions(model_, state.parent)) {
        report(declaration.name.span,
               fmt::format("'{}' can hold states or regions, but not both", model_.states[state.parent].name));
    }
}

void Checker::checkChildren(int parent, std::span<const int> children) {
    if (children.empty() || hasRegions(model_, parent)) {
        return;
    }
    int& initial = parent == kNoState ? model_.initial : model_.states[parent].initial;
    const std::string inside = parent == kNoState ? "" : fmt::format(" in '{}'", model_.states[parent].name);
    bool hasInitial = false;
    bool anyBroken = false;
    initial = children.front();
    for (const int child : children) {
        scope_ = {states_.at(model_.states[child].name).entry};
        const Declaration& declaration = *scope_.entry->declaration;
        anyBroken = anyBroken || declaration.broken;
        if (!declaration.initial.empty() && std::exchange(hasInitial, true)) {
            report(declaration.initial, fmt::format("only one state{} can be initial, and '{}' already is", inside,
                                                    model_.states[initial].name));
        } else if (!declaration.initial.empty()) {
            initial = child;
        }
    }
    if (!hasInitial && !anyBroken) {
        scope_ = {states_.at(model_.states[initial].name).entry};
        report((*scope_.entry)->name.span,
               fmt::format("no state{} is initial; write 'initial' after the name of one", inside));
    }
}

void Checker::checkStateAction(const Entry& entry) {
    const int state = entry.parent == 0 ? kNoState : stateOfBlock_.at(entry.parent);
    if (entry.parent == 0 && !entry->broken) {
        report(entry->code, "this belongs in a state's block, as in 'state On { entry / emit lampOn }'");
    }
    std::vector<Statement> unused;
    action(entry->action, state == kNoState ? unused
                          : entry->isExit   ? model_.states[state].exit
                                            : model_.states[state].entry);
}

Expr Checker::activeCall(const ExprSyntax& syntax) {
    const ExprSyntax* argument = syntax.operands.size() == 1 ? syntax.operands.data() : nullptr;
    const auto* quoted = argument != nullptr && argument->kind == ExprSyntax::Kind::Literal
                             ? argument->literal.as<std::string>()
                             : nullptr;
    if (quoted == nullptr && (argument == nullptr || argument->kind != ExprSyntax::Kind::Name)) {
        return faulty(syntax.span, "'active' takes the name of one state, as in 'active(Closed)'");
    }
    const Name name = quoted != nullptr ? Name{*quoted, argument->span} : argument->name;
    const Symbol* state = require(states_, name, "state");
    if (state == nullptr) {
        return faulty(syntax.span, name ? "" : "a name cannot be empty");
    }
    if (!model_.isChart() && !scope_.staysFlat) {
        addPlaces(model_);
    }
    Expr test = placed((model_.isChart() ? activeTest : flatActiveTest)(model_, state->index), syntax.span);
    for (Expr& part : test.operands) {
        part.span = test.span;
    }
    return test;
}

void Checker::checkTargets(const Declaration& declaration, Transition& transition) {
    const auto stateNamed = [this](const Name& name) {
        const Symbol* state = require(states_, name, "state");
        return state != nullptr ? state->index : kNoState;
    };
    std::vector<Target> targets;
    for (const TargetSyntax& syntax : declaration.targets) {
        const Target target{stateNamed(syntax.state), syntax.history, stateNamed(syntax.otherwise)};
        if (target.state == kNoState) {
            continue;
        }
        const std::string& name = syntax.state.text;
        const auto rival = std::ranges::find_if(
            targets, [&](const Target& other) { return !areOrthogonal(model_, other.state, target.state); });
        if (rival != targets.end()) {
            report(syntax.state.span,
                   fmt::format(
                       "'{}' and '{}' are not in different regions of one state, so they cannot be entered together",
                       model_.states[rival->state].name, name));
        } else if (target.history != History::None && model_.states[target.state].children.empty()) {
            report(syntax.span, fmt::format("'{}' holds no states, so it has no history", name));
            targets.push_back({target.state});
        } else if (target.otherwise != kNoState &&
                   (target.otherwise == target.state || !isWithin(model_, target.otherwise, target.state))) {
            report(syntax.otherwise.span, fmt::format("'{}' is not inside '{}'", syntax.otherwise.text, name));
            targets.push_back({target.state, target.history});
        } else {
            targets.push_back(target);
        }
    }
    // A line that is being typed has its first target before that is complete.
    transition.target = !targets.empty()              ? targets.front().state
                        : declaration.targets.empty() ? stateNamed(declaration.target)
                                                      : kNoState;
    if (targets.size() > 1 || (!targets.empty() && targets.front().history != History::None)) {
        transition.targets = std::move(targets);
    }
    transition.isLocal = !declaration.local.empty();
}

void Checker::checkSource(const Declaration& declaration, const Transition& transition) {
    if (transition.source == kNoState) {
        return;
    }
    const State& source = model_.states[transition.source];
    if (source.kind == State::Kind::Choice &&
        (declaration.input || declaration.after || transition.whenDone || transition.stays)) {
        report(
            declaration.ends,
            fmt::format(
                "the choice '{}' is left at once, so its transitions have a target and at most a guard and an action",
                source.name));
    } else if (transition.whenDone && !canBeDone(model_, transition.source)) {
        report(declaration.whenDone,
               fmt::format("'{}' is never done, since {}", source.name,
                           hasRegions(model_, transition.source) ? "one of its regions holds no final state"
                                                                 : "it holds no final state"),
               Severity::Warning);
    }
    const auto isInside = [&](const Target& target) {
        return isWithin(model_, target.state, transition.source) &&
               (target.state != transition.source || target.history != History::None);
    };
    if (transition.isLocal && transition.target != kNoState && !std::ranges::all_of(targetsOf(transition), isInside)) {
        report(declaration.local,
               fmt::format("a local transition stays inside its source, and this one leaves '{}'", source.name));
    }
}

// Back ends write each transition's exits and entries out in full, so the limit holds for that size.
void Checker::limitStateChanges() {
    if (!model_.isChart() || result_.hasErrors()) {
        return;
    }
    const auto sizeOf = [this](const std::vector<Statement>& action) {
        std::int64_t nodes = 1;
        forEachStatement(action, [&](const Statement& statement) {
            std::ranges::for_each(statement.operands, [&](const Expr& operand) { nodes += measure(operand).nodes; });
        });
        return nodes;
    };
    std::vector<std::pair<std::int64_t, std::int64_t>> sizes;
    sizes.reserve(model_.states.size());
    for (const State& state : model_.states) {
        sizes.emplace_back(sizeOf(state.exit), sizeOf(state.entry));
    }
    for (const Transition& transition : model_.transitions) {
        std::ranges::for_each(statesExitedBy(model_, transition), [&](int state) { nodes_ += sizes[state].first; });
        std::ranges::for_each(statesEnteredBy(model_, transition), [&](int state) { nodes_ += sizes[state].second; });
        if (nodes_ > limits::kExpandedNodes) {
            result_.problems.push_back(
                {Severity::Error,
                 transition.span,
                 fmt::format(
                     "with the exits and entries of each transition written out, the model has more than {} operations",
                     limits::kExpandedNodes),
                 {},
                 transition.id});
            return;
        }
    }
}

} // namespace pathfront::inline model
