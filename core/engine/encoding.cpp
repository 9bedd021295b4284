#include "core/engine/encoding.h"

#include <algorithm>

namespace pathfront::inline engine {

void encode(const Value& value, const Type& type, const StringEncoder& handleOf, std::vector<Cell>& cells) {
    switch (type.kind) {
    case Type::Kind::Unknown:
    case Type::Kind::Bool: cells.push_back(*value.as<bool>() ? 1 : 0); break;
    case Type::Kind::Int: cells.push_back(*value.as<std::int64_t>()); break;
    case Type::Kind::Real: cells.push_back(cellOf(*value.as<double>())); break;
    case Type::Kind::String: cells.push_back(handleOf(*value.as<std::string>())); break;
    case Type::Kind::Enum:
        cells.push_back(std::ranges::find(type.members, *value.as<std::string>()) - type.members.begin());
        break;
    case Type::Kind::Array:
        for (const Value& item : *value.as<Value::List>()) {
            encode(item, *type.element, handleOf, cells);
        }
        break;
    case Type::Kind::Record:
        for (std::size_t i = 0; i < type.fields.size(); ++i) {
            encode((*value.as<Value::Record>())[i].value, *type.fields[i].type, handleOf, cells);
        }
        break;
    }
}

Value decode(const Cell* cells, const Type& type, const StringDecoder& textOf) {
    switch (type.kind) {
    case Type::Kind::Int: return {*cells};
    case Type::Kind::Real: return {realOf(*cells)};
    case Type::Kind::String: return {textOf(*cells)};
    case Type::Kind::Enum: return {type.members[*cells]};
    case Type::Kind::Array: {
        Value::List items;
        for (int i = 0; i < type.length; ++i) {
            items.push_back(decode(cells + i * type.element->cells, *type.element, textOf));
        }
        return {std::move(items)};
    }
    case Type::Kind::Record: {
        Value::Record fields;
        for (const Field& field : type.fields) {
            fields.push_back({field.name, decode(cells + field.offset, *field.type, textOf)});
        }
        return {std::move(fields)};
    }
    default: return {*cells != 0};
    }
}

} // namespace pathfront::inline engine
