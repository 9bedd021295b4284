#include "core/system/logs/case_judge.h"

#include "core/model/input_error.h"
#include "core/model/limits.h"

#include <fmt/format.h>

namespace pathfront::inline system {

CaseJudge::CaseJudge(const MachineRef& machine, std::int64_t tolerance, LogResult& result)
    : machine_(machine), model_(machine->model()), tolerance_(tolerance), result_(result), steps_(machine),
      ids_(machine), started_(steps_.initial()), isLeft_(model_.states.size()), wait_{model_.wait.value_or(kNoInput)} {
    wait_.arguments.cells.resize(model_.wait ? model_.inputs[*model_.wait].cells : 1);
    result_.isTimeUnchecked = model_.wait.has_value();
    const Model& written = model_.written();
    for (const Transition& transition : written.transitions) {
        isLeft_[transition.source] = true;
    }
    for (std::size_t state = 0; state < written.states.size(); ++state) {
        const int parent = written.states[state].parent;
        isLeft_[state] = isLeft_[state] || (parent != kNoState && isLeft_[parent]);
    }

    JudgedCandidates silent = started_;
    std::vector<int> fired;
    startsWithOutputs_ = judge(silent, {nullptr, {}, silence_}, fired) != StepVerdict::Allowed;
    if (judge(started_, {nullptr, {}, {.checksOutputs = false}}, fired) == StepVerdict::OutOfScope) {
        troubleAtStart_ = reason_;
    }
    firedAtStart_.assign(steps_.fired().begin(), steps_.fired().end());
}

void CaseJudge::restart(LogCase& logCase) {
    JudgedCandidates candidates = std::move(logCase.candidates);
    candidates = started_;
    logCase = {.candidates = std::move(candidates), .serial = ++serials_, .isOpen = startsWithOutputs_};
    if (startsWithOutputs_) {
        logCase.open = std::make_unique<OpenStep>(OpenStep{
            .entry = {.kind = LogEntry::Kind::Start, .reply = {.checksOutputs = false}}, .before = steps_.initial()});
    }
}

std::optional<TimeWindow> CaseJudge::windowOf(LogCase& logCase, const LogEntry& entry) const {
    if (!model_.wait) {
        return std::nullopt;
    }
    const bool isWait = entry.kind == LogEntry::Kind::Wait;
    logCase.clock += isWait ? entry.waited : 0;
    result_.isTimeUnchecked = result_.isTimeUnchecked && !isWait && !entry.time;
    if (entry.time && !logCase.origin) {
        constexpr std::int64_t kSecondsIn2001 = 1'000'000'000;
        if (*entry.time >= kSecondsIn2001 && *entry.time < 3 * kSecondsIn2001) {
            throw InputError("the time looks like seconds since 1970, but a number counts as ms; multiply it by 1000, "
                             "or count from the log's start");
        }
        logCase.origin = *entry.time - logCase.clock;
        logCase.lastStamp = *entry.time;
        return std::nullopt;
    }
    if (entry.time) {
        if (const std::int64_t back = logCase.lastStamp - *entry.time; back > tolerance_) {
            throw InputError(fmt::format(
                "the time goes back by {} ms within its case; sort the log, or allow that with a tolerance", back));
        }
        logCase.lastStamp = std::max(logCase.lastStamp, *entry.time);
        logCase.clock = std::max(logCase.clock, *entry.time - *logCase.origin);
    }
    if (entry.time || (isWait && logCase.origin)) {
        return TimeWindow{std::max<std::int64_t>(logCase.clock - tolerance_, 0), logCase.clock + tolerance_};
    }
    // What comes unasked and has no stamp may have come at any time.
    const bool isUnasked = entry.kind == LogEntry::Kind::Event && !entry.reply.outputs.empty();
    return isUnasked ? std::optional(TimeWindow{0, logCase.clock + limits::kLongestTime}) : std::nullopt;
}

LoggedStep CaseJudge::stepOf(const LogEntry& entry, const AdapterReply& reply, std::optional<TimeWindow> window) {
    if (entry.kind == LogEntry::Kind::Input) {
        return {&entry.stimulus, entry.ids, reply, window};
    }
    wait_.arguments.cells.front() = entry.kind == LogEntry::Kind::Wait ? entry.waited : 0;
    return {entry.kind == LogEntry::Kind::Start ? nullptr : &wait_, {}, reply, window};
}

auto CaseJudge::judge(JudgedCandidates& candidates, const LoggedStep& step, std::vector<int>& fired) -> StepVerdict {

    const AdapterReply& reply = step.reply;
    steps_.begin(step.window,
                 reply.checksOutputs ? reply.outputs.size() + reply.events.size() : BranchingExecutor::kAnyOutputs,
                 reply.state.empty() ? StepDetail::Outputs : StepDetail::State);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (step.ids.empty()) {
            steps_.foresee(candidates, i, step.stimulus);
            continue;
        }
        const std::span<const IdReader::Reading> readings = ids_.read(candidates[i], *step.stimulus, step.ids);
        if (readings.empty()) {
            reason_ = fmt::format("its ids can be read in more than {} ways", IdReader::kMostReadings);
            return StepVerdict::OutOfScope;
        }
        for (const IdReader::Reading& reading : readings) {
            steps_.foresee(candidates, i, &reading.stimulus, reading.sightings);
        }
    }
    const StepVerdict verdict = steps_.advance(candidates, reply, &spent_);
    if (verdict == StepVerdict::OutOfScope) {
        reason_ = steps_.trouble();
    } else if (verdict == StepVerdict::Allowed && step.stimulus != nullptr) {
        for (const int transition : steps_.fired()) {
            if (transition < std::ssize(result_.fired)) {
                fired.push_back(transition);
            }
        }
    }
    return verdict;
}

