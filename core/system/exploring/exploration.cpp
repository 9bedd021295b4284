#include "core/system/exploring/exploration.h"

#include "core/engine/stimuli.h"
#include "core/generate/faults/fault_log.h"
#include "core/generate/outcome.h"
#include "core/generate/suites/replay.h"
#include "core/generate/suites/test_tags.h"
#include "core/model/name_table.h"
#include "core/model/print/printer.h"
#include "core/system/exploring/failure_log.h"
#include "core/system/exploring/walk_guide.h"

#include <fmt/format.h>

#include <random>

namespace pathfront::inline system {
namespace {

class SystemExplorer {
public:
    SystemExplorer(const MachineRef& machine, const ExploreOptions& options, const std::stop_token& stop,
                   const ExploreObserver& observer)
        : machine_(machine), options_(options), observer_(observer), system_(machine, options.run.adapter, stop),
          guide_(machine, options.seed,
                 options.run.adapter.realTime ? std::optional(options.longestSleep) : std::nullopt, stop),
          failures_(machine, system_, options.run.shrinkTrials, stop), done_{.seed = options.seed} {
        for (const Transition& transition : machine->model().written().transitions) {
            done_.fired.push_back({transition.name});
        }
    }

    Exploration run() {
        // A few walks may be too cautious to take any step, but then a bolder one comes.
        constexpr int kMostEmptyWalks = 200;
        for (int empty = 0; canGoOn() && empty < kMostEmptyWalks && beginWalk();) {
            const std::int64_t before = done_.coverage.steps;
            walk();
            empty = done_.coverage.steps == before ? empty + 1 : 0;
        }
        update();
        if (hasCompared_ || done_.results.empty()) {
            using enum TestResult::Verdict;
            done_.results.push_back({.name = "walks",
                                     .verdict = hasCompared_      ? Passed
                                                : hasPassingWalk_ ? Inconclusive
                                                                  : NotRun,
                                     .seconds = done_.seconds});
            done_.results.back().tags = requirementsMet();
        }
        return std::move(done_);
    }

private:
    using Clock = std::chrono::steady_clock;

    bool canGoOn() const {
        return !system_.isStopped() && (!options_.steps || done_.coverage.steps < *options_.steps) &&
               std::ssize(failures_.causes()) < options_.mostCauses;
    }

    bool beginWalk() {
        const std::optional<Judgement> start = system_.begin();
        if (!start) {
            return false;
        }
        ++done_.walks;
        if (start->kind == Judgement::Kind::Wrong) {
            // A reset that fails after others have passed may only be the mark of the last walk.
            const bool isAgain = std::exchange(hasFailedReset_, true);
            report(traceOf(machine_, {}), start->failure);
            return !isAgain && done_.walks > 1 && canGoOn() && beginWalk();
        }
        hasFailedReset_ = false;
        if (start->kind == Judgement::Kind::OutOfScope) {
            noteFault({});
            return false;
        }
        const bool needsAToken = machine_->takesTokens() && !system_.judge().oracle().hasSeenAToken();
        guide_.beginWalk(system_.judge().fired(), needsAToken);
        return true;
    }

    /// The guide knows one configuration, and the system may be in others that do not allow its choice.
    std::optional<Stimulus> nextInput() {
        constexpr int kMostRefusals = 8;
        const Configuration configuration = system_.judge().configuration();
        for (int refusals = 0; refusals < kMostRefusals; ++refusals) {
            std::optional<Stimulus> stimulus = guide_.next(configuration);
            for (Inputs& inputs : guide_.takeFaults()) {
                noteFault(std::move(inputs));
            }
            const bool isCertain = machine_->model().choices.empty() && !options_.run.adapter.realTime;
            if (!stimulus || isCertain || system_.objectionTo(*stimulus).empty()) {
                return stimulus;
            }
            guide_.giveUp(*stimulus);
        }
        return std::nullopt;
    }

    void walk() {
        bool isCut = false;
        while (canGoOn()) {
            const std::optional<Stimulus> stimulus = nextInput();
            const std::optional<Judgement> judgement = stimulus ? system_.send(*stimulus) : std::nullopt;
            if (!judgement) {
                break;
            }
            ++done_.coverage.steps;
            if (judgement->kind == Judgement::Kind::Wrong) {
                noteFailure(*stimulus, judgement->failure);
                return;
            }
            if (judgement->kind == Judgement::Kind::OutOfScope) {
                guide_.giveUp(*stimulus);
                noteFault(walkEndingIn(*stimulus));
                done_.whyCut = done_.cutWalks++ == 0 ? judgement->reason : done_.whyCut;
                isCut = true;
                break;
            }
            notePassed(*stimulus);
        }
        if (const auto last = isCut ? std::nullopt : system_.end(); last && last->kind == Judgement::Kind::Wrong) {
            hasComparedInWalk_ = false;
            report(traceOf(machine_, system_.judge().plan(guide_.walk())), last->failure);
            return;
        }
        hasPassingWalk_ = true;
        hasCompared_ = hasCompared_ || hasComparedInWalk_;
        hasComparedInWalk_ = false;
    }

    void notePassed(const Stimulus& planned) {
        const Judge& judge = system_.judge();
        hasComparedInWalk_ = judge.oracle().hasCompared();
        const Stimulus taken = judge.planLast(planned);
        if (taken != planned) {
            guide_.giveUp(planned);
        }
        guide_.notePassed(taken, judge.fired());
        if (done_.coverage.steps >= nextGrowth_) {
            constexpr std::int64_t kPointsForADoubling = 16;
            nextGrowth_ = done_.coverage.steps + 1 + done_.coverage.steps / kPointsForADoubling;
            update();
            done_.growth.push_back(done_.coverage);
        }
        if (observer_ && Clock::now() >= nextTelling_) {
            tell();
        }
    }

