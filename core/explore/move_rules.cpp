#include "core/explore/move_rules.h"

#include "core/analysis/effects.h"
#include "core/analysis/firing_conditions.h"
#include "core/analysis/solver/path_solver.h"
#include "core/explore/reach_target_set.h"
#include "core/model/placeholders.h"
#include "core/model/traversal.h"

#include <set>

namespace pathfront::inline explore {
namespace {

constexpr std::size_t kFewArguments = 12;
constexpr std::size_t kMostCells = 24;
constexpr std::size_t kMostConditions = 12;
constexpr std::size_t kMostComparedConstants = 3;

MoveRules::InputSpace spaceOf(const Machine& machine, int input) {
    MoveRules::InputSpace space{domainsOf(machine, input)};
    for (const CellDomain& domain : space.domains) {
        space.plainest.cells.push_back(domain.isFreeString() ? addString(machine, space.plainest, "a")
                                                             : domain.plainest());
    }
    const std::vector<int>& tokens = machine.tokenArguments(input);
    for (const int cell : tokens) {
        space.plainest.cells[cell] = kNeverIssued;
    }
    // Several tokens may have to fit at once, which is for ArgumentFinder.
    space.all.assign(tokens.size() > 1 ? 0 : 1, space.plainest);
    for (int cell = 0; cell < std::ssize(space.domains) && !space.all.empty(); ++cell) {
        if (std::ranges::binary_search(tokens, cell)) {
            continue;
        }
        std::vector<Cells> grown;
        for (const Cell value : space.domains[cell].valuesIfAtMost(kFewArguments / space.all.size())) {
            for (Cells arguments : space.all) {
                arguments.cells[cell] = value;
                grown.push_back(std::move(arguments));
            }
        }
        space.all = std::move(grown);
    }
    return space;
}

std::vector<MoveRules::Reaction> reactionsOf(const Machine& machine, int state) {
    const Model& model = machine.model();
    std::vector<MoveRules::Reaction> all;
    std::map<int, std::size_t> places;
    for (const int index : machine.leaving(state)) {
        if (const int input = model.transitions[index].input; input != kNoInput) {
            const auto [place, isNew] = places.try_emplace(input, all.size());
            (isNew ? all.emplace_back(input) : all[place->second]).transitions.push_back(index);
        }
    }
    for (MoveRules::Reaction& reaction : all) {
        if (reaction.transitions.size() == 1 && machine.watchesOn(state, reaction.input).empty()) {
            std::ranges::copy_if(machine.boundsOf(reaction.transitions.front()).bounds,
                                 std::back_inserter(reaction.bounds),
                                 [&](const CellBound& bound) { return bound.cell < model.variableCells; });
            // The narrowest bound is the likeliest to fail.
            std::ranges::stable_partition(reaction.bounds,
                                          [](const CellBound& bound) { return bound.low == bound.high; });
        }
    }
    for (int t = 0; model.isChart() && state == model.restState && t < model.declaredTransitions(); ++t) {
        if (const Transition& tried = model.transitions[machine.asTried(t)];
            tried.isStandIn && places.contains(tried.input)) {
            all[places[tried.input]].transitions.push_back(machine.asTried(t));
        }
    }
    return all;
}

void addArgumentCells(const Expr& expr, const Signal& input, std::set<int>& cells) {
    // A field or a fixed element narrows a parameter down to its own cells.
    int offset = 0;
    const Expr* part = &expr;
    for (; !part->operands.empty(); part = part->operands.data()) {
        const auto* index = part->kind == Expr::Kind::Element ? part->operands[1].value.as<std::int64_t>() : nullptr;
        if (part->kind == Expr::Kind::Field) {
            offset += part->operands[0].type->fields[part->index].offset;
        } else if (index != nullptr && *index >= 0 && *index < part->operands[0].type->length) {
            offset += static_cast<int>(*index) * part->type->cells;
        } else {
            break;
        }
    }
    if (part->kind == Expr::Kind::Parameter) {
        for (int i = 0; i < expr.type->cells && cells.size() < kMostCells; ++i) {
            cells.insert(input.parameters[part->index].offset + offset + i);
        }
        return;
    }
    for (const Expr& operand : expr.operands) {
        addArgumentCells(operand, input, cells);
    }
}

/// For each variable, the argument cells that an action lets into it.
using Taint = std::map<int, std::set<int>>;

void spread(const Model& model, const Signal& input, const std::vector<Statement>& statements,
            const std::set<int>& control, Taint& taint) {
    for (const Statement& statement : statements) {
        std::set<int> cells = control;
        for (const Expr& operand : statement.operands) {
            addArgumentCells(operand, input, cells);
            forEachVariable(model, operand, [&](int variable) {
                if (const auto found = taint.find(variable); found != taint.end()) {
                    cells.insert(found->second.begin(), found->second.end());
                }
            });
        }
        if (statement.kind == Statement::Kind::Assign && !cells.empty()) {
            taint[statement.operands[0].root().index] = cells;
        }
        spread(model, input, statement.then, cells, taint);
        spread(model, input, statement.otherwise, cells, taint);
    }
}

void addSelectors(const std::vector<Statement>& statements, const Signal& input, std::set<int>& cells) {
    forEachStatement(statements, [&](const Statement& statement) {
        if (statement.kind == Statement::Kind::Assign) {
            addArgumentCells(statement.operands[0], input, cells);
            forEachNode(statement.operands[1], [&](const Expr& node) {
                if (node.is(Operator::ShiftLeft) || node.is(Operator::ShiftRight)) {
                    addArgumentCells(node.operands[1], input, cells);
                }
            });
        }
    });
}

bool givesAToken(const Expr& expr) {
    if (expr.type->isScalar() && !expr.type->isToken()) {
        return false;
    }
    return expr.kind == Expr::Kind::Parameter || std::ranges::any_of(expr.operands, givesAToken);
}

bool sameShape(const Expr& a, const Expr& b) {
    return a.kind == b.kind && a.index == b.index && a.value == b.value &&
           (a.op == b.op || (isComparison(a.op) && isComparison(b.op))) &&
           std::ranges::equal(a.operands, b.operands, sameShape);
}

} // namespace

bool storesAToken(const std::vector<Statement>& statements) {
    return std::ranges::any_of(statements, [](const Statement& s) {
        return (s.kind == Statement::Kind::Assign && givesAToken(s.operands[1])) || storesAToken(s.then) ||
               storesAToken(s.otherwise);
    });
}

MoveRules::MoveRules(MachineRef machine)
    : machine_(std::move(machine)), liveness_(machine_->model()), timeAndTokens_(*machine_),
      rivals_(machine_->model().transitions.size()) {
    const Model& model = machine_->model();
    for (int input = 0; input < std::ssize(model.inputs); ++input) {
        spaces_.push_back(spaceOf(*machine_, input));
    }
    for (int state = 0; state < std::ssize(model.states); ++state) {
        reactions_.push_back(reactionsOf(*machine_, state));
    }
    argumentCells_.resize(model.conditions);
    std::vector<std::vector<Reader>> readers(model.variables.size());
    for (const Transition& transition : model.transitions) {
        if (transition.guard) {
            noteConditions(*transition.guard, transition.input, readers);
        }
    }
    for (const Watch& watch : model.watches) {
        noteConditions(watch.condition, watch.input, readers);
    }
    // A stored argument may have to leave room for what an invariant compares it with later.
    for (const Invariant& invariant : model.invariants) {
        for (const int variable : effectsOf(model, {.guard = invariant.condition}).reads) {
            readers[variable].push_back({nullptr, &invariant.condition});
        }
    }
    const std::vector<Effects> effects = effectsOf(model);
    for (const Transition& transition : model.transitions) {
        changesVariables_.push_back(!effects[influences_.size()].writes.empty() ||
                                    liveness_.anyDies(transition.source, transition.target));
        influences_.push_back(influenceOf(transition, readers));
    }
}

void MoveRules::forgetDead(int state, Cells& variables, Executor& executor) const {
    liveness_.forEachDead(state, [&](int variable) { forget(variable, variables); });
    timeAndTokens_.settleClock(state, variables);
    if (!variables.strings.empty()) { // a round trip drops those that were only in dead variables
        executor.loadVariables(variables);
        executor.saveVariables(variables);
    }
}

const Slicer& MoveRules::slicer() const {
    std::call_once(slicer_.first, [&] { slicer_.second.emplace(*machine_); });
    return *slicer_.second;
}

const std::vector<int>& MoveRules::rivals(int transition) const {
    auto& known = rivals_[transition];
    std::call_once(known.first, [&] { known.second = rivalsOf(*machine_, transition); });
    return known.second;
}

bool MoveRules::triesEveryArgument() const {
    const Model& model = machine_->model();
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        const int input = model.transitions[t].input;
        if (input == kNoInput || input == model.wait) {
            continue;
        }
        const std::vector<int>& tokens = machine_->tokenArguments(input);
        if (spaces_[input].all.empty() || (!tokens.empty() && storesAToken(model.transitions[t].action))) {
            return false;
        }
    }
    return true;
}

