#pragma once

#include "core/engine/fault.h"
#include "core/engine/string_pool.h"

#include <map>

// Register code. A register is an index into a frame of cells: temporaries lie below 0, then come the variables, the
// parameters of the current input, and the constants.

namespace pathfront::inline engine {

enum class Opcode : std::uint8_t {
    Stop,
    Jump,        // to c
    JumpIfEqual, // to c if a == b; serves every scalar type, as equal values have equal cells
    JumpIfDifferent,
    JumpIfLess,
    JumpIfAtMost,
    JumpIfLessReal,
    JumpIfAtMostReal,
    Copy,     // a = b
    CopyMany, // d cells
    Offset,   // a = b * d, where b must be from 0 to the number c - 1
    Load,     // a = the d cells at register b plus the value of c
    Store,    // the d cells at register a plus the value of c = b
    Add,      // a = b + c
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitXor,
    BitOr,
    Abs,
    Min,
    Max,
    AddReal,
    SubtractReal,
    MultiplyReal,
    DivideReal,
    RemainderReal,
    AbsReal,
    MinReal,
    MaxReal,
    ToInt,
    ToReal,
    Join,
    Length,
    StartsWith,
    EndsWith,
    Contains,
    CompareStrings, // a = below, at or above 0
    CompareCells,   // a = 0 if the d cells at b and at c are equal
    Fire,           // transition a starts its action and leads to state b
    Emit,           // output a, with its arguments' registers in Program::emitted from b on, in the unordered group c
    Rest,           // only time-outs are left to try, so the invariants must hold before the reaction goes on
    Break,          // an invariant does not hold
};

struct Instruction {
    Opcode opcode = Opcode::Stop;
    int a = 0;
    int b = 0;
    int c = 0;
    int d = 0;
};

struct Program {
    /// Where an instruction came from.
    struct Site {
        int transition = -1;
        Span span;
        FaultKind badIndex = FaultKind::BadIndex;
        int choice = -1; ///< of a jump that decides one of Model::choices
    };

    std::vector<Instruction> code;
    std::vector<Site> sites;
    std::vector<int> emitted;
    std::map<int, Expr> partlyUnchecked; ///< the arguments that hold a `_`, by their place in `emitted`
    std::vector<Cell> frame;             ///< as it starts, from register 0 on
    int temporaries = 0;
    int parametersAt = 0;
    StringPool literals;
};

} // namespace pathfront::inline engine
