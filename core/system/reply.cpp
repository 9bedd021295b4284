#include "core/system/reply.h"

#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "core/system/adapter_process.h"
#include "core/system/line_json.h"

#include <QStringList>
#include <charconv>
#include <fmt/format.h>

namespace pathfront::inline system {
namespace {

/// It lasts until this thread's next call.
JsonView adapterLine(std::string_view line) {
    thread_local LineJsonParser parser;
    return parser.parse(line);
}

/// Nothing if the line is no object, or lacks the field.
std::optional<JsonView> fieldOfLine(JsonView line, std::string_view name) {
    std::optional<JsonView> found;
    if (simdjson::dom::object object; line.get(object) == simdjson::SUCCESS) {
        for (const auto field : object) {
            if (field.key == name && std::exchange(found, field.value)) {
                throw InputError(fmt::format("/{} is given twice", name));
            }
        }
    }
    return found;
}

AdapterReply replyOf(JsonView line, const Model& model) {
    if (const auto error = fieldOfLine(line, "error"); error && !error->is_null()) {
        throw AdapterError(
            RunFailure::Kind::Error,
            "error: " + (error->is_string() ? excerptOf(error->get_string().value_unsafe()) : excerptOfJson(*error)));
    }
    const auto outputs = fieldOfLine(line, "outputs");
    if (!outputs || !(outputs->is_array() || outputs->is_null())) {
        throw InputError(R"(it should be an object with a list of "outputs", or with an "error")");
    }
    AdapterReply reply;
    if (simdjson::dom::array list; outputs->get(list) == simdjson::SUCCESS) {
        for (const JsonView output : list) {
            readOutput(output, model, reply.outputs.emplace_back());
        }
    }
    if (const auto state = fieldOfLine(line, "state")) {
        readState(*state, reply.state);
    }
    return reply;
}

} // namespace

bool isEventLine(std::string_view line) {
    if (line.find(R"("event")") == std::string_view::npos) {
        return false;
    }
    try {
        const JsonView json = adapterLine(line);
        return fieldOfLine(json, "event") && !fieldOfLine(json, "outputs") && !fieldOfLine(json, "error");
    } catch (const InputError&) {
        return false;
    }
}

AdapterReply::Call parseEvent(std::string_view line, const Model& model) {
    try {
        AdapterReply::Call call;
        readOutput(fieldOfLine(adapterLine(line), "event").value(), model, call);
        return call;
    } catch (const InputError& error) {
        throw AdapterError(RunFailure::Kind::Nonsense, fmt::format("the adapter's event is no output ({}): {}",
                                                                   excerptOf(error.what()), excerptOf(line)));
    }
}

AdapterReply parseReply(std::string_view line, const Model& model) {
    try {
        return replyOf(adapterLine(line), model);
    } catch (const InputError& error) {
        const bool looksLikeJson = line.find('{') != std::string_view::npos;
        throw AdapterError(
            RunFailure::Kind::Nonsense,
            fmt::format("the adapter's line is no reply ({}): {}",
                        looksLikeJson ? excerptOf(error.what()) : "it is no JSON object; logs belong on standard error",
                        excerptOf(line)));
    }
}

Json numberSpeltBy(std::string_view text) {
    const auto read = [text](auto number) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        return error == std::errc() && end == text.data() + text.size() ? Json(number) : Json();
    };
    const bool isPadded = (text.size() > 1 && text.starts_with('0')) || text.starts_with("-0");
    return isPadded ? Json() : text.starts_with('-') ? read(std::int64_t{}) : read(std::uint64_t{});
}

std::string inFileOrder(const std::string& state, const Model& model) {
    QStringList names = QString::fromStdString(state).split('+');
    std::ranges::stable_sort(names, {}, [&](const QString& name) { return indexOf(model.states, name.toStdString()); });
    return names.join('+').toStdString();
}

std::string stateInWords(std::string_view state) {
    return state.empty() ? "" : ", in state " + printState(state);
}

std::string callsInWords(std::span<const AdapterReply::Call> calls, std::string_view suffix) {
    std::string words;
    for (const auto& [name, arguments] : calls) {
        const std::string list = printJson(arguments);
        words += fmt::format("{}{}{}{}", words.empty() ? "" : ", ", printName(name),
                             arguments.empty() ? "" : '(' + list.substr(1, list.size() - 2) + ')', suffix);
    }
    return words;
}

std::string replyInWords(const AdapterReply& reply, const Model& model) {
    const std::string outputs = callsInWords(reply.outputs);
    const std::string events = callsInWords(reply.events, " unasked");
    const std::string calls = outputs + (outputs.empty() || events.empty() ? "" : ", ") + events;
    const bool listsStates = model.isChart() && !indexOf(model.states, reply.state);
    return excerptOf((!reply.checksOutputs ? "any output"
                      : calls.empty()      ? "no output"
                                           : calls) +
                     stateInWords(listsStates ? inFileOrder(reply.state, model) : reply.state));
}

} // namespace pathfront::inline system
