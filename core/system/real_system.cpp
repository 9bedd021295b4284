#include "core/system/real_system.h"

#include "core/engine/stimuli.h"
#include "core/generate/suites/replay.h"

#include <fmt/format.h>

namespace pathfront::inline system {

namespace {

/// How long a step that lacks an output stays open for an event that is on its way.
constexpr std::chrono::milliseconds kPatienceForAnEvent{250};

constexpr std::int64_t kRoundingOfTwoWindows = 4; // ms

bool isAllowed(const std::optional<Judgement>& judgement) {
    return judgement && judgement->kind == Judgement::Kind::Allowed;
}

} // namespace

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

void RealSystem::noteDeparture(const Trace& trace, std::size_t number, const std::string& what) {
    if (departure_.empty()) {
        departure_ = fmt::format("At {}, {}.", placeOf({.step = number}, trace), what);
    }
}

std::optional<Judgement> RealSystem::follow(const Trace& trace, std::size_t number) {
    const Model& model = machine_->model();
    const Step& step = trace.steps[number - 1];
    if (!indexOf(model.inputs, step.input)) {
        const Stimulus stimulus = judge_.adoptFormerInput(step).value();
        return takeStep(&stimulus, Oracle(oracle()).requestFor(step));
    }
    Stimulus stimulus = makeStimulus(*machine_, step.input, step.arguments);
    if (model.choices.empty() && !options_.realTime) {
        return send(stimulus);
    }
    if (!maySend(stimulus)) {
        noteDeparture(trace, number, "the input may not have been allowed, so it was left out");
        return Judgement();
    }
    std::optional<Judgement> judgement = send(stimulus);
    bool isOnPlan = judge_.mayHaveTaken(step);
    // A time-out that the test waits for is checked only once it can no longer be merely late.
    const auto isPlanned = [&](int fired) { return model.transitions[fired].name == step.fired.back(); };
    if (options_.realTime && stimulus.input == model.wait && !step.fired.empty() && isAllowed(judgement) &&
        std::ranges::none_of(judge_.fired(), isPlanned)) {
        stimulus.arguments.cells.front() = options_.tolerance + kRoundingOfTwoWindows;
        judgement = send(stimulus);
        isOnPlan = isOnPlan || judge_.mayHaveTaken(step);
    }
    if (isAllowed(judgement) && !isOnPlan) {
        noteDeparture(trace, number, "the system rightly went another way: " + outputsInWords(judge_.lastStep()));
    }
    return judgement;
}

std::optional<RunFailure> RealSystem::play(const Trace& trace) {
    departure_.clear();
    std::optional<Judgement> judgement = begin();
    std::size_t number = 0;
    while (isAllowed(judgement) && number < trace.steps.size()) {
        judgement = follow(trace, ++number);
    }
    if (judgement && judgement->kind == Judgement::Kind::OutOfScope) {
        noteDeparture(trace, number, "the test ended early: " + judgement->reason);
    }
    if (!judgement || judgement->kind != Judgement::Kind::Wrong) {
        return std::nullopt;
    }
    RunFailure& failure = judgement->failure;
    failure.step = number;
    if (number > 0 && departure_.empty()) {
        failure.advice = adviceOnSilence(trace.steps[number - 1], machine_->model());
    }
    return std::move(failure);
}

std::optional<Judgement> RealSystem::begin() {
    if (process_) {
        process_->takeStandardError();
    }
    steps_ = 0;
    return takeStep(nullptr, R"({"reset": true})");
}

bool RealSystem::maySend(const Stimulus& stimulus) {
    std::optional<TimeWindow> window = windowSince(Clock::now());
    if (window) {
        const std::int64_t slept = stimulus.input == machine_->model().wait ? stimulus.arguments.cells.front() : 0;
        *window = {window->earliest + slept, window->latest + slept + options_.tolerance};
    }
    return judge_.maySend(stimulus, window);
}

std::optional<Judgement> RealSystem::send(const Stimulus& stimulus) {
    return takeStep(&stimulus, judge_.requestFor(stimulus));
}

// The reset if there is no stimulus.
std::optional<Judgement> RealSystem::takeStep(const Stimulus* stimulus, std::string request) {
    steps_ += stimulus != nullptr ? 1 : 0;
    std::optional<Judgement> judgement;
    bool isOutOfStep = false;
    try {
        judgement = isStopped() ? std::nullopt : exchange(stimulus, std::move(request));
    } catch (const AdapterError& error) {
        if (stimulus == nullptr) {
            judge_.start(nullptr);
        }
        judgement = {Judgement::Kind::Wrong,
                     {.kind = error.kind, .expected = judge_.expectationOf(stimulus), .actual = error.what()}};
        isOutOfStep = error.kind != RunFailure::Kind::Error;
    }
    if (judgement && judgement->kind == Judgement::Kind::Wrong) {
        judgement->failure.step = steps_;
        judgement->failure.standardError = process_ ? process_->takeStandardError() : "";
    }
    if (isOutOfStep || isStopped()) {
        process_.reset();
    }
    return judgement;
}

std::optional<Judgement> RealSystem::exchange(const Stimulus* stimulus, std::string request) {
    AdapterProcess& process = process_ ? *process_ : process_.emplace(options_);
    Clock::time_point sent = Clock::now();
    AdapterReply reply;
    if (stimulus != nullptr && options_.realTime && stimulus->input == machine_->model().wait) {
        process.listen(std::chrono::milliseconds(stimulus->arguments.cells.front()), false, stop_);
        sent = Clock::now();
    } else if (const std::optional<std::string> line = process.ask(std::move(request), stop_)) {
        reply = parseReply(*line, machine_->model());
    }
    if (isStopped()) {
        return std::nullopt;
    }
    if (stimulus == nullptr) {
        process.takeEvents();                                                  // they are the last test's
        testBegan_ = sent - std::chrono::milliseconds(options_.tolerance + 1); // so that no window is before 0
    }
    addEventsTo(reply);
    for (;;) {
        const std::optional<TimeWindow> window = windowSince(sent);
        Judgement judgement =
            stimulus != nullptr ? judge_.judge(*stimulus, reply, window) : judge_.start(&reply, window);
        if (!judgement.lacksOutputs || !(awaitsEvents_ || hasSeenAnEvent_)) {
            return judgement;
        }
        process.listen(kPatienceForAnEvent, true, stop_);
        if (!addEventsTo(reply)) {
            awaitsEvents_ = false;
            return isStopped() ? std::nullopt : std::optional(std::move(judgement));
        }
    }
}

bool RealSystem::addEventsTo(AdapterReply& reply) {
    const std::vector<std::string> lines = process_ ? process_->takeEvents() : std::vector<std::string>();
    for (const std::string& line : lines) {
        reply.events.push_back(parseEvent(line, machine_->model()));
    }
    hasSeenAnEvent_ = hasSeenAnEvent_ || !lines.empty();
    return !lines.empty();
}

// A system counts whole ms too, so the window reaches one further at each end.
std::optional<TimeWindow> RealSystem::windowSince(Clock::time_point sent) const {
    using std::chrono::milliseconds;
    if (!options_.realTime) {
        return std::nullopt;
    }
    return TimeWindow{std::chrono::floor<milliseconds>(sent - testBegan_).count() - options_.tolerance - 1,
                      std::chrono::ceil<milliseconds>(Clock::now() - testBegan_).count() + 1};
}

} // namespace pathfront::inline system
