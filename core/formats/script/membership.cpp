#include "core/formats/script/script_expr.h"

namespace pathfront::inline formats::importing {
namespace {

/// A copy for each comparison must not multiply the tree.
bool mayBeRepeated(const ScriptExpr& item) {
    return item.height <= 2 && item.parts.size() <= 2;
}

ScriptExpr comparisonOf(const ScriptExpr& item, Operator op, ScriptExpr other) {
    return {.kind = ScriptExpr::Kind::Binary,
            .name = std::string(pathfront::spelling(op)),
            .parts = {item, std::move(other)},
            .op = op,
            .height = 3};
}

} // namespace

ScriptExpr membershipOf(ScriptExpr item, ScriptExpr all) {
    if (all.kind != ScriptExpr::Kind::Array || all.parts.empty() || !mayBeRepeated(item)) {
        return {.kind = ScriptExpr::Kind::Call,
                .name = std::string(kMembership),
                .parts = {std::move(item), std::move(all)}};
    }
    ScriptExpr any{.kind = ScriptExpr::Kind::Binary,
                   .name = std::string(kMembership),
                   .op = Operator::Or,
                   .height = all.height + 1};
    for (ScriptExpr& choice : all.parts) {
        any.parts.push_back(comparisonOf(item, Operator::Equal, std::move(choice)));
    }
    return any;
}

ScriptExpr rangeTestOf(const ScriptExpr& item, ScriptExpr low, ScriptExpr high) {
    if (!mayBeRepeated(item)) {
        return {};
    }
    return {.kind = ScriptExpr::Kind::Binary,
            .parts = {comparisonOf(item, Operator::GreaterEqual, std::move(low)),
                      comparisonOf(item, Operator::LessEqual, std::move(high))},
            .op = Operator::And};
}

} // namespace pathfront::inline formats::importing
