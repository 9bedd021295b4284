#include "core/system/line_json.h"

#include "core/model/input_error.h"
#include "core/model/limits.h"
#include "core/model/print/printer.h"
#include "core/system/adapter_process.h"

#include <QString>
#include <fmt/format.h>

namespace pathfront::inline system {
namespace {

using JsonType = simdjson::dom::element_type;

template <typename Iterator>
void assignItems(Json::array_t& into, Iterator item, Iterator end) {
    std::size_t count = 0;
    for (; item != end; ++item, ++count) {
        assignJson(count < into.size() ? into[count] : into.emplace_back(), *item);
    }
    into.resize(count);
}

void refuseRepeatedFields(const Json::object_t& fields) {
    std::vector<std::string_view> names;
    names.reserve(fields.size());
    for (const auto& field : fields) {
        names.emplace_back(field.first);
    }
    std::ranges::sort(names);
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
        throw InputError(fmt::format("{} is given twice", excerptOf(*twice)));
    }
}

void assignFields(Json& into, simdjson::dom::object given) {
    const auto hasSameNames = [&](const Json::object_t& fields) {
        auto field = given.begin();
        return fields.size() == given.size() &&
               std::ranges::all_of(fields, [&](const auto& known) { return known.first == (field++).key(); });
    };
    if (!into.is_object() || !hasSameNames(into.get_ref<Json::object_t&>())) {
        Json object = Json::object();
        object.get_ref<Json::object_t&>().reserve(given.size());
        for (const auto field : given) {
            appendField(object, std::string(field.key), {});
        }
        refuseRepeatedFields(object.get_ref<Json::object_t&>());
        into = std::move(object);
    }
    auto field = given.begin();
    for (auto& known : into.get_ref<Json::object_t&>()) {
        assignJson(known.second, (field++).value());
    }
}

void assignInDeclaredOrder(AdapterReply::Call& call, simdjson::dom::object named, const Model& model) {
    const std::optional<int> index = indexOf(model.outputs, call.name);
    if (!index) {
        call.arguments.clear();
        for (const auto field : named) {
            assignJson(call.arguments.emplace_back(), field.value);
        }
        return;
    }
    const std::vector<Field>& parameters = model.outputs[*index].parameters;
    call.arguments.resize(parameters.size());
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        JsonView value;
        if (named[parameters[i].name].get(value) != simdjson::SUCCESS) {
            throw InputError(fmt::format("{} lacks its argument '{}'", printName(call.name), parameters[i].name));
        }
        assignJson(call.arguments[i], value);
    }
    if (named.size() > parameters.size()) {
        throw InputError(fmt::format("{} has {}", printName(call.name), counted(parameters.size(), "parameter")));
    }
}

/// Its messages leave the line's number to the caller.
Json parseAsOneLine(std::string_view line) {
    try {
        return parseJson(line);
    } catch (const InputError& error) {
        throw InputError(QString::fromUtf8(error.what())
                             .replace(QStringLiteral("at line 1, "), QStringLiteral("at "))
                             .toStdString());
    }
}

} // namespace

LineJsonParser::LineJsonParser() {
    constexpr std::size_t kUsualLine = 4096;
    if (parser_.allocate(kUsualLine, 2 * limits::kNesting + 1) != simdjson::SUCCESS) {
        throw std::bad_alloc();
    }
}

JsonView LineJsonParser::parse(std::string_view line) {
    JsonView view;
    simdjson::error_code error = parser_.parse(line.data(), line.size()).get(view);
    if (error != simdjson::SUCCESS && error != simdjson::MEMALLOC) {
        // The other parser says where the mistake is, and reads an int beyond 64 bits as a real.
        const std::string plain = printJson(parseAsOneLine(line));
        error = parser_.parse(plain.data(), plain.size()).get(view);
    }
    if (error == simdjson::MEMALLOC) {
        throw std::bad_alloc();
    }
    if (error != simdjson::SUCCESS) {
        throw InputError(fmt::format("not valid JSON: {}", simdjson::error_message(error)));
    }
    return view;
}

void assignJson(Json& into, JsonView view) {
    switch (view.type()) {
    case JsonType::STRING:
        if (into.is_string()) {
            into.get_ref<std::string&>() = view.get_string().value_unsafe();
        } else {
            into = view.get_string().value_unsafe();
        }
        break;
    case JsonType::INT64:
        // As parseJson() does, which has a type of its own for those without a sign.
        if (const std::int64_t number = view.get_int64().value_unsafe(); number < 0) {
            into = number;
        } else {
            into = static_cast<std::uint64_t>(number);
        }
        break;
    case JsonType::UINT64: into = view.get_uint64().value_unsafe(); break;
    case JsonType::DOUBLE: into = view.get_double().value_unsafe(); break;
    case JsonType::BOOL: into = view.get_bool().value_unsafe(); break;
    case JsonType::OBJECT: assignFields(into, view.get_object().value_unsafe()); break;
    case JsonType::ARRAY: {
        if (!into.is_array()) {
            into = Json::array();
        }
        const simdjson::dom::array items = view.get_array().value_unsafe();
        assignItems(into.get_ref<Json::array_t&>(), items.begin(), items.end());
        break;
    }
    default: into = nullptr;
    }
}

std::string excerptOfJson(JsonView view) {
    Json json;
    assignJson(json, view);
    return excerptOf(printJson(json));
}

void readOutput(JsonView output, const Model& model, AdapterReply::Call& into) {
    std::string_view name;
    if (output.get(name) == simdjson::SUCCESS) {
        into.name = name;
        into.arguments.clear();
        return;
    }
    if (simdjson::dom::array list; output.get(list) == simdjson::SUCCESS && list.at(0).get(name) == simdjson::SUCCESS) {
        into.name = name;
        assignItems(into.arguments, ++list.begin(), list.end());
        return;
    }
    JsonView arguments;
    const bool hasArguments = output["args"].get(arguments) == simdjson::SUCCESS && !arguments.is_null();
    if (output["name"].get(name) != simdjson::SUCCESS ||
        (hasArguments && !arguments.is_array() && !arguments.is_object())) {
        throw InputError(R"(an output should look like {"name": "show", "args": [1]})");
    }
    into.name = name;
    if (!hasArguments) {
        into.arguments.clear();
    } else if (arguments.is_object()) {
        assignInDeclaredOrder(into, arguments.get_object().value_unsafe(), model);
    } else {
        const simdjson::dom::array list = arguments.get_array().value_unsafe();
        assignItems(into.arguments, list.begin(), list.end());
    }
}

void readState(JsonView state, std::string& into) {
    const auto append = [&into](JsonView name) {
        if (!name.is_string()) {
            throw InputError(R"("state" should be a string, or a list of them)");
        }
        into.append(into.empty() ? "" : "+").append(name.get_string().value_unsafe());
    };
    into.clear();
    if (simdjson::dom::array names; state.get(names) == simdjson::SUCCESS) {
        for (const JsonView name : names) {
            append(name);
        }
    } else if (!state.is_null()) {
        append(state);
    }
}

} // namespace pathfront::inline system
