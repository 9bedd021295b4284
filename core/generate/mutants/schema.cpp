#include "core/generate/mutants/schema.h"

#include "core/analysis/graph.h"
#include "core/generate/mutants/schema_builder.h"
#include "core/model/chart/chart_lowering.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/traversal.h"
#include "core/model/written_out.h"

#include <algorithm>
#include <set>

namespace pathfront::inline generate {
namespace {

/// Like forEachNode(), but into the bodies of functions too.
template <typename Visit>
void forEachReached(const Model& model, const Expr& expr, const Visit& visit) {
    visit(expr);
    if (expr.kind == Expr::Kind::Call) {
        forEachReached(model, model.functions[expr.index].body, visit);
    }
    for (const Expr& operand : expr.operands) {
        forEachReached(model, operand, visit);
    }
}

/// For each function or procedure, the transitions that call it, in order.
std::vector<std::vector<int>> callersIn(const Machine& machine) {
    const Model& model = machine.model();
    std::vector<std::vector<int>> callers(model.functions.size());
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        const Transition& transition = model.transitions[machine.asTried(t)];
        if (t >= model.declaredTransitions() && transition.source != model.initial) {
            continue;
        }
        const auto calls = [&](int function) {
            if (callers[function].empty() || callers[function].back() != t) {
                callers[function].push_back(t);
            }
        };
        const auto note = [&](const Expr& node) {
            if (node.kind == Expr::Kind::Call) {
                calls(node.index);
            }
        };
        if (const auto& guard = transition.guard) {
            forEachReached(model, *guard, note);
        }
        forEachStatement(transition.action, [&](const Statement& statement) {
            if (isProcedureBody(statement)) {
                calls(statement.output);
            }
            std::ranges::for_each(statement.operands, [&](const Expr& part) { forEachReached(model, part, note); });
        });
    }
    return callers;
}

/// For each state of a statechart, the transitions that may exit or enter it, with the hidden one of the start.
std::vector<std::vector<int>> changersIn(const Machine& machine) {
    const Model& model = machine.model().written();
    std::vector<std::vector<int>> changers(model.states.size());
    for (int t = 0; model.isChart() && t < std::ssize(model.transitions); ++t) {
        for (const std::vector<int>& states :
             {statesExitedBy(model, model.transitions[t]), statesEnteredBy(model, model.transitions[t])}) {
            std::ranges::for_each(states, [&](int state) { changers[state].push_back(t); });
        }
    }
    for (const int state : model.isChart() ? statesEnteredAtStart(model) : std::vector<int>()) {
        changers[state].push_back(machine.leaving(machine.model().initial).front());
    }
    return changers;
}

/// Each variable leads to those that it is computed from. One more node leads to all that are seen or may crash.
Graph sourcesIn(const Model& model) {
    Graph sources(model.variables.size() + 1);
    const auto feed = [&](std::size_t node, const Expr& expr) {
        forEachVariable(model, expr, [&](int variable) { sources[node].push_back(variable); });
    };
    const std::size_t seen = model.variables.size();
    sources[seen] = model.places;
    const auto noteCrash = [&](const Expr& node) {
        if (node.is(Operator::Divide) || node.is(Operator::Remainder) || node.is(Operator::ShiftLeft) ||
            node.is(Operator::ShiftRight) || node.kind == Expr::Kind::Element ||
            (node.is(Operator::Add) && node.type->kind == Type::Kind::String)) {
            feed(seen, node);
        }
    };
    for (const Transition& transition : model.transitions) {
        if (transition.guard) {
            feed(seen, *transition.guard);
        }
        forEachStatement(transition.action, [&](const Statement& statement) {
            for (const Expr& operand : statement.operands) {
                feed(statement.kind == Statement::Kind::Assign ? statement.operands[0].root().index : seen, operand);
                forEachReached(model, operand, noteCrash);
            }
        });
    }
    return sources;
}

std::vector<int> observedCellsOf(const SchemaModel& withMutants) {
    const int variables = static_cast<int>(withMutants.model.variables.size());
    const std::vector<bool> observed = reachable(sourcesIn(withMutants.model), {variables});
    std::vector<int> cells;
    for (int v = 0; v < variables; ++v) {
        const Variable& variable = withMutants.model.variables[v];
        for (int i = 0; i < variable.type->cells && observed[v] && v != withMutants.selector; ++i) {
            cells.push_back(variable.offset + i);
        }
    }
    return cells;
}

} // namespace

std::vector<std::span<const Mutant>> batchesOf(const Model& model, std::span<const Mutant> mutants) {
    const std::size_t least = std::max<std::size_t>(4096, model.transitions.size());
    std::vector<std::span<const Mutant>> batches;
    while (!mutants.empty()) {
        std::size_t size = std::min(least, mutants.size());
        while (size < mutants.size() && mutants[size].sharesOwnerWith(mutants[size - 1])) {
            ++size;
        }
        batches.push_back(mutants.first(size));
        mutants = mutants.subspan(size);
    }
    return batches;
}

MutantSchema::MutantSchema(MachineRef real, std::span<const Mutant> mutants)
    : real_(std::move(real)), mutants_(mutants) {
    SchemaModel withMutants = buildSchema(real_->model(), mutants);
    boot_ = withMutants.boot;
    selectorCell_ = withMutants.model.variables[withMutants.selector].offset;
    observedCells_ = observedCellsOf(withMutants);
    machine_ = std::make_shared<Machine>(std::move(withMutants.model));

    const std::vector<std::vector<int>> callers = callersIn(*real_);
    const std::vector<std::vector<int>> changers = changersIn(*real_);
    const Model& model = machine_->model();
    for (const Transition& transition : model.transitions) {
        if (transition.isStandIn) {
            actingIn_.emplace(transition.id, model.transitions[transition.standsFor].source);
        }
    }
    for (int i = 0; i < std::ssize(mutants); ++i) {
        const Mutant& mutant = mutants[i];
        if (i == 0 || !mutant.sharesOwnerWith(mutants[i - 1])) {
            owners_.push_back({i, i,
                               mutant.function != Mutant::kNone ? callers[mutant.function]
                               : mutant.state != Mutant::kNone  ? changers[mutant.state]
                                                                : std::vector{mutant.transition}});
        }
        ++owners_.back().end;
        ownerOf_.push_back(static_cast<int>(owners_.size()) - 1);
    }
    std::set<std::pair<Trigger, int>> places;
    for (int owner = 0; owner < std::ssize(owners_); ++owner) {
        std::ranges::for_each(owners_[owner].transitions, [&](int t) { places.emplace(triggerOf(t), owner); });
    }
    ownersAt_.insert(places.begin(), places.end());
}

MutantSchema::Trigger MutantSchema::triggerOf(int transition) const {
    const Transition& real = real_->model().transitions[real_->asTried(transition)];
    return {stateTriedIn(real), real.input};
}

std::set<MutantSchema::Trigger> MutantSchema::sitesOf(int mutant) const {
    std::set<Trigger> sites;
    for (const int transition : transitionsOf(mutant)) {
        sites.insert(triggerOf(transition));
        const ElementId id = real_->model().transitions[transition].id;
        for (auto each = actingIn_.lower_bound({id, 0}); each != actingIn_.end() && each->first == id; ++each) {
            sites.emplace(each->second, kNoInput);
        }
    }
    return sites;
}

bool isCrash(FaultKind fault) {
    return fault != FaultKind::Overflow && fault != FaultKind::NotFinite && fault != FaultKind::FullQueue;
}

} // namespace pathfront::inline generate