void MoveRules::noteConditions(const Expr& guard, int input, std::vector<std::vector<Reader>>& readers) {
    const Model& model = machine_->model();
    forEachCondition(guard, [&](const Expr& condition) {
        std::set<int> cells;
        if (input != kNoInput) {
            addArgumentCells(condition, model.inputs[input], cells);
        }
        argumentCells_[condition.condition].assign(cells.begin(), cells.end());
        const bool ordering = condition.kind == Expr::Kind::Binary && condition.op < Operator::Equal;
        forEachVariable(model, condition, [&](int variable) {
            std::vector<Reader>& known = readers[variable];
            // An equality with a parameter can be met whatever the variable holds, so it asks nothing of it.
            if ((cells.empty() || ordering) && known.size() < 4 * kMostConditions &&
                (!cells.empty() ||
                 std::ranges::none_of(known, [&](const Reader& r) { return sameShape(*r.condition, condition); }))) {
                known.push_back({&condition, &guard});
            }
        });
    });
}

MoveRules::Influence MoveRules::influenceOf(const Transition& transition,
                                            const std::vector<std::vector<Reader>>& readers) const {
    const Model& model = machine_->model();
    Taint taint;
    std::set<int> selectors;
    if (transition.input != kNoInput) {
        spread(model, model.inputs[transition.input], transition.action, {}, taint);
        addSelectors(transition.action, model.inputs[transition.input], selectors);
    }
    Influence influence{.selectors = {selectors.begin(), selectors.end()}};
    std::set<int> cells;
    for (const auto& [variable, sources] : taint) {
        if (!liveness_.isLive(transition.target, variable)) {
            continue;
        }
        cells.insert(sources.begin(), sources.end());
        for (const auto& [condition, guard] : readers[variable]) {
            if (condition != nullptr && argumentCells(*condition).empty()) {
                if (influence.conditions.size() < kMostConditions) {
                    influence.conditions.push_back(condition);
                }
                continue;
            }
            influence.weighed = true;
            forEachNode(*guard, [&](const Expr& node) {
                const Value* value = node.type->isNumber() ? fixedValue(model, node) : nullptr;
                if (value == nullptr || influence.comparedConstants.size() == kMostComparedConstants) {
                    return;
                }
                const double number = value->as<double>() != nullptr ? *value->as<double>()
                                                                     : static_cast<double>(*value->as<std::int64_t>());
                if (std::ranges::find(influence.comparedConstants, number) == influence.comparedConstants.end()) {
                    influence.comparedConstants.push_back(number);
                }
            });
        }
    }
    influence.cells.assign(cells.begin(), cells.end());
    return influence;
}

std::optional<Cells> MoveRules::solve(const Configuration& from, ReachTarget reachTarget,
                                      const std::stop_token& stop) const {
    constexpr std::size_t kMostRemembered = 4096;
    const std::tuple key(reachTarget, from.variables.cells, from.variables.strings);
    std::unique_lock lock(mutex_);
    if (const auto known = solved_.find(key); known != solved_.end()) {
        return known->second;
    }
    lock.unlock();
    Configuration start = from;
    start.place.front() = stateOf(machine_->model(), reachTarget); // differs only for a stand-in
    std::optional<Cells> answer = solveArguments(machine_, start, reachTarget, stop);
    lock.lock();
    if (!stop.stop_requested() && solved_.size() < kMostRemembered) {
        solved_.emplace(key, answer);
    }
    return answer;
}

} // namespace pathfront::inline explore
