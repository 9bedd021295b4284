#include "core/model/check/conversion.h"

#include <algorithm>

namespace pathfront::inline model {
namespace {

bool canConvert(const Expr& expr, const Type& wanted) {
    if (isUnknown(expr.type) || wanted.kind == Type::Kind::Unknown || sameType(*expr.type, wanted)) {
        return true;
    }
    if (expr.kind == Expr::Kind::Aggregate && wanted.kind == Type::Kind::Array && expr.type->length == wanted.length) {
        return std::ranges::all_of(expr.operands, [&](const Expr& item) { return canConvert(item, *wanted.element); });
    }
    return expr.type->isNumber() && wanted.kind == Type::Kind::Real;
}

const Type& innermost(const Type& type) {
    return type.element ? innermost(*type.element) : type;
}

} // namespace

bool convert(Expr& expr, const TypeRef& wanted) {
    if (!canConvert(expr, *wanted)) {
        return false;
    }
    if (isUnknown(expr.type) || isUnknown(wanted) || sameType(*expr.type, *wanted)) {
        return true;
    }
    if (expr.kind == Expr::Kind::Aggregate) {
        for (Expr& item : expr.operands) {
            convert(item, wanted->element);
        }
    } else if (expr.kind == Expr::Kind::Literal) {
        expr.value = {static_cast<double>(*expr.value.as<std::int64_t>())};
    } else {
        Expr widened{.kind = Expr::Kind::ToReal, .span = expr.span};
        widened.operands.push_back(std::move(expr));
        expr = std::move(widened);
    }
    expr.type = wanted;
    return true;
}

TypeRef unify(std::span<Expr> expressions) {
    TypeRef common = expressions.front().type;
    for (const Expr& expr : expressions) {
        if (isUnknown(expr.type)) {
            return expr.type;
        }
        if (innermost(*expr.type).kind == Type::Kind::Real) {
            common = expr.type;
        }
    }
    if (!std::ranges::all_of(expressions, [&](const Expr& expr) { return canConvert(expr, *common); })) {
        return nullptr;
    }
    for (Expr& expr : expressions) {
        convert(expr, common);
    }
    return common;
}

std::string withArticle(const Type& type) {
    return (std::string_view("aeiouAEIO").find(type.name.front()) == std::string_view::npos ? "a " : "an ") + type.name;
}

} // namespace pathfront::inline model
