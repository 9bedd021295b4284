#include "core/model/check/checker.h"

#include "core/model/check/conversion.h"
#include "core/model/limits.h"
#include "core/model/maps.h"
#include "core/model/name_table.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/model/traversal.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace pathfront::inline model {
namespace {

TypeRef basicTypeNamed(std::string_view name) {
    for (const auto kind : {Type::Kind::Bool, Type::Kind::Int, Type::Kind::Real, Type::Kind::String}) {
        if (basicType(kind)->name == name) {
            return basicType(kind);
        }
    }
    return nullptr;
}

const TypeRef& unknownType() {
    return basicType(Type::Kind::Unknown);
}

bool allKnown(const std::vector<Field>& fields) {
    return std::ranges::none_of(fields, isUnknown, &Field::type);
}

bool isReserved(const Declaration& declaration) {
    const std::string& name = declaration.name.text;
    switch (declaration.kind) {
    case DeclarationKind::Enum:
    case DeclarationKind::Record: return basicTypeNamed(name) != nullptr;
    case DeclarationKind::Input:
    case DeclarationKind::Output: return false;
    case DeclarationKind::Procedure:
        return name == "push" || name == "pop" || name == "remove" || name == "for" || name == "if" || name == "emit";
    case DeclarationKind::Function:
        if (valueIn(kBuiltInNames, name)) {
            return true;
        }
        [[fallthrough]];
    default: return name == "true" || name == "false" || name == "if" || name == "else" || name == "emit";
    }
}

} // namespace

bool Checker::resolve(Symbol& symbol, const Name& use) {
    if (symbol.progress == Symbol::Progress::Started) {
        report(use.span, fmt::format("'{}' is defined in terms of itself", use.text));
        return false;
    }
    if (symbol.progress == Symbol::Progress::Waiting) {
        if (resolving_ >= limits::kNesting) {
            report(use.span, fmt::format("more than {} declarations wait on later ones; declare '{}' earlier",
                                         limits::kNesting, use.text));
            return false;
        }
        Scope outer = std::exchange(scope_, {symbol.entry});
        symbol.progress = Symbol::Progress::Started;
        ++resolving_;
        symbol.usable = define(symbol) && !(*symbol.entry)->broken;
        --resolving_;
        symbol.progress = Symbol::Progress::Done;
        scope_ = std::move(outer);
    }
    return symbol.usable;
}

bool Checker::define(const Symbol& symbol) {
    const Declaration& declaration = *symbol.entry->declaration;
    if (isReserved(declaration)) {
        report(declaration.name.span,
               fmt::format("'{}' is built into the language; choose another name", declaration.name.text));
    }
    switch (declaration.kind) {
    case DeclarationKind::Constant: {
        Constant& constant = model_.constants[symbol.index];
        return defineValue(declaration, constant.type, constant.value);
    }
    case DeclarationKind::Variable: {
        Variable& variable = model_.variables[symbol.index];
        defineValue(declaration, variable.type, variable.initial);
        return !isUnknown(variable.type);
    }
    case DeclarationKind::Enum: return !isUnknown(model_.types[symbol.index] = enumType(declaration));
    case DeclarationKind::Record: return !isUnknown(model_.types[symbol.index] = recordType(declaration));
    case DeclarationKind::Function: return defineFunction(declaration, symbol.index);
    case DeclarationKind::Procedure: fields(declaration, declaredProcedures_[symbol.index].parameters); return true;
    default: {
        const bool input = declaration.kind == DeclarationKind::Input;
        Signal& signal = (input ? model_.inputs : model_.outputs)[symbol.index];
        signal.cells = fields(declaration, signal.parameters);
        signal.isEvent = declaration.isEvent;
        if (signal.isEvent && signal.cells > limits::kEventCells) {
            report(declaration.name.span, fmt::format("an event may hold at most {} values", limits::kEventCells));
        }
        if (input) {
            checkStoredParameters(declaration, signal);
        }
        return true;
    }
    }
}

bool Checker::defineValue(const Declaration& declaration, TypeRef& type, Value& value) {
    const bool variable = declaration.kind == DeclarationKind::Variable;
    std::int64_t& cells = variable ? variableCells_ : constantCells_;
    if (cells > limits::kCells) {
        type = unknownType();
        return false;
    }
    type = declaration.type ? this->type(*declaration.type) : nullptr;
    std::optional<Value> given = declaration.value ? constant(*declaration.value, type) : std::nullopt;
    type = type ? type : unknownType();
    cells += type->cells;
    if (cells > limits::kCells) {
        report(declaration.name.span, fmt::format("a model's {} may hold at most {} values in all",
                                                  variable ? "variables" : "constants", limits::kCells));
    }
    const bool known = given.has_value();
    value = known ? std::move(*given) : defaultValue(*type);
    return known;
}

