#include "core/formats/models/writing/rivals.h"

#include <algorithm>

namespace pathfront::inline formats::writers {
namespace {

bool sameForm(const Expr& a, const Expr& b) {
    return a.kind == b.kind && a.op == b.op && a.index == b.index && a.value == b.value &&
           std::ranges::equal(a.operands, b.operands, sameForm);
}

bool excludes(const Expr& a, const Expr& b) {
    if (a.is(Operator::And)) {
        return excludes(a.operands[0], b) || excludes(a.operands[1], b);
    }
    if (b.is(Operator::And)) {
        return excludes(b, a);
    }
    if (a.is(Operator::Not) != b.is(Operator::Not)) {
        return a.is(Operator::Not) ? sameForm(a.operands[0], b) : sameForm(a, b.operands[0]);
    }
    const auto compares = [](const Expr& expr) { return expr.kind == Expr::Kind::Binary && isComparison(expr.op); };
    if (!compares(a) || !compares(b) || !sameForm(a.operands[0], b.operands[0])) {
        return false;
    }
    if (sameForm(a.operands[1], b.operands[1])) {
        return a.op == opposite(b.op);
    }
    const auto pins = [](const Expr& expr) {
        return expr.op == Operator::Equal && expr.operands[1].kind == Expr::Kind::Literal;
    };
    return pins(a) && pins(b);
}

} // namespace

std::vector<const Transition*> rivalsOf(std::span<const Transition* const> siblings, const Transition& later) {
    std::vector<const Transition*> rivals;
    for (const Transition* earlier : siblings) {
        if (earlier == &later) {
            break;
        }
        if (earlier->input == later.input && earlier->after == later.after &&
            !(earlier->guard && later.guard && excludes(*earlier->guard, *later.guard))) {
            rivals.push_back(earlier);
        }
    }
    return rivals;
}

} // namespace pathfront::inline formats::writers
