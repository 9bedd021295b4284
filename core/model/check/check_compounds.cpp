#include "core/model/check/checker.h"

#include "core/model/building.h"
#include "core/model/check/conversion.h"
#include "core/model/maps.h"
#include "core/model/name_table.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathfront::inline model {
namespace {

std::string wrongCount(std::string_view callee, std::size_t wanted, std::size_t given) {
    return fmt::format("'{}' takes {}, not {}", callee, counted(wanted, "argument"), given);
}

} // namespace

bool Checker::arguments(const Name& callee, const std::vector<ExprSyntax>& given, const std::vector<Field>& parameters,
                        std::vector<Expr>& checked) {
    const bool matched = given.size() == parameters.size();
    if (!matched) {
        report(callee.span, wrongCount(callee.text, parameters.size(), given.size()));
    }
    for (std::size_t i = 0; i < given.size(); ++i) {
        checked.push_back(matched
                              ? expressionOf(given[i], parameters[i].type, "the argument '" + parameters[i].name + "'")
                              : expression(given[i], basicType(Type::Kind::Unknown)));
    }
    return matched;
}

Expr Checker::call(const ExprSyntax& syntax, const TypeRef& hint) {
    if (const auto kind = valueIn(kBuiltInNames, syntax.name.text)) {
        return builtIn(syntax, *kind);
    }
    if (isPop(syntax)) {
        return faulty(syntax.span, "'pop' changes its list, so it stands alone or as in 'x = pop(q)'; "
                                   "to look at the last item, write 'q[len(q) - 1]'");
    }
    if (syntax.name.text == "active" && !functions_.contains("active")) {
        return activeCall(syntax);
    }
    Symbol* symbol = find(functions_, syntax.name);
    if (std::optional<Expr> result = symbol == nullptr ? collectionCall(syntax, hint) : std::nullopt) {
        return std::move(*result);
    }
    if (symbol == nullptr && find(procedures_, syntax.name) != nullptr) {
        report(syntax.name.span, fmt::format("'{}' is a procedure, so it has no value", syntax.name.text));
    } else if (symbol == nullptr) {
        report(syntax.name.span, fmt::format("unknown function '{}'{}", syntax.name.text,
                                             syntax.name.text == "in" || syntax.name.text == "In"
                                                 ? "; did you mean 'active'?"
                                                 : suggest(syntax.name.text, functions_, builtInFunctions())));
    }
    if (symbol == nullptr || !resolve(*symbol, syntax.name)) {
        for (const ExprSyntax& argument : syntax.operands) {
            expression(argument, basicType(Type::Kind::Unknown));
        }
        return faulty(syntax.span);
    }
    const std::vector<Field> parameters = model_.functions[symbol->index].parameters; // arguments may add functions
    Expr expr = node(Expr::Kind::Call, model_.functions[symbol->index].body.type, syntax.span, symbol->index);
    return arguments(syntax.name, syntax.operands, parameters, expr.operands) ? std::move(expr) : faulty(syntax.span);
}

Expr Checker::builtIn(const ExprSyntax& syntax, Expr::Kind kind) {
    const std::string& name = syntax.name.text;
    Expr expr = node(kind, nullptr, syntax.span);
    for (const ExprSyntax& argument : syntax.operands) {
        expr.operands.push_back(expression(argument));
    }
    const std::size_t count = expr.operands.size();
    if (kind == Expr::Kind::Min || kind == Expr::Kind::Max) {
        if (count < 2) {
            return faulty(syntax.name.span, fmt::format("'{}' takes two or more numbers", name));
        }
    } else if (count != 1) {
        return faulty(syntax.name.span, wrongCount(name, 1, count));
    }
    const TypeRef given = unify(expr.operands);
    if (given && isUnknown(given)) {
        return faulty(syntax.span);
    }
    if (kind == Expr::Kind::Length && given->isList()) {
        return placed(formulas::fieldOf(std::move(expr.operands[0]), kListLength), syntax.span);
    }
    if (kind == Expr::Kind::Length) {
        expr.type = basicType(Type::Kind::Int);
        return given->kind == Type::Kind::String || given->kind == Type::Kind::Array
                   ? std::move(expr)
                   : faulty(syntax.span,
                            fmt::format("'len' takes a string, an array or a list, not {}", withArticle(*given)));
    }
    if (!given || !given->isNumber()) {
        return faulty(syntax.span, fmt::format("'{}' takes only numbers", name));
    }
    const bool converts = kind == Expr::Kind::ToInt || kind == Expr::Kind::ToReal;
    expr.type = converts ? basicType(kind == Expr::Kind::ToInt ? Type::Kind::Int : Type::Kind::Real) : given;
    return expr;
}

Expr Checker::element(const ExprSyntax& syntax) {
    Expr expr = node(Expr::Kind::Element, nullptr, syntax.span);
    expr.operands.push_back(expression(syntax.operands[0]));
    if (const Expr& map = expr.operands[0]; map.type->isMap) {
        Expr key = expressionOf(syntax.operands[1], keyTypeOf(*map.type), "the key");
        return isUnknown(key.type) || !mayRepeat(map, 2, syntax.span) ? faulty(syntax.span)
                                                                      : lists_.lookup(map, std::move(key), expr.span);
    }
    const TypeRef indexType = basicType(isUnknown(expr.operands[0].type) ? Type::Kind::Unknown : Type::Kind::Int);
    expr.operands.push_back(expressionOf(syntax.operands[1], indexType, "an index"));
    const TypeRef& array = expr.operands[0].type;
    if (array->isList()) {
        if (!mayRepeat(expr.operands[0], 2, syntax.span)) {
            return faulty(syntax.span);
        }
        return placed(lists_.item(expr.operands[0], std::move(expr.operands[1]), Expr::Role::Listed), syntax.span);
    }
    if (!array->element) {
        return faulty(syntax.span,
                      isUnknown(array)
                          ? ""
                          : fmt::format("only an array or a list has elements, and this is {}", withArticle(*array)));
    }
    if (const auto* index = expr.operands[1].value.as<std::int64_t>();
        index != nullptr && expr.operands[1].kind == Expr::Kind::Literal && !isUnknown(expr.operands[1].type) &&
        (*index < 0 || *index >= array->length)) {
        report(syntax.operands[1].span,
               fmt::format("this index is a model fault: the elements are numbered 0 to {}", array->length - 1),
               Severity::Warning);
    }
    expr.type = array->element;
    return expr;
}

