#include "core/model/chart/state_changes.h"

#include "core/model/building.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/chart/timers.h"
#include "core/model/traversal.h"

#include <algorithm>
#include <ranges>

namespace pathfront::inline model {
namespace {

bool readsAPlace(const Model& model, const std::vector<Statement>& action) {
    bool reads = false;
    forEachStatement(action, [&](const Statement& statement) {
        for (const Expr& operand : statement.operands) {
            forEachVariable(model, operand,
                            [&](int variable) { reads = reads || std::ranges::binary_search(model.places, variable); });
        }
    });
    return reads;
}

} // namespace

StateChanges::StateChanges(const Model& written, Model& model, EventQueue& events)
    : written_(written), model_(model), events_(events), work_(written.states.size()) {
    for (std::size_t s = 0; s < work_.size(); ++s) {
        const State& state = written.states[s];
        work_[s] = {events.lowered(state.entry), events.lowered(state.exit)};
        isObserved_ = isObserved_ || readsAPlace(written, state.entry) || readsAPlace(written, state.exit);
    }
    for (const Transition& transition : written.transitions) {
        isObserved_ = isObserved_ || transition.whenDone || readsAPlace(written, transition.action);
    }
    for (const Timer& timer : model.timers) {
        work_[timer.state].entry.push_back(startingTimer(written, model, timer));
        work_[timer.state].exit.push_back(formulas::clearing(formulas::variable(model, timer.variable)));
        isObserved_ = isObserved_ || readsAPlace(written, {work_[timer.state].entry.back()});
    }
    addHistories(model);
    for (int s = static_cast<int>(work_.size()); s-- > 0;) {
        const State& state = written.states[s];
        Work& work = work_[s];
        if (state.final) {
            addDoneEvents(s, work.entry);
        }
        const bool hasVariables = state.kind == State::Kind::Region || !work.history.empty();
        work.hasEntryWork = work.hasEntryWork || hasVariables || !work.entry.empty();
        work.hasExitWork = work.hasExitWork || hasVariables || !work.exit.empty();
        if (state.parent != kNoState) {
            work_[state.parent].hasEntryWork |= work.hasEntryWork;
            work_[state.parent].hasExitWork |= work.hasExitWork;
        }
    }
}

void StateChanges::addHistories(Model& model) {
    for (const Transition& transition : written_.transitions) {
        for (const Target& target : transition.targets) {
            if (target.history == History::None) {
                continue;
            }
            const State& state = written_.states[target.state];
            Work& work = work_[target.state];
            work.isRestoredFromInside |= domainOf(written_, transition) == target.state;
            for (int s = target.state; s < (target.history == History::Deep ? state.end : target.state + 1); ++s) {
                if (const auto [entry, isNew] = work.history.try_emplace(written_.states[s].place); isNew) {
                    entry->second = formulas::addHidden(model, "the history of " + state.name);
                }
            }
        }
    }
}

void StateChanges::addDoneEvents(int final, Block& out) const {
    const Span span = written_.states[final].span;
    const int parent = written_.states[final].parent;
    if (parent == kNoState) {
        return;
    }
    if (events_.awaitsDone(parent)) {
        formulas::append(out, events_.raising(events_.numberOfDone(parent), span));
    }
    for (int outer = written_.states[parent].parent; hasRegions(written_, outer);
         outer = written_.states[outer].parent) {
        if (events_.awaitsDone(outer)) {
            out.push_back(formulas::onlyIf(isDone(outer), events_.raising(events_.numberOfDone(outer), span)));
        }
    }
}

Expr StateChanges::isDone(int state) const {
    const bool needsAll = hasRegions(written_, state);
    std::vector<Expr> parts;
    for (const int child : written_.states[state].children) {
        if (needsAll || written_.states[child].final) {
            parts.push_back(needsAll ? isDone(child) : activeTest(written_, child));
        }
    }
    return needsAll ? formulas::allOf(parts) : formulas::anyOf(parts);
}

// Makes a state the innermost active one of its region.
Statement StateChanges::moving(int state) const {
    const int place = state == kNoState ? written_.places.front() : written_.states[state].place;
    return formulas::assigning(formulas::variable(model_, place), formulas::intLiteral(state + 1));
}

Expr StateChanges::holds(const Expr& history, int state) const {
    Expr test = activeTest(written_, state);
    test.role = Expr::Role::Plain;
    if (test.isLogical()) {
        test.operands[0].operands[0] = test.operands[1].operands[0] = history;
    } else {
        test.operands[0] = history;
    }
    return test;
}

std::vector<Statement> StateChanges::exitsOf(const Transition& transition) const {
    Block out;
    if (!transition.stays) {
        const int domain = domainOf(written_, transition);
        leaveInside(domain, transition.source, out);
        if (isObserved_) {
            out.push_back(moving(domain));
        }
    }
    return out;
}

std::vector<Statement> StateChanges::entriesOf(const Transition& transition) const {
    Block out;
    if (!transition.stays) {
        enterInside(domainOf(written_, transition), targetsOf(transition), out);
    }
    return out;
}

std::vector<Statement> StateChanges::entriesAtStart() const {
    Block out;
    enterInside(kNoState, {}, out);
    return out;
}

void StateChanges::leave(int state, int source, Block& out) const {
    const Work& work = work_[state];
    for (const auto& [place, history] : work.history) {
        out.push_back(formulas::assigning(history, formulas::variable(model_, place)));
    }
    leaveInside(state, source, out);
    if (isObserved_ && !written_.states[state].exit.empty()) {
        out.push_back(moving(state));
    }
    formulas::append(out, work.exit);
    if (written_.states[state].kind == State::Kind::Region) {
        out.push_back(formulas::clearing(formulas::variable(model_, written_.states[state].place)));
    }
}

// The source is known to be active.
void StateChanges::leaveInside(int state, int source, Block& out) const {
    if (hasRegions(written_, state)) {
        for (const int region : std::views::reverse(written_.states[state].children)) {
            leave(region, source, out);
        }
    } else if (source != state && isWithin(written_, source, state)) {
        leave(childToward(written_, state, source), source, out);
    } else {
        for (const int child : written_.states[state].children) {
            if (work_[child].hasExitWork) {
                Block inside;
                leave(child, source, inside);
                out.push_back(formulas::onlyIf(activeTest(written_, child), std::move(inside)));
            }
        }
    }
}

void StateChanges::arrive(int state, Block& out) const {
    if (written_.states[state].children.empty() || hasRegions(written_, state) ||
        (isObserved_ && readsAPlace(written_, work_[state].entry)) ||
        (isObserved_ && !written_.states[state].entry.empty())) {
        out.push_back(moving(state));
    }
    formulas::append(out, work_[state].entry);
}

// Leaving the state will write it anew, and until then configurations that differ only in it are alike.
void StateChanges::forgetHistory(int state, Block& out) const {
    for (const auto& [place, history] : work_[state].history) {
        if (!work_[state].isRestoredFromInside) {
            out.push_back(formulas::clearing(history));
        }
    }
}

void StateChanges::enter(int state, std::span<const Target> targets, Block& out) const {
    arrive(state, out);
    enterInside(state, targets, out);
    forgetHistory(state, out);
}

void StateChanges::enterInside(int state, std::span<const Target> targets, Block& out) const {
    if (const auto own = std::ranges::find(targets, state, &Target::state);
        own != targets.end() && own->history != History::None) {
        const std::map<int, Expr>& history = work_[state].history;
        const Expr& last = history.at(written_.states[state].place);
        Block restored;
        if (own->history == History::Deep) {
            restoreInside(state, history, restored);
            restored.push_back(formulas::assigning(formulas::variable(model_, written_.states[state].place), last));
        } else {
            restoreChild(state, restored);
        }
        Block fresh;
        enterInside(state, std::vector(own->otherwise == kNoState ? 0 : 1, Target{own->otherwise}), fresh);
        out.push_back(formulas::onlyIf(formulas::binary(Operator::Equal, last, formulas::intLiteral(0)),
                                       std::move(fresh), std::move(restored)));
    } else if (hasRegions(written_, state)) {
        for (const int region : written_.states[state].children) {
            enter(region, targets, out);
        }
    } else if (const int child = childToEnter(written_, state, targets); child != kNoState) {
        enter(child, targets, out);
    }
}

void StateChanges::restoreChild(int state, Block& out) const {
    if (hasRegions(written_, state)) {
        enterInside(state, {}, out);
        return;
    }
    // Copying the place first is right for most children, and shows value ranges that no other value is left in it.
    const Expr& last = work_[state].history.at(written_.states[state].place);
    out.push_back(formulas::assigning(formulas::variable(model_, written_.states[state].place), last));
    for (const int child : written_.states[state].children) {
        if (work_[child].hasEntryWork || !written_.states[child].children.empty()) {
            Block inside;
            enter(child, {}, inside);
            out.push_back(formulas::onlyIf(holds(last, child), std::move(inside)));
        }
    }
}

// The caller sets the place of the state's own region.
void StateChanges::restoreInside(int state, const std::map<int, Expr>& history, Block& out) const {
    for (const int child : written_.states[state].children) {
        if (!work_[child].hasEntryWork) {
            continue;
        }
        const int place = written_.states[child].place;
        Block inside;
        arrive(child, inside);
        restoreInside(child, history, inside);
        forgetHistory(child, inside);
        if (hasRegions(written_, state)) {
            formulas::append(out, std::move(inside));
            out.push_back(formulas::assigning(formulas::variable(model_, place), history.at(place)));
        } else {
            out.push_back(formulas::onlyIf(holds(history.at(place), child), std::move(inside)));
        }
    }
}

} // namespace pathfront::inline model
