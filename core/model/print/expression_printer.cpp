#include "core/model/print/expression_printer.h"

#include "core/model/check/list_functions.h"
#include "core/model/maps.h"
#include "core/model/name_table.h"
#include "core/model/placeholders.h"
#include "core/model/print/printer.h"
#include "core/model/string_tests.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace pathfront::inline model {
namespace {

// Beside those of precedence().
constexpr int kChoiceBinding = 0;
constexpr int kPrefixBinding = 100;
constexpr int kPrimaryBinding = 101;

/// An array or a record from the texts of its parts.
std::string printAggregate(const Type& type, std::vector<std::string> parts) {
    if (isEntry(type)) {
        return parts[kEntryKey] + ": " + parts[kEntryValue];
    }
    for (std::size_t i = 0; i < type.fields.size(); ++i) {
        parts[i] = type.fields[i].name + ": " + parts[i];
    }
    return type.element ? fmt::format("[{}]", fmt::join(parts, ", "))
                        : fmt::format("{} {{ {} }}", type.name, fmt::join(parts, ", "));
}

struct ExpressionPrinter {
    const Model& model;
    const std::vector<Field>& parameters;

    std::string print(const Expr& expr) const {
        using Kind = Expr::Kind;
        const std::vector<Expr>& parts = expr.operands;
        switch (expr.role) {
        case Expr::Role::Unchecked: return "_";
        case Expr::Role::Fresh: return "new " + *expr.value.as<std::string>();
        case Expr::Role::Choice:
        case Expr::Role::Active:
        case Expr::Role::Spelled:
        case Expr::Role::Raised: return *expr.value.as<std::string>();
        case Expr::Role::Complement: return "~" + above(kPrefixBinding, parts[1]);
        case Expr::Role::Listed: return fmt::format("{}[{}]", print(parts[0]), print(parts[1].operands[0]));
        default: break;
        }
        switch (expr.kind) {
        case Kind::Literal: return printLiteral(expr.value, *expr.type);
        case Kind::Constant: return model.constants[expr.index].name;
        case Kind::Variable: return model.variables[expr.index].name;
        case Kind::Parameter: return parameters[expr.index].name;
        case Kind::Unary: {
            const std::string operand = above(kPrefixBinding, parts[0]);
            return std::string(spelling(expr.op)) + (operand.starts_with('-') ? "(" + operand + ")" : operand);
        }
        case Kind::Binary: {
            const int binding = bindingOf(expr);
            const bool chains = bindingOf(parts[0]) == binding && !isComparison(expr.op);
            return fmt::format("{} {} {}", chains ? print(parts[0]) : above(binding, parts[0]), spelling(expr.op),
                               above(binding, parts[1]));
        }
        case Kind::Conditional:
            return fmt::format("{} ? {} : {}", above(kChoiceBinding, parts[0]), above(kChoiceBinding, parts[1]),
                               print(parts[2]));
        case Kind::Element: return fmt::format("{}[{}]", above(kPrefixBinding, parts[0]), print(parts[1]));
        case Kind::Field:
            return isLookup(expr) ? fmt::format("{}[{}]", above(kPrefixBinding, mapOf(expr)), print(keyOf(expr)))
                                  : field(parts[0], expr.index);
        case Kind::Aggregate: return expr.type->isList() ? list(parts) : printAggregate(*expr.type, each(parts));
        case Kind::Call: {
            const std::string& name = model.functions[expr.index].name;
            if (model.functions[expr.index].hidden && name == ListFunctions::kResized) {
                return print(parts[0]);
            }
            if (model.functions[expr.index].hidden && name == ListFunctions::kIndexOf) {
                return call(name, {parts[1], parts[0]});
            }
            const int binding = bindingOf(expr);
            return binding == kPrimaryBinding
                       ? call(name, parts)
                       : fmt::format("{} {} {}", above(binding, parts[0]), name, above(binding, parts[1]));
        }
        default:
            return call(isStringTest(expr.kind) ? nameIn(kStringTestNames, expr.kind)
                                                : nameIn(kBuiltInNames, expr.kind),
                        parts);
        }
    }

