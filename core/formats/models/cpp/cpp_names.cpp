#include "core/formats/models/cpp/cpp_names.h"

#include "core/formats/tests/cpp/cpp_text.h"
#include "core/formats/tests/identifiers.h"
#include "core/formats/tests/text.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathfront::inline formats::executable {

using exporting::Casing;
using exporting::identifiers;

CppNames::CppNames(const Model& model)
    : space(exporting::identifier((model.title.empty() ? "efsm" : model.title) + " model", Casing::Snake)),
      states(identifiers(namesOf(model.states), Casing::Pascal)),
      transitions(identifiers(namesOf(model.transitions), Casing::Pascal)),
      constants(identifiers(namesOf(model.constants), Casing::Camel)),
      variables(identifiers(namesOf(model.variables), Casing::Camel)),
      functions(identifiers(namesOf(model.functions), Casing::Camel, "compute")),
      inputs(identifiers(namesOf(model.inputs), Casing::Camel, "on")) {
    std::vector<std::string> names;
    for (const TypeRef& declared : model.types) {
        names.push_back(declared->name);
        parts_[declared->name] = declared->kind == Type::Kind::Enum ? identifiers(declared->members, Casing::Pascal)
                                                                    : parameters(declared->fields);
    }
    // A type that is named like one of the header's own gets a checksum.
    names.insert(names.end(), {"Fault", "Int", "List", "Machine", "Output", "Outputs", "Phase", "React", "State",
                               "Token", "Transition", "Value", "Variables"});
    names = identifiers(names, Casing::Pascal);
    for (std::size_t i = 0; i < model.types.size(); ++i) {
        types_[model.types[i]->name] = names[i];
    }
}

std::string CppNames::type(const Type& type) const {
    if (type.isList()) {
        return fmt::format("List<{}, {}>", this->type(*type.items().element), type.items().length);
    }
    switch (type.kind) {
    case Type::Kind::Int: return type.isToken() ? "Token" : "Int";
    case Type::Kind::Real: return "double";
    case Type::Kind::String: return "std::string";
    case Type::Kind::Array: return fmt::format("std::array<{}, {}>", this->type(*type.element), type.length);
    case Type::Kind::Enum:
    case Type::Kind::Record: return types_.at(type.name);
    default: return "bool";
    }
}

const std::vector<std::string>& CppNames::partsOf(const Type& type) const {
    static const std::vector<std::string> kOfList = {"items", "length"};
    return type.isList() ? kOfList : parts_.at(type.name);
}

std::string CppNames::aggregate(const Type& type, const std::string& parts) const {
    return this->type(type) + (type.element ? "{{" + parts + "}}" : "{" + parts + "}");
}

std::string CppNames::literal(const Value& value, const Type& type) const {
    if (const auto* items = value.as<Value::List>()) {
        return aggregate(type,
                         exporting::joined(*items, [&](const Value& item) { return literal(item, *type.element); }));
    }
    if (const auto* fields = value.as<Value::Record>()) {
        auto field = type.fields.begin();
        const auto print = [&](const NamedValue& named) { return literal(named.value, *field++->type); };
        return aggregate(type, exporting::joined(*fields, print));
    }
    if (const auto* text = value.as<std::string>()) {
        const auto member = std::ranges::find(type.members, *text) - type.members.begin();
        return type.kind == Type::Kind::Enum ? this->type(type) + "::" + partsOf(type)[member] : string(*text);
    }
    if (const auto* number = value.as<std::int64_t>()) {
        const std::string digits = exporting::cppInteger(*number);
        // Where Int is `long long`, a bare literal may be a `long`, which fits no overload best.
        return type.isToken() || !std::in_range<int>(*number) || *number == std::numeric_limits<int>::min()
                   ? aggregate(type, digits)
                   : digits;
    }
    return printValue(value);
}

std::vector<std::string> CppNames::parameters(const std::vector<Field>& fields) {
    constexpr std::array kOwn = {"blame", "give", "moveTo", "step", "trying", "valueOf"};
    std::vector<std::string> names = identifiers(namesOf(fields), Casing::Camel);
    for (std::string& name : names) {
        name += name.starts_with("compute") || std::ranges::count(kOwn, name) > 0 ? "_" : "";
    }
    return names;
}

std::string CppNames::string(std::string_view text) {
    return exporting::cppQuoted(text) + 's';
}

} // namespace pathfront::inline formats::executable
