#include "core/model/syntax.h"

#include <array>

namespace pathfront {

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
    static constexpr std::array<std::string_view, 15> kSpellings = {"!",  "-", "*",  "/",  "%",  "+",  "-", "<",
                                                                    "<=", ">", ">=", "==", "!=", "&&", "||"};
    return kSpellings.at(static_cast<std::size_t>(op));
}

} // namespace pathfront
