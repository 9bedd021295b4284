#include "core/system/real_system.h"

#include "core/engine/stimuli.h"
#include "core/generate/suites/replay.h"

#include <fmt/format.h>

namespace pathfront::inline system {

namespace {

/// In real time, the event of a time-out has so many times the tolerance to arrive.
constexpr std::int64_t kTolerancesForDelivery = 4;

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

// The reset if there is no stimulus.
template <typename Exchange>
std::optional<Judgement> RealSystem::guarded(const Stimulus* stimulus, const Exchange& exchange) {
    std::optional<Judgement> judgement;
    bool isOutOfStep = false;
    try {
        judgement = isStopped() ? std::nullopt : exchange();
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
    return isStopped() && !isAllowed(judgement) ? std::nullopt : judgement;
}

// An input that is planned next to a deadline could get either reply, so its wait is moved to where only one is right.
std::int64_t RealSystem::tellingLengthOf(std::int64_t planned, const Step& wait, const Step& next) {
    const Stimulus stimulus = makeStimulus(*machine_, next.input, next.arguments);
    std::vector<Output> outputs = wait.outputs;
    outputs.insert(outputs.end(), next.outputs.begin(), next.outputs.end());
    const TimeWindow present = windowSince(Clock::now()).value();
    const std::int64_t shift = 2 * (options_.tolerance + kRoundingOfTwoWindows);
    for (const std::int64_t length : {planned, planned + shift, std::max<std::int64_t>(planned - shift, 0)}) {
        if (judge_.mustGive(stimulus, {present.earliest + length, present.latest + length + kRoundingOfTwoWindows},
                            outputs)) {
            return length;
        }
    }
    return planned;
}

std::optional<Judgement> RealSystem::follow(const Trace& trace, std::size_t number) {
    const Model& model = machine_->model();
    const Step& step = trace.steps[number - 1];
    if (!indexOf(model.inputs, step.input)) {
        const Stimulus stimulus = judge_.adoptFormerInput(step).value();
        return guarded(&stimulus, [&] { return ask(&stimulus, Oracle(oracle()).requestFor(step)); });
    }
    Stimulus stimulus = makeStimulus(*machine_, step.input, step.arguments);
    if (model.choices.empty() && !options_.realTime) {
        return send(stimulus);
    }
    if (options_.realTime && stimulus.input == model.wait && number < trace.steps.size() &&
        indexOf(model.inputs, trace.steps[number].input).value_or(stimulus.input) != stimulus.input) {
        Cell& length = stimulus.arguments.cells.front();
        length = tellingLengthOf(length, step, trace.steps[number]);
    }
    if (const std::string objection = objectionTo(stimulus); !objection.empty()) {
        wasCutShort_ = wasCutShort_ || departure_.empty();
        noteDeparture(trace, number, "the input was left out, since the system may be where " + objection);
        return Judgement();
    }
    std::optional<Judgement> judgement = send(stimulus);
    // A time-out that the test waits for is checked only once it can no longer be merely late.
    const auto isPlanned = [&](int fired) { return model.transitions[fired].name == step.fired.back(); };
    bool isOnPlan = judge_.mayHaveTaken(step);
    if (options_.realTime && stimulus.input == model.wait && !step.fired.empty() && isAllowed(judgement) &&
        std::ranges::none_of(judge_.fired(), isPlanned)) {
        stimulus.arguments.cells.front() = options_.tolerance + kRoundingOfTwoWindows;
        judge_.reopenStep();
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
    wasCutShort_ = false;
    std::optional<Judgement> judgement = begin();
    std::size_t number = 0;
    while (isAllowed(judgement) && number < trace.steps.size()) {
        judgement = follow(trace, ++number);
    }
    judgement = isAllowed(judgement) ? end() : judgement;
    if (mustRepeat_) {
        return play(trace);
    }
    if (judgement && judgement->kind == Judgement::Kind::OutOfScope) {
        wasCutShort_ = wasCutShort_ || departure_.empty();
        noteDeparture(trace, number, "the test ended early, since the system may be where " + judgement->reason);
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
    const std::string earlier = process_ ? process_->takeStandardError() : "";
    steps_ = 0;
    wasImpatient_ = mustRepeat_ = false;
    std::optional<Judgement> judgement = guarded(nullptr, [this] { return ask(nullptr, R"({"reset": true})"); });
    // An adapter that ended after the last test has said why by then.
    if (judgement && judgement->kind == Judgement::Kind::Wrong && judgement->failure.standardError.empty()) {
        judgement->failure.standardError = earlier;
    }
    return judgement;
}

std::string RealSystem::objectionTo(const Stimulus& stimulus) {
    std::optional<TimeWindow> window = windowSince(Clock::now());
    if (window) {
        const std::int64_t slept = stimulus.input == machine_->model().wait ? stimulus.arguments.cells.front() : 0;
        *window = {window->earliest + slept, window->latest + slept + options_.tolerance};
    }
    return judge_.objectionTo(stimulus, window);
}

std::optional<Judgement> RealSystem::send(const Stimulus& stimulus) {
    ++steps_;
    const bool sleeps = options_.realTime && stimulus.input == machine_->model().wait;
    return guarded(&stimulus, [&] { return sleeps ? sleep(stimulus) : ask(&stimulus, judge_.requestFor(stimulus)); });
}

std::optional<Judgement> RealSystem::end() {
    AdapterReply reply;
    try {
        if (process_) {
            process_->listen(EventPatience::kAtTheEndOfATest * (patience_.hasSeenAnEvent() ? 1 : 0), stop_);
        }
        if (!addEventsTo(reply)) {
            return Judgement();
        }
    } catch (const AdapterError& error) {
        Judgement wrong{Judgement::Kind::Wrong,
                        {error.kind, steps_, "nothing more", error.what(), process_.value().takeStandardError()}};
        process_.reset();
        return wrong;
    }
    const std::optional<int> wait = machine_->model().wait;
    const Stimulus noTime{wait.value_or(kNoInput), wait ? Cells{{0}} : Cells()};
    judge_.reopenStep();
    std::optional<Judgement> judgement =
        guarded(&noTime, [&] { return judgeWithEvents(&noTime, reply, Clock::now(), EventPatience::kForAnOutput); });
    if (judgement && judgement->kind == Judgement::Kind::Wrong) {
        judgement->failure.expected = "after the reply, " + judgement->failure.expected;
    }
    return judgement;
}

std::optional<Judgement> RealSystem::ask(const Stimulus* stimulus, std::string request) {
    AdapterProcess& process = process_ ? *process_ : process_.emplace(options_);
    const Clock::time_point sent = Clock::now();
    const std::optional<std::string> line = process.ask(std::move(request), stop_);
    if (!line) {
        return std::nullopt;
    }
    AdapterReply reply = parseReply(*line, machine_->model());
    if (stimulus == nullptr) {
        if (!process.takeEvents().empty()) { // they are the last test's
            patience_.noteEvent();
        }
        testBegan_ = sent - std::chrono::milliseconds(options_.tolerance + 1); // so that no window is before 0
    }
    addEventsTo(reply);
    return judgeWithEvents(stimulus, std::move(reply), sent, EventPatience::kForAnOutput);
}

// Each event is judged as it arrives, so that one which comes too early fails.
std::optional<Judgement> RealSystem::sleep(const Stimulus& wait) {
    using std::chrono::milliseconds;
    AdapterProcess& process = process_.value();
    for (const auto until = Clock::now() + milliseconds(wait.arguments.cells.front());; judge_.reopenStep()) {
        process.listen(std::chrono::ceil<milliseconds>(until - Clock::now()), stop_);
        process.requireRunning();
        AdapterReply reply;
        addEventsTo(reply);
        const Clock::time_point woken = Clock::now();
        std::optional<Judgement> judgement =
            judgeWithEvents(&wait, std::move(reply), woken, milliseconds(kTolerancesForDelivery * options_.tolerance));
        if (!isAllowed(judgement) || woken >= until || isStopped()) {
            return isStopped() ? std::nullopt : judgement;
        }
    }
}

std::optional<Judgement> RealSystem::judgeWithEvents(const Stimulus* stimulus, AdapterReply reply,
                                                     Clock::time_point sent, std::chrono::milliseconds patience) {
    for (bool mayBePartial = true;;) {
        const std::optional<TimeWindow> window = windowSince(sent);
        Judgement judgement =
            stimulus != nullptr ? judge_.judge(*stimulus, reply, window, mayBePartial) : judge_.start(&reply, window);
        const bool isOptional = judgement.lacksOutputs && judgement.failure.expected.empty();
        if (judgement.lacksOutputs &&
            (isOptional ? patience_.awaitsAnOptionalOutput() : patience_.awaitsARequiredOutput())) {
            process_.value().listen(patience, stop_);
            if (addEventsTo(reply)) {
                patience_.noteLateEvent();
                continue;
            }
            patience_.noteWaitInVain();
        }
        if (isOptional) {
            wasImpatient_ = wasImpatient_ || !patience_.awaitsAnOptionalOutput();
            mayBePartial = false;
        } else if (judgement.kind == Judgement::Kind::Wrong && wasImpatient_ && !reply.events.empty()) {
            patience_.noteLateEvent();
            mustRepeat_ = true;
            return Judgement{.kind = Judgement::Kind::OutOfScope, .reason = "an event may belong to an earlier step"};
        } else {
            return judgement;
        }
    }
}

bool RealSystem::addEventsTo(AdapterReply& reply) {
    const std::vector<std::string> lines = process_ ? process_->takeEvents() : std::vector<std::string>();
    for (const std::string& line : lines) {
        reply.events.push_back(parseEvent(line, machine_->model()));
        patience_.noteEvent();
    }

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
