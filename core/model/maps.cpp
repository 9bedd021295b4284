#include "core/model/maps.h"

#include <fmt/format.h>

namespace pathfront::inline model {

TypeRef mapType(const TypeRef& key, const TypeRef& value, int capacity) {
    const TypeRef entry = std::make_shared<Type>(Type{.kind = Type::Kind::Record,
                                                      .name = fmt::format("entry<{}, {}>", key->name, value->name),
                                                      .fields = {{"key", key, {}, 0}, {"value", value, {}, key->cells}},
                                                      .cells = key->cells + value->cells,
                                                      .depth = std::max(key->depth, value->depth) + 1});
    Type map = *listType(entry, capacity);
    map.name = fmt::format("map<{}, {}, {}>", key->name, value->name, capacity);
    map.isMap = true;
    return std::make_shared<Type>(std::move(map));
}

bool isEntry(const Type& type) {
    return type.kind == Type::Kind::Record && type.name.starts_with("entry<");
}

const TypeRef& keyTypeOf(const Type& map) {
    return map.items().element->fields[kEntryKey].type;
}

const TypeRef& valueTypeOf(const Type& map) {
    return map.items().element->fields[kEntryValue].type;
}

bool holdsMap(const Type& type) {
    return type.isMap || (type.element && holdsMap(*type.element)) ||
           std::ranges::any_of(type.fields, [](const Field& field) { return holdsMap(*field.type); });
}

Value entryValue(Value key, Value value) {
    return {Value::Record{{"key", std::move(key)}, {"value", std::move(value)}}};
}

bool isEntry(const Value& value) {
    const auto* fields = value.as<Value::Record>();
    return fields != nullptr && value.meaning != Value::Meaning::OwnRecord && fields->size() == 2 &&
           (*fields)[kEntryKey].name == "key" && (*fields)[kEntryValue].name == "value";
}

bool isLookup(const Expr& expr) {
    return expr.kind == Expr::Kind::Field && expr.operands[0].role == Expr::Role::Keyed;
}

const Expr& mapOf(const Expr& lookup) {
    return lookup.operands[0].operands[0].operands[0];
}

} // namespace pathfront::inline model