void CaseJudge::count(std::span<const int> fired, int times) {
    for (const int transition : fired) {
        if (transition < std::ssize(result_.fired)) {
            result_.fired[transition] += times;
        }
    }
}

std::ptrdiff_t CaseJudge::timeoutsIn(std::span<const int> fired) const {
    return std::ranges::count_if(fired,
                                 [this](int transition) { return model_.written().transitions[transition].after > 0; });
}

// A reset alone makes no case.
void CaseJudge::begin(LogCase& logCase) {
    logCase.isCounted = true;
    ++result_.cases;
    count(firedAtStart_, 1);
}

auto CaseJudge::take(LogCase& logCase, const LogEntry& entry) -> Verdict {
    spent_.test = logCase.serial;
    fired_.clear();
    firedInSilence_ = 0;
    const std::int64_t since = logCase.clock;
    const std::optional<TimeWindow> window = windowOf(logCase, entry);
    if (entry.kind == LogEntry::Kind::Start) {
        if (!entry.reply.checksOutputs && entry.reply.state.empty()) {
            return Verdict::GoesOn;
        }
        logCase.candidates = steps_.initial();
        return takeStep(logCase, entry, entry.reply, {});
    }
    if (!logCase.isCounted) {
        begin(logCase);
    }
    if (const auto line = logCase.unfinishedLine();
        line && entry.kind != LogEntry::Kind::Event && logCase.open->entry.kind != LogEntry::Kind::Event) {
        return failAtOpenStep(logCase, *line);
    }
    if (!troubleAtStart_.empty() || !entry.excess.empty() || logCase.clock > limits::kLongestTime) {
        reason_ = !troubleAtStart_.empty() ? troubleAtStart_
                  : !entry.excess.empty()  ? entry.excess
                                           : fmt::format("the case has lasted more than {} ms", limits::kLongestTime);
        return Verdict::Inconclusive;
    }
    return entry.kind == LogEntry::Kind::Event ? takeEvent(logCase, entry, window, since)
           : logCase.unfinishedLine()          ? takeAfterPart(logCase, entry, window)
                                               : takeStep(logCase, entry, entry.reply, window);
}

auto CaseJudge::finish(LogCase& logCase) -> Verdict {
    spent_.test = logCase.serial;
    const std::optional<std::int64_t> line = logCase.unfinishedLine();
    return line ? failAtOpenStep(logCase, *line) : Verdict::GoesOn;
}

