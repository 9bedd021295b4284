#include "core/system/model_server.h"

#include "core/engine/stimuli.h"
#include "core/io/token_walk.h"
#include "core/model/input_error.h"
#include "core/model/maps.h"
#include "core/model/placeholders.h"
#include "core/model/print/expression_printer.h"
#include "core/system/former_inputs.h"

#include <QUuid>

#include <nlohmann/json.hpp>

#include <ranges>

namespace pathfront::inline system {

ModelServer::ModelServer(MachineRef machine, std::uint64_t seed)
    : tracer_(std::move(machine)), random_(seed), tokenTracker_(model()) {
    issueTokens(tracer_.start());
}

Json ModelServer::outputsOf(Step step) {
    issueTokens(step);
    for (auto first = step.outputs.begin(); first != step.outputs.end();) {
        const int group = first->group;
        const auto end =
            std::find_if(first, step.outputs.end(), [&](const Output& next) { return next.group != group; });
        std::shuffle(first, group > 0 ? end : first, random_);
        first = end;
    }
    Json outputs = Json::array();
    for (const Output& output : step.outputs) {
        Json arguments = Json::array();
        for (const Field& parameter : model().outputs[*indexOf(model().outputs, output.name)].parameters) {
            arguments.push_back(outgoing(output.arguments[arguments.size()], *parameter.type));
        }
        outputs.push_back({{"name", output.name}, {"args", std::move(arguments)}});
    }
    return outputs;
}

Stimulus ModelServer::withChoicesDrawn(Stimulus stimulus) {
    const Signal& input = model().inputs[stimulus.input];
    stimulus.arguments.cells.resize(input.cells);
    for (const Field& parameter : std::span(input.parameters).subspan(input.declaredParameters().size())) {
        const std::int64_t last = *parameter.domain.high.value().as<std::int64_t>();
        stimulus.arguments.cells[parameter.offset] = std::uniform_int_distribution<Cell>(0, last)(random_);
    }
    return stimulus;
}

std::vector<std::string> ModelServer::passTime(std::int64_t ms) {
    std::vector<std::string> events;
    if (const std::optional<int> wait = model().wait; wait && !tracer_.executor.fault()) {
        if (std::optional<Step> step = tracer_.send(withChoicesDrawn({*wait, {{ms}}}))) {
            for (const Json& output : outputsOf(std::move(*step))) {
                events.push_back(printJson({{"event", output}}));
            }
        }
    }
    return events;
}

std::string ModelServer::answer(std::string_view request) {
    try {
        const Step step = react(parseJson(request));
        return printJson({{"outputs", outputsOf(step)}, {"state", step.state}});
    } catch (const InputError& error) {
        return printJson({{"error", error.what()}});
    }
}

Step ModelServer::react(const Json& request) {
    if (request.contains("reset") && request["reset"] == true) {
        tokens_.clear();
        free_.clear();
        unknown_ = "null";
        tokenTracker_ = TokenTracker(model());
        Step start = tracer_.start();
        refuseFault();
        return start;
    }
    const Json arguments = request.is_object() ? request.value("args", Json::object()) : Json();
    if (!arguments.is_object() || !request.contains("input") || !request["input"].is_string()) {
        throw InputError(R"(a request is {"reset": true}, or like {"input": "setPrice", "args": {"p": 14}})");
    }
    refuseFault(); // which lasts until a reset
    const auto name = request["input"].get<std::string>();
    const std::optional<int> input = indexOf(model().inputs, name);
    const Value::Record values = incoming(arguments, parametersOf(model(), input.value_or(kNoInput)));
    const std::optional<Stimulus> former = forFormerInput(tracer_.executor, name, values);
    const Stimulus stimulus =
        withChoicesDrawn(former ? *former : makeStimulus(tracer_.executor.machine(), name, values));
    std::optional<Step> step = tracer_.send(stimulus);
    refuseFault();
    if (!step) {
        throw InputError("not allowed: " + tracer_.whyNotAllowed(stimulus));
    }
    return std::move(*step);
}

// Tokens that this step releases are free from the next one on.
void ModelServer::issueTokens(const Step& step) {
    for (const auto& [number, place] : tokenTracker_.issue(step).issued) {
        tokens_.resize(std::max<std::size_t>(tokens_.size(), number));
        if (tokenTracker_.isReusable(number) && !free_.empty()) {
            tokens_[number - 1] = std::move(free_.back());
            free_.pop_back();
        } else {
            tokens_[number - 1] = QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
        }
    }
    for (const std::int64_t number : tokenTracker_.release(tracer_.executor)) {
        free_.push_back(tokens_[number - 1]);
    }
}

void ModelServer::refuseFault() const {
    if (const Fault& fault = tracer_.executor.fault()) {
        throw InputError("model fault: " + describe(fault, model()));
    }
}

Value::Record ModelServer::incoming(const Json& object, const std::vector<Field>& fields) {
    Value::Record values;
    for (const auto& [name, json] : object.get_ref<const Json::object_t&>()) {
        values.push_back({name, incoming(json, fieldTypeOf(fields, name))});
    }
    return values;
}

// The type only tells where tokens are; makeStimulus() checks the rest.
Value ModelServer::incoming(const Json& json, const Type& type) {
    if (type.isToken()) {
        // From the end, as a value that was given again stands for the later token.
        const auto latest = std::views::reverse(tokens_);
        const std::int64_t number =
            json.is_string() ? latest.end() - std::ranges::find(latest, json.get<std::string>()) : kNeverIssued;
        if (number == kNeverIssued) {
            unknown_ = printJson(json);
        }
        return tokenValue(number);
    }
    if (json.is_object() && isKeyedByName(type)) {
        Value::List entries;
        for (const auto& [key, value] : json.get_ref<const Json::object_t&>()) {
            entries.push_back(entryValue({key}, incoming(value, *valueTypeOf(type))));
        }
        return {std::move(entries)};
    }
    if (json.is_object()) {
        return {incoming(json, type.fields)};
    }
    if (json.is_array()) {
        Value::List items;
        for (const Json& item : json) {
            items.push_back(incoming(item, itemTypeOf(type)));
        }
        return {std::move(items)};
    }
    if (json.is_number()) {
        const bool isInt = json.is_number_unsigned() ? std::in_range<std::int64_t>(json.get<std::uint64_t>())
                                                     : json.is_number_integer();
        return isInt ? Value{json.get<std::int64_t>()} : Value{json.get<double>()};
    }
    if (json.is_null()) {
        throw InputError("an argument is null");
    }
    return json.is_string() ? Value{json.get<std::string>()} : Value{json.get<bool>()};
}

Json ModelServer::outgoing(const Value& value, const Type& type) const {
    return jsonForSystem(value, type, [this](std::int64_t number) {
        if (number == kNeverIssued) {
            return parseJson(unknown_);
        }
        return number > 0 && number <= std::ssize(tokens_) ? Json(tokens_[number - 1]) : Json();
    });
}

} // namespace pathfront::inline system
