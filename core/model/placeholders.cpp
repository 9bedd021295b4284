#include "core/model/placeholders.h"
#include "core/model/maps.h"

namespace pathfront::inline model {
namespace {

const Value* soleField(const Value& value, std::string_view name) {
    const auto* fields = value.as<Value::Record>();
    const bool hasIt = fields != nullptr && fields->size() == 1 && fields->front().name == name;
    return hasIt && value.meaning != Value::Meaning::OwnRecord ? &fields->front().value : nullptr;
}

} // namespace

Value tokenValue(std::int64_t number) {
    return {Value::Record{{"token", {number}}}};
}

std::optional<std::int64_t> tokenOf(const Value& value) {
    const Value* number = soleField(value, "token");
    return number != nullptr && number->as<std::int64_t>() != nullptr ? std::optional(*number->as<std::int64_t>())
                                                                      : std::nullopt;
}

Value uncheckedValue() {
    return {Value::Record{{"any", {true}}}, Value::Meaning::Unchecked};
}

bool isUnchecked(const Value& value) {
    const Value* any = soleField(value, "any");
    return any != nullptr && *any == Value{true};
}

bool isUncheckedIn(const Value& value, const Type& type) {
    const bool typeLooksSo =
        type.fields.size() == 1 && type.fields[0].name == "any" && type.fields[0].type->kind == Type::Kind::Bool;
    return !typeLooksSo && isUnchecked(value);
}

Value shownValue(Value value, const Type& type) {
    if (isUncheckedIn(value, type)) {
        return value;
    }
    if (value.meaning == Value::Meaning::Unchecked) {
        // In a file, this `_` would be taken for a value of the type, so it moves into the one field.
        return {Value::Record{{"any", uncheckedValue()}}, Value::Meaning::OwnRecord};
    }
    if (type.isToken()) {
        return tokenValue(*value.as<std::int64_t>());
    }
    if (auto* items = std::get_if<Value::List>(&value.data)) {
        for (Value& item : *items) {
            item = shownValue(std::move(item), *type.element);
        }
    } else if (auto* fields = std::get_if<Value::Record>(&value.data)) {
        for (std::size_t i = 0; i < fields->size(); ++i) {
            (*fields)[i].value = shownValue(std::move((*fields)[i].value), *type.fields[i].type);
        }
        if (type.isList()) {
            Value::List held = std::get<Value::List>(std::move((*fields)[kListItems].value.data));
            held.resize(*(*fields)[kListLength].value.as<std::int64_t>());
            return {std::move(held)};
        }
        value.meaning = isEntry(type) ? Value::Meaning::ByShape : Value::Meaning::OwnRecord;
    }
    return value;
}

} // namespace pathfront::inline model
