#include "core/engine/branch_decider.h"

#include <algorithm>
#include <cstring>

namespace pathfront::inline engine {

BranchDecider::BranchDecider(const Machine& machine)
    : model_(machine.model()), program_(machine.program()), gaps_(program_.temporaries + program_.frame.size()) {}

void BranchDecider::beginRun(const Zone& from, const std::vector<MomentGap>& gaps, MomentGap ofWait) {
    zone = from;
    std::ranges::fill(gaps_, MomentGap());
    std::ranges::copy(gaps, gaps_.begin() + program_.temporaries);
    if (!ofWait.isNone()) {
        gapAt(program_.parametersAt) = ofWait;
    }
    waysTaken.clear();
    decided_ = 0;
}

bool BranchDecider::nextRun() {
    while (!decisions_.empty() && ++decisions_.back().taken == decisions_.back().ways) {
        decisions_.pop_back();
    }
    return !decisions_.empty();
}

Cell BranchDecider::decide(Cell ways) {
    if (decided_ == decisions_.size()) {
        decisions_.push_back({0, ways});
    }
    return decisions_[decided_++].taken;
}

std::optional<UncertainTime> BranchDecider::sum(UncertainTime a, UncertainTime b) const {
    a = zone.simplest(a);
    b = zone.simplest(b);
    if (a.gap.isNone() || b.gap.isNone()) {
        return UncertainTime{a.offset + b.offset, a.gap.isNone() ? b.gap : a.gap};
    }
    if (a.gap.minus == b.gap.plus || b.gap.minus == a.gap.plus) {
        const MomentGap gap =
            a.gap.minus == b.gap.plus ? MomentGap{a.gap.plus, b.gap.minus} : MomentGap{b.gap.plus, a.gap.minus};
        return zone.simplest({a.offset + b.offset, gap});
    }
    return std::nullopt;
}

void BranchDecider::copyGaps(int into, int from, int cells) {
    std::memmove(&gapAt(into), &gapAt(from), cells * sizeof(MomentGap));
}

void BranchDecider::fix(int location) {
    if (const MomentGap gap = std::exchange(gapAt(location), {}); !gap.isNone()) {
        const Cell value = zone.least(gap) + decide(zone.most(gap) - zone.least(gap) + 1);
        zone.limit(gap, value);
        zone.limit({gap.minus, gap.plus}, -value);
        registers_[location] += value;
    }
}

UncertainTime BranchDecider::combined(int left, int right, bool subtracts) {
    // A model may use the largest int for "never", and no moment comes near that.
    static constexpr Cell kFar = Cell{1} << 61U;
    const auto timeAt = [this](int location, bool negated) {
        const Cell offset = std::clamp(registers_[location], -kFar, kFar);
        const MomentGap gap = gapAt(location);
        return negated ? UncertainTime{-offset, {gap.minus, gap.plus}} : UncertainTime{offset, gap};
    };
    for (;; fix(right)) {
        if (const std::optional<UncertainTime> result = sum(timeAt(left, false), timeAt(right, subtracts))) {
            return *result;
        }
    }
}

// Whole seconds of a time leave it uncertain within that second.
Cell BranchDecider::quotientOf(int location, Cell divisor) {
    const MomentGap gap = gapAt(location);
    const Cell offset = registers_[location];
    const Cell least = (offset + zone.least(gap)) / divisor;
    const Cell quotient = least + decide((offset + zone.most(gap)) / divisor - least + 1);
    zone.limit(gap, quotient * divisor + (quotient >= 0 ? divisor - 1 : 0) - offset);
    zone.limit({gap.minus, gap.plus}, offset - quotient * divisor + (quotient <= 0 ? divisor - 1 : 0));
    return quotient;
}

// Whether left <= right + more.
bool BranchDecider::isAtMost(int left, int right, Cell more) {
    const auto [offset, gap] = combined(left, right, true);
    const Cell bound = more - offset;
    if (zone.most(gap) <= bound || zone.least(gap) > bound) {
        return zone.most(gap) <= bound;
    }
    const bool holds = decide(2) == 0;
    holds ? zone.limit(gap, bound) : zone.limit({gap.minus, gap.plus}, -bound - 1);
    return holds;
}

auto BranchDecider::atChoice(const Instruction& jump, int choice) -> Action {
    const bool takesThisWay = decide(2) == 0;
    waysTaken[choice] = static_cast<int>(program_.frame[jump.b]) + (takesThisWay ? 0 : 1);
    return takesThisWay == (jump.opcode == Opcode::JumpIfEqual) ? Action::Jump : Action::Skip;
}

auto BranchDecider::atJump(const Instruction& jump) -> Action {
    if (const int choice = program_.sites[&jump - program_.code.data()].choice; choice >= 0) {
        return atChoice(jump, choice);
    }
    if (gapAt(jump.a).isNone() && gapAt(jump.b).isNone()) {
        return Action::Run;
    }
    const bool jumps = jump.opcode == Opcode::JumpIfLess ? isAtMost(jump.a, jump.b, -1)
                       : jump.opcode == Opcode::JumpIfAtMost
                           ? isAtMost(jump.a, jump.b, 0)
                           : isEqual(jump.a, jump.b) == (jump.opcode == Opcode::JumpIfEqual);
    return jumps ? Action::Jump : Action::Skip;
}

// Of one whose operands are the registers b and c.
auto BranchDecider::atOperation(const Instruction& i) -> Action {
    UncertainTime result;
    if (gapAt(i.b).isNone() && gapAt(i.c).isNone()) {
        gapAt(i.a) = {};
        return Action::Run;
    }
    if (i.opcode == Opcode::Add || i.opcode == Opcode::Subtract) {
        result = combined(i.b, i.c, i.opcode == Opcode::Subtract);
    } else if (i.opcode == Opcode::Min || i.opcode == Opcode::Max) {
        const int taken = isAtMost(i.b, i.c, 0) == (i.opcode == Opcode::Min) ? i.b : i.c;
        result = {registers_[taken], gapAt(taken)};
    } else if (i.opcode == Opcode::Divide && gapAt(i.c).isNone() && registers_[i.c] > 0) {
        result = {quotientOf(i.b, registers_[i.c])};
    } else {
        fix(i.b);
        fix(i.c);
        return atOperation(i);
    }
    registers_[i.a] = result.offset;
    gapAt(i.a) = result.gap;
    return Action::Skip;
}

auto BranchDecider::before(const Instruction& i, Cell* registers) -> Action {
    registers_ = registers;
    switch (i.opcode) {
    case Opcode::JumpIfEqual:
    case Opcode::JumpIfDifferent:
    case Opcode::JumpIfLess:
    case Opcode::JumpIfAtMost: return atJump(i);
    case Opcode::Stop:
    case Opcode::Jump:
    case Opcode::JumpIfLessReal:
    case Opcode::JumpIfAtMostReal:
    case Opcode::Fire:
    case Opcode::Rest:
    case Opcode::Break: break;
    case Opcode::Copy: copyGaps(i.a, i.b, 1); break;
    case Opcode::CopyMany: copyGaps(i.a, i.b, i.d); break;
    case Opcode::Load: copyGaps(i.a, i.b + static_cast<int>(registers[i.c]), i.d); break;
    case Opcode::Store: copyGaps(i.a + static_cast<int>(registers[i.c]), i.b, i.d); break;
    case Opcode::Emit:
        for (int place = i.b; const Field& parameter : model_.outputs[i.a].parameters) {
            for (int cell = 0; cell < parameter.type->cells; ++cell) {
                fix(program_.emitted[place] + cell);
            }
            ++place;
        }
        break;
    case Opcode::CompareCells: {
        bool isSame = true;
        for (int cell = 0; cell < i.d && isSame; ++cell) {
            isSame = gapAt(i.b + cell) == gapAt(i.c + cell) ? registers[i.b + cell] == registers[i.c + cell]
                                                            : isEqual(i.b + cell, i.c + cell);
        }
        registers[i.a] = isSame ? 0 : 1;
        gapAt(i.a) = {};
        return Action::Skip;
    }
    case Opcode::Offset:
    case Opcode::Abs:
    case Opcode::AbsReal:
    case Opcode::ToInt:
    case Opcode::ToReal:
    case Opcode::Length:
        fix(i.b);
        gapAt(i.a) = {};
        break;
    default: return atOperation(i);
    }
    return Action::Run;
}

} // namespace pathfront::inline engine
