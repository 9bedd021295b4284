#include "core/system/logs/entry_parser.h"

#include "core/model/input_error.h"
#include "core/model/limits.h"
#include "core/model/spelling.h"
#include "core/system/adapter_process.h"
#include "core/system/logs/log_result.h"
#include "core/system/logs/time_stamp.h"

#include <fmt/format.h>

#include <cmath>

namespace pathfront::inline system {
namespace {

LogFields<JsonView> logFieldsOf(JsonView line) {
    simdjson::dom::object object;
    if (line.get(object) != simdjson::SUCCESS) {
        throw InputError(R"(a line should look like {"input": "setPrice", "args": [14], "outputs": []})");
    }
    LogFields<JsonView> fields;
    for (const auto [key, value] : object) {
        if (!fields.offer(key, value)) {
            throw InputError(fmt::format(R"("{}" is given twice)", key));
        }
    }
    return fields;
}

std::int64_t stampOfLine(JsonView time) {
    const std::optional<std::int64_t> stamp = time.is_string()   ? stampIn(time.get_string().value_unsafe())
                                              : time.is_number() ? stampOf(time.get_double().value_unsafe())
                                                                 : std::nullopt;
    if (!stamp) {
        throw InputError(fmt::format("the time must be a number of ms, or like 2024-05-17T09:30:00.250Z, not {}",
                                     excerptOfJson(time)));
    }
    return *stamp;
}

void readCaseName(JsonView name, std::string& into) {
    if (name.is_string()) {
        into = name.get_string().value_unsafe();
    } else if (name.is_int64()) {
        into = fmt::format_int(name.get_int64().value_unsafe()).c_str();
    } else {
        into = simdjson::minify(name);
    }
    if (into.size() > kLongestCaseName) {
        throw InputError(fmt::format("the name of the case has more than {} bytes", kLongestCaseName));
    }
}

std::int64_t lengthOfWait(std::optional<JsonView> arguments) {
    double length = -1;
    const bool isGiven = arguments && (arguments->is_object()  ? (*arguments)["ms"].get(length)
                                       : arguments->is_array() ? arguments->at(0).get(length)
                                                               : arguments->get(length)) == simdjson::SUCCESS;
    if (!isGiven || length < 0 || length > limits::kLongestTime || length != std::trunc(length)) {
        throw InputError(fmt::format("wait needs 'ms', an int in 0..{}", limits::kLongestTime));
    }
    return static_cast<std::int64_t>(length);
}

} // namespace

EntryParser::EntryParser(const Machine& machine)
    : model_(machine.model()), inputs_(model_.inputs), outputs_(model_.outputs), arguments_(machine) {
    for (const Signal& output : model_.outputs) {
        givesTokens_.push_back(
            std::ranges::any_of(output.parameters, [](const Field& parameter) { return holdsToken(*parameter.type); }));
    }
}

void EntryParser::parse(std::string_view json, LogEntry& entry) {
    const LogFields<JsonView> fields = logFieldsOf(json_.parse(json));
    const auto given = [&fields](LogField field) {
        const std::optional<JsonView>& value = fields[field];
        const bool isBlank =
            !value || value->is_null() || (value->is_string() && value->get_string_length().value() == 0);
        return isBlank ? std::nullopt : value;
    };
    entry.json = json;
    entry.excess.clear();
    entry.caseName.clear();
    if (const auto name = given(LogField::Case)) {
        readCaseName(*name, entry.caseName);
    }
    const auto time = given(LogField::Time);
    entry.time = time ? std::optional(stampOfLine(*time)) : std::nullopt;
    entry.resets = false;
    if (const auto reset = given(LogField::Reset); reset && reset->get(entry.resets) != simdjson::SUCCESS) {
        throw InputError(fmt::format("reset must be true or false, not {}", excerptOfJson(*reset)));
    }
    entry.reply.state.clear();
    if (const auto state = given(LogField::State)) {
        readState(*state, entry.reply.state);
    }

    // Beside an input or outputs, `event` is the message that many loggers put on each line.
    const auto input = given(LogField::Input);
    const auto outputs = given(LogField::Outputs);
    const auto event = input || outputs ? std::nullopt : given(LogField::Event);
    entry.reply.checksOutputs = fields[LogField::Outputs] || event;
    if (outputs || event) {
        readOutputs(outputs ? *outputs : *event, !outputs, entry.reply);
    } else {
        entry.reply.outputs.clear();
    }

    if (input) {
        readInput(*input, given(LogField::Arguments), entry);
    } else if (entry.resets || entry.reply.checksOutputs || !entry.reply.state.empty()) {
        entry.kind = entry.resets ? LogEntry::Kind::Start : LogEntry::Kind::Event;
    } else {
        throw InputError("the line has no input, outputs, event or reset");
    }
}

void EntryParser::readInput(JsonView name, std::optional<JsonView> arguments, LogEntry& entry) {
    std::string_view text;
    if (name.get(text) != simdjson::SUCCESS) {
        throw InputError(fmt::format("the input must be a name, not {}", excerptOfJson(name)));
    }
    const Signal* signal = inputs_.findLoosely(text);
    const int input = signal != nullptr ? static_cast<int>(signal - model_.inputs.data()) : kNoInput;
    if (input == model_.wait || (signal == nullptr && text == "wait")) {
        entry.kind = LogEntry::Kind::Wait;
        entry.waited = lengthOfWait(arguments);
    } else if (signal != nullptr) {
        entry.kind = LogEntry::Kind::Input;
        arguments_.read(input, arguments, entry);
    } else if (equalsIgnoringCase(text, "reset")) {
        entry.kind = LogEntry::Kind::Start;
        entry.resets = true;
    } else {
        const std::string shown = excerptOf(text);
        throw InputError(
            fmt::format("the model has no input '{}'{}", shown, didYouMean(shown, namesOf(model_.inputs))));
    }
}

void EntryParser::readOutputs(JsonView outputs, bool isOne, AdapterReply& reply) const {
    std::size_t count = 0;
    const auto read = [&](JsonView output) {
        AdapterReply::Call& call = count < reply.outputs.size() ? reply.outputs[count] : reply.outputs.emplace_back();
        ++count;
        readOutput(output, model_, call);
        const Signal* signal = model_.tokensIssued && !call.arguments.empty() ? outputs_.find(call.name) : nullptr;
        if (signal != nullptr && givesTokens_[signal - model_.outputs.data()]) {
            for (std::size_t i = 0; i < std::min(call.arguments.size(), signal->parameters.size()); ++i) {
                normaliseIds(call.arguments[i], *signal->parameters[i].type);
            }
        }
    };
    if (simdjson::dom::array list; !isOne && outputs.get(list) == simdjson::SUCCESS) {
        for (const JsonView output : list) {
            read(output);
        }
    } else {
        read(outputs);
    }
    reply.outputs.resize(count);
}

} // namespace pathfront::inline system
