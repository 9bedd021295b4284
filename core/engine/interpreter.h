#pragma once

#include "core/engine/fault.h"
#include "core/engine/program.h"
#include "core/model/type.h"

namespace pathfront::inline engine {

/// Sees each instruction before it runs, and may take its place.
class InstructionHook {
public:
    enum class Action { Run, Skip, Jump };

    virtual ~InstructionHook() = default;
    virtual Action before(const Instruction& instruction, Cell* registers) = 0;
};

/// Runs register code on a frame of its own.
class Interpreter {
public:
    /// The program must outlive it.
    explicit Interpreter(const Program& program);

    /// Why run() came back.
    struct Halt {
        const Instruction* at; ///< a Stop, a Rest, an instruction that faulted, or, if asked for, a Fire or an Emit
        FaultKind fault = FaultKind::None;
    };

    /// Runs from an instruction. If `observed`, it also halts at each Fire and Emit; the caller goes on after it.
    Halt run(const Instruction* next, bool observed);

    Cell* registers() { return frame_.data() + program_->temporaries; }

    const Cell* registers() const { return frame_.data() + program_->temporaries; }

    Value valueAt(int location, const Type& type) const;

    StringHandles strings;
    const Instruction* lastFire = nullptr;
    InstructionHook* hook = nullptr;

private:
    template <bool isHooked>
    Halt runFrom(const Instruction* next, bool observed);
    FaultKind runRare(const Instruction& instruction);

    const Program* program_;
    std::vector<Cell> frame_;
};

} // namespace pathfront::inline engine
