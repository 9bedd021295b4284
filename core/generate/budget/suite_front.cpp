#include "core/generate/budget/suite_front.h"

#include "core/engine/stimuli.h"
#include "core/generate/budget/catch_search.h"

#include <mutex>
#include <set>

namespace pathfront::inline generate {

std::optional<std::size_t> bestPointWithin(const SuiteFront& front, std::int64_t inputs) {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < front.points.size() && front.points[i]->inputs <= inputs; ++i) {
        if (!best || front.points[i]->caught >= front.points[*best]->caught) {
            best = i;
        }
    }
    return best;
}

struct SuiteFrontSearch::Shared {
    static constexpr int kMostRounds = 32;
    static constexpr int kLeastRounds = 6;
    static constexpr int kMutantsForARound = 8;
    static constexpr int kIdleRounds = 6;
    static constexpr std::int64_t kStepsForAMutant = 200; ///< in one task
    static constexpr std::int64_t kLeastSteps = 5000;

    MachineRef machine;
    SuiteOptions options;
    bool mutates;
    mutable std::mutex mutex;
    SuiteFront published;
    SuiteFront front;    ///< only the work touches it
    SuitePointRef given; ///< the existing tests alone
    int plannedRounds = 0;
    Job job{options.threads, options.seconds, [this](Job& self) { run(self); },
            Effort::of(options.effort, options.seconds)};

    Shared(MachineRef searched, SuiteOptions asked, bool mutating)
        : machine(std::move(searched)), options(std::move(asked)), mutates(mutating) {}

    void run(Job& self);
    CatchRules rulesIn(const CatchSpace& space, const std::stop_token& stop) const;
    SuiteOptions defaultOptions() const;
    void settle(const MutantTally& mutants, CatchSearch* search);
    void takeDefault(SuiteResult result, CatchSearch* search);
    /// False if it has ended early because nothing more was gained.
    bool makeRounds(CatchSearch& search, int until, Job& self);
    void publish(const CatchSearch* search);
};

void SuiteFrontSearch::Shared::run(Job& self) {
    const auto space = std::make_shared<const CatchSpace>(machine);
    front.space = space;
    front.catchable = static_cast<int>(space->mutants.size());
    const int rounds = std::clamp(front.catchable / kMutantsForARound, kLeastRounds, kMostRounds);
    plannedRounds = rounds * self.effort();
    std::optional<CatchSearch> search;
    if (space->start && !machine->model().inputs.empty()) {
        front.rules = std::make_shared<const CatchRules>(rulesIn(*space, self.stopToken()));
        given = std::make_shared<const SuitePoint>(SuitePoint{front.rules->givenInputs, front.rules->givenCaught});
        search.emplace(*space, *front.rules,
                       CatchSearch::Options{.seed = options.seed,
                                            .mutates = mutates,
                                            .stepsOfTask = std::clamp(kStepsForAMutant * front.catchable, kLeastSteps,
                                                                      CatchSearch::kStepsOfTask)},
                       self);
        makeRounds(*search, 1, self);
    }

    SuiteSearch defaultSearch(machine, defaultOptions());
    const std::stop_callback passOn(self.stopToken(), [&] { defaultSearch.stop(); });
    if (self.threads() == 1) {
        defaultSearch.wait();
    }
    if (search) {
        makeRounds(*search, rounds / 4, self);
    }
    takeDefault(defaultSearch.wait(), search ? &*search : nullptr);
    if (search) {
        self.repeatUntilDecided([&] {
            plannedRounds = rounds * self.effort();
            return !makeRounds(*search, plannedRounds, self);
        });
    }
    const std::scoped_lock lock(mutex);
    published.cutShort = self.stopToken().stop_requested();
    published.progress = published.cutShort ? published.progress : 1;
}

CatchRules SuiteFrontSearch::Shared::rulesIn(const CatchSpace& space, const std::stop_token& stop) const {
    CatchRules rules;
    rules.maxLength = options.maxLength.value_or(rules.maxLength);
    rules.endIn = options.endIn;
    SuiteDraft draft(space, rules, {}, 0, stop);
    for (const Inputs& test : options.existing) {
        draft.add({draft.score(test), static_cast<int>(test.size())});
    }
    CatchRules withGiven = rules;
    withGiven.givenInputs = draft.inputs();
    withGiven.givenCaught = draft.caught();
    for (int mutant = 0; mutant < std::ssize(space.mutants); ++mutant) {
        if (draft.catches(mutant)) {
            withGiven.settled.push_back(mutant);
        }
    }
    return withGiven;
}

