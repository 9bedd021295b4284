#include "core/engine/interpreter.h"

#include "core/engine/operations.h"

namespace pathfront::inline engine {

Interpreter::Interpreter(const Program& program)
    : strings(program.literals), program_(&program), frame_(program.temporaries) {
    frame_.insert(frame_.end(), program.frame.begin(), program.frame.end());
}

Value Interpreter::valueAt(int location, const Type& type) const {
    return decode(registers() + location, type, [&](Cell handle) { return strings.text(handle); });
}

template <bool isHooked>
Interpreter::Halt Interpreter::runFrom(const Instruction* next, bool observed) {
    Cell* const r = registers();
    const Instruction* const code = program_->code.data();
    for (;;) {
        const Instruction& i = *next++;
        if constexpr (isHooked) {
            if (const InstructionHook::Action action = hook->before(i, r); action != InstructionHook::Action::Run) {
                next = action == InstructionHook::Action::Jump ? code + i.c : next;
                continue;
            }
        }
        FaultKind fault = FaultKind::None;
        bool halts = false;
        dispatchInstruction(
            i, [&](auto holds) { next = holds(r) ? code + i.c : next; }, [&](auto operation) { fault = operation(r); },
            [&] {
                lastFire = i.opcode == Opcode::Fire ? &i : lastFire;
                halts = observed || i.opcode == Opcode::Stop || i.opcode == Opcode::Rest;
            },
            [&] { fault = runRare(i); });
        if (halts || fault != FaultKind::None) {
            return {&i, fault};
        }
    }
}

Interpreter::Halt Interpreter::run(const Instruction* next, bool observed) {
    return hook == nullptr ? runFrom<false>(next, observed) : runFrom<true>(next, observed);
}

Q_NEVER_INLINE FaultKind Interpreter::runRare(const Instruction& instruction) {
    FaultKind fault = FaultKind::None;
    withRareMeaning(instruction, strings, [&](auto operation) { fault = operation(registers()); });
    return fault;
}

} // namespace pathfront::inline engine