bool Checker::defineFunction(const Declaration& declaration, int index) {
    std::vector<Field> parameters; // not the model's, which move when the body adds a hidden function
    fields(declaration, parameters);
    model_.functions[index].parameters = parameters;
    model_.functions[index].body = faulty(declaration.name.span);
    if (!declaration.value) {
        return false;
    }
    const TypeRef result = declaration.type ? type(*declaration.type) : nullptr;
    scope_.parametersFrom = scope_.entry;
    scope_.parameters = &parameters;
    Expr body =
        result ? expressionOf(*declaration.value, result, "the function's value") : expression(*declaration.value);
    scope_.parameters = nullptr;
    const Extent extent = account(body, declaration.name.span);
    functionExtents_[index] = extent;
    model_.functions[index].body = std::move(body);
    return allKnown(parameters) && !extent.faulty;
}

TypeRef Checker::enumType(const Declaration& declaration) {
    Type type{Type::Kind::Enum, declaration.name.text};
    std::set<std::string_view> seen;
    for (const Name& member : declaration.members) {
        if (!seen.insert(member.text).second) {
            report(member.span, fmt::format("{} already has a member '{}'", type.name, member.text));
        }
        type.members.push_back(member.text);
    }
    if (type.members.empty()) {
        if (!declaration.broken) {
            report(declaration.name.span, "an enum needs at least one member");
        }
        return unknownType();
    }
    return std::make_shared<Type>(std::move(type));
}

TypeRef Checker::recordType(const Declaration& declaration) {
    Type type{Type::Kind::Record, declaration.name.text};
    type.cells = fields(declaration, type.fields);
    for (const Field& field : type.fields) {
        type.depth = std::max(type.depth, field.type->depth + 1);
    }
    if (type.fields.empty() && !declaration.broken) {
        report(declaration.name.span, "a record needs at least one field");
    } else if (type.depth > limits::kNesting) {
        report(declaration.name.span, fmt::format("this type is nested more than {} deep", limits::kNesting));
    } else if (!type.fields.empty() && allKnown(type.fields)) {
        return std::make_shared<Type>(std::move(type));
    }
    return unknownType();
}

TypeRef Checker::type(const TypeSyntax& syntax) {
    TypeRef type = basicTypeNamed(syntax.name.text);
    if (syntax.capacity && syntax.item.size() == 2) {
        TypeRef whole = basicType(Type::Kind::Int);
        const auto capacity = constant(*syntax.capacity, whole);
        type = mapTypeOf(syntax, capacity ? *capacity->as<std::int64_t>() : 1);
    } else if (syntax.capacity) {
        TypeRef whole = basicType(Type::Kind::Int);
        const TypeRef item = this->type(syntax.item.front());
        const auto capacity = constant(*syntax.capacity, whole);
        type = capacity ? boundedArray(item, *capacity->as<std::int64_t>(), syntax.capacity->span) : unknownType();
        type = isUnknown(type) ? type : listType(item, type->length);
    } else if (syntax.name.text == "token" && !types_.contains("token")) {
        type = tokenType();
    } else if (syntax.name.text == "list" && !types_.contains("list")) {
        report(syntax.name.span, "a list needs its items' type and its capacity, as in 'list<int, 8>'");
        type = unknownType();
    } else if (syntax.name.text == "map" && !types_.contains("map")) {
        report(syntax.name.span,
               "a map needs its keys' type, its values' type and its capacity, as in 'map<string, int, 8>'");
        type = unknownType();
    } else if (!type) {
        Symbol* symbol = find(types_, syntax.name);
        if (symbol == nullptr) {
            const std::string advice = suggest(syntax.name.text, types_, {"bool", "int", "real", "string", "token"});
            report(syntax.name.span,
                   fmt::format("unknown type '{}'{}", syntax.name.text,
                               advice.empty() ? "; the basic types are int, real, bool and string" : advice));
        }
        type = symbol != nullptr && resolve(*symbol, syntax.name) ? model_.types[symbol->index] : unknownType();
    }
    for (std::size_t i = syntax.lengths.size(); i-- > 0;) {
        TypeRef whole = basicType(Type::Kind::Int);
        const auto length = constant(syntax.lengths[i], whole);
        type = length ? boundedArray(type, *length->as<std::int64_t>(), syntax.lengths[i].span) : unknownType();
    }
    if (!syntax.reusable.empty()) {
        const DeclarationKind kind = (*scope_.entry)->kind;
        if (kind != DeclarationKind::Output && kind != DeclarationKind::Record) {
            report(syntax.reusable, "'reusable' belongs where the system gives the token, as in "
                                    "'output opened(fd: reusable token)'");
        } else if (!isUnknown(type) && !holdsToken(*type)) {
            report(syntax.reusable, fmt::format("only tokens can be reusable, and {} holds none", withArticle(*type)));
        }
    }
    return type;
}

TypeRef Checker::boundedArray(const TypeRef& element, std::int64_t length, Span span) {
    if (length < 1) {
        report(span, "an array or a list needs room for at least one element");
    } else if (length > limits::kCells / element->cells) {
        report(span, fmt::format("an array may hold at most {} values", limits::kCells));
    } else if (element->depth >= limits::kNesting) {
        report(span, fmt::format("this type is nested more than {} deep", limits::kNesting));
    } else if (!isUnknown(element)) {
        return arrayType(element, static_cast<int>(length));
    }
    return unknownType();
}

