#include "core/system/logs/log_arguments.h"

#include "core/engine/encoding.h"
#include "core/engine/stimuli.h"
#include "core/io/token_walk.h"
#include "core/model/check/conversion.h"
#include "core/model/domain.h"
#include "core/model/input_error.h"
#include "core/model/limits.h"
#include "core/model/maps.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"
#include "core/system/logs/log_fields.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace pathfront::inline system {
namespace {

/// The way to a part of an argument, which is put into words only for a message.
struct ArgumentPath {
    const ArgumentPath* outer = nullptr;
    std::string_view name; ///< empty for an item
    int item = 0;

    std::string text() const {
        return outer == nullptr ? printName(name)
               : name.empty()   ? fmt::format("{}[{}]", outer->text(), item)
                                : fmt::format("{}.{}", outer->text(), name);
    }
};

std::optional<Cell> wholeNumberIn(JsonView value) {
    if (value.is_int64()) {
        return value.get_int64().value_unsafe();
    }
    double real = 0;
    const bool isWhole = value.get(real) == simdjson::SUCCESS && real == std::trunc(real) && std::abs(real) < 0x1p63;
    return isWhole ? std::optional(static_cast<Cell>(real)) : std::nullopt;
}

class ArgumentEncoder {
public:
    ArgumentEncoder(const Machine& machine, LogEntry& entry) : machine_(machine), entry_(entry) {}

    ~ArgumentEncoder() { entry_.ids.resize(ids_); }

    ArgumentEncoder(const ArgumentEncoder&) = delete;
    ArgumentEncoder& operator=(const ArgumentEncoder&) = delete;

    /// Other keys are let be, as a real request has more in it than its model knows.
    void putByName(simdjson::dom::object given, std::span<const Field> fields, int at, const ArgumentPath& path) {
        for (const Field& field : fields) {
            JsonView value;
            if (given[field.name].get(value) != simdjson::SUCCESS &&
                given.at_key_case_insensitive(field.name).get(value) != simdjson::SUCCESS) {
                throw InputError(fmt::format("{} needs a value for '{}'", path.text(), field.name));
            }
            put(value, *field.type, at + field.offset, {&path, field.name});
        }
    }

    void put(JsonView value, const Type& type, int at, const ArgumentPath& path) {
        if (type.isToken()) {
            Json& id = idAt(at);
            assignJson(id, value);
            normaliseIds(id, type);
        } else if (type.isScalar()) {
            const std::optional<Cell> scalar = scalarOf(value, type, path);
            cell(at) = scalar ? *scalar : refuse(value, type, path);
        } else if (type.isList() && value.is_array()) {
            putList(value.get_array().value_unsafe(), type, at, path);
        } else if (type.isMap && value.is_object()) {
            putMap(value.get_object().value_unsafe(), type, at, path);
        } else if (type.element && value.is_array() && std::cmp_equal(value.get_array().size(), type.length)) {
            putItems(value.get_array().value_unsafe(), type, at, path);
        } else if (!type.isList() && !type.element && value.is_object()) {
            putByName(value.get_object().value_unsafe(), type.fields, at, path);
        } else {
            refuse(value, type, path);
        }
    }

private:
    Cell& cell(int at) { return entry_.stimulus.arguments.cells[at]; }

    Json& idAt(int at) {
        LogEntry::Id& id = ids_ < entry_.ids.size() ? entry_.ids[ids_] : entry_.ids.emplace_back();
        ++ids_;
        id.cell = at;
        return id.value;
    }

    void putKey(std::string_view name, const Type& type, int at, const ArgumentPath& path) {
        if (type.isToken()) {
            normaliseIds(idAt(at) = name, type);
        } else if (const Json number = numberSpeltBy(name);
                   type.kind == Type::Kind::Int && !number.is_null() &&
                   (name.starts_with('-') || std::in_range<Cell>(number.get<std::uint64_t>()))) {
            cell(at) = number.get<Cell>();
        } else if (const std::optional<Cell> key = textOf(name, type, path)) {
            cell(at) = *key;
        } else {
            throw InputError(fmt::format("{} cannot have the key {}", path.text(), printString(name)));
        }
    }

    static Cell refuse(JsonView value, const Type& type, const ArgumentPath& path) {
        const std::string wanted =
            type.kind == Type::Kind::Enum ? fmt::format("one of {}", fmt::join(type.members, ", ")) : withArticle(type);
        throw InputError(fmt::format("{} must be {}, not {}", path.text(), wanted, excerptOfJson(value)));
    }

    /// False if the list cannot be so long.
    bool putLength(std::size_t count, const Type& list, int at, const ArgumentPath& path) {
        if (std::cmp_greater(count, list.items().length)) {
            entry_.excess =
                fmt::format("{} has {} items, and the model has room for {}", path.text(), count, list.items().length);
            return false;
        }
        cell(at + list.fields[kListLength].offset) = static_cast<Cell>(count);
        return true;
    }

    void putList(simdjson::dom::array items, const Type& type, int at, const ArgumentPath& path) {
        if (putLength(items.size(), type, at, path)) {
            putItems(items, type.items(), at + type.fields[kListItems].offset, path);
        }
    }

    void putMap(simdjson::dom::object entries, const Type& type, int at, const ArgumentPath& path) {
        if (!putLength(entries.size(), type, at, path)) {
            return;
        }
        const Type& pair = itemTypeOf(type);
        at += type.fields[kListItems].offset;
        for (const auto [name, value] : entries) {
            putKey(name, *keyTypeOf(type), at + pair.fields[kEntryKey].offset, path);
            put(value, *valueTypeOf(type), at + pair.fields[kEntryValue].offset, {&path, name});
            at += pair.cells;
        }
    }

