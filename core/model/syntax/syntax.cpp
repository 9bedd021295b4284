#include "core/model/syntax/syntax.h"

#include <array>

namespace pathfront::inline model {

int precedence(Operator op) {
    switch (op) {
    case Operator::Or: return 1;
    case Operator::And: return 2;
    case Operator::BitOr: return 3;
    case Operator::BitXor: return 4;
    case Operator::BitAnd: return 5;
    case Operator::Equal:
    case Operator::NotEqual: return 6;
    case Operator::ShiftLeft:
    case Operator::ShiftRight: return 8;
    case Operator::Add:
    case Operator::Subtract: return 9;
    default: return isComparison(op) ? 7 : 10;
    }
}

Operator mirrored(Operator comparison) {
    switch (comparison) {
    case Operator::Less: return Operator::Greater;
    case Operator::LessEqual: return Operator::GreaterEqual;
    case Operator::Greater: return Operator::Less;
    case Operator::GreaterEqual: return Operator::LessEqual;
    default: return comparison;
    }
}

Operator opposite(Operator comparison) {
    switch (comparison) {
    case Operator::Less: return Operator::GreaterEqual;
    case Operator::LessEqual: return Operator::Greater;
    case Operator::Greater: return Operator::LessEqual;
    case Operator::GreaterEqual: return Operator::Less;
    case Operator::Equal: return Operator::NotEqual;
    default: return Operator::Equal;
    }
}

std::string_view spelling(Operator op) {
    static constexpr std::array<std::string_view, 21> kSpellings = {"!",  "~",  "-",  "*",  "/",  "%",  "+",
                                                                    "-",  "<<", ">>", "&",  "^",  "|",  "<",
                                                                    "<=", ">",  ">=", "==", "!=", "&&", "||"};
    return kSpellings.at(static_cast<std::size_t>(op));
}

} // namespace pathfront::inline model