int Checker::fields(const Declaration& declaration, std::vector<Field>& fields) {
    const bool drawn = (declaration.kind == DeclarationKind::Input && !declaration.isEvent) ||
                       declaration.kind == DeclarationKind::Record;
    std::set<std::string_view> seen;
    int cells = 0;
    for (const FieldSyntax& syntax : declaration.fields) {
        if (!seen.insert(syntax.name.text).second) {
            report(syntax.name.span, fmt::format("'{}' is declared twice here", syntax.name.text));
        }
        Field field{syntax.name.text, type(syntax.type), {}, cells, !syntax.type.reusable.empty()};
        const bool hadRoom = cells <= limits::kCells;
        cells += hadRoom ? field.type->cells : 0;
        if (hadRoom && cells > limits::kCells) {
            report(syntax.span, fmt::format("these may hold at most {} values in all", limits::kCells));
        }
        if (cells > limits::kCells) {
            field.type = unknownType();
        }
        if (syntax.domain && !drawn) {
            report(syntax.domain->span, "this domain has no effect; only those of inputs and records do",
                   Severity::Warning);
        } else if (syntax.domain) {
            field.domain = domain(*syntax.domain, field.type);
        }
        fields.push_back(std::move(field));
    }
    return cells;
}

Domain Checker::domain(const DomainSyntax& syntax, TypeRef type) {
    while (type->element || type->isList()) {
        type = type->isMap ? valueTypeOf(*type) : itemType(*type);
    }
    if (type->isToken()) {
        report(syntax.span, "a token has no domain: the system chooses it");
    }
    if (isUnknown(type) || type->isToken()) {
        return {};
    }
    if (!type->isScalar() || (syntax.isRange && !type->isNumber())) {
        report(syntax.span, type->isScalar() ? fmt::format("a range needs numbers; for {}, list the values in braces",
                                                           withArticle(*type))
                                             : "a record takes its domains from its fields");
        return {};
    }
    Domain domain;
    if (syntax.isRange) {
        const auto low = constant(syntax.values[0], type);
        const auto high = constant(syntax.values[1], type);
        if (!low || !high) {
            return {};
        }
        if (type->kind == Type::Kind::Int ? *low->as<std::int64_t>() > *high->as<std::int64_t>()
                                          : *low->as<double>() > *high->as<double>()) {
            report(syntax.span,
                   fmt::format("this range is empty: {} is above {}", printValue(*low), printValue(*high)));
        }
        return {low, high};
    }
    if (syntax.values.empty()) {
        report(syntax.span, "a domain needs at least one value");
    }
    std::set<std::string> seen;
    for (const ExprSyntax& choice : syntax.values) {
        if (auto value = constant(choice, type); value && seen.insert(printValue(*value)).second) {
            domain.choices.push_back(std::move(*value));
        }
    }
    return domain;
}

void Checker::checkStoredParameters(const Declaration& declaration, const Signal& input) {
    for (std::size_t i = 0; i < input.parameters.size(); ++i) {
        const Name& name = declaration.fields[i].name;
        Symbol* symbol = find(values_, name);
        if (symbol != nullptr && symbol->kind() == DeclarationKind::Constant) {
            report(name.span,
                   fmt::format("there is already a constant called '{}', on line {}", name.text, symbol->entry->line));
        } else if (symbol != nullptr && resolve(*symbol, name)) {
            const TypeRef& stored = model_.variables[symbol->index].type;
            Expr value = node(Expr::Kind::Parameter, input.parameters[i].type, name.span);
            if (!convert(value, stored)) {
                report(name.span, fmt::format("this is stored in the variable '{}', which is {} and cannot hold {}",
                                              name.text, withArticle(*stored), withArticle(*value.type)));
            }
        }
    }
}

// A null `type` asks for any, and is set to the one found.
std::optional<Value> Checker::constant(const ExprSyntax& syntax, TypeRef& type, std::string_view advice) {
    const Expr expr = type ? expressionOf(syntax, type, "this value") : expression(syntax);
    type = type ? type : expr.type;
    const Extent extent = account(expr, syntax.span);
    if (extent.faulty || isUnknown(type)) {
        return std::nullopt;
    }
    bool readsParameters = false;
    forEachNode(expr,
                [&](const Expr& part) { readsParameters = readsParameters || part.kind == Expr::Kind::Parameter; });
    if (extent.readsVariables || readsParameters) {
        report(syntax.span, fmt::format("this must be a constant, so it cannot depend on a {}{}",
                                        extent.readsVariables ? "variable" : "parameter", advice));
        return std::nullopt;
    }
    if (expr.kind == Expr::Kind::Literal) {
        return expr.value;
    }
    auto outcome = evaluate_(model_, expr);
    if (const auto* fault = std::get_if<std::string>(&outcome)) {
        report(syntax.span, "this has no value: " + *fault);
        return std::nullopt;
    }
    return std::get<Value>(std::move(outcome));
}

} // namespace pathfront::inline model