    void putItems(simdjson::dom::array items, const Type& array, int at, const ArgumentPath& path) {
        int index = 0;
        for (const JsonView item : items) {
            put(item, *array.element, at + index * array.element->cells, {&path, {}, index});
            ++index;
        }
    }

    std::optional<Cell> scalarOf(JsonView value, const Type& type, const ArgumentPath& path) {
        if (type.kind == Type::Kind::Int) {
            return wholeNumberIn(value);
        }
        if (type.kind == Type::Kind::Real) {
            return value.is_number() ? std::optional(cellOf(value.get_double().value_unsafe())) : std::nullopt;
        }
        if (type.kind == Type::Kind::Bool) {
            return value.is_bool() ? std::optional<Cell>(value.get_bool().value_unsafe() ? 1 : 0) : std::nullopt;
        }
        return value.is_string() ? textOf(value.get_string().value_unsafe(), type, path) : std::nullopt;
    }

    std::optional<Cell> textOf(std::string_view text, const Type& type, const ArgumentPath& path) {
        if (type.kind == Type::Kind::String) {
            return handleOf(std::string(text), path);
        }
        auto member = std::ranges::find(type.members, text);
        if (member == type.members.end()) {
            member = std::ranges::find_if(type.members, std::bind_front(equalsIgnoringCase, text));
        }
        return member != type.members.end() ? std::optional<Cell>(member - type.members.begin()) : std::nullopt;
    }

    Cell handleOf(std::string text, const ArgumentPath& path) {
        if (const Cell literal = machine_.program().literals.find(text); literal >= 0) {
            return literal;
        }
        if (text.size() > limits::kStringLength && characterCount(text) > limits::kStringLength) {
            entry_.excess = fmt::format("{} has more than the {} characters that a model's string may have",
                                        path.text(), limits::kStringLength);
        }
        std::vector<std::string>& strings = entry_.stimulus.arguments.strings;
        strings.push_back(std::move(text));
        return ~(std::ssize(strings) - 1);
    }

    const Machine& machine_;
    LogEntry& entry_;
    std::size_t ids_ = 0;
};

Cells plainestArguments(const Machine& machine, const Signal& input) {
    Value::List values;
    for (const Field& parameter : input.parameters) {
        values.push_back(plainestValue(*parameter.type, parameter.domain));
    }
    return machine.cellsOf(input.parameters, values);
}

[[noreturn]] void refuseArgumentCount(const Signal& input, std::size_t given) {
    const std::span<const Field> parameters = input.declaredParameters();
    throw InputError(parameters.empty() ? fmt::format("{} takes no arguments", printName(input.name))
                                        : fmt::format("{}({}) takes {}, not {}", printName(input.name),
                                                      fmt::join(std::views::transform(parameters, &Field::name), ", "),
                                                      counted(parameters.size(), "argument"), given));
}

} // namespace

LogArguments::LogArguments(const Machine& machine) : machine_(machine), blanks_(machine.model().inputs.size()) {}

void LogArguments::read(int input, std::optional<JsonView> arguments, LogEntry& entry) {
    const Signal& signal = machine_.model().inputs[input];
    if (!blanks_[input]) {
        blanks_[input] = plainestArguments(machine_, signal);
    }
    entry.stimulus.input = input;
    entry.stimulus.arguments = *blanks_[input];

    const std::span<const Field> parameters = signal.declaredParameters();
    const ArgumentPath path{.name = signal.name};
    ArgumentEncoder encoder(machine_, entry);
    if (arguments && arguments->is_object()) {
        encoder.putByName(arguments->get_object().value_unsafe(), parameters, 0, path);
        return;
    }
    const std::size_t given = !arguments ? 0 : arguments->is_array() ? arguments->get_array().size() : 1;
    if (given != parameters.size()) {
        refuseArgumentCount(signal, given);
    }
    for (std::size_t i = 0; i < given; ++i) {
        encoder.put(arguments->is_array() ? arguments->at(i).value() : *arguments, *parameters[i].type,
                    parameters[i].offset, {&path, parameters[i].name});
    }
}

void normaliseIds(Json& value, const Type& type) {
    if (type.isToken() && value.is_string()) {
        if (Json number = numberSpeltBy(value.get_ref<const std::string&>()); !number.is_null()) {
            value = std::move(number);
        }
    } else if (value.is_array() && !type.isScalar()) {
        for (Json& item : value.get_ref<Json::array_t&>()) {
            normaliseIds(item, itemTypeOf(type));
        }
    } else if (value.is_object() && !type.isScalar()) {
        for (auto& [name, field] : value.get_ref<Json::object_t&>()) {
            normaliseIds(field, type.isMap ? *valueTypeOf(type) : fieldTypeOf(type.fields, name));
        }
    }
}

std::string inputInWords(const Machine& machine, const LogEntry& entry) {
    const Signal& input = machine.model().inputs[entry.stimulus.input];
    Stimulus numbered = entry.stimulus;
    for (Cell number = 0; const LogEntry::Id& id : entry.ids) {
        numbered.arguments.cells[id.cell] = number++;
    }
    const Value::Record values = argumentsOf(machine, numbered);
    std::vector<std::string> arguments;
    for (const Field& parameter : input.declaredParameters()) {
        arguments.push_back(printJson(jsonForSystem(values[arguments.size()].value, *parameter.type,
                                                    [&](std::int64_t number) { return entry.ids[number].value; })));
    }
    return printName(input.name) + (arguments.empty() ? "" : fmt::format("({})", fmt::join(arguments, ", ")));
}

} // namespace pathfront::inline system
