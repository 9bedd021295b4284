#include "core/engine/interpreter.h"

#include "core/engine/encoding.h"
#include "core/model/limits.h"
#include "core/model/spelling.h"

#include <QtNumeric>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace pathfront {
namespace {

constexpr Cell kLowestInt = std::numeric_limits<Cell>::min();

FaultKind storeReal(Cell& into, double result) {
    into = cellOf(result);
    return std::isfinite(result) ? FaultKind::None : FaultKind::NotFinite;
}

FaultKind storeShifted(Cell& into, Cell value, Cell count, bool left) {
    if (count < 0 || count > 63) {
        return FaultKind::BadShift;
    }
    into = left ? value << count : value >> count;
    return left && into >> count != value ? FaultKind::Overflow : FaultKind::None;
}

} // namespace

Interpreter::Interpreter(const Program& program)
    : strings(program.literals), program_(&program), frame_(program.temporaries) {
    frame_.insert(frame_.end(), program.frame.begin(), program.frame.end());
}

Value Interpreter::valueAt(int location, const Type& type) const {
    return decode(registers() + location, type, [&](Cell handle) { return strings.text(handle); });
}

Interpreter::Halt Interpreter::run(const Instruction* next, bool observed) {
    Cell* const r = registers();
    const Instruction* const code = program_->code.data();
    for (;;) {
        const Instruction& i = *next++;
        const auto jumpIf = [&](bool condition) { next = condition ? code + i.c : next; };
        bool overflows = false;
        switch (i.opcode) {
        case Opcode::Stop: return {&i};
        case Opcode::Jump: jumpIf(true); continue;
        case Opcode::JumpIfEqual: jumpIf(r[i.a] == r[i.b]); continue;
        case Opcode::JumpIfDifferent: jumpIf(r[i.a] != r[i.b]); continue;
        case Opcode::JumpIfLess: jumpIf(r[i.a] < r[i.b]); continue;
        case Opcode::JumpIfAtMost: jumpIf(r[i.a] <= r[i.b]); continue;
        case Opcode::JumpIfLessReal: jumpIf(realOf(r[i.a]) < realOf(r[i.b])); continue;
        case Opcode::JumpIfAtMostReal: jumpIf(realOf(r[i.a]) <= realOf(r[i.b])); continue;
        case Opcode::Copy: r[i.a] = r[i.b]; continue;
        case Opcode::Min: r[i.a] = std::min(r[i.b], r[i.c]); continue;
        case Opcode::Max: r[i.a] = std::max(r[i.b], r[i.c]); continue;
        case Opcode::Add: overflows = qAddOverflow(r[i.b], r[i.c], &r[i.a]); break;
        case Opcode::Subtract: overflows = qSubOverflow(r[i.b], r[i.c], &r[i.a]); break;
        case Opcode::Multiply: overflows = qMulOverflow(r[i.b], r[i.c], &r[i.a]); break;
        case Opcode::Fire: lastFire = &i; [[fallthrough]];
        case Opcode::Emit:
            if (observed) {
                return {&i};
            }
            continue;
        default:
            if (const FaultKind fault = runRare(i); fault != FaultKind::None) {
                return {&i, fault};
            }
        }
        if (overflows) {
            return {&i, FaultKind::Overflow};
        }
    }
}

// Kept apart so that the loop above calls nothing in the common cases and stays in registers.
FaultKind Interpreter::runRare(const Instruction& instruction) {
    const auto& [opcode, a, b, c, d] = instruction;
    Cell* const r = registers();
    const std::size_t bytes = d * sizeof(Cell);
    switch (opcode) {
    case Opcode::CopyMany: std::memmove(r + a, r + b, bytes); break;
    case Opcode::Load: std::memmove(r + a, r + b + r[c], bytes); break;
    case Opcode::Store: std::memmove(r + a + r[c], r + b, bytes); break;
    case Opcode::CompareCells: r[a] = std::memcmp(r + b, r + c, bytes); break;
    case Opcode::Offset:
        if (r[b] < 0 || r[b] >= c) {
            return FaultKind::BadIndex;
        }
        r[a] = r[b] * d;
        break;
    case Opcode::Divide:
    case Opcode::Remainder:
        if (r[c] == 0) {
            return FaultKind::DivisionByZero;
        }
        if (opcode == Opcode::Remainder) {
            r[a] = r[c] == -1 ? 0 : r[b] % r[c];
        } else if (r[b] == kLowestInt && r[c] == -1) {
            return FaultKind::Overflow;
        } else {
            r[a] = r[b] / r[c];
        }
        break;
    case Opcode::ShiftLeft:
    case Opcode::ShiftRight: return storeShifted(r[a], r[b], r[c], opcode == Opcode::ShiftLeft);
    case Opcode::BitAnd: r[a] = r[b] & r[c]; break;
    case Opcode::BitXor: r[a] = r[b] ^ r[c]; break;
    case Opcode::BitOr: r[a] = r[b] | r[c]; break;
    case Opcode::Break: return FaultKind::BrokenInvariant;
    case Opcode::Abs:
        if (r[b] == kLowestInt) {
            return FaultKind::Overflow;
        }
        r[a] = std::abs(r[b]);
        break;
    case Opcode::AddReal: return storeReal(r[a], realOf(r[b]) + realOf(r[c]));
    case Opcode::SubtractReal: return storeReal(r[a], realOf(r[b]) - realOf(r[c]));
    case Opcode::MultiplyReal: return storeReal(r[a], realOf(r[b]) * realOf(r[c]));
    case Opcode::DivideReal:
        return r[c] == 0 ? FaultKind::DivisionByZero : storeReal(r[a], realOf(r[b]) / realOf(r[c]));
    case Opcode::RemainderReal:
        return r[c] == 0 ? FaultKind::DivisionByZero : storeReal(r[a], std::fmod(realOf(r[b]), realOf(r[c])));
    case Opcode::AbsReal: return storeReal(r[a], std::abs(realOf(r[b])));
    case Opcode::MinReal: return storeReal(r[a], std::min(realOf(r[b]), realOf(r[c])));
    case Opcode::MaxReal: return storeReal(r[a], std::max(realOf(r[b]), realOf(r[c])));
    case Opcode::ToReal: return storeReal(r[a], static_cast<double>(r[b]));
    case Opcode::ToInt:
        if (realOf(r[b]) < -0x1p63 || realOf(r[b]) >= 0x1p63) {
            return FaultKind::Overflow;
        }
        r[a] = static_cast<Cell>(realOf(r[b]));
        break;
    case Opcode::Join: {
        const std::string joined = strings.text(r[b]) + strings.text(r[c]);
        if (joined.size() > limits::kStringLength && characterCount(joined) > limits::kStringLength) {
            return FaultKind::LongString;
        }
        r[a] = strings.handle(joined);
        break;
    }
    case Opcode::Length: r[a] = static_cast<Cell>(characterCount(strings.text(r[b]))); break;
    case Opcode::CompareStrings: r[a] = strings.text(r[b]).compare(strings.text(r[c])); break;
    default: break;
    }
    return FaultKind::None;
}

} // namespace pathfront
