#pragma once

#include "core/engine/encoding.h"
#include "core/engine/program.h"
#include "core/model/spelling.h"

#include <QtNumeric>

#include <algorithm>
#include <cmath>
#include <cstring>

// The only place where the language's operations are carried out.

namespace pathfront::inline engine {
namespace operations {

inline FaultKind overflowIf(bool wraps) {
    return wraps ? FaultKind::Overflow : FaultKind::None;
}

inline FaultKind store(Cell& into, Cell value) {
    into = value;
    return FaultKind::None;
}

inline FaultKind storeReal(Cell& into, double result) {
    into = cellOf(result);
    return std::isfinite(result) ? FaultKind::None : FaultKind::NotFinite;
}

inline FaultKind copy(Cell* into, const Cell* from, int cells) {
    if (cells == 1) {
        return store(*into, *from);
    }
    std::memmove(into, from, cells * sizeof(Cell));
    return FaultKind::None;
}

inline FaultKind negate(Cell& into, Cell value) {
    return overflowIf(qSubOverflow(Cell{0}, value, &into));
}

inline FaultKind divide(Cell& into, Cell a, Cell b) {
    if (b == 0) {
        return FaultKind::DivisionByZero;
    }
    return b == -1 ? negate(into, a) : store(into, a / b);
}

inline FaultKind remainder(Cell& into, Cell a, Cell b) {
    return b == 0 ? FaultKind::DivisionByZero : store(into, b == -1 ? 0 : a % b);
}

inline FaultKind shift(Cell& into, Cell value, Cell count, bool left) {
    if (count < 0 || count > 63) {
        return FaultKind::BadShift;
    }
    into = left ? value << count : value >> count;
    return overflowIf(left && into >> count != value);
}

inline FaultKind truncate(Cell& into, double value) {
    return value < -0x1p63 || value >= 0x1p63 ? FaultKind::Overflow : store(into, static_cast<Cell>(value));
}

FaultKind join(Cell& into, Cell left, Cell right, StringHandles& strings);

} // namespace operations

/// Hands over what an instruction does as a function of the registers, to be applied to one frame or to many: `branch`
/// gets a jump's condition, and `compute` an operation that returns its fault. Stop, Rest, Fire and Emit call
/// `signal`. The others call `rare`, which should be out of line so that the caller's loop stays in registers.
template <typename Branch, typename Compute, typename Signal, typename Rare>
Q_ALWAYS_INLINE void dispatchInstruction(const Instruction& i, Branch branch, Compute compute, Signal signal,
                                         Rare rare) {
    using namespace operations;
    switch (i.opcode) {
    case Opcode::Stop:
    case Opcode::Rest:
    case Opcode::Fire:
    case Opcode::Emit: return signal();
    case Opcode::Jump: return branch([](const Cell*) { return true; });
    case Opcode::JumpIfEqual: return branch([i](const Cell* r) { return r[i.a] == r[i.b]; });
    case Opcode::JumpIfDifferent: return branch([i](const Cell* r) { return r[i.a] != r[i.b]; });
    case Opcode::JumpIfLess: return branch([i](const Cell* r) { return r[i.a] < r[i.b]; });
    case Opcode::JumpIfAtMost: return branch([i](const Cell* r) { return r[i.a] <= r[i.b]; });
    case Opcode::JumpIfLessReal: return branch([i](const Cell* r) { return realOf(r[i.a]) < realOf(r[i.b]); });
    case Opcode::JumpIfAtMostReal: return branch([i](const Cell* r) { return realOf(r[i.a]) <= realOf(r[i.b]); });
    case Opcode::Copy: return compute([i](Cell* r) { return store(r[i.a], r[i.b]); });
    case Opcode::Min: return compute([i](Cell* r) { return store(r[i.a], std::min(r[i.b], r[i.c])); });
    case Opcode::Max: return compute([i](Cell* r) { return store(r[i.a], std::max(r[i.b], r[i.c])); });
    case Opcode::Add: return compute([i](Cell* r) { return overflowIf(qAddOverflow(r[i.b], r[i.c], &r[i.a])); });
    case Opcode::Subtract: return compute([i](Cell* r) { return overflowIf(qSubOverflow(r[i.b], r[i.c], &r[i.a])); });
    case Opcode::Multiply: return compute([i](Cell* r) { return overflowIf(qMulOverflow(r[i.b], r[i.c], &r[i.a])); });
    default: return rare();
    }
}

/// The same for the instructions that dispatchInstruction() leaves.
template <typename Compute>
Q_ALWAYS_INLINE void withRareMeaning(const Instruction& i, StringHandles& strings, Compute compute) {
    using namespace operations;
    const auto onInts = [&](auto f) { compute([i, f](Cell* r) { return store(r[i.a], f(r[i.b], r[i.c])); }); };
    const auto onReals = [&](auto f) {
        compute([i, f](Cell* r) { return storeReal(r[i.a], f(realOf(r[i.b]), realOf(r[i.c]))); });
    };
    const auto dividingReals = [&](auto f) {
        compute([i, f](Cell* r) {
            return r[i.c] == 0 ? FaultKind::DivisionByZero : storeReal(r[i.a], f(realOf(r[i.b]), realOf(r[i.c])));
        });
    };
    switch (i.opcode) {
    case Opcode::CopyMany: return compute([i](Cell* r) { return copy(r + i.a, r + i.b, i.d); });
    case Opcode::Load: return compute([i](Cell* r) { return copy(r + i.a, r + i.b + r[i.c], i.d); });
    case Opcode::Store: return compute([i](Cell* r) { return copy(r + i.a + r[i.c], r + i.b, i.d); });
    case Opcode::CompareCells:
        return compute([i](Cell* r) { return store(r[i.a], std::memcmp(r + i.b, r + i.c, i.d * sizeof(Cell))); });
    case Opcode::Offset:
        return compute(
            [i](Cell* r) { return r[i.b] < 0 || r[i.b] >= i.c ? FaultKind::BadIndex : store(r[i.a], r[i.b] * i.d); });
    case Opcode::Divide: return compute([i](Cell* r) { return divide(r[i.a], r[i.b], r[i.c]); });
    case Opcode::Remainder: return compute([i](Cell* r) { return operations::remainder(r[i.a], r[i.b], r[i.c]); });
    case Opcode::ShiftLeft:
    case Opcode::ShiftRight:
        return compute([i](Cell* r) { return shift(r[i.a], r[i.b], r[i.c], i.opcode == Opcode::ShiftLeft); });
    case Opcode::BitAnd: return onInts(std::bit_and<Cell>());
    case Opcode::BitXor: return onInts(std::bit_xor<Cell>());
    case Opcode::BitOr: return onInts(std::bit_or<Cell>());
    case Opcode::Abs:
        return compute([i](Cell* r) { return r[i.b] < 0 ? negate(r[i.a], r[i.b]) : store(r[i.a], r[i.b]); });
    case Opcode::AddReal: return onReals(std::plus<double>());
    case Opcode::SubtractReal: return onReals(std::minus<double>());
    case Opcode::MultiplyReal: return onReals(std::multiplies<double>());
    case Opcode::DivideReal: return dividingReals(std::divides<double>());
    case Opcode::RemainderReal: return dividingReals([](double a, double b) { return std::fmod(a, b); });
    case Opcode::MinReal: return onReals([](double a, double b) { return std::min(a, b); });
    case Opcode::MaxReal: return onReals([](double a, double b) { return std::max(a, b); });
    case Opcode::AbsReal: return compute([i](Cell* r) { return storeReal(r[i.a], std::abs(realOf(r[i.b]))); });
    case Opcode::ToReal: return compute([i](Cell* r) { return storeReal(r[i.a], static_cast<double>(r[i.b])); });
    case Opcode::ToInt: return compute([i](Cell* r) { return operations::truncate(r[i.a], realOf(r[i.b])); });
    case Opcode::Join: return compute([&](Cell* r) { return operations::join(r[i.a], r[i.b], r[i.c], strings); });
    case Opcode::Length:
        return compute([&](Cell* r) { return store(r[i.a], static_cast<Cell>(characterCount(strings.text(r[i.b])))); });
    case Opcode::StartsWith:
        return onInts([&](Cell a, Cell b) { return strings.text(a).starts_with(strings.text(b)); });
    case Opcode::EndsWith: return onInts([&](Cell a, Cell b) { return strings.text(a).ends_with(strings.text(b)); });
    case Opcode::Contains:
        return onInts([&](Cell a, Cell b) { return strings.text(a).find(strings.text(b)) != std::string::npos; });
    case Opcode::CompareStrings:
        return onInts([&](Cell a, Cell b) { return strings.text(a).compare(strings.text(b)); });
    case Opcode::Break: return compute([](Cell*) { return FaultKind::BrokenInvariant; });
    default: return;
    }
}

} // namespace pathfront::inline engine