auto CaseJudge::takeStep(LogCase& logCase, const LogEntry& entry, const AdapterReply& reply,
                         std::optional<TimeWindow> window) -> Verdict {
    if (!reply.checksOutputs || hasChoices_) {
        before_ = logCase.candidates;
    }
    const LoggedStep step = stepOf(entry, reply, window);
    return settle(logCase, entry, step, judge(logCase.candidates, step, fired_));
}

// Some outputs of time-outs have had lines of their own, and the rest come with this input.
auto CaseJudge::takeAfterPart(LogCase& logCase, const LogEntry& entry, std::optional<TimeWindow> window) -> Verdict {
    const OpenStep& open = *logCase.open;
    AdapterReply reply = entry.reply;
    if (reply.checksOutputs) {
        reply.outputs.insert(reply.outputs.begin(), open.entry.reply.events.begin(), open.entry.reply.events.end());
        reply.outputs.insert(reply.outputs.begin(), open.entry.reply.outputs.begin(), open.entry.reply.outputs.end());
    }
    return takeStep(logCase, entry, reply, window ? window : open.window);
}

// The line may tell of time-outs, or add to the outputs of the step before it.
auto CaseJudge::takeEvent(LogCase& logCase, const LogEntry& entry, std::optional<TimeWindow> window, std::int64_t since)
    -> Verdict {
    const bool isAwaited = logCase.unfinishedLine().has_value();
    StepVerdict alone = isAwaited ? StepVerdict::Wrong : StepVerdict::Allowed;
    // The stamp says when its outputs came, so until then there were none.
    std::optional<TimeWindow> silentUntil;
    if (!isAwaited && entry.time && window && window->earliest > 0 && logCase.clock > since &&
        !entry.reply.outputs.empty()) {
        silentUntil = {window->earliest - 1, std::max(window->earliest - 1, since + tolerance_)};
        alone = judge(logCase.candidates, stepOf(entry, silence_, silentUntil), fired_);
        firedInSilence_ = std::ssize(fired_);
    }
    const bool isLate = !isAwaited && (alone == StepVerdict::LacksOutputs || alone == StepVerdict::Wrong);
    if (alone == StepVerdict::Allowed) {
        if (!entry.reply.checksOutputs || hasChoices_) {
            before_ = logCase.candidates;
        }
        alone = judge(logCase.candidates, stepOf(entry, entry.reply, window), fired_);
    }
    alone = isLate ? StepVerdict::Wrong : alone;

    if (isAwaited || (logCase.isOpen && entry.reply.checksOutputs && (alone != StepVerdict::Allowed || hasChoices_))) {
        const bool wasChecked = logCase.open->entry.reply.checksOutputs;
        StepVerdict together =
            judgeWithOpenStep(*logCase.open, entry, (wasChecked && !isAwaited) || alone == StepVerdict::Allowed);
        // A reply may take any time, but a late `within` must not pass for one that fired along with the reply.
        if (!isAwaited && logCase.clock - since > tolerance_ &&
            timeoutsIn(firedInTrial_) > timeoutsIn(logCase.open->fired)) {
            together = StepVerdict::Wrong;
        }
        if (alone == StepVerdict::Allowed) {
            for (JudgedCandidate& candidate :
                 together == StepVerdict::Allowed ? std::span(trial_) : std::span<JudgedCandidate>()) {
                addCandidate(logCase.candidates, std::move(candidate));
            }
        } else if (together != StepVerdict::Wrong) {
            return continueOpenStep(logCase, entry, together, wasChecked);
        } else if (isAwaited ||
                   (alone == StepVerdict::Wrong && !wasChecked && logCase.open->entry.kind == LogEntry::Kind::Input)) {
            return failAtOpenStep(logCase, entry.line);
        }
    }
    return settle(logCase, entry, isLate ? stepOf(entry, silence_, silentUntil) : stepOf(entry, entry.reply, window),
                  alone);
}

