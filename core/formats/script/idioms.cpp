#include "core/formats/script/idioms.h"

#include "core/formats/script/flat_program.h"

namespace pathfront::inline formats::importing {

void squareBothSides(ScriptExpr& code) {
    if (code.kind != ScriptExpr::Kind::Binary || !isComparison(code.op)) {
        return;
    }
    ScriptExpr& root = code.parts[0];
    ScriptExpr& bound = code.parts[1];
    if (root.kind == ScriptExpr::Kind::Call && builtInName(root) == "sqrt" && root.parts.size() == 1 &&
        bound.kind == ScriptExpr::Kind::Literal) {
        root = ScriptExpr(root.parts[0]);
        bound = ScriptExpr{.kind = ScriptExpr::Kind::Binary, .parts = {bound, bound}, .op = Operator::Multiply};
    }
}

void spellOutDefault(ScriptExpr& code) {
    if (!code.is(Operator::Or) || code.name != "||" || code.parts.size() != 2 ||
        code.parts[0].kind != ScriptExpr::Kind::Name || code.parts[0].shape.is(InferredType::Kind::Bool) ||
        code.parts[1].kind != ScriptExpr::Kind::Literal || code.parts[1].shape.is(InferredType::Kind::Bool)) {
        return;
    }
    ScriptExpr blank = code.parts[1];
    blank.literal = blank.shape.isNumber() ? Value{std::int64_t{0}} : Value{std::string()};
    ScriptExpr isGiven{.kind = ScriptExpr::Kind::Binary, .parts = {code.parts[0], blank}, .op = Operator::NotEqual};
    isGiven.source = code.parts[0].source;
    isGiven.shape = {InferredType::Kind::Bool};
    code.kind = ScriptExpr::Kind::Conditional;
    code.parts.insert(code.parts.begin(), std::move(isGiven));
}

} // namespace pathfront::inline formats::importing
