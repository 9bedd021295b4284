#include "core/generate/suites/suite_search.h"

#include "core/engine/stimuli.h"
#include "core/generate/faults/fault_bypass.h"
#include "core/generate/fingerprint.h"
#include "core/generate/mutants/mutant_search.h"
#include "core/generate/outcome.h"
#include "core/generate/suites/coverage.h"
#include "core/generate/suites/criteria.h"
#include "core/generate/suites/deadline_tests.h"
#include "core/generate/suites/first_token.h"
#include "core/generate/suites/negative.h"
#include "core/generate/suites/shorten.h"
#include "core/generate/suites/silent_steps.h"
#include "core/model/name_table.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathfront::inline generate {
namespace {

std::vector<bool> notYetShown(const GoalSet& goals, const std::vector<Inputs>& tests) {
    std::vector<bool> wanted(goals.goals().size(), true);
    for (const Inputs& test : tests) {
        for (const int goal : deadlinesShownBy(goals, goals.toCopy(test))) {
            wanted[goal] = false;
        }
    }
    return wanted;
}

/// The verdict on a blocked transition in which a mutant's change would be executed; null if there is none.
const Goal* blockedOwnerOf(const Mutant& mutant, const Model& model, const std::vector<Goal>& transitions) {
    const auto blocks = [&](int t) { return transitions[t].status == GoalStatus::Blocked; };
    if (mutant.transition != Mutant::kNone) {
        return blocks(mutant.transition) ? &transitions[mutant.transition] : nullptr;
    }
    if (mutant.function == Mutant::kNone) {
        return nullptr;
    }
    const Fault body{.span = model.functions[mutant.function].body.span};
    for (int t = 0; t < std::ssize(transitions); ++t) {
        const Transition& caller = model.transitions[t];
        if (blocks(t) && (liesIn(body, caller.action, model) || (caller.guard && liesIn(body, *caller.guard, model)))) {
            return &transitions[t];
        }
    }
    return nullptr;
}

} // namespace

struct SuiteSearch::Shared {
    /// Of the progress; shortening has the rest.
    static constexpr double kInitialCoverageShare = 0.6;

    MachineRef machine;
    SuiteOptions options;
    mutable std::mutex mutex;
    SuiteProgress progress;
    std::string fingerprint; ///< worked out when first needed
    FaultLog faults;
    SuiteResult result;      ///< only the work touches it until that has finished
    bool isFirstPass = true; ///< later ones show their counts only once they have ended
    Job job{options.threads, options.seconds, [this](Job& self) { run(self); },
            Effort::of(options.effort, options.seconds)};

    Shared(MachineRef searched, SuiteOptions asked) : machine(std::move(searched)), options(std::move(asked)) {}

    void run(Job& self);
    void makePass(Job& self);
    void work(Job& self);
    void searchForMutants(Job& self);
    void addNegatives(Job& self);
    void leadWithAToken(const std::stop_token& stop);
    void addTest(const Inputs& test);
    void addVerdict(Goal verdict, ElementId element, bool stopped);

    void post(std::size_t goals, std::ptrdiff_t covered, std::ptrdiff_t infeasible);
    std::vector<Goal> judge(const InitialCoverage& found, Job& self);
    void conclude(const GoalSet& goals, std::vector<Goal> verdicts, const std::vector<Inputs>& tests,
                  const std::vector<DeadlineTest>& timed, Job& self);
};

void SuiteSearch::Shared::run(Job& self) {
    const auto countIn = [](const SuiteResult& some, GoalStatus status) {
        return std::ranges::count(some.verdicts, status, &Goal::status);
    };
    const auto unknownsIn = [&](const SuiteResult& some) {
        return countIn(some, GoalStatus::Unknown) + std::ranges::count(some.invariants, InvariantStatus::Unknown);
    };
    self.repeatUntilDecided([&] {
        SuiteResult earlier = std::exchange(result, {});
        makePass(self);
        if (!std::exchange(isFirstPass, false) && !self.proceed() && unknownsIn(earlier) <= unknownsIn(result)) {
            result = std::move(earlier);
        }
        const std::scoped_lock lock(mutex);
        progress = {.goals = static_cast<int>(result.verdicts.size()),
                    .covered = static_cast<int>(countIn(result, GoalStatus::Covered)),
                    .infeasible = static_cast<int>(countIn(result, GoalStatus::Infeasible)),
                    .progress = 1};
        return unknownsIn(result) == 0;
    });
    const std::scoped_lock lock(mutex);
    progress.cutShort = self.stopToken().stop_requested();
}

void SuiteSearch::Shared::makePass(Job& self) {
    options.criterion == Criterion::Mutants ? searchForMutants(self) : work(self);
    if (options.negative) {
        addNegatives(self);
    }
    leadWithAToken(self.stopToken());
    result.faults = faults.distinct(machine->model());
    markBrokenInvariants(machine->model(), result.faults, result.invariants);
}

