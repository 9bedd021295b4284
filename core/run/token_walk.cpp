#include "core/run/token_walk.h"

#include "core/model/placeholders.h"

namespace pathfront {
namespace {

const Type& unknownType() {
    return *basicType(Type::Kind::Unknown);
}

} // namespace

const Type& itemTypeOf(const Type& type) {
    const Type& array = type.isList() ? type.items() : type;
    return array.element ? *array.element : unknownType();
}

const Type& fieldTypeOf(const std::vector<Field>& fields, std::string_view name) {
    const std::optional<int> index = indexOf(fields, name);
    return index ? *fields[*index].type : unknownType();
}

std::optional<std::int64_t> tokenIn(const Value& value, const Type& type) {
    return type.isToken() ? tokenOf(value) : std::nullopt;
}

void forEachLeaf(Value& value, const std::function<void(Value&)>& visit) {
    if (auto* items = std::get_if<Value::List>(&value.data)) {
        for (Value& item : *items) {
            forEachLeaf(item, visit);
        }
    } else if (auto* fields = std::get_if<Value::Record>(&value.data); fields != nullptr && !tokenOf(value)) {
        for (NamedValue& field : *fields) {
            forEachLeaf(field.value, visit);
        }
    } else {
        visit(value);
    }
}

std::set<std::int64_t> tokensIn(std::vector<Output> outputs) {
    std::set<std::int64_t> numbers;
    for (Output& output : outputs) {
        for (Value& argument : output.arguments) {
            forEachLeaf(argument, [&](const Value& leaf) {
                if (const auto number = tokenOf(leaf)) {
                    numbers.insert(*number);
                }
            });
        }
    }
    return numbers;
}

} // namespace pathfront
