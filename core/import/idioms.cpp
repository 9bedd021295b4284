#include "core/import/idioms.h"

#include "core/import/flat_program.h"

namespace pathfront::importing {

void squareBothSides(Code& code) {
    if (code.kind != Code::Kind::Binary || !isComparison(code.op)) {
        return;
    }
    Code& root = code.parts[0];
    Code& bound = code.parts[1];
    if (root.kind == Code::Kind::Call && builtInName(root) == "sqrt" && root.parts.size() == 1 &&
        bound.kind == Code::Kind::Literal) {
        root = Code(root.parts[0]);
        bound = Code{.kind = Code::Kind::Binary, .parts = {bound, bound}, .op = Operator::Multiply};
    }
}

void spellOutDefault(Code& code) {
    if (!code.is(Operator::Or) || code.name != "||" || code.parts.size() != 2 ||
        code.parts[0].kind != Code::Kind::Name || code.parts[0].shape.is(Shape::Kind::Bool) ||
        code.parts[1].kind != Code::Kind::Literal || code.parts[1].shape.is(Shape::Kind::Bool)) {
        return;
    }
    Code blank = code.parts[1];
    blank.literal = blank.shape.isNumber() ? Value{std::int64_t{0}} : Value{std::string()};
    Code isGiven{.kind = Code::Kind::Binary, .parts = {code.parts[0], blank}, .op = Operator::NotEqual};
    isGiven.source = code.parts[0].source;
    isGiven.shape = {Shape::Kind::Bool};
    code.kind = Code::Kind::Conditional;
    code.parts.insert(code.parts.begin(), std::move(isGiven));
}

} // namespace pathfront::importing
