#include "core/system/real_system.h"

#include "core/model/print/printer.h"
#include "core/system/adapter_process.h"
#include "core/system/system_tokens.h"

namespace pathfront::inline system {
namespace {

std::string requestFor(const Step& step, const Model& model, SystemTokens& tokens) {
    Json arguments = Json::object();
    for (const Field& parameter : model.inputs[*indexOf(model.inputs, step.input)].parameters) {
        appendField(arguments, parameter.name,
                    tokens.outgoing(step.arguments[arguments.size()].value, *parameter.type));
    }
    return R"({"input": )" + printString(step.input) + R"(, "args": )" + printJson(arguments) + '}';
}

bool isGivenAs(const Output& output, const AdapterReply::Call& call, const Model& model, SystemTokens& tokens) {
    if (output.name != call.name || output.arguments.size() != call.arguments.size()) {
        return false;
    }
    const std::vector<Field>& parameters = model.outputs[*indexOf(model.outputs, output.name)].parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (!tokens.accepts(output.arguments[i], *parameters[i].type, call.arguments[i])) {
            return false;
        }
    }
    return true;
}

} // namespace

RealSystem::RealSystem(MachineRef machine, AdapterOptions options, std::stop_token stop)
    : machine_(std::move(machine)), options_(std::move(options)), stop_(std::move(stop)),
      tokens_(std::make_unique<SystemTokens>()) {}

RealSystem::~RealSystem() {
    restart();
}

void RealSystem::restart() {
    if (process_ && !isStopped()) {
        process_->dismiss(stop_);
    }
    process_.reset();
}

bool RealSystem::hasSeenAToken() const {
    return tokens_->hasSeenAToken();
}

std::optional<RunFailure> RealSystem::play(const Trace& trace) {
    const std::vector<TokenChanges> news = tokenChangesOf(machine_, trace);
    tokens_->startTest();
    hasCompared_ = false;
    std::optional<RunFailure> failure;
    bool isOutOfStep = false;
    std::size_t number = 0;
    for (; number <= trace.steps.size() && !failure && !isStopped(); ++number) {
        const Step& step = number == 0 ? trace.start : trace.steps[number - 1];
        tokens_->expect(news[number]);
        try {
            failure = exchange(step, number == 0);
        } catch (const AdapterError& error) {
            failure = {.kind = error.kind, .expected = expectationOf(step, true), .actual = error.what()};
            isOutOfStep = error.kind != RunFailure::Kind::Error;
        }
    }
    std::string standardError = process_ ? process_->takeStandardError() : "";
    if (isOutOfStep || isStopped()) {
        process_.reset();
    }
    if (failure) {
        failure->step = number - 1;
        failure->standardError = std::move(standardError);
    }
    return failure;
}

std::optional<RunFailure> RealSystem::exchange(const Step& step, bool isReset) {
    const Model& model = machine_->model();
    double seconds = options_.timeout;
    if (!process_) {
        process_ = std::make_unique<AdapterProcess>(options_.command, options_.folder);
        seconds = options_.startTimeout.value_or(4 * seconds);
    }
    const auto line = process_->ask(isReset ? R"({"reset": true})" : requestFor(step, model, *tokens_), seconds, stop_);
    if (!line) {
        return std::nullopt;
    }
    const AdapterReply reply = parseReply(*line, model);
    hasCompared_ = hasCompared_ || !step.outputs.empty() || (!reply.state.empty() && !step.state.empty());
    const bool hasOutputs =
        std::ranges::equal(step.outputs, reply.outputs, [&](const Output& output, const AdapterReply::Call& call) {
            return isGivenAs(output, call, model, *tokens_);
        });
    if (hasOutputs && (reply.state.empty() || step.state.empty() || reply.state == step.state)) {
        return std::nullopt;
    }
    return RunFailure{.kind = hasOutputs ? RunFailure::Kind::State : RunFailure::Kind::Outputs,
                      .expected = expectationOf(step, !reply.state.empty()),
                      .actual = inWords(reply)};
}

std::string RealSystem::expectationOf(const Step& step, bool withState) const {
    std::vector<std::string> calls;
    calls.reserve(step.outputs.size());
    for (const Output& output : step.outputs) {
        calls.push_back(printCall(output.name, output.arguments));
    }
    return excerptOf(replyInWords(calls, withState ? step.state : "") + tokens_->legendFor(step.outputs));
}

} // namespace pathfront::inline system
