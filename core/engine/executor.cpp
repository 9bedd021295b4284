#include "core/engine/executor.h"

#include "core/model/limits.h"
#include "core/model/placeholders.h"

#include <algorithm>

namespace pathfront::inline engine {
namespace {

void markUnchecked(Value& value, const Expr& expr) {
    if (expr.role == Expr::Role::Unchecked) {
        value = uncheckedValue();
    }
    for (std::size_t i = 0; expr.kind == Expr::Kind::Aggregate && i < expr.operands.size(); ++i) {
        markUnchecked(expr.type->element ? std::get<Value::List>(value.data)[i]
                                         : std::get<Value::Record>(value.data)[i].value,
                      expr.operands[i]);
    }
}

/// Marks as unchecked each token that has not been issued, since a system may send anything in its place.
void markUnsetTokens(Value& value, const Type& type) {
    if (type.isToken() && value == Value{kNoToken}) {
        value = uncheckedValue();
    } else if (auto* items = std::get_if<Value::List>(&value.data)) {
        for (Value& item : *items) {
            markUnsetTokens(item, *type.element);
        }
    } else if (auto* fields = std::get_if<Value::Record>(&value.data)) {
        for (std::size_t i = 0; i < fields->size(); ++i) {
            markUnsetTokens((*fields)[i].value, *type.fields[i].type);
        }
    }
}

} // namespace

Executor::Executor(MachineRef machine) : machine_(std::move(machine)), interpreter_(machine_->program()) {
    load(machine_->initial());
}

void Executor::adopt(const Cells& cells, int at, const std::vector<int>& stringCells) {
    Cell* const into = interpreter_.registers() + at;
    std::ranges::copy(cells.cells, into);
    if (cells.strings.empty()) {
        return;
    }
    for (const int cell : stringCells) {
        if (into[cell] < 0) {
            into[cell] = interpreter_.strings.handle(cells.strings[~into[cell]]);
        }
    }
}

void Executor::loadVariables(const Cells& variables) {
    interpreter_.strings.forgetMade();
    adopt(variables, 0, machine_->stringVariables());
}

void Executor::saveVariables(Cells& variables) const {
    auto& [cells, strings] = variables;
    cells.assign(interpreter_.registers(), interpreter_.registers() + machine_->model().variableCells);
    strings.clear();
    if (interpreter_.strings.made().empty()) {
        return;
    }
    std::vector<Cell> renumbered(interpreter_.strings.made().size());
    for (const int cell : machine_->stringVariables()) {
        if (const Cell handle = cells[cell]; handle < 0) {
            if (renumbered[~handle] == 0) {
                renumbered[~handle] = ~std::ssize(strings);
                strings.push_back(interpreter_.strings.text(handle));
            }
            cells[cell] = renumbered[~handle];
        }
    }
}

void Executor::present(int input, const Cells& arguments) {
    adopt(arguments, machine_->program().parametersAt, machine_->stringArguments(input));
    if (machine_->takesTokens()) {
        forgetUnissued(input, interpreter_.registers() + machine_->program().parametersAt);
    }
}

void Executor::forgetUnissued(int input, Cell* arguments, const Cell* variables) const {
    const Model& model = machine_->model();
    const Cell issued = model.tokensIssued ? variables[model.variables[*model.tokensIssued].offset] : 0;
    for (const int cell : machine_->tokenArguments(input)) {
        if (arguments[cell] > issued) {
            arguments[cell] = kNeverIssued;
        }
    }
}

bool Executor::start(ExecutionObserver* observer) {
    load(machine_->initial());
    fired_.clear();
    fault_ = {};
    return settle(observer);
}

bool Executor::send(int input, const Cells& arguments, ExecutionObserver* observer) {
    constexpr std::size_t kSpareStrings = 64;
    fired_.clear();
    fault_ = {};
    const Instruction* code = machine_->reaction(state_, input);
    if (code == nullptr) {
        return true;
    }
    if (interpreter_.strings.made().size() > kSpareStrings + 2 * machine_->stringVariables().size()) {
        // A round trip drops the strings that no variable holds any more.
        Configuration current;
        save(current);
        load(current);
    }
    present(input, arguments);
    const Reaction reaction = react(code, input, observer);
    return reaction == Reaction::Fired ? settle(observer) : reaction == Reaction::Refused;
}

// BatchExecutor::goOn() keeps the same order: inputless transitions, then invariants.
bool Executor::settle(ExecutionObserver* observer) {
    for (int chain = 0, timeouts = 0; machine_->hasInputless();) {
        const Instruction* code = machine_->reaction(state_, kNoInput);
        const Reaction reaction = code != nullptr ? react(code, kNoInput, observer) : Reaction::Refused;
        if (reaction == Reaction::Faulted) {
            return false;
        }
        if (reaction == Reaction::Refused) {
            break;
        }
        // A time-out starts a new chain, as it would if it had a wait to itself.
        const std::vector<Transition>& transitions = machine_->model().transitions;
        const bool timed = machine_->model().wait && transitions[fired_.back()].after > 0;
        chain = timed ? 0 : chain + 1;
        if (chain > limits::kInputlessChain || (timed && ++timeouts > limits::kTimeoutsInOneWait)) {
            // The loop's first transition in the file, so that one loop is one fault wherever the count ran out.
            const int blamed = std::ranges::min(fired().last(limits::kInputlessChain / 2));
            fault_ = {timed ? FaultKind::EndlessWait : FaultKind::EndlessChain, blamed, transitions[blamed].span};
            return false;
        }
    }
    return machine_->invariants() == nullptr || keepsInvariants();
}

bool Executor::keepsInvariants() {
    const Interpreter::Halt halt = interpreter_.run(machine_->invariants(), false);
    if (halt.fault != FaultKind::None) {
        fault_ = invariantFault(halt, fired_);
    }
    return halt.fault == FaultKind::None;
}

Fault Executor::faultAt(const Interpreter::Halt& halt) const {
    const Program& program = machine_->program();
    const Program::Site& site = program.sites[halt.at - program.code.data()];
    return {halt.fault == FaultKind::BadIndex ? site.badIndex : halt.fault, site.transition, site.span};
}

Fault Executor::invariantFault(const Interpreter::Halt& halt, std::span<const int> fired) const {
    Fault fault = faultAt(halt);
    fault.transition = fired.empty() ? -1 : fired.back();
    return fault;
}

Executor::Reaction Executor::react(const Instruction* code, int input, ExecutionObserver* observer) {
    if (observer != nullptr) {
        observer->beforeReacting(*this, input);
    }
    interpreter_.lastFire = nullptr;
    for (;;) {
        const auto [at, fault] = interpreter_.run(code, observer != nullptr);
        if (fault != FaultKind::None) {
            fault_ = faultAt({at, fault});
            return Reaction::Faulted;
        }
        if (at->opcode == Opcode::Stop) {
            break;
        }
        if (at->opcode == Opcode::Rest) {
            if (!keepsInvariants()) {
                return Reaction::Faulted;
            }
        } else if (at->opcode == Opcode::Fire) {
            observer->beforeFiring(*this, at->a);
        } else {
            emitting_ = at;
            observer->emitted(*this, at->a);
        }
        code = at + 1;
    }
    if (interpreter_.lastFire == nullptr) {
        return Reaction::Refused;
    }
    fired_.push_back(interpreter_.lastFire->a);
    state_ = interpreter_.lastFire->b;
    return Reaction::Fired;
}

Value::List Executor::emittedArguments() const {
    Value::List arguments;
    const Program& program = machine_->program();
    int place = emitting_->b;
    for (const Field& parameter : machine_->model().outputs[emitting_->a].parameters) {
        Value value = interpreter_.valueAt(program.emitted[place], *parameter.type);
        markUnsetTokens(value, *parameter.type);
        if (const auto written = program.partlyUnchecked.find(place++); written != program.partlyUnchecked.end()) {
            markUnchecked(value, written->second);
        }
        arguments.push_back(shownValue(std::move(value), *parameter.type));
    }
    return arguments;
}

} // namespace pathfront::inline engine