void Checker::referToPart(const Type& type, std::size_t index, const Name& use) {
    const Entry& entry = *types_.at(type.name).entry;
    refer(use, entry, type.kind == Type::Kind::Enum ? entry->members[index] : entry->fields[index].name);
}

std::optional<int> Checker::fieldNamed(const Type& record, const Name& name) {
    const auto index = indexOf(record.fields, name.text);
    if (index) {
        referToPart(record, *index, name);
    } else if (record.kind != Type::Kind::Unknown) {
        report(name.span, fmt::format("{} has no field '{}'{}", withArticle(record), name.text,
                                      didYouMean(name.text, namesOf(record.fields))));
    }
    return index;
}

Expr Checker::field(const ExprSyntax& syntax) {
    const ExprSyntax& owner = syntax.operands[0];
    const Name& part = syntax.name;
    const auto isValue = [&](const std::string& name) {
        return values_.contains(name) || localNamed(name) != nullptr ||
               (scope_.parameters != nullptr && indexOf(*scope_.parameters, name));
    };
    if (owner.kind == ExprSyntax::Kind::Name && !isValue(owner.name.text)) {
        if (!types_.contains(owner.name.text) && !scope_.parametersUnknown) {
            if (const std::string advice = suggest(owner.name.text, types_); !advice.empty()) {
                return faulty(owner.span, fmt::format("unknown name '{}'{}", owner.name.text, advice));
            }
        } else if (Symbol* symbol = find(types_, owner.name)) {
            if (!resolve(*symbol, owner.name)) {
                return faulty(syntax.span);
            }
            const TypeRef& type = model_.types[symbol->index];
            const auto member = std::ranges::find(type->members, part.text);
            if (member == type->members.end()) {
                return faulty(part.span, fmt::format("{} has no member '{}'{}", type->name, part.text,
                                                     didYouMean(part.text, type->members)));
            }
            referToPart(*type, member - type->members.begin(), part);
            return placed({.type = type, .value = {part.text}}, syntax.span);
        }
    }
    Expr expr = node(Expr::Kind::Field, nullptr, syntax.span);
    const TypeRef record = expr.operands.emplace_back(expression(owner)).type;
    if (record->isList()) {
        return faulty(part.span, record->isMap
                                     ? "a map has no fields; it has 'm[key]', 'len(m)', 'keys(m)' and 'values(m)'"
                                     : "a list has no fields; 'len(...)' gives its length");
    }
    const auto index = fieldNamed(*record, part);
    if (!index) {
        return faulty(part.span);
    }
    expr.index = *index;
    expr.type = record->fields[*index].type;
    return expr;
}

Expr Checker::array(const ExprSyntax& syntax, const TypeRef& hint) {
    Expr expr = node(Expr::Kind::Aggregate, nullptr, syntax.span);
    for (const ExprSyntax& item : syntax.operands) {
        expr.operands.push_back(expression(item, hint && hint->element ? hint->element : hint));
    }
    const TypeRef element = expr.operands.empty() ? basicType(Type::Kind::Unknown) : unify(expr.operands);
    if (!element) {
        return faulty(syntax.span, "an array's elements must have one type");
    }
    expr.type = boundedArray(element, std::ssize(expr.operands), syntax.span);
    return expr;
}

Expr Checker::record(const ExprSyntax& syntax, const TypeRef& hint) {
    const TypeRef type = syntax.name ? this->type({.name = syntax.name}) : hint;
    if (!type) {
        return faulty(syntax.span, "write the record's type before the braces");
    }
    if (type->isMap) {
        return faulty(syntax.span, "a map is written in square brackets, as '[]' or '[key: value]'");
    }
    if (type->kind != Type::Kind::Record || type->isList()) {
        return faulty(syntax.span, isUnknown(type) ? "" : fmt::format("{} is not a record", withArticle(*type)));
    }
    Expr expr = node(Expr::Kind::Aggregate, type, syntax.span);
    expr.operands.resize(type->fields.size());
    bool misnamed = false;
    for (std::size_t i = 0; i < syntax.fields.size(); ++i) {
        const Name& name = syntax.fields[i];
        const auto index = fieldNamed(*type, name);
        if (!index) {
            misnamed = true;
            continue;
        }
        if (expr.operands[*index].type) {
            report(name.span, fmt::format("'{}' is given twice", name.text));
        }
        expr.operands[*index] =
            expressionOf(syntax.operands[i], type->fields[*index].type, "the field '" + name.text + "'");
    }
    for (std::size_t i = 0; i < type->fields.size(); ++i) {
        if (!expr.operands[i].type) {
            return faulty(syntax.span,
                          misnamed ? "" : fmt::format("the field '{}' has no value here", type->fields[i].name));
        }
    }
    return expr;
}

} // namespace pathfront::inline model