    Inputs walkEndingIn(const Stimulus& last) const {
        Inputs inputs = system_.judge().plan(guide_.walk());
        inputs.push_back(last);
        return inputs;
    }

    void noteFailure(const Stimulus& stimulus, const RunFailure& failure) {
        hasComparedInWalk_ = false;
        Trace trace = traceOf(machine_, walkEndingIn(stimulus));
        std::vector<int> fired;
        for (const std::string& name : trace.steps.empty() ? trace.start.fired : trace.steps.back().fired) {
            fired.push_back(indexOf(machine_->model().transitions, name).value());
        }
        guide_.noteFailed(stimulus, fired);
        report(std::move(trace), failure);
    }

    void report(Trace trace, RunFailure failure) {
        failure.step = trace.steps.size();
        if (failure.step > 0) {
            failure.advice = adviceOnSilence(trace.steps.back(), machine_->model());
        }
        TestResult result{.name = fmt::format("walk-{}", done_.walks),
                          .trace = std::move(trace),
                          .verdict = TestResult::Verdict::Failed,
                          .failure = std::move(failure)};
        failures_.add(std::move(result), done_.coverage.steps, [this] {
            done_.isShrinking = true;
            tell();
        });
        if (std::exchange(done_.isShrinking, false) || done_.causes.size() != failures_.causes().size()) {
            tell();
        }
    }

    void noteFault(Inputs inputs) {
        const FaultReport found = faultOf(machine_, std::move(inputs));
        if (!found.fault) {
            return;
        }
        FaultRecord record = recordOf(*machine_, found);
        const auto known = std::ranges::find(done_.faults, record.message, &FaultRecord::message);
        if (known == done_.faults.end()) {
            done_.faults.push_back(std::move(record));
        } else if (record.inputs.size() < known->inputs.size()) {
            *known = std::move(record);
        }
    }

    std::vector<std::string> requirementsMet() const {
        const Model& model = machine_->model().written();
        std::set<std::string> tags;
        for (std::size_t t = 0; t < done_.fired.size(); ++t) {
            if (const Transition& fired = model.transitions[t]; done_.fired[t].count > 0) {
                for (const auto* own :
                     {&fired.tags, &model.states[fired.source].tags, &model.states[fired.target].tags}) {
                    tags.insert(own->begin(), own->end());
                }
            }
        }
        std::erase_if(tags, [](const std::string& tag) { return tag.starts_with(kOriginPrefix); });
        return {tags.begin(), tags.end()};
    }

    void update() {
        Exploration::Coverage& coverage = done_.coverage;
        coverage.transitions = 0;
        for (std::size_t t = 0; t < done_.fired.size(); ++t) {
            done_.fired[t].count = guide_.timesFired()[t];
            coverage.transitions += done_.fired[t].count > 0 ? 1 : 0;
        }
        coverage.pairs = guide_.seen().pairs;
        coverage.branches = guide_.seen().branches;
        coverage.configurations = guide_.seen().configurations;
        done_.results = failures_.results();
        done_.causes = failures_.causes();
        done_.seconds = std::chrono::duration<double>(Clock::now() - start_).count();
    }

    void tell() {
        constexpr std::chrono::milliseconds kPause(100);
        if (observer_) {
            update();
            observer_(done_);
            nextTelling_ = Clock::now() + kPause;
        }
    }

    MachineRef machine_;
    const ExploreOptions& options_;
    const ExploreObserver& observer_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point nextTelling_ = start_;
    RealSystem system_;
    WalkGuide guide_;
    FailureLog failures_;
    Exploration done_;
    std::int64_t nextGrowth_ = 0;
    bool hasPassingWalk_ = false;
    bool hasCompared_ = false; ///< in such a walk
    bool hasComparedInWalk_ = false;
    bool hasFailedReset_ = false;
};

} // namespace

std::int64_t longestSleepIn(double seconds) {
    constexpr double kMsForASecond = 250;
    return std::llround(seconds * kMsForASecond);
}

std::uint64_t freshSeed() {
    constexpr std::uint64_t kSeeds = 1'000'000'000;
    return std::random_device()() % kSeeds;
}

std::string summaryOf(const Exploration& exploration) {
    return fmt::format("{} in {} fired {} of {}", counted(exploration.coverage.steps, "input"),
                       counted(exploration.walks, "walk"), exploration.coverage.transitions,
                       counted(exploration.fired.size(), "transition"));
}

std::string verdictOf(const Exploration& exploration) {
    std::int64_t failures = 0;
    for (const Cause& cause : exploration.causes) {
        failures += cause.failures;
    }
    const RunOutcome outcome = outcomeOf(exploration.results);
    const std::string verdict =
        failures > 0
            ? fmt::format("{} failed, with {}", counted(failures, "walk"), counted(exploration.causes.size(), "cause"))
        : outcome == RunOutcome::Passed
            ? "passed"
            : nameIn(kRunOutcomeNames, outcome) + std::string("; nothing was compared, so the system was not checked");
    const std::string cut =
        fmt::format("; {} ended early ({})", counted(exploration.cutWalks, "walk"), exploration.whyCut);
    return verdict + (exploration.cutWalks > 0 ? cut : "") +
           (exploration.faults.empty() ? "" : "; " + counted(exploration.faults.size(), "model fault"));
}

TestSuite originOfTests(const Exploration& exploration) {
    return {.command = "explore", .options = {{"steps", {exploration.coverage.steps}}}, .seed = exploration.seed};
}

Exploration exploreSystem(const MachineRef& machine, const ExploreOptions& options, const std::stop_token& stop,
                          const ExploreObserver& observer) {
    return SystemExplorer(machine, options, stop, observer).run();
}

} // namespace pathfront::inline system
