#include "core/io/token_walk.h"
#include "core/model/maps.h"

#include <nlohmann/json.hpp>

namespace pathfront::inline io {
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

bool isKeyedByName(const Type& type) {
    return type.isMap && (keyTypeOf(type)->kind == Type::Kind::String || keyTypeOf(type)->kind == Type::Kind::Enum);
}

Json jsonForSystem(const Value& value, const Type& type, const std::function<Json(std::int64_t)>& tokenJson) {
    if (isUncheckedIn(value, type)) {
        return jsonForSystem(shownValue(defaultValue(type), type), type, tokenJson);
    }
    if (const auto number = tokenIn(value, type)) {
        return tokenJson(*number);
    }
    if (const auto* entries = value.as<Value::List>(); entries != nullptr && isKeyedByName(type)) {
        Json object = Json::object();
        for (const Value& entry : *entries) {
            const Json parts = jsonForSystem(entry, itemTypeOf(type), tokenJson);
            object[parts.at("key").get<std::string>()] = parts.at("value");
        }
        return object;
    }
    if (const auto* items = value.as<Value::List>()) {
        Json list = Json::array();
        for (const Value& item : *items) {
            list.push_back(jsonForSystem(item, itemTypeOf(type), tokenJson));
        }
        return list;
    }
    if (const auto* fields = value.as<Value::Record>()) {
        Json object = Json::object();
        for (const NamedValue& field : *fields) {
            appendField(object, field.name,
                        jsonForSystem(field.value, fieldTypeOf(type.fields, field.name), tokenJson));
        }
        return object;
    }
    return jsonOf(value);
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

} // namespace pathfront::inline io
