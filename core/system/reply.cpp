#include "core/system/reply.h"

#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "core/system/adapter_process.h"

#include <fmt/format.h>

namespace pathfront::inline system {
namespace {

Json::array_t inDeclaredOrder(const std::string& output, const Json& named, const Model& model) {
    const std::optional<int> index = indexOf(model.outputs, output);
    Json::array_t arguments;
    if (!index) {
        return {named.begin(), named.end()};
    }
    const std::vector<Field>& parameters = model.outputs[*index].parameters;
    for (const Field& parameter : parameters) {
        if (!named.contains(parameter.name)) {
            throw InputError(fmt::format("{} lacks its argument '{}'", printName(output), parameter.name));
        }
        arguments.push_back(named[parameter.name]);
    }
    if (named.size() > parameters.size()) {
        throw InputError(fmt::format("{} has {}", printName(output), counted(parameters.size(), "parameter")));
    }
    return arguments;
}

AdapterReply::Call callOf(const Json& output, const Model& model) {
    if (output.is_string()) {
        return {output.get<std::string>(), {}};
    }
    if (output.is_array() && !output.empty() && output.front().is_string()) {
        return {output.front().get<std::string>(), Json::array_t(std::next(output.begin()), output.end())};
    }
    const Json arguments = output.is_object() ? output.value("args", Json()) : Json();
    if (!output.contains("name") || !output["name"].is_string() ||
        !(arguments.is_structured() || arguments.is_null())) {
        throw InputError(R"(an output should look like {"name": "show", "args": [1]})");
    }
    const auto name = output["name"].get<std::string>();
    return {name, arguments.is_object() ? inDeclaredOrder(name, arguments, model)
                                        : Json::array_t(arguments.begin(), arguments.end())};
}

AdapterReply replyOf(const Json& json, const Model& model) {
    if (const auto error = json.find("error"); error != json.end() && !error->is_null()) {
        throw AdapterError(RunFailure::Kind::Error,
                           "error: " + excerptOf(error->is_string() ? error->get<std::string>() : printJson(*error)));
    }
    const auto outputs = json.find("outputs");
    if (outputs == json.end() || !(outputs->is_array() || outputs->is_null())) {
        throw InputError(R"(it should be an object with a list of "outputs", or with an "error")");
    }
    AdapterReply reply;
    for (const Json& output : *outputs) {
        reply.outputs.push_back(callOf(output, model));
    }
    if (const auto state = json.find("state"); state != json.end() && !state->is_null()) {
        for (const Json& name : state->is_array() ? *state : Json::array({*state})) {
            if (!name.is_string()) {
                throw InputError(R"("state" should be a string, or a list of them)");
            }
            reply.state += (reply.state.empty() ? "" : "+") + name.get<std::string>();
        }
    }
    return reply;
}

} // namespace

bool isEventLine(std::string_view line) {
    try {
        const Json json = line.find(R"("event")") != std::string_view::npos ? parseJson(line) : Json();
        return json.contains("event") && !json.contains("outputs") && !json.contains("error");
    } catch (const InputError&) {
        return false;
    }
}

AdapterReply::Call parseEvent(std::string_view line, const Model& model) {
    try {
        return callOf(parseJson(line)["event"], model);
    } catch (const InputError& error) {
        throw AdapterError(RunFailure::Kind::Nonsense, fmt::format("the adapter's event is no output ({}): {}",
                                                                   excerptOf(error.what()), excerptOf(line)));
    }
}

AdapterReply parseReply(std::string_view line, const Model& model) {
    try {
        return replyOf(parseJson(line), model);
    } catch (const InputError& error) {
        const bool looksLikeJson = line.find('{') != std::string_view::npos;
        throw AdapterError(
            RunFailure::Kind::Nonsense,
            fmt::format("the adapter's line is no reply ({}): {}",
                        looksLikeJson ? excerptOf(error.what()) : "it is no JSON object; logs belong on standard error",
                        excerptOf(line)));
    }
}

} // namespace pathfront::inline system
