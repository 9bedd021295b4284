#include "core/formats/tests/typed_values.h"
#include "core/model/maps.h"

#include <algorithm>

namespace pathfront::inline formats::exporting {
namespace {

const std::vector<Field>& parametersIn(const std::vector<Signal>& declared, std::string_view name) {
    static const std::vector<Field> kNone;
    const std::optional<int> index = indexOf(declared, name);
    return index ? declared[*index].parameters : kNone;
}

std::vector<TypedValue> typedFields(const Value::Record& values, const std::vector<Field>& fields) {
    std::vector<TypedValue> typed;
    for (const NamedValue& named : values) {
        typed.push_back({named.name, &named.value, &fieldTypeOf(fields, named.name)});
    }
    return typed;
}

} // namespace

bool TypedValue::hasFields() const {
    return value->as<Value::Record>() != nullptr || (isKeyedByName(*type) && value->as<Value::List>() != nullptr);
}

std::vector<TypedValue> TypedValue::parts() const {
    if (const auto* fields = value->as<Value::Record>()) {
        return typedFields(*fields, type->fields);
    }
    std::vector<TypedValue> typed;
    if (const auto* items = value->as<Value::List>()) {
        for (const Value& item : *items) {
            typed.push_back({"", &item, &itemTypeOf(*type)});
            if (isKeyedByName(*type) && isEntry(item)) {
                const std::vector<TypedValue> entry = typed.back().parts();
                if (const auto* key = entry[kEntryKey].value->as<std::string>()) {
                    typed.back() = {*key, entry[kEntryValue].value, entry[kEntryValue].type};
                }
            }
        }
    }
    return typed;
}

std::vector<TypedValue> typedArguments(const Step& step, const Model& model) {
    if (step.arguments.empty()) {
        return {};
    }
    const std::vector<Field>& parameters = parametersIn(model.inputs, step.input);
    std::vector<TypedValue> typed = typedFields(step.arguments, parameters);
    std::ranges::stable_sort(typed, {}, [&](const TypedValue& each) { return indexOf(parameters, each.name); });
    return typed;
}

std::vector<TypedValue> typedArguments(const Output& output, const Model& model) {
    std::vector<TypedValue> typed;
    if (output.arguments.empty()) {
        return typed;
    }
    const std::vector<Field>& parameters = parametersIn(model.outputs, output.name);
    for (const Value& value : output.arguments) {
        const std::string name = typed.size() < parameters.size() ? parameters[typed.size()].name : "";
        typed.push_back({name, &value, &fieldTypeOf(parameters, name)});
    }
    return typed;
}

} // namespace pathfront::inline formats::exporting