void SuiteSearch::Shared::work(Job& self) {
    const GoalSet goals(machine, options.criterion);
    InitialCoverageOptions asked{.maxLength = options.maxLength.value_or(PathQuery::kNoLimit)};
    for (const std::optional<Hit>& hit : coverageOf(goals, options.existing)) {
        asked.wanted.push_back(!hit);
    }
    const auto given = std::count(asked.wanted.begin(), asked.wanted.end(), false);
    asked.report = [&](int met, int infeasible) { post(asked.wanted.size(), given + met, infeasible); };
    asked.report(0, 0);
    const InitialCoverage found = initialCoverage(goals, asked, self);
    std::vector<Goal> verdicts = judge(found, self);
    const std::vector<DeadlineTest> timed = deadlineTests(found, notYetShown(goals, options.existing), self);
    std::vector<Inputs> own;
    std::ranges::transform(timed, std::back_inserter(own), &DeadlineTest::inputs);
    const std::vector<std::optional<Hit>> hits = instrumentedCoverageOf(goals, own);
    for (std::size_t goal = 0; goal < hits.size(); ++goal) {
        asked.wanted[goal] = asked.wanted[goal] && !hits[goal];
    }
    Shortened best = shorten(found, asked.wanted, options.seed, self, [this](double share) {
        const std::scoped_lock lock(mutex);
        progress.progress = std::max(progress.progress, kInitialCoverageShare + (1 - kInitialCoverageShare) * share);
    });
    if (options.isDefault) {
        for (const Inputs& test : options.existing) {
            own.push_back(goals.toCopy(test));
        }
        showSilentSteps(found.tourContext, own, best.tests, self);
    }
    result.evaluations = found.evaluations + best.evaluations;
    conclude(goals, std::move(verdicts), best.tests, timed, self);
}

// Before the tests are shortened, so that a time limit costs inputs and not verdicts.
std::vector<Goal> SuiteSearch::Shared::judge(const InitialCoverage& found, Job& self) {
    logFaults(found, faults);
    result.invariants = checkInvariants(machine, faults, self);
    return verdictsOn(found, result.invariants, faults, self);
}

void SuiteSearch::Shared::post(std::size_t goals, std::ptrdiff_t covered, std::ptrdiff_t infeasible) {
    if (!isFirstPass) {
        return;
    }
    const std::scoped_lock lock(mutex);
    progress = {static_cast<int>(goals), static_cast<int>(covered), static_cast<int>(infeasible)};
    progress.progress = kInitialCoverageShare * (progress.covered + progress.infeasible) / std::max(progress.goals, 1);
}

// A goal is covered only if the final tests, executed once more, meet it.
void SuiteSearch::Shared::conclude(const GoalSet& goals, std::vector<Goal> verdicts, const std::vector<Inputs>& tests,
                                   const std::vector<DeadlineTest>& timed, Job& self) {
    const bool stopped = self.stopToken().stop_requested();
    std::vector<Inputs> all = options.existing;
    for (const Inputs& test : tests) {
        addTest(all.emplace_back(goals.toReal(test)));
    }
    for (const DeadlineTest& test : timed) {
        addTest(all.emplace_back(goals.toReal(test.inputs)));
        TestCase& added = result.tests.back();
        added.name = added.goal = goals.goals()[test.goal].name;
        added.id = stableId(added.goal, added.trace);
    }
    const std::vector<std::optional<Hit>> hits = coverageOf(goals, all);
    for (std::size_t i = 0; i < hits.size(); ++i) {
        verdicts[i].status = hits[i] ? GoalStatus::Covered : verdicts[i].status;
        addVerdict(std::move(verdicts[i]), goals.goals()[i].element, stopped);
    }
}

void SuiteSearch::Shared::searchForMutants(Job& self) {
    const GoalSet transitions(machine, instrumentTransitions(machine->model()));
    const InitialCoverage fired =
        initialCoverage(transitions, {.wanted = std::vector(transitions.goals().size(), true)}, self);
    const std::vector<Goal> owners = judge(fired, self);
    std::vector<Inputs> tours;
    std::ranges::transform(fired.tests, std::back_inserter(tours), std::bind_front(&GoalSet::toReal, &transitions));
    const std::vector<std::optional<Hit>> hits = coverageOf(transitions, tours);
    const auto approachTo = [&](int t) {
        return t < std::ssize(hits) && hits[t] ? std::optional(inputsUpTo(*hits[t], tours)) : std::nullopt;
    };
    const MutantSearchResult found =
        searchMutants(machine,
                      {.guide = std::make_shared<Machine>(instrument(*machine, Criterion::Boundaries).model),
                       .maxLength = options.maxLength.value_or(PathQuery::kNoLimit),
                       .existing = options.existing,
                       .seed = options.seed,
                       .closed = fired.tourContext.closed,
                       .approachTo = approachTo,
                       .report = [this](int all, int caught, int equivalent) { post(all, caught, equivalent); }},
                      self);
    const bool stopped = self.stopToken().stop_requested();
    result.evaluations = found.evaluations;
    std::ranges::for_each(found.tests, [this](const Inputs& test) { addTest(test); });
    for (std::size_t i = 0; i < found.reasons.size(); ++i) {
        const Mutant& mutant = found.score.mutants[i];
        Goal verdict{mutant.name(), found.reasons[i].empty() ? GoalStatus::Unknown : GoalStatus::Infeasible,
                     found.reasons[i]};
        if (found.score.best[i] != Exposure::None) {
            verdict.status = GoalStatus::Covered;
        } else if (const Goal* blocked = blockedOwnerOf(mutant, machine->model(), owners)) {
            verdict = {mutant.name(), GoalStatus::Blocked, blocked->reason};
        } else if (const Fault* fault = faults.faultyOperation(machine->model());
                   fault != nullptr && verdict.status == GoalStatus::Infeasible) {
            // The proof rests on the values that can occur, and the fault keeps some from occurring.
            verdict = {mutant.name(), GoalStatus::Blocked,
                       "no test can catch it, and it may lie behind " + describe(*fault, machine->model())};
        }
        addVerdict(std::move(verdict), mutant.element, stopped);
    }
}

