#include "core/engine/executor.h"

#include "core/model/limits.h"

#include <algorithm>

namespace pathfront {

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

bool Executor::settle(ExecutionObserver* observer) {
    for (int chain = 0; machine_->hasInputless(); ++chain) {
        const Instruction* code = machine_->reaction(state_, kNoInput);
        const Reaction reaction = code != nullptr ? react(code, kNoInput, observer) : Reaction::Refused;
        if (reaction != Reaction::Fired) {
            return reaction == Reaction::Refused;
        }
        if (chain == limits::kInputlessChain) {
            // The loop's first transition in the file, so that one loop is one fault wherever the count ran out.
            const int blamed = std::ranges::min(fired().last(limits::kInputlessChain / 2));
            fault_ = {FaultKind::EndlessChain, blamed, machine_->model().transitions[blamed].span};
            return false;
        }
    }
    return true;
}

Executor::Reaction Executor::react(const Instruction* code, int input, ExecutionObserver* observer) {
    if (observer != nullptr) {
        observer->beforeReacting(*this, input);
    }
    interpreter_.lastFire = nullptr;
    for (;;) {
        const auto [at, fault] = interpreter_.run(code, observer != nullptr);
        if (fault != FaultKind::None) {
            const Program& program = machine_->program();
            const Program::Site& site = program.sites[at - program.code.data()];
            fault_ = {fault, site.transition, site.span};
            return Reaction::Faulted;
        }
        if (at->opcode == Opcode::Stop) {
            break;
        }
        if (at->opcode == Opcode::Fire) {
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
    const int* location = machine_->program().emitted.data() + emitting_->b;
    for (const Field& parameter : machine_->model().outputs[emitting_->a].parameters) {
        arguments.push_back(interpreter_.valueAt(*location++, *parameter.type));
    }
    return arguments;
}

} // namespace pathfront
