#pragma once

#include "core/engine/executor.h"

namespace pathfront::inline explore {

/// Whether a guard could come out as wanted if the atomic conditions that `isOpen` names could go either way. The
/// others are taken as the executor has them.
template <typename IsOpen>
bool mayComeOut(Executor& executor, const Expr& condition, bool wanted, const IsOpen& isOpen) {
    if (condition.is(Operator::Not)) {
        return mayComeOut(executor, condition.operands[0], !wanted, isOpen);
    }
    if (!condition.isLogical()) {
        return isOpen(condition) || executor.truth(condition) == wanted;
    }
    const bool left = mayComeOut(executor, condition.operands[0], wanted, isOpen);
    return left == (condition.is(Operator::And) == wanted) ? mayComeOut(executor, condition.operands[1], wanted, isOpen)
                                                           : left;
}

} // namespace pathfront::inline explore
