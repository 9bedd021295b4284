#include "core/model/domain.h"

#include "core/model/check/conversion.h"
#include "core/model/input_error.h"
#include "core/model/maps.h"
#include "core/model/placeholders.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace pathfront::inline model {
namespace {

[[noreturn]] void refuse(const std::string& what, const std::string& wanted, const Value& value) {
    throw InputError(fmt::format("{} must be {}, not {}", what, wanted, printValue(value)));
}

template <typename Number>
bool within(const Value& value, const Domain& domain) {
    return *value.as<Number>() >= *domain.low->as<Number>() && *value.as<Number>() <= *domain.high->as<Number>();
}

Value admitEntry(const Value& value, const Type& map, const Domain& domain, const std::string& what,
                 std::span<const std::string> named) {
    const auto* parts = value.as<Value::Record>();
    const auto key = parts != nullptr && parts->size() == 2 ? indexOf(*parts, "key") : std::nullopt;
    if (!key || (*parts)[1 - *key].name != "value") {
        refuse(what, "a key with its value, as in [key: value]", value);
    }
    return entryValue(admit((*parts)[*key].value, *keyTypeOf(map), {}, what + ".key", named),
                      admit((*parts)[1 - *key].value, *valueTypeOf(map), domain, what + ".value", named));
}

Value admitList(const Value& value, const Type& type, const Domain& domain, const std::string& what,
                std::span<const std::string> named) {
    const auto* given = value.as<Value::List>();
    if (given == nullptr || std::ssize(*given) > type.items().length) {
        const auto most = static_cast<std::size_t>(type.items().length);
        refuse(what,
               type.isMap ? "a map of at most " + counted(most, "key") : "a list of at most " + counted(most, "item"),
               value);
    }
    Value list = plainestValue(type, domain);
    auto& fields = std::get<Value::Record>(list.data);
    fields[kListLength].value = {static_cast<std::int64_t>(given->size())};
    auto& items = std::get<Value::List>(fields[kListItems].value.data);
    std::set<std::string> keys;
    for (std::size_t i = 0; i < given->size(); ++i) {
        const std::string part = fmt::format("{}[{}]", what, i);
        items[i] = type.isMap ? admitEntry((*given)[i], type, domain, part, named)
                              : admit((*given)[i], *type.items().element, domain, part, named);
        if (type.isMap && !keys.insert(printValue((*items[i].as<Value::Record>())[kEntryKey].value)).second) {
            refuse(what, "a map that has no key twice", value);
        }
    }
    return list;
}

Value admitScalar(Value value, const Type& type, const Domain& declared, const std::string& what,
                  std::span<const std::string> named) {
    if (type.isToken()) {
        const auto* bare = value.as<std::int64_t>();
        const std::int64_t number = bare != nullptr ? *bare : tokenOf(value).value_or(kNoToken);
        if (number < kNeverIssued || number > kDefaultHigh) {
            refuse(what, "a token: #1 for the first one issued, or #0 for one never issued", value);
        }
        return {number};
    }
    if (const auto* whole = value.as<std::int64_t>(); whole != nullptr && type.kind == Type::Kind::Real) {
        value = {static_cast<double>(*whole)};
    }
    if (value.data.index() != defaultValue(type).data.index()) {
        refuse(what, withArticle(type), value);
    }
    const Domain domain = effectiveDomain(type, declared);
    if (domain.low) {
        if (!(type.kind == Type::Kind::Int ? within<std::int64_t>(value, domain) : within<double>(value, domain))) {
            refuse(what, fmt::format("in {}..{}", printValue(*domain.low), printValue(*domain.high)), value);
        }
    } else if (!domain.choices.empty()) {
        if (std::ranges::find(domain.choices, value) == domain.choices.end()) {
            refuse(what, "one of " + printValue({domain.choices}), value);
        }
    } else if (const std::string& text = *value.as<std::string>();
               !isDefaultString(text) && std::ranges::find(named, text) == named.end()) {
        refuse(what,
               fmt::format("a string of the model's, or printable ASCII of at most {} characters, as it has no domain",
                           kDefaultStringLength),
               value);
    }
    return value;
}

} // namespace

