#include "core/system/exploring/failure_log.h"

#include <bit>

namespace pathfront::inline system {
namespace {

/// Whether a walk takes the steps of a shorter sequence in their order, with any arguments.
bool takesStepsOf(const Trace& walk, const Trace& shorter) {
    auto wanted = shorter.steps.begin();
    for (const Step& step : walk.steps) {
        if (wanted != shorter.steps.end() && step.input == wanted->input && step.fired == wanted->fired) {
            ++wanted;
        }
    }
    return wanted == shorter.steps.end();
}

} // namespace

FailureLog::FailureLog(MachineRef machine, RealSystem& system, int shrinkTrials, std::stop_token stop)
    : machine_(std::move(machine)), system_(system), shrinkTrials_(shrinkTrials), stop_(std::move(stop)) {}

/// Of those with its symptom, the one whose shrunk sequence is the longest that it holds.
std::optional<std::size_t> FailureLog::likelyCauseOf(const TestResult& result) const {
    const std::string symptom = symptomOf(result);
    std::optional<std::size_t> likely;
    for (std::size_t i = 0; i < results_.size(); ++i) {
        const std::optional<ShrunkFailure>& shrunk = results_[i].shrunk;
        if (shrunk && symptomOf(results_[i]) == symptom && takesStepsOf(result.trace, shrunk->trace) &&
            (!likely || shrunk->trace.steps.size() > results_[*likely].shrunk->trace.steps.size())) {
            likely = i;
        }
    }
    return likely;
}

// A failure that became one of a known cause at another input would hide its own.
void FailureLog::shrink(TestResult& result) {
    if (!shrinker_) {
        shrinker_.emplace(machine_, system_, shrinkTrials_, stop_);
    }
    const std::string own = symptomOf(result);
    shrinker_->shrink(result, [&](const Trace& trace, const RunFailure& failure) {
        const std::string symptom = symptomOf(trace, failure);
        return symptom == own || !symptoms_.contains(symptom);
    });
}

void FailureLog::add(TestResult result, std::int64_t steps, const std::function<void()>& beforeShrinking) {
    constexpr int kFewShrinkings = 4;
    const std::string symptom = symptomOf(result);
    Symptom& known = symptoms_[symptom];
    const auto seen = static_cast<std::uint64_t>(++known.seen);
    const std::optional<std::size_t> likely = likelyCauseOf(result);
    const bool isDue = std::has_single_bit(seen) && std::countr_zero(seen) % 2 == 0;
    const bool mayShrink = shrinkTrials_ > 0 && result.failure->step > 0;
    if (seen > 1 && !(mayShrink && (isDue || (!likely && known.shrunk < kFewShrinkings)))) {
        ++causes_[likely.value_or(known.cause)].failures;
        return;
    }
    result.id = stableId("", result.trace);
    if (mayShrink) {
        beforeShrinking();
        shrink(result);
        ++known.shrunk;
    }
    const auto same =
        std::ranges::find_if(results_, [&](const TestResult& other) { return shareACause(result, other); });
    const std::size_t index = known.cause = same - results_.begin();
    symptoms_.try_emplace(symptomOf(result), Symptom{.seen = 1, .cause = index});
    result.cause = static_cast<int>(index) + 1;
    if (same == results_.end()) {
        causes_.push_back({.summary = symptomOf(result), .results = {index}, .failures = 1, .foundAfter = steps});
        results_.push_back(std::move(result));
        return;
    }
    ++causes_[index].failures;
    if (isPlainer(result, *same)) {
        *same = std::move(result);
    }
}

} // namespace pathfront::inline system
