#include "core/generate/suites/suite_search.h"

#include "core/engine/stimuli.h"
#include "core/generate/faults/invariants.h"
#include "core/generate/fingerprint.h"
#include "core/generate/outcome.h"
#include "core/generate/suites/complete_pass.h"
#include "core/generate/suites/margin.h"
#include "core/generate/suites/margin_pass.h"
#include "core/generate/suites/suite_pass.h"
#include "core/model/name_table.h"
#include "core/search/inner_job.h"

#include <algorithm>

namespace pathfront::inline generate {

struct SuiteSearch::Shared {

    MachineRef machine;
    SuiteOptions options;
    mutable std::mutex mutex;
    SuiteProgress progress;

    FaultLog faults;
    SuiteResult result;      ///< only the work touches it until that has finished
    bool isFirstPass = true; ///< later ones show their counts only once they have ended
    Job job{options.threads, options.seconds, [this](Job& self) { run(self); },
            Effort::of(options.effort, options.seconds)};

    Shared(MachineRef searched, SuiteOptions asked) : machine(std::move(searched)), options(std::move(asked)) {}

    void run(Job& self);
    int makePasses(const SuiteOptions& asked, Job& self);
    int decideGoalsFirst(Job& self);
    void post(const SuiteProgress& now);
};

std::vector<Criterion> SuiteOptions::criteria() const {
    std::vector<Criterion> all{criterion};
    std::ranges::copy_if(joined, std::back_inserter(all),
                         [&](Criterion each) { return std::ranges::count(all, each) == 0; });
    return all;
}

// Gives their number.
int SuiteSearch::Shared::makePasses(const SuiteOptions& asked, Job& self) {
    const auto countIn = [](const SuiteResult& some, GoalStatus status) {
        return std::ranges::count(some.verdicts, status, &Goal::status);
    };
    const bool asksComplete = std::ranges::count(asked.criteria(), Criterion::Complete) > 0;
    const auto makePass = asksComplete                                ? &makeCompletePass
                          : asked.margin > 0 && machine->model().wait ? &makeMarginPass
                                                                      : &makeSuitePass;
    const auto unknownsIn = [&](const SuiteResult& some) {
        const bool seeksMutants = some.mutants && std::ranges::count(asked.criteria(), Criterion::Default) > 0;
        // More effort does not remove what stands in the way of a complete suite.
        const int hopeless =
            asksComplete && some.guarantee.empty() && some.verdicts.at(0).status == GoalStatus::Unknown ? 1 : 0;
        return countIn(some, GoalStatus::Unknown) - hopeless +
               std::ranges::count(some.invariants, InvariantStatus::Unknown) +
               (seeksMutants ? some.mutants->count(MissedMutant::Why::Open) -
                                   std::ranges::count_if(some.mutants->missed, needsNearerInput)
                             : 0);
    };
    int passes = 0;
    self.repeatUntilDecided([&] {
        SuiteResult earlier =
            std::exchange(result, makePass(machine, asked, faults, self, std::bind_front(&Shared::post, this)));
        if (passes++ > 0 && !self.proceed() &&
            (unknownsIn(earlier) <= unknownsIn(result) || (earlier.mutants && !result.mutants))) {
            result = std::move(earlier);
        }
        const std::scoped_lock lock(mutex);
        isFirstPass = false;
        progress = {.goals = static_cast<int>(result.verdicts.size()),
                    .covered = static_cast<int>(countIn(result, GoalStatus::Covered)),
                    .infeasible = static_cast<int>(countIn(result, GoalStatus::Infeasible)),
                    .progress = 1};
        return unknownsIn(result) == 0;
    });
    return passes;
}

// The promised goals decide the outcome, so mutants must not take the time that those need. Gives the number of passes.
int SuiteSearch::Shared::decideGoalsFirst(Job& self) {
    constexpr double kShareOfTime = 0.85;
    SuiteOptions promised = options;
    promised.criterion = Criterion::Transitions;
    promised.joined = {Criterion::Goals};
    std::ranges::copy_if(options.criteria(), std::back_inserter(promised.joined), std::not_fn(countsMutants));
    promised.negative = false;
    int passes = 0;
    withinSeconds(self, kShareOfTime * options.seconds.value(), {.endless = true},
                  [&](Job& inner) { passes = makePasses(promised, inner); });
    return passes;
}

void SuiteSearch::Shared::run(Job& self) {
    const std::vector<Criterion> criteria = options.criteria();
    const bool goalsFirst =
        Effort::of(options.effort, options.seconds).endless && std::ranges::count(criteria, Criterion::Default) > 0 &&
        std::ranges::count(criteria, Criterion::Complete) + std::ranges::count(criteria, Criterion::Mutants) == 0;
    const int passes = goalsFirst ? decideGoalsFirst(self) : 0;
    SuiteOptions asked = options;
    std::vector<TestCase> kept;
    std::ranges::copy_if(result.verdicts, std::back_inserter(asked.settled),
                         [](const Goal& goal) { return goal.status != GoalStatus::Covered; });
    // Tests that were quick to find are better made again, together with those for the mutants.
    if (passes > 1 || (passes == 1 && self.status().seconds > *options.seconds / 4)) {
        kept = result.tests;
        std::ranges::transform(kept, std::back_inserter(asked.existing),
                               [this](const TestCase& test) { return stimuliOf(*machine, test.trace); });
    }
    if (!goalsFirst || self.proceed()) {
        const std::vector<InvariantStatus> invariants = result.invariants;
        makePasses(asked, self);
        result.tests.insert(result.tests.begin(), kept.begin(), kept.end());
        for (std::size_t i = 0; i < std::min(invariants.size(), result.invariants.size()); ++i) {
            result.invariants[i] =
                result.invariants[i] == InvariantStatus::Unknown ? invariants[i] : result.invariants[i];
        }
    }
    const std::scoped_lock lock(mutex);
    progress.cutShort = self.stopToken().stop_requested();
}

void SuiteSearch::Shared::post(const SuiteProgress& now) {
    const std::scoped_lock lock(mutex);
    if (isFirstPass) {
        const double share = std::max(progress.progress, now.progress);
        progress = now;
        progress.progress = share;
    }
}

SuiteSearch::SuiteSearch(MachineRef machine, SuiteOptions options)
    : shared_(std::make_unique<Shared>(std::move(machine), std::move(options))) {}

SuiteSearch::~SuiteSearch() = default;

void SuiteSearch::setPaused(bool paused) {
    shared_->job.setPaused(paused);
}

void SuiteSearch::stop() {
    shared_->job.stop();
}

SuiteProgress SuiteSearch::snapshot() const {
    // The status comes first, so that a snapshot that says it is finished has the final counts.
    const Job::Status status = shared_->job.status();
    const std::scoped_lock lock(shared_->mutex);
    SuiteProgress progress = shared_->progress;
    progress.seconds = status.seconds;
    progress.finished = status.finished;
    progress.failure = status.failure;
    return progress;
}

bool SuiteSearch::waitFor(std::chrono::milliseconds time) const {
    return shared_->job.waitFor(time);
}

SuiteResult SuiteSearch::wait() const {
    shared_->job.wait();
    SuiteResult result = shared_->result;
    static_cast<SuiteProgress&>(result) = snapshot();
    return result;
}

SuiteResult SuiteSearch::takeResult() {
    shared_->job.wait();
    std::vector<TestCase> tests = std::exchange(shared_->result.tests, {});
    SuiteResult result = wait();
    result.tests = std::move(tests);
    return result;
}

TestSuite suiteOf(const Machine& machine, std::string modelFile, const SuiteOptions& options,
                  const SuiteResult& result) {
    Value::Record recorded;
    std::string cover;
    for (const Criterion criterion : options.criteria()) {
        cover += (cover.empty() ? "" : ",") + std::string(nameIn(criterionNames(), criterion));
    }
    if (options.criteria() != std::vector{Criterion::Default}) {
        recorded.push_back({"cover", {cover}});
    }
    if (std::ranges::count(options.criteria(), Criterion::Complete) > 0) {
        recorded.push_back({"extra-states", {std::int64_t{options.extraStates}}});
    }
    if (options.endIn) {
        recorded.push_back({"end-in", {machine.model().states[*options.endIn].name}});
    }
    if (options.negative) {
        recorded.push_back({"negative", {true}});
    }
    if (options.margin > 0) {
        recorded.push_back({"margin", {options.margin}});
    }
    if (options.maxLength) {
        recorded.push_back({"max-length", {std::int64_t{*options.maxLength}}});
    }
    if (options.effort) {
        recorded.push_back({"effort", {std::int64_t{*options.effort}}});
    }
    if (options.seconds) {
        recorded.push_back({"time", {*options.seconds}});
    }
    return {.model = std::move(modelFile),
            .command = "suite",
            .options = std::move(recorded),
            .seed = options.seed,
            .cutShort = result.cutShort,
            .evaluations = result.evaluations,
            .faults = recordsOf(machine, result.faults),
            .invariants = verdictsOn(machine.model(), result.invariants),
            .fingerprint = result.invariants.empty() ? "" : fingerprintOf(machine.model()),
            .goals = result.verdicts,
            .tests = result.tests,
            .mutants = result.mutants,
            .guarantee = result.guarantee,
            .guaranteeBasis = result.guaranteeBasis};
}

} // namespace pathfront::inline generate
