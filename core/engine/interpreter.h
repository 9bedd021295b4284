#pragma once

#include "core/engine/fault.h"
#include "core/engine/program.h"
#include "core/model/type.h"

namespace pathfront::inline engine {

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

private:
    FaultKind runRare(const Instruction& instruction);

    const Program* program_;
    std::vector<Cell> frame_;
};

} // namespace pathfront::inline engine
