#include "core/analysis/solver/symbolic_run.h"

#include "core/analysis/firing_conditions.h"
#include "core/analysis/solver/cell_types.h"
#include "core/analysis/solver/term_evaluator.h"
#include "core/engine/encoding.h"
#include "core/model/domain.h"
#include "core/model/placeholders.h"

namespace pathfront::inline analysis {

SymbolicRun::SymbolicRun(Terms& terms, const Machine& machine, std::function<Term(int)> variables)
    : terms_(&terms), machine_(&machine), initial_(std::move(variables)), nextLabel_(machine.model().variableCells) {}

SymbolicRun::SymbolicRun(Terms& terms, const Machine& machine, const Cells& variables)
    : SymbolicRun(terms, machine, [&terms, &machine, variables](int cell) {
          const Type& type = typeOfCell(machine.model(), cell);
          return termsOf(terms, machine.valueOf(variables, cell, type), type).front();
      }) {}

std::vector<Term> SymbolicRun::termsOf(Terms& terms, const Value& value, const Type& type) {
    std::vector<Cell> cells;
    encode(value, type, [&](const std::string& text) { return static_cast<Cell>(terms.text(text)); }, cells);
    std::vector<Term> all;
    for (const Leaf& leaf : leavesOf(type, {})) {
        const Cell cell = cells[all.size()];
        const Terms::Sort sort = Terms::sortOf(*leaf.type);
        all.push_back(sort == Terms::Sort::String
                          ? static_cast<Term>(cell)
                          : terms.constant(sort, sort == Terms::Sort::Real ? ordinalOf(realOf(cell)) : cell));
    }
    return all;
}

Term SymbolicRun::variable(int cell) const {
    const auto found = written_.find(cell);
    return found != written_.end() ? found->second : initial_(cell);
}

void SymbolicRun::receive(int input) {
    arguments_.clear();
    SymbolicInput& reception = receptions_.emplace_back(SymbolicInput{input, {}});
    for (const Leaf& leaf : leavesOf(machine_->model().inputs[input].parameters)) {
        const Domain domain = effectiveDomain(*leaf.type, *leaf.domain);
        const auto termOf = [&](const Value& value) { return termsOf(*terms_, value, *leaf.type).front(); };
        Terms::Sort sort = Terms::sortOf(*leaf.type);
        Range range(0, kDefaultStringLength);
        std::vector<Term> choices;
        if (domain.low) {
            range = {(*terms_)[termOf(*domain.low)].range.low(), (*terms_)[termOf(*domain.high)].range.low()};
        } else if (!domain.choices.empty()) {
            range = {0, std::ssize(domain.choices) - 1};
        }
        for (const Value& choice : leaf.domain->choices) {
            sort = Terms::Sort::Int;
            choices.push_back(termOf(choice));
        }
        const Term unknown = terms_->unknown(sort, range, nextLabel_++);
        reception.arguments.push_back({leaf, unknown});
        arguments_.push_back(sort == Terms::Sort::String ? withNamedStrings(reception.arguments.back())
                             : choices.empty()           ? unknown
                                                         : terms_->select(unknown, choices));
    }
    const Model& model = machine_->model();
    for (const int cell : machine_->tokenArguments(input)) {
        const Term never = terms_->constant(Terms::Sort::Int, kNeverIssued);
        const Term issued = model.tokensIssued ? variable(model.variables[*model.tokensIssued].offset) : never;
        Term& token = arguments_[cell];
        token = terms_->choice(terms_->compare(Operator::Greater, token, issued), never, token);
    }
}

Term SymbolicRun::withNamedStrings(Argument& argument) {
    if (machine_->namedStrings().empty()) {
        return argument.unknown;
    }
    std::vector<Term> texts{argument.unknown};
    for (const std::string& text : machine_->namedStrings()) {
        texts.push_back(terms_->text(text));
    }
    argument.naming = terms_->unknown(Terms::Sort::Int, {0, std::ssize(texts) - 1}, nextLabel_++);
    return terms_->select(*argument.naming, texts);
}

void SymbolicRun::pause(int state) {
    const Model& model = machine_->model();
    if (model.invariants.empty()) {
        return;
    }
    for (const int index : machine_->leaving(state)) {
        if (model.transitions[index].isImmediate()) {
            requireGuard(index, false);
        }
    }
    for (const Invariant& invariant : model.invariants) {
        TermEvaluator evaluator(*this, -1, kNoInput);
        const Term holds = evaluator.scalar(invariant.condition);
        const Term reached = terms_->both(condition_, evaluator.faultless());
        hazards_.push_back(
            {{FaultKind::BrokenInvariant, -1, invariant.span}, terms_->both(reached, terms_->negated(holds))});
        require(Requirement::Kind::Invariants, -1, terms_->both(evaluator.faultless(), holds));
    }
}

void SymbolicRun::rest(int state) {
    if (machine_->reaction(state, kNoInput) == nullptr) {
        return;
    }
    for (const int transition : machine_->leaving(state)) {
        if (machine_->model().transitions[transition].input == kNoInput) {
            requireGuard(transition, false);
        }
    }
}

void SymbolicRun::await(int state, int input) {
    if (input != kNoInput) {
        rest(state);
        receive(input);
    }
}

void SymbolicRun::approach(int state, int input, bool timed) {
    if (input != kNoInput || timed) {
        pause(state);
    }
    await(state, input);
}

void SymbolicRun::reach(int transition) {
    for (const int earlier : transitionsTriedBefore(*machine_, transition)) {
        requireGuard(earlier, false);
    }
}

void SymbolicRun::fireBeforeRivals(int transition) {
    for (const int rival : rivalsOf(*machine_, transition)) {
        requireGuard(rival, false);
    }
    fire(transition);
}

void SymbolicRun::fire(int transition) {
    requireGuard(transition, true);
    const Transition& fired = machine_->model().transitions[transition];
    TermEvaluator evaluator(*this, transition, fired.input);
    evaluator.execute(fired.action);
    require(Requirement::Kind::Action, transition, evaluator.faultless());
}

void SymbolicRun::requireGuard(int transition, bool wanted) {
    const Transition& guarded = machine_->model().transitions[transition];
    TermEvaluator evaluator(*this, transition, guarded.input);
    const Term holds = guarded.guard ? evaluator.scalar(*guarded.guard) : Term::True;
    require(wanted ? Requirement::Kind::Holds : Requirement::Kind::Fails, transition, evaluator.faultless(),
            wanted ? holds : terms_->negated(holds));
}

void SymbolicRun::requireCondition(const Expr& condition, int input) {
    TermEvaluator evaluator(*this, -1, input);
    const Term holds = evaluator.scalar(condition);
    require(Requirement::Kind::Holds, -1, evaluator.faultless(), holds);
}

void SymbolicRun::require(Requirement::Kind kind, int transition, Term faultless, Term condition) {
    condition = terms_->both(faultless, condition);
    if (condition != Term::True) {
        requirements_.push_back(
            {kind, transition, static_cast<int>(receptions_.size()), condition, faultless != Term::True});
        condition_ = terms_->both(condition_, condition);
    }
}

Term SymbolicRun::faultsSince(std::size_t first, const Fault& fault) const {
    Term any = Term::False;
    for (const Hazard& hazard : std::span(hazards_).subspan(first)) {
        any = !fault || hazard.fault == fault ? terms_->either(any, hazard.condition) : any;
    }
    return any;
}

} // namespace pathfront::inline analysis
