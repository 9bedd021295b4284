#include "core/model/print/printer.h"

#include "core/model/maps.h"
#include "core/model/placeholders.h"
#include "core/model/syntax/lexer.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace pathfront::inline model {
namespace {

template <typename Items, typename Print>
std::string joined(const Items& items, Print print) {
    std::string text;
    for (const auto& item : items) {
        text += (text.empty() ? "" : ", ") + print(item);
    }
    return text;
}

struct ValuePrinter {
    std::string operator()(bool value) const { return value ? "true" : "false"; }

    std::string operator()(std::int64_t value) const { return fmt::to_string(value); }

    std::string operator()(const std::string& value) const { return printString(value); }

    std::string operator()(const Value::List& items) const {
        const auto printEntry = [](const Value& entry) {
            const Value::Record& parts = *entry.as<Value::Record>();
            return printValue(parts[kEntryKey].value) + ": " + printValue(parts[kEntryValue].value);
        };
        const bool isMap = std::ranges::all_of(items, [](const Value& item) { return isEntry(item); });
        return "[" + (isMap ? joined(items, printEntry) : joined(items, printValue)) + "]";
    }

    std::string operator()(double value) const {
        const std::string text = fmt::to_string(value);
        return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
    }

    std::string operator()(const Value::Record& fields) const {
        return "{" + joined(fields, [](const NamedValue& f) { return f.name + ": " + printValue(f.value); }) + "}";
    }
};

} // namespace

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string printString(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string printName(std::string_view name) {
    return isIdentifier(name) && !isKeyword(name) ? std::string(name) : printString(name);
}

std::string printState(std::string_view state) {
    for (std::size_t begin = 0, end = 0; end != std::string_view::npos; begin = end + 1) {
        end = state.find('+', begin);
        if (const std::string_view part = state.substr(begin, end - begin); printName(part) != part) {
            return printString(state);
        }
    }
    return std::string(state);
}

std::string printValue(const Value& value) {
    if (const auto token = tokenOf(value)) {
        return *token == kNoToken ? "none" : fmt::format("#{}", *token);
    }
    return isUnchecked(value) ? "_" : std::visit(ValuePrinter(), value.data);
}

std::string printCall(std::string_view name, const Value::List& arguments) {
    return printName(name) + (arguments.empty() ? "" : "(" + joined(arguments, printValue) + ")");
}

std::string printCall(std::string_view name, const Value::Record& arguments) {
    Value::List values;
    for (const NamedValue& argument : arguments) {
        values.push_back(argument.value);
    }
    return printCall(name, values);
}

} // namespace pathfront::inline model