// The time is for the whole search, so it must not make the default suite's search endless.
SuiteOptions SuiteFrontSearch::Shared::defaultOptions() const {
    SuiteOptions own = options;
    own.criterion = Criterion::Default;
    own.seconds.reset();
    return own;
}

void SuiteFrontSearch::Shared::settle(const MutantTally& mutants, CatchSearch* search) {
    std::set<std::string_view> proved;
    for (const MissedMutant& missed : mutants.missed) {
        if (missed.why != MissedMutant::Why::Open) {
            proved.insert(missed.name);
        }
    }
    for (int mutant = 0; mutant < std::ssize(front.space->mutants); ++mutant) {
        if (proved.contains(front.space->mutants[mutant].name())) {
            --front.catchable;
            if (search != nullptr) {
                search->rules().settled.push_back(mutant);
            }
        }
    }
}

void SuiteFrontSearch::Shared::takeDefault(SuiteResult result, CatchSearch* search) {
    if (!result.failure.empty()) {
        throw std::runtime_error(result.failure);
    }
    std::vector<Inputs> tests;
    tests.reserve(result.tests.size());
    for (const TestCase& test : result.tests) {
        tests.push_back(stimuliOf(*machine, test.trace));
    }
    if (result.mutants) {
        settle(*result.mutants, search);
    }
    SuitePoint whole = search != nullptr ? search->addTests(tests, FoundBy::Tour)
                                         : SuitePoint{.caught = result.mutants ? result.mutants->caught : 0};
    if (!result.cutShort && !job.stopToken().stop_requested()) {
        front.whole = std::make_shared<const SuitePoint>(std::move(whole));
        if (search != nullptr) {
            search->rules().maxInputs = front.whole->inputs;
        }
    }
    front.defaultSuite = std::make_shared<const SuiteResult>(std::move(result));
    publish(search);
}

bool SuiteFrontSearch::Shared::makeRounds(CatchSearch& search, int until, Job& self) {
    // Until the default suite is there, the rounds must be the same for any effort.
    const int patience = kIdleRounds * (front.defaultSuite ? self.effort() : 1);
    for (int idle = 0; front.rounds < until && self.proceed();) {
        const std::int64_t before = search.evaluations();
        idle = search.makeRound() ? 0 : idle + 1;
        // With very long tests, a round can take the steps of several.
        const std::int64_t worth = (search.evaluations() - before) / (CatchSearch::kTasks * CatchSearch::kStepsOfTask);
        front.rounds += static_cast<int>(std::max<std::int64_t>(worth, 1));
        publish(&search);
        if (idle >= patience) {
            return false;
        }
    }
    return true;
}

void SuiteFrontSearch::Shared::publish(const CatchSearch* search) {
    front.points = search != nullptr ? search->points() : std::vector<SuitePointRef>();
    front.evaluations = search != nullptr ? search->evaluations() : 0;
    if (front.rules && !options.existing.empty()) {
        std::erase_if(front.points, [this](const SuitePointRef& point) { return point->caught <= given->caught; });
        front.points.insert(front.points.begin(), given);
    }
    if (front.whole) {
        std::erase_if(front.points,
                      [this](const SuitePointRef& point) { return point->inputs >= front.whole->inputs; });
        front.points.push_back(front.whole);
    }
    front.progress = std::min(static_cast<double>(front.rounds) / plannedRounds, 1.0);
    const std::scoped_lock lock(mutex);
    published = front;
}

SuiteFrontSearch::SuiteFrontSearch(MachineRef machine, SuiteOptions options, bool mutates)
    : shared_(std::make_unique<Shared>(std::move(machine), std::move(options), mutates)) {}

SuiteFrontSearch::~SuiteFrontSearch() = default;

void SuiteFrontSearch::stop() {
    shared_->job.stop();
}

SuiteFront SuiteFrontSearch::snapshot() const {
    // The status comes first, so that a front that says it is finished holds everything.
    const Job::Status status = shared_->job.status();
    const std::scoped_lock lock(shared_->mutex);
    SuiteFront front = shared_->published;
    front.seconds = status.seconds;
    front.finished = status.finished;
    front.failure = status.failure;
    return front;
}

bool SuiteFrontSearch::waitFor(std::chrono::milliseconds time) const {
    return shared_->job.waitFor(time);
}

SuiteFront SuiteFrontSearch::wait() const {
    shared_->job.wait();
    return snapshot();
}

} // namespace pathfront::inline generate