void SuiteSearch::Shared::addNegatives(Job& self) {
    NegativeOptions asked{.existing = options.existing,
                          .maxLength = options.maxLength.value_or(PathQuery::kNoLimit),
                          .seed = options.seed,
                          .invariants = result.invariants};
    // A mutant may take an input that the model ignores, and then no longer be caught.
    const bool mayExtend = options.criterion != Criterion::Mutants;
    for (const TestCase& test : result.tests) {
        (mayExtend ? asked.extendable : asked.existing).push_back(stimuliOf(*machine, test.trace));
    }
    const NegativeTests found = addNegativeTests(machine, asked, faults, self);
    const bool stopped = self.stopToken().stop_requested();
    result.evaluations += found.evaluations;
    for (std::size_t i = 0; i < asked.extendable.size(); ++i) {
        TestCase& extended = result.tests[i];
        extended.trace = traceOf(machine, found.tests[i]);
        extended.id = stableId(extended.goal, extended.trace);
    }
    std::ranges::for_each(std::span(found.tests).subspan(asked.extendable.size()),
                          [this](const Inputs& test) { addTest(test); });
    for (std::size_t i = 0; i < found.verdicts.size(); ++i) {
        addVerdict(found.verdicts[i], found.elements[i], stopped);
    }
}

void SuiteSearch::Shared::leadWithAToken(const std::stop_token& stop) {
    if (!machine->takesTokens() || firstTokenIn(machine, options.existing) != FirstToken::None) {
        return;
    }
    std::vector<FirstToken> firsts;
    firsts.reserve(result.tests.size());
    for (const TestCase& test : result.tests) {
        firsts.push_back(firstTokenIn(machine, std::array{stimuliOf(*machine, test.trace)}));
    }
    const auto leader = std::ranges::find(firsts, FirstToken::Given) - firsts.begin();
    if (leader <= std::ranges::find(firsts, FirstToken::Sent) - firsts.begin()) {
        return;
    }
    if (leader == std::ssize(firsts)) {
        const std::optional<Inputs> way = wayToAToken(machine, stop);
        if (!way || std::ssize(*way) > options.maxLength.value_or(PathQuery::kNoLimit)) {
            return;
        }
        addTest(*way);
        result.tests.back().note = "Shows what a token looks like, so that later tests can send a false one.";
    }
    std::rotate(result.tests.begin(), result.tests.begin() + leader, result.tests.begin() + leader + 1);
}

void SuiteSearch::Shared::addTest(const Inputs& test) {
    const std::string criterion = nameIn(criterionNames(), options.criterion);
    result.tests.push_back({.name = fmt::format("{}-{}", criterion, options.existing.size() + result.tests.size() + 1),
                            .goal = criterion,
                            .trace = traceOf(machine, test)});
    result.tests.back().id = stableId(criterion, result.tests.back().trace);
}

void SuiteSearch::Shared::addVerdict(Goal verdict, ElementId element, bool stopped) {
    if (verdict.status == GoalStatus::Covered) {
        verdict.reason.clear();
    } else if (verdict.status != GoalStatus::Unknown) {
        if (fingerprint.empty()) {
            fingerprint = fingerprintOf(machine->model());
        }
        verdict.criterion = nameIn(criterionNames(), options.criterion);
        verdict.fingerprint = fingerprint;
    } else if (verdict.reason.empty()) {
        verdict.reason = stopped ? "the search was stopped before it was settled"
                                 : "no test or proof came from tours, random walks or the solver; more effort may help";
    }
    result.verdicts.push_back(std::move(verdict));
    result.elements.push_back(element);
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

TestSuite suiteOf(const Machine& machine, std::string modelFile, const SuiteOptions& options,
                  const SuiteResult& result) {
    Value::Record recorded;
    if (!options.isDefault) {
        recorded.push_back({"cover", {nameIn(criterionNames(), options.criterion)}});
    }
    if (options.negative) {
        recorded.push_back({"negative", {true}});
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
            .tests = result.tests};
}

} // namespace pathfront::inline generate
