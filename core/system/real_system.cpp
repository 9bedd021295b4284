#include "core/system/real_system.h"
#include "core/generate/suites/replay.h"

namespace pathfront::inline system {

RealSystem::RealSystem(MachineRef machine, AdapterOptions options, std::stop_token stop)
    : machine_(std::move(machine)), options_(std::move(options)), stop_(std::move(stop)) {}

RealSystem::~RealSystem() {
    restart();
}

void RealSystem::restart() {
    if (process_ && !isStopped()) {
        process_->dismiss(stop_);
    }
    process_.reset();
}

std::optional<RunFailure> RealSystem::play(const Trace& trace) {
    const std::vector<TokenChanges> news = tokenChangesOf(machine_, trace);
    oracle_.startTest();
    std::optional<RunFailure> failure;
    bool isOutOfStep = false;
    std::size_t number = 0;
    for (; number <= trace.steps.size() && !failure && !isStopped(); ++number) {
        const Step& step = number == 0 ? trace.start : trace.steps[number - 1];
        oracle_.expect(news[number]);
        try {
            const std::optional<AdapterReply> reply = replyTo(step, number == 0);
            failure = reply ? oracle_.judge(step, *reply) : std::nullopt;
        } catch (const AdapterError& error) {
            failure = {.kind = error.kind, .expected = oracle_.expectationOf(step, true), .actual = error.what()};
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
        if (failure->step > 0) {
            failure->advice = adviceOnSilence(trace.steps[failure->step - 1], machine_->model());
        }
    }
    return failure;
}

std::optional<AdapterReply> RealSystem::replyTo(const Step& step, bool isReset) {
    if (!process_) {
        process_.emplace(options_);
    }
    const auto line = process_->ask(isReset ? R"({"reset": true})" : oracle_.requestFor(step), stop_);
    return line ? std::optional(parseReply(*line, machine_->model())) : std::nullopt;
}

} // namespace pathfront::inline system