auto CaseJudge::judgeWithOpenStep(OpenStep& open, const LogEntry& entry, bool isRepeated) -> StepVerdict {
    AdapterReply& reply = open.entry.reply;
    // Lines of their own keep their order among themselves, and may come anywhere among an input's outputs.
    std::vector<AdapterReply::Call>& stream = open.entry.kind == LogEntry::Kind::Event || !reply.checksOutputs ||
                                                      (reply.events.empty() && reply.outputs.empty())
                                                  ? reply.outputs
                                                  : reply.events;
    stream.insert(stream.end(), entry.reply.outputs.begin(), entry.reply.outputs.end());
    reply.checksOutputs = true;
    reply.state = entry.reply.state.empty() ? reply.state : entry.reply.state;

    // New tokens that have been judged once must not be taken to repeat themselves.
    const std::uint64_t test = std::exchange(spent_.test, isRepeated ? ++serials_ : spent_.test);
    trial_ = open.before;
    firedInTrial_.clear();
    const StepVerdict verdict = judge(trial_, stepOf(open.entry, reply, open.window), firedInTrial_);
    spent_.test = test;
    return verdict;
}

auto CaseJudge::continueOpenStep(LogCase& logCase, const LogEntry& entry, StepVerdict verdict, bool wasChecked)
    -> Verdict {
    if (verdict == StepVerdict::OutOfScope) {
        return Verdict::Inconclusive;
    }
    OpenStep& open = *logCase.open;
    const bool isStart = open.entry.kind == LogEntry::Kind::Start;
    result_.unchecked -= wasChecked || isStart ? 0 : 1;
    open.entry.line = isStart && !wasChecked ? entry.line : open.entry.line;
    count(open.fired, -1);
    open.fired = fired_ = firedInTrial_;
    open.lacksOutputs = verdict == StepVerdict::LacksOutputs;
    logCase.isOpen = open.lacksOutputs || hasChoices_;
    std::swap(logCase.candidates, trial_);
    record(logCase, entry, true);
    return Verdict::GoesOn;
}

auto CaseJudge::settle(LogCase& logCase, const LogEntry& entry, const LoggedStep& step, StepVerdict verdict)
    -> Verdict {
    if (verdict == StepVerdict::OutOfScope) {
        return Verdict::Inconclusive;
    }
    if (verdict == StepVerdict::Wrong) {
        return fail(logCase, entry, logCase.candidates, step, logCase.way);
    }
    const bool lacksOutputs = verdict == StepVerdict::LacksOutputs;
    logCase.isOpen = lacksOutputs || !step.reply.checksOutputs || hasChoices_;
    if (logCase.isOpen) {
        OpenStep& open = logCase.open ? *logCase.open : *(logCase.open = std::make_unique<OpenStep>());
        open.entry = entry;
        open.entry.json = {};
        if (&step.reply != &entry.reply) {
            open.entry.reply = step.reply;
        }
        open.window = step.window;
        open.lacksOutputs = lacksOutputs;
        open.before = lacksOutputs ? logCase.candidates : before_;
        open.fired.assign(fired_.begin() + firedInSilence_, fired_.end());
        open.way = logCase.way;
    }
    result_.unchecked += step.reply.checksOutputs || entry.kind == LogEntry::Kind::Start ? 0 : 1;
    record(logCase, entry, false);
    return Verdict::GoesOn;
}

void CaseJudge::record(LogCase& logCase, const LogEntry& entry, bool continues) {
    count(fired_, 1);
    result_.compared += entry.reply.outputs.empty() && entry.reply.state.empty() ? 0 : 1;
    logCase.way =
        history_.add(logCase.way, entry, continues, fired_, logCase.candidates.front().timed.configuration.place);
}

bool CaseJudge::hasEnded(const LogCase& logCase) const {
    const auto mayEnd = [this](int transition) { return !isLeft_[model_.written().transitions[transition].target]; };
    if (logCase.candidates.size() > 1 || std::ranges::none_of(fired_, mayEnd)) {
        return false;
    }
    return std::ranges::none_of(machine_->activeStates(logCase.candidates.front().timed.configuration.place),
                                [this](int state) { return isLeft_[state]; });
}

} // namespace pathfront::inline system
