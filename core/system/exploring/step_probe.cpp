#include "core/system/exploring/step_probe.h"

#include "core/engine/encoding.h"
#include "core/engine/step_progress.h"
#include "core/model/placeholders.h"
#include "core/system/exploring/abstraction.h"
#include "core/system/exploring/feature_counts.h"

namespace pathfront::inline system {

StepProbe::StepProbe(MachineRef machine) : machine_(std::move(machine)), interpreter_(machine_->program()) {
    constexpr Cell kLeastCode = 10; // smaller ones are more likely counts
    interpreter_.hook = this;
    std::ranges::copy_if(machine_->program().frame, std::back_inserter(codes_),
                         [](Cell cell) { return cell >= kLeastCode; });
    std::ranges::sort(codes_);
}

void StepProbe::place(const Cells& cells, int at, const std::vector<int>& stringCells) {
    Cell* const into = interpreter_.registers() + at;
    std::ranges::copy(cells.cells, into);
    for (const int cell : stringCells) {
        if (into[cell] < 0) {
            into[cell] = interpreter_.strings.handle(cells.strings[~into[cell]]);
        }
    }
}

void StepProbe::adopt(const Configuration& configuration, ProbePosition& position) {
    interpreter_.strings.forgetMade();
    place(configuration.variables, 0, machine_->stringVariables());
    state_ = configuration.state();
    save(position);
}

void StepProbe::save(ProbePosition& position) const {
    position.state = state_;
    position.variables.cells.assign(variables(), variables() + machine_->model().variableCells);
    position.variables.strings.clear();
    for (const int cell : machine_->stringVariables()) {
        if (Cell& handle = position.variables.cells[cell]; handle < 0) {
            position.variables.strings.push_back(interpreter_.strings.text(handle));
            handle = -std::ssize(position.variables.strings);
        }
    }
}

StepProbe::Outcome StepProbe::send(const ProbePosition& from, const Stimulus& stimulus) {
    using Turn = StepProgress::Turn;
    constexpr int kCellsForOneInstruction = 8;
    const Program& program = machine_->program();
    place(from.variables, 0, machine_->stringVariables());
    place(stimulus.arguments, program.parametersAt, machine_->stringArguments(stimulus.input));
    for (const int cell : machine_->tokenArguments(stimulus.input)) {
        Cell& token = interpreter_.registers()[program.parametersAt + cell];
        token = token > machine_->tokensIssued(variables()) ? kNeverIssued : token;
    }
    state_ = from.state;
    fired_.clear();
    comparisons_.clear();
    emitted_ = outputs_ = 0;
    work_ += std::ssize(from.variables.cells) / kCellsForOneInstruction;

    StepProgress progress;
    Turn turn = progress.begin(*machine_, state_, stimulus.input);
    interpreter_.lastFire = nullptr;
    while (turn == Turn::Reaction || turn == Turn::Continued) {
        const Interpreter::Halt halt = interpreter_.run(progress.next, false);
        if (halt.fault != FaultKind::None) {
            faultSite_ = static_cast<int>(halt.at - program.code.data());
            return Outcome::Faulted;
        }
        if (halt.at->opcode == Opcode::Rest) {
            progress.next = halt.at + 1;
            progress.rest(*machine_);
            turn = Turn::Continued;
            continue;
        }
        const Instruction* fire = std::exchange(interpreter_.lastFire, nullptr);
        if (fire != nullptr) {
            fired_.push_back(fire->a);
            state_ = fire->b;
        }
        turn = progress.stop(*machine_, fire);
    }
    if (turn != Turn::Ended) {
        faultSite_ = -static_cast<int>(turn);
        return Outcome::Faulted;
    }
    return !fired_.empty() || isAllowed(stimulus.input) ? Outcome::Taken : Outcome::NotAllowed;
}

bool StepProbe::isAllowed(int input) {
    if (!machine_->restrictsInputs() || input == machine_->model().wait) {
        return true;
    }
    if (machine_->model().otherwiseUnspecified) {
        return false;
    }
    const Machine::ConditionCode* code = machine_->precondition(state_, input);
    return code == nullptr ||
           (interpreter_.run(&machine_->program().code[code->entry], false).fault == FaultKind::None &&
            variables()[code->left] != 0);
}

void StepProbe::noteOutput(const Instruction& emit, int site) {
    std::uint64_t hash = hashed(emitted_, site);
    int place = emit.b;
    for (const Field& parameter : machine_->model().outputs[emit.a].parameters) {
        const Cell* cells = variables() + machine_->program().emitted[place++];
        outputs_ = hashed(outputs_, abstractionOf(cells, *parameter.type));
        if (parameter.type->isNumber() && std::ranges::binary_search(codes_, *cells)) {
            hash = hashed(hash, *cells);
        }
    }
    emitted_ = hash | 1U;
}

InstructionHook::Action StepProbe::before(const Instruction& instruction, Cell* registers) {
    constexpr std::size_t kMostComparisons = 512;
    ++work_;
    const auto site = static_cast<int>(&instruction - machine_->program().code.data());
    const auto compare = [&](auto valueOf, bool isOrdering, auto holds) {
        const auto left = valueOf(registers[instruction.a]);
        const auto right = valueOf(registers[instruction.b]);
        if (comparisons_.size() < kMostComparisons) {
            comparisons_.push_back(
                {site, isOrdering, static_cast<double>(left) - static_cast<double>(right), holds(left, right)});
        }
    };
    const auto whole = [](Cell cell) { return cell; };
    switch (instruction.opcode) {
    case Opcode::JumpIfEqual: compare(whole, false, std::equal_to()); break;
    case Opcode::JumpIfDifferent: compare(whole, false, std::not_equal_to()); break;
    case Opcode::JumpIfLess: compare(whole, true, std::less()); break;
    case Opcode::JumpIfAtMost: compare(whole, true, std::less_equal()); break;
    case Opcode::JumpIfLessReal: compare(realOf, true, std::less()); break;
    case Opcode::JumpIfAtMostReal: compare(realOf, true, std::less_equal()); break;
    case Opcode::Emit: noteOutput(instruction, site); break;
    default: break;
    }
    return Action::Run;
}

} // namespace pathfront::inline system