    std::string field(const Expr& record, int index) const {
        if (record.type->isList()) {
            return index == kListLength ? "len(" + print(record) + ")" : above(kPrefixBinding, record);
        }
        return above(kPrefixBinding, record) + "." + record.type->fields[index].name;
    }

    std::string list(const std::vector<Expr>& parts) const {
        std::vector<std::string> items = each(parts[kListItems].operands);
        if (const auto* length = parts[kListLength].value.as<std::int64_t>()) {
            items.resize(*length);
        }
        return fmt::format("[{}]", fmt::join(items, ", "));
    }

    int bindingOf(const Expr& expr) const {
        if (expr.role == Expr::Role::Fresh || expr.role == Expr::Role::Active || expr.role == Expr::Role::Spelled) {
            return kPrimaryBinding;
        }
        if (expr.kind == Expr::Kind::Unary || expr.role == Expr::Role::Complement) {
            return kPrefixBinding;
        }
        if (expr.kind == Expr::Kind::Call && model.functions[expr.index].hidden) {
            const std::string& name = model.functions[expr.index].name;
            return name == ListFunctions::kContains ? precedence(Operator::Less)
                   : name == ListFunctions::kEqual  ? precedence(Operator::Equal)
                                                    : kPrimaryBinding;
        }
        return expr.kind == Expr::Kind::Conditional ? kChoiceBinding
               : expr.kind == Expr::Kind::Binary    ? precedence(expr.op)
                                                    : kPrimaryBinding;
    }

    /// In brackets unless it binds more tightly than `binding`.
    std::string above(int binding, const Expr& expr) const {
        return bindingOf(expr) > binding ? print(expr) : "(" + print(expr) + ")";
    }

    std::vector<std::string> each(const std::vector<Expr>& expressions) const {
        std::vector<std::string> texts(expressions.size());
        std::ranges::transform(expressions, texts.begin(), [this](const Expr& expr) { return print(expr); });
        return texts;
    }

    std::string call(std::string_view name, const std::vector<Expr>& arguments) const {
        return fmt::format("{}({})", name, fmt::join(each(arguments), ", "));
    }
};

} // namespace

std::vector<std::string> builtInFunctions() {
    std::vector<std::string> names = namesIn(kBuiltInNames);
    std::ranges::copy(namesIn(kStringTestNames), std::back_inserter(names));
    names.insert(names.end(), {"keys", "values", "indexOf", "slice", "any", "all", "count"});
    return names;
}

std::string printExpression(const Model& model, const Expr& expr, const std::vector<Field>& parameters) {
    return ExpressionPrinter{model, parameters}.print(expr);
}

std::string printLiteral(const Value& value, const Type& type) {
    if (type.isToken()) {
        return printValue(shownValue(value, type));
    }
    if (type.isList()) {
        const Value::Record& fields = *value.as<Value::Record>();
        std::vector<std::string> items(*fields[kListLength].value.as<std::int64_t>());
        for (std::size_t i = 0; i < items.size(); ++i) {
            items[i] = printLiteral((*fields[kListItems].value.as<Value::List>())[i], *type.items().element);
        }
        return printAggregate(type.items(), std::move(items));
    }
    if (type.isScalar()) {
        return type.kind == Type::Kind::Enum ? type.name + "." + *value.as<std::string>() : printValue(value);
    }
    std::vector<std::string> parts;
    parts.reserve(type.length + type.fields.size());
    for (int i = 0; i < type.length; ++i) {
        parts.push_back(printLiteral((*value.as<Value::List>())[i], *type.element));
    }
    for (const Field& field : type.fields) {
        parts.push_back(printLiteral((*value.as<Value::Record>())[parts.size()].value, *field.type));
    }
    return printAggregate(type, std::move(parts));
}

const std::vector<Field>& parametersOf(const Model& model, int input) {
    static const std::vector<Field> none;
    return input == kNoInput ? none
                             : (input < std::ssize(model.inputs) ? model : model.written()).inputs[input].parameters;
}

} // namespace pathfront::inline model
