#include "core/engine/encoding.h"
#include "core/engine/executor.h"
#include "core/model/placeholders.h"
#include "core/model/spelling.h"
#include "core/model/string_tests.h"

#include <algorithm>
#include <cmath>
#include <limits>

// Branch distance tells a search how far a guard is from holding. This is Tracey's, with K = kFailureDistance. It is 0
// for a condition that holds, and otherwise K plus the gap between the two sides of a comparison; `&&` adds the
// distances of its operands and `||` takes the smaller. The gap between strings is their edit distance, and that
// between arrays or records is the sum over their parts. The time is linear in the size of the guard and its values,
// apart from the edit distances.

namespace pathfront::inline engine {
namespace {

template <typename T>
bool holds(Operator comparison, const T& a, const T& b) {
    switch (comparison) {
    case Operator::Less: return a < b;
    case Operator::LessEqual: return a <= b;
    case Operator::Greater: return a > b;
    default: return a >= b;
    }
}

/// The edit distance from the part to the nearest piece of the text that the test looks at.
double distanceToPass(Expr::Kind test, std::string_view text, std::string_view part) {
    const std::size_t last = text.size() - std::min(text.size(), part.size());
    int least = std::numeric_limits<int>::max();
    for (std::size_t at = test == Expr::Kind::EndsWith ? last : 0; at <= (test == Expr::Kind::StartsWith ? 0 : last);
         ++at) {
        least = std::min(least, editDistance(text.substr(at, part.size()), part));
    }
    return least;
}

} // namespace

const Machine::ConditionCode* Executor::evaluateSides(const Expr& condition) {
    const Machine::ConditionCode& code = machine_->conditionCode(condition.condition);
    return interpreter_.run(&machine_->program().code[code.entry], false).fault == FaultKind::None ? &code : nullptr;
}

Value::List Executor::sides(const Expr& condition) {
    const Machine::ConditionCode* code = evaluateSides(condition);
    if (code == nullptr) {
        return {};
    }
    if (condition.kind != Expr::Kind::Binary && !isStringTest(condition.kind)) {
        return {interpreter_.valueAt(code->left, *condition.type)};
    }
    const Type& type = *condition.operands[0].type;
    return {shownValue(interpreter_.valueAt(code->left, type), type),
            shownValue(interpreter_.valueAt(code->right, type), type)};
}

double Executor::distance(int transition) {
    const auto& guard = machine_->model().transitions[transition].guard;
    return guard ? distance(*guard, true) : 0;
}

double Executor::distance(const Expr& condition, bool wanted) {
    if (condition.is(Operator::Not)) {
        return distance(condition.operands[0], !wanted);
    }
    if (condition.isLogical()) {
        const double left = distance(condition.operands[0], wanted);
        const double right = distance(condition.operands[1], wanted);
        return condition.is(Operator::And) == wanted ? left + right : std::min(left, right);
    }
    const std::optional<bool> value = truth(condition);
    if (value == wanted) {
        return 0;
    }
    if (!value || (condition.kind != Expr::Kind::Binary && !(wanted && isStringTest(condition.kind)))) {
        return kFailureDistance;
    }
    const Machine::ConditionCode& code = machine_->conditionCode(condition.condition);
    const Cell* registers = interpreter_.registers();
    if (isStringTest(condition.kind)) {
        const StringHandles& strings = interpreter_.strings;
        return distanceToPass(condition.kind, strings.text(registers[code.left]), strings.text(registers[code.right])) +
               kFailureDistance;
    }
    return difference(*condition.operands[0].type, registers + code.left, registers + code.right) + kFailureDistance;
}

std::optional<bool> Executor::truth(const Expr& condition) {
    if (condition.isLogical()) {
        const std::optional<bool> left = truth(condition.operands[0]);
        if (left && condition.is(Operator::Not)) {
            return !*left;
        }
        return !left || *left == condition.is(Operator::Or) ? left : truth(condition.operands[1]);
    }
    const Machine::ConditionCode* code = evaluateSides(condition);
    if (code == nullptr) {
        return std::nullopt;
    }
    const Cell* left = interpreter_.registers() + code->left;
    if (isStringTest(condition.kind)) {
        return passesStringTest(condition.kind, interpreter_.strings.text(*left),
                                interpreter_.strings.text(interpreter_.registers()[code->right]));
    }
    if (condition.kind != Expr::Kind::Binary) {
        return *left != 0;
    }
    const Cell* right = interpreter_.registers() + code->right;
    const Type& type = *condition.operands[0].type;
    const Operator op = condition.op;
    if (op == Operator::Equal || op == Operator::NotEqual) {
        return std::equal(left, left + type.cells, right) == (op == Operator::Equal);
    }
    if (type.kind == Type::Kind::String) {
        return holds(op, interpreter_.strings.text(*left), interpreter_.strings.text(*right));
    }
    return type.kind == Type::Kind::Real ? holds(op, realOf(*left), realOf(*right)) : holds(op, *left, *right);
}

std::optional<double> Executor::gap(const Expr& comparison) {
    const Machine::ConditionCode* code = evaluateSides(comparison);
    if (code == nullptr) {
        return std::nullopt;
    }
    const Cell* left = interpreter_.registers() + code->left;
    const Cell* right = interpreter_.registers() + code->right;
    const Type& type = *comparison.operands[0].type;
    if (type.kind == Type::Kind::Real) {
        return realOf(*left) - realOf(*right);
    }
    return difference(type, left, right) * (*left < *right ? -1 : 1);
}

double Executor::difference(const Type& type, const Cell* left, const Cell* right) const {
    double sum = 0;
    switch (type.kind) {
    case Type::Kind::Real: return std::abs(realOf(*left) - realOf(*right));
    case Type::Kind::String: return editDistance(interpreter_.strings.text(*left), interpreter_.strings.text(*right));
    case Type::Kind::Array:
        for (int at = 0; at < type.cells; at += type.element->cells) {
            sum += difference(*type.element, left + at, right + at);
        }
        return sum;
    case Type::Kind::Record:
        for (const Field& field : type.fields) {
            sum += difference(*field.type, left + field.offset, right + field.offset);
        }
        return sum;
    default:
        return static_cast<double>(static_cast<std::uint64_t>(std::max(*left, *right)) -
                                   static_cast<std::uint64_t>(std::min(*left, *right)));
    }
}

} // namespace pathfront::inline engine
