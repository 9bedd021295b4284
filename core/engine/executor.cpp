#include "core/engine/executor.h"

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
    // Choices that the arguments leave out take their first way.
    if (const Model& model = machine_->model(); !model.choices.empty() && input != kNoInput) {
        Cell* const parameters = interpreter_.registers() + machine_->program().parametersAt;
        std::fill(parameters + std::min<int>(std::ssize(arguments.cells), model.inputs[input].cells),
                  parameters + model.inputs[input].cells, 0);
    }
    if (machine_->takesTokens()) {
        forgetUnissued(input, interpreter_.registers() + machine_->program().parametersAt);
    }
}

void Executor::forgetUnissued(int input, Cell* arguments, const Cell* variables) const {
    const Cell issued = machine_->tokensIssued(variables);
    for (const int cell : machine_->tokenArguments(input)) {
        if (arguments[cell] > issued) {
            arguments[cell] = kNeverIssued;
        }
    }
}

bool Executor::start(ExecutionObserver* observer) {
    load(machine_->initial());
    return send(kNoInput, {}, observer);
}

void Executor::forgetSpareStrings() {
    constexpr std::size_t kSpareStrings = 64;
    if (interpreter_.strings.made().size() > kSpareStrings + 2 * machine_->stringVariables().size()) {
        // A round trip drops the strings that no variable holds any more.
        Cells variables;
        saveVariables(variables);
        loadVariables(variables);
    }
}

bool Executor::send(int input, const Cells& arguments, ExecutionObserver* observer) {
    using Turn = StepProgress::Turn;
    fired_.clear();
    fault_ = {};
    StepProgress progress;
    Turn turn = progress.begin(*machine_, state_, input);
    if (turn == Turn::Reaction && input != kNoInput) {
        forgetSpareStrings();
        present(input, arguments);
    }
    interpreter_.lastFire = nullptr;
    while (turn == Turn::Reaction || turn == Turn::Continued) {
        if (observer != nullptr && turn == Turn::Reaction) {
            observer->beforeReacting(*this, progress.input);
        }
        const Interpreter::Halt halt = interpreter_.run(progress.next, observer != nullptr);
        if (halt.fault != FaultKind::None) {
            fault_ = faultAt(halt, progress, fired_);
            return false;
        }
        turn = handleHalt(*halt.at, progress, observer);
    }
    if (turn != Turn::Ended) {
        // The loop's first transition in the file, so that one loop is one fault wherever the count ran out.
        const int blamed = std::ranges::min(fired().last(limits::kInputlessChain / 2));
        fault_ = {turn == Turn::EndlessWait ? FaultKind::EndlessWait : FaultKind::EndlessChain, blamed,
                  machine_->model().transitions[blamed].span};
    }
    return turn == Turn::Ended;
}

inline StepProgress::Turn Executor::handleHalt(const Instruction& halt, StepProgress& progress,
                                               ExecutionObserver* observer) {
    if (halt.opcode == Opcode::Stop) {
        const Instruction* fire = std::exchange(interpreter_.lastFire, nullptr);
        if (fire != nullptr) {
            fired_.push_back(fire->a);
            state_ = fire->b;
        }
        return progress.stop(*machine_, fire);
    }
    progress.next = &halt + 1;
    if (halt.opcode == Opcode::Rest) {
        progress.rest(*machine_);
    } else if (halt.opcode == Opcode::Fire) {
        observer->beforeFiring(*this, halt.a);
    } else {
        emitting_ = &halt;
        observer->emitted(*this, halt.a);
    }
    return StepProgress::Turn::Continued;
}

bool Executor::meetsPrecondition(int input, const Cells& arguments) {
    const Machine::ConditionCode* code = machine_->precondition(state_, input);
    if (code == nullptr) {
        return true;
    }
    forgetSpareStrings();
    present(input, arguments);
    return interpreter_.run(&machine_->program().code[code->entry], false).fault == FaultKind::None &&
           cell(code->left) != 0;
}

bool Executor::firedOnInput(int transition) const {
    const Transition& tried = machine_->model().transitions[transition];
    return tried.isStandIn ? std::ranges::find(fired_, tried.standsFor) != fired_.end()
                           : !fired_.empty() && fired_.front() == transition;
}

Fault Executor::faultAt(const Interpreter::Halt& halt, const StepProgress& progress, std::span<const int> fired) const {
    const Program& program = machine_->program();
    const Program::Site& site = program.sites[halt.at - program.code.data()];
    int blamed = site.transition;
    if (progress.isInInvariants() && !fired.empty()) {
        const auto declared = std::find_if(fired.rbegin(), fired.rend(),
                                           [this](int t) { return !machine_->model().transitions[t].hidden; });
        blamed = declared != fired.rend() ? *declared : fired.back();
    }
    return {halt.fault == FaultKind::BadIndex ? site.badIndex : halt.fault, blamed, site.span};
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
