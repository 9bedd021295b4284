#include "core/system/shrinker.h"

#include "core/engine/stimuli.h"
#include "core/system/simpler_values.h"

#include <bit>

namespace pathfront::inline system {
namespace {

/// Passes that try every pair of steps are for sequences up to this length.
constexpr std::size_t kShortSequence = 40;

} // namespace

FailureShrinker::FailureShrinker(MachineRef machine, RealSystem& system, int mostTrials, const std::stop_token& stop)
    : machine_(std::move(machine)), system_(system), detours_(machine_, stop), mostTrials_(mostTrials) {}

void FailureShrinker::shrink(TestResult& result, Filter filter) {
    constexpr int kLastChecks = 5;
    filter_ = std::move(filter);
    trials_ = timeoutsSeen_ = 0;
    tried_.clear();
    adopt(traceOf(machine_, stimuliOf(*machine_, result.trace)), *result.failure);
    const bool hangs = failure_.kind == RunFailure::Kind::Timeout;
    if (!canGoOn()) {
        return;
    }
    result.flaky = !recurs(1);
    if (result.flaky) {
        return;
    }
    takeDetour(0, true);
    for (std::optional<Trace> before; before != best_->original() && canGoOn();) {
        before = best_->original();
        improve();
    }
    const bool cutShort = !canGoOn();
    result.flaky = !hangs && !recurs(kLastChecks);
    result.shrunk = {best_->original(), failure_, trials_, cutShort};
}

// The cheap passes come first, and the others only once those are spent.
void FailureShrinker::improve() {
    const std::size_t before = length();
    const auto isStuck = [&] { return length() == before && canGoOn(); };
    dropChunks();
    if (isStuck()) {
        simplifyArguments();
    }
    if (before > kShortSequence) {
        return;
    }
    if (isStuck()) {
        dropRangesAndPairs();
    }
    for (const bool toSameTransitions : {true, false}) {
        for (std::size_t from = 0; from + 1 < before && isStuck(); ++from) {
            takeDetour(from, toSameTransitions);
        }
    }
}

bool FailureShrinker::canGoOn() const {
    return trials_ < mostTrials_ && !system_.isStopped() &&
           (timeoutsLeft_ > 0 || (timeoutsSeen_ == 0 && failure_.kind != RunFailure::Kind::Timeout));
}

std::optional<RunFailure> FailureShrinker::failureOf(const Trace& trace) {
    ++trials_;
    std::optional<RunFailure> found = system_.play(trace);
    if (found && found->kind == RunFailure::Kind::Timeout) {
        --timeoutsLeft_;
        ++timeoutsSeen_;
    }
    const bool isAlike =
        found && found->step > 0 && (found->kind == failure_.kind || (found->isMismatch() && failure_.isMismatch()));
    return isAlike && (!filter_ || filter_(trace, *found)) ? found : std::nullopt;
}

// In a new process, which earlier tests have left nothing in.
bool FailureShrinker::recurs(int times) {
    system_.restart();
    for (int i = 0; i < times; ++i) {
        const std::optional<RunFailure> again = failureOf(best_->original());
        if (!again || again->step != failure_.step) {
            return system_.isStopped();
        }
    }
    return true;
}

void FailureShrinker::adopt(Trace trace, RunFailure failure) {
    trace.steps.resize(failure.step);
    tried_.insert(stableId("", trace));
    best_.emplace(machine_, std::move(trace));
    failure_ = std::move(failure);
}

bool FailureShrinker::attempt(std::optional<Trace> candidate) {
    if (!candidate || candidate->steps.empty() || !canGoOn() || !tried_.insert(stableId("", *candidate)).second) {
        return false;
    }
    std::optional<RunFailure> found = failureOf(*candidate);
    if (found) {
        adopt(std::move(*candidate), std::move(*found));
    }
    return found.has_value();
}

void FailureShrinker::takeDetour(std::size_t from, bool toSameTransitions) {
    const int lastTrial = trials_ + (from == 0 ? 24 : 6);
    const std::vector<std::string> fired = best_->original().steps.back().fired;
    for (const TraceVariations::Cut& cut : detours_.find(*best_, from)) {
        std::optional<Trace> candidate = best_->with({cut});
        const bool fits =
            candidate && !candidate->steps.empty() && (!toSameTransitions || candidate->steps.back().fired == fired);
        if ((fits && attempt(std::move(candidate))) || trials_ >= lastTrial || !canGoOn()) {
            return;
        }
    }
}

// The last step stays: without it, what is left is known to pass.
void FailureShrinker::dropChunks() {
    for (std::size_t size = std::bit_floor(length() - 1); size > 0; size /= 2) {
        for (std::size_t from = 0; from + 1 < length() && canGoOn();) {
            if (!attempt(best_->with({{from, std::min(from + size, length() - 1)}}))) {
                from += size;
            }
        }
    }
}

// Steps often undo one another, so that neither can go alone.
void FailureShrinker::dropRangesAndPairs() {
    for (std::size_t gap = length() - 1; gap > 0; --gap) {
        for (std::size_t first = 0; first + gap + 1 < length() && canGoOn(); ++first) {
            const std::size_t last = first + gap;
            if (attempt(best_->with({{first, last + 1}})) ||
                attempt(best_->with({{first, first + 1}, {last, last + 1}}))) {
                return;
            }
        }
    }
}

// A change that also shortens the sequence ends the pass, as the steps have moved.
void FailureShrinker::simplifyArguments() {
    const std::size_t before = length();
    for (std::size_t step = 0; step < before && length() == before; ++step) {
        const auto parameters = machine_->model().inputs[best_->stimuli()[step].input].declaredParameters();
        for (std::size_t i = 0; i < parameters.size() && length() == before && canGoOn(); ++i) {
            Value::Record arguments = best_->original().steps[step].arguments;
            offerSimplerValues(parameters[i], arguments[i].value, [&](const Value& simpler) {
                if (length() != before || !canGoOn()) {
                    return false;
                }
                arguments[i].value = simpler;
                return attempt(best_->withArguments(step, arguments));
            });
        }
    }
}

} // namespace pathfront::inline system
