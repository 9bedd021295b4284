#include "core/model/type.h"

#include "core/model/maps.h"
#include "core/model/placeholders.h"

#include <algorithm>
#include <array>

namespace pathfront::inline model {
namespace {

void collectLeaves(const Type& type, const Domain& domain, std::vector<Leaf>& leaves) {
    if (type.isScalar()) {
        leaves.push_back({&type, &domain});
    }
    for (int i = 0; i < type.length; ++i) {
        collectLeaves(*type.element, domain, leaves);
    }
    for (const Field& field : type.fields) {
        collectLeaves(*field.type, domainOf(field, type, domain), leaves);
    }
}

} // namespace

const TypeRef& basicType(Type::Kind kind) {
    static const std::array<TypeRef, 5> kTypes = {
        std::make_shared<Type>(Type{Type::Kind::Unknown, "?"}), std::make_shared<Type>(Type{Type::Kind::Bool, "bool"}),
        std::make_shared<Type>(Type{Type::Kind::Int, "int"}), std::make_shared<Type>(Type{Type::Kind::Real, "real"}),
        std::make_shared<Type>(Type{Type::Kind::String, "string"})};
    return kTypes.at(static_cast<std::size_t>(kind));
}

TypeRef arrayType(const TypeRef& element, int length) {
    std::string name = element->name;
    name.insert(std::min(name.find('[', name.rfind('>') + 1), name.size()), "[" + std::to_string(length) + "]");
    return std::make_shared<Type>(Type{.kind = Type::Kind::Array,
                                       .name = std::move(name),
                                       .element = element,
                                       .length = length,
                                       .cells = element->cells * length,
                                       .depth = element->depth + 1});
}

const TypeRef& tokenType() {
    static const TypeRef kToken =
        std::make_shared<Type>(Type{.kind = Type::Kind::Int, .name = "token", .standIn = true});
    return kToken;
}

TypeRef listType(const TypeRef& item, int capacity) {
    const TypeRef items = arrayType(item, capacity);
    const Domain lengths{Value{std::int64_t{0}}, Value{std::int64_t{capacity}}};
    return std::make_shared<Type>(
        Type{.kind = Type::Kind::Record,
             .name = "list<" + item->name + ", " + std::to_string(capacity) + ">",
             .fields = {{"items", items, {}, 0}, {"length", basicType(Type::Kind::Int), lengths, items->cells}},
             .cells = items->cells + 1,
             .depth = items->depth + 1,
             .standIn = true});
}

bool holdsList(const Type& type) {
    return type.isList() || (type.element && holdsList(*type.element)) ||
           std::ranges::any_of(type.fields, [](const Field& field) { return holdsList(*field.type); });
}

bool holdsToken(const Type& type) {
    return type.isToken() || (type.element && holdsToken(*type.element)) ||
           std::ranges::any_of(type.fields, [](const Field& field) { return holdsToken(*field.type); });
}

bool sameType(const Type& a, const Type& b) {
    return a.name == b.name && a.kind == b.kind;
}

const Domain& domainOf(const Field& field, const Type& record, const Domain& outer) {
    const bool isHeld = record.isList() ? field.type->element != nullptr : isEntry(record) && field.offset > 0;
    return isHeld ? outer : field.domain;
}

Value defaultValue(const Type& type) {
    switch (type.kind) {
    case Type::Kind::Int: return {type.isToken() ? kNoToken : std::int64_t{0}};
    case Type::Kind::Real: return {0.0};
    case Type::Kind::String: return {std::string()};
    case Type::Kind::Enum: return {type.members.front()};
    case Type::Kind::Array: return {Value::List(type.length, defaultValue(*type.element))};
    case Type::Kind::Record: {
        Value::Record fields;
        for (const Field& field : type.fields) {
            fields.push_back({field.name, defaultValue(*field.type)});
        }
        return {std::move(fields)};
    }
    default: return {false};
    }
}

std::vector<Leaf> leavesOf(const Type& type, const Domain& domain) {
    std::vector<Leaf> leaves;
    collectLeaves(type, domain, leaves);
    return leaves;
}

} // namespace pathfront::inline model