Domain effectiveDomain(const Type& scalar, const Domain& declared) {
    if (declared.declared()) {
        return declared;
    }
    switch (scalar.kind) {
    case Type::Kind::Int: return {Value{scalar.isToken() ? kNeverIssued : kDefaultLow}, Value{kDefaultHigh}};
    case Type::Kind::Real: return {Value{static_cast<double>(kDefaultLow)}, Value{static_cast<double>(kDefaultHigh)}};
    case Type::Kind::Bool: return {.choices = {{false}, {true}}};
    default: break;
    }
    Domain domain;
    for (const std::string& member : scalar.members) {
        domain.choices.push_back({member});
    }
    return domain;
}

bool isDefaultString(std::string_view text) {
    return text.size() <= kDefaultStringLength &&
           std::ranges::all_of(text, [](char c) { return c >= kFirstPrintable && c <= kLastPrintable; });
}

Value plainestValue(const Type& type, const Domain& domain) {
    if (type.element) {
        return {Value::List(type.length, plainestValue(*type.element, domain))};
    }
    Value value = type.isToken() ? Value{kNeverIssued} : defaultValue(type);
    for (std::size_t i = 0; i < type.fields.size(); ++i) {
        std::get<Value::Record>(value.data)[i].value =
            plainestValue(*type.fields[i].type, domainOf(type.fields[i], type, domain));
    }
    if (!type.isScalar()) {
        return value;
    }
    if (domain.low && type.kind == Type::Kind::Int) {
        return {std::clamp<std::int64_t>(0, *domain.low->as<std::int64_t>(), *domain.high->as<std::int64_t>())};
    }
    if (domain.low) {
        return {std::clamp(0.0, *domain.low->as<double>(), *domain.high->as<double>())};
    }
    return domain.choices.empty() ? value : domain.choices.front();
}

Value admit(const Value& value, const Type& type, const Domain& domain, const std::string& what,
            std::span<const std::string> named) {
    if (type.isScalar()) {
        return admitScalar(value, type, domain, what, named);
    }
    if (type.isList()) {
        return admitList(value, type, domain, what, named);
    }
    if (const auto* items = value.as<Value::List>();
        items != nullptr && type.element && std::ssize(*items) == type.length) {
        Value::List admitted;
        for (const Value& item : *items) {
            admitted.push_back(admit(item, *type.element, domain, fmt::format("{}[{}]", what, admitted.size()), named));
        }
        return {std::move(admitted)};
    }
    const auto* fields = value.as<Value::Record>();
    if (fields == nullptr || type.kind != Type::Kind::Record) {
        refuse(what, withArticle(type), value);
    }
    Value::Record admitted;
    for (Value& field : admit(*fields, type.fields, what, named)) {
        admitted.push_back({type.fields[admitted.size()].name, std::move(field)});
    }
    return {std::move(admitted)};
}

Value::List admit(const Value::Record& values, const std::vector<Field>& fields, const std::string& what,
                  std::span<const std::string> named) {
    for (const NamedValue& given : values) {
        if (!indexOf(fields, given.name)) {
            throw InputError(
                fmt::format("{} has no '{}'{}", what, given.name, didYouMean(given.name, namesOf(fields))));
        }
    }
    Value::List admitted;
    for (const Field& field : fields) {
        const auto index = indexOf(values, field.name);
        if (!index) {
            throw InputError(fmt::format("{} needs a value for '{}'", what, field.name));
        }
        admitted.push_back(admit(values[*index].value, *field.type, field.domain, what + "." + field.name, named));
    }
    return admitted;
}

} // namespace pathfront::inline model
