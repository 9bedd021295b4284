#include "core/system/logs/case_judge.h"

#include "core/model/limits.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

// Puts a failure into words. That is done once, so its step is judged again, and then in other ways for advice.

namespace pathfront::inline system {

auto CaseJudge::failAtOpenStep(const LogCase& logCase, std::int64_t line) -> Verdict {
    const OpenStep& open = *logCase.open;
    LogEntry entry = open.entry;
    entry.line = line;
    return fail(logCase, entry, open.before, stepOf(entry, entry.reply, open.window), open.way);
}

auto CaseJudge::fail(const LogCase& logCase, const LogEntry& entry, const JudgedCandidates& before,
                     const LoggedStep& step, StepHistory::Link way) -> Verdict {
    if (result_.failure && result_.failure->step.line < entry.line) {
        return Verdict::Failed;
    }
    JudgedCandidates copy = before;
    std::vector<int> fired;
    judge(copy, step, fired);
    const bool isLate = &step.reply == &silence_;
    LogFailure failure{.caseName = entry.caseName,
                       .step = stepInWords(*machine_, entry),
                       .allowed = steps_.failure(before, step.reply).expected + (isLate ? ", before this time" : ""),
                       .actual = replyInWords(isLate ? entry.reply : step.reply, model_)};
    std::ranges::copy_if(steps_.fired(), std::back_inserter(failure.step.fired),
                         [this](int transition) { return transition < model_.declaredTransitions(); });
    history_.tellWay(way, *machine_, failure);
    tellPassingOfTime(before, step, failure);
    failure.advice = adviceOn(logCase, before, step);
    if (failure.advice.empty() && failure.step.fired.empty() && entry.kind == LogEntry::Kind::Input &&
        !step.reply.outputs.empty()) {
        failure.advice = fmt::format("No transition takes {} here, so it must be ignored.",
                                     printName(model_.inputs[entry.stimulus.input].name));
    }
    if (way == StepHistory::kNone && !entry.caseName.empty() && step.stimulus != nullptr) {
        failure.advice +=
            (failure.advice.empty() ? "" : " ") + std::string("This is the first step of its case in the log.");
    }
    result_.failure = std::move(failure);
    return Verdict::Failed;
}

// Time-outs that fire just before the failing input are a step of the way, and they decide the state that it meets.
void CaseJudge::tellPassingOfTime(const JudgedCandidates& before, const LoggedStep& step, LogFailure& failure) {
    JudgedCandidates then = before;
    std::vector<int> fired;
    if (step.window && step.stimulus != &wait_) {
        judge(then, {&wait_, {}, {.checksOutputs = false}, step.window}, fired);
    }
    const Locations& place = then.front().timed.configuration.place;
    failure.step.state =
        step.stimulus != nullptr ? machine_->stateText(place) : model_.states[model_.written().initial].name;
    failure.states = step.stimulus != nullptr ? machine_->activeStates(place) : std::vector{model_.written().initial};
    std::vector<int>& own = failure.step.fired;
    own.erase(own.begin(), std::ranges::mismatch(own, fired).in1);
    for (std::vector<int>* list : {&own, &fired}) {
        list->erase(list->begin(), list->end() - std::min<std::ptrdiff_t>(std::ssize(*list), kMostListedFirings));
    }
    if (!fired.empty()) {
        failure.way.push_back({failure.step.line, "time passes", "", std::move(fired), failure.step.state});
    }
}

std::string CaseJudge::adviceOn(const LogCase& logCase, const JudgedCandidates& before, const LoggedStep& step) {

    if (!model_.wait || step.stimulus == nullptr) {
        return {};
    }
    const auto isAllowedIn = [&](TimeWindow window) {
        JudgedCandidates copy = before;
        std::vector<int> fired;
        return judge(copy, {step.stimulus, step.ids, step.reply, window}, fired) == StepVerdict::Allowed;
    };
    if (!logCase.origin) {
        return step.stimulus != &wait_ && isAllowedIn({0, logCase.clock + limits::kLongestTime})
                   ? "It would be allowed after more time, but this case has no time stamps."
                   : "";
    }
    for (const std::int64_t width : {5, 10, 20, 50, 100, 200, 500, 1000}) {
        if (step.window &&
            isAllowedIn({std::max<std::int64_t>(step.window->earliest - width, 0), step.window->latest + width})) {
            return fmt::format("It would be allowed with a tolerance of {} ms.", tolerance_ + width);
        }
    }
    return {};
}

} // namespace pathfront::inline system
