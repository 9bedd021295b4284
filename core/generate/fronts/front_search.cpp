#include "core/generate/fronts/front_search.h"

#include "core/analysis/solver/prover.h"
#include "core/engine/inputs.h"
#include "core/generate/budget/mutant_fronts.h"
#include "core/generate/faults/blocking.h"
#include "core/generate/faults/invariants.h"
#include "core/generate/fronts/algorithms.h"
#include "core/generate/fronts/targets.h"

#include <limits>

namespace pathfront::inline generate {
namespace {

// The baselines prove nothing themselves, but what they miss still deserves a verdict.
void proveWhatWasMissed(const MachineRef& machine, SharedArchive& sharedArchive, Job& job) {
    const FrontResult found = sharedArchive.result();
    if (!job.proceed() || std::ranges::none_of(found.fronts, [](const auto& front) { return front->points.empty(); })) {
        return;
    }
    const Prover prover(machine, job.stopToken());
    job.forEach(std::ssize(found.fronts), [&](std::int64_t index, int /*thread*/) {
        const TargetFront& front = *found.fronts[index];
        if (const auto reason =
                front.points.empty() ? refuteTarget(machine->model(), prover, front.target) : std::nullopt) {
            sharedArchive.setInfeasible(index, *reason);
        }
    });
}

/// Each only once, since a later pass may be stopped halfway.
void reconsiderInfeasibleTargets(const MachineRef& machine, bool isFaultless, std::set<std::size_t>& judged,
                                 SharedArchive& sharedArchive, Job& job) {
    const FrontResult found = sharedArchive.result();
    std::vector<std::size_t> places;
    std::vector<std::vector<ReachTarget>> reachTargets;
    for (std::size_t i = 0; i < found.fronts.size(); ++i) {
        if (!found.fronts[i]->infeasible.empty() && judged.insert(i).second) {
            places.push_back(i);
            reachTargets.push_back(reachTargetsOf(machine->model(), found.fronts[i]->target));
        }
    }
    if (places.empty()) {
        return;
    }
    FaultLog log;
    std::ranges::for_each(found.faults, [&](const FaultReport& report) { log.note(report); });
    const std::vector<InvariantStatus> invariants = checkInvariants(machine, log, job);
    const Prover prover(machine, job.stopToken());
    const std::vector<VerdictPastFaults> verdicts =
        findBlockedGoals({machine, machine, prover, std::move(reachTargets), invariants, isFaultless}, log, job);
    for (const FaultReport& report : log.reports()) {
        sharedArchive.post(report, std::numeric_limits<std::int64_t>::max());
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (verdicts[i].status != GoalStatus::Infeasible) {
            sharedArchive.setBlocked(places[i], verdicts[i].status == GoalStatus::Blocked ? verdicts[i].reason : "");
            sharedArchive.setUnknown(places[i], verdicts[i].status == GoalStatus::Unknown ? verdicts[i].reason : "");
        }
    }
}

/// What was found on a copy with markers, in the terms of the machine itself.
void translateFinds(const Machine& marked, const Machine& real, FrontResult& result) {
    std::erase_if(result.faults, [&](const FaultReport& report) {
        return report.fault.transition >= std::ssize(real.model().transitions);
    });
    if (marked.program().literals.texts() == real.program().literals.texts()) {
        return;
    }
    for (FaultReport& report : result.faults) {
        report.stimuli = translate(marked, real, std::move(report.stimuli));
    }
    for (std::shared_ptr<const TargetFront>& front : result.fronts) {
        auto copy = std::make_shared<TargetFront>(*front);
        for (FrontPoint& point : copy->points) {
            point.stimuli = translate(marked, real, std::move(point.stimuli));
        }
        front = std::move(copy);
    }
}

/// It calls `afterPass` whenever the targets that are left may take long.
void searchFronts(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job,
                  const std::function<void()>& afterPass) {
    std::set<std::size_t> judged;
    const auto reconsider = [&](bool isFaultless) {
        reconsiderInfeasibleTargets(machine, isFaultless, judged, sharedArchive, job);
        afterPass();
    };
    switch (options.algorithm) {
    case Algorithm::Guided: searchGuided(machine, options, sharedArchive, job, reconsider); return;
    case Algorithm::Kalaji: searchLikeKalaji(machine, options, sharedArchive, job); break;
    case Algorithm::MgeoBits:
    case Algorithm::Mgeo: searchWithMgeo(machine, options, sharedArchive, job); break;
    case Algorithm::Random: searchAtRandom(machine, options, sharedArchive, job); break;
    }
    proveWhatWasMissed(machine, sharedArchive, job);
    reconsider(false);
}

FrontOptions withEffortApplied(FrontOptions options) {
    options.evaluations = std::min(options.evaluations * options.effort.value_or(1), FrontOptions::kMostEvaluations);
    return options;
}

} // namespace

struct FrontSearch::Shared {
    MachineRef machine;
    FrontOptions options;
    MachineRef marked = withMarkersFor(machine, options.targets);
    SharedArchive sharedArchive{marked, options};

    std::unique_ptr<MutantFronts> byMutants = options.objective == FrontObjective::Mutants
                                                  ? std::make_unique<MutantFronts>(machine, marked, options)
                                                  : nullptr;
    Job job{options.threads, options.seconds, [this](Job& self) { run(self); },
            Effort::of(options.effort, options.seconds)};

    Shared(MachineRef searched, FrontOptions asked)
        : machine(std::move(searched)), options(withEffortApplied(std::move(asked))) {}

    void run(Job& self) {
        const auto countMutants = [&] {
            if (byMutants) {
                byMutants->search(sharedArchive.result(), self);
            }
        };
        if (byMutants) {
            byMutants->compile();
        }
        searchFronts(marked, options, sharedArchive, self, countMutants);
        countMutants();
    }
};

FrontSearch::FrontSearch(MachineRef machine, FrontOptions options)
    : shared_(std::make_unique<Shared>(std::move(machine), std::move(options))) {}

FrontSearch::~FrontSearch() = default;

void FrontSearch::setPaused(bool paused) {
    shared_->job.setPaused(paused);
}

void FrontSearch::stop() {
    shared_->job.stop();
}

FrontResult FrontSearch::snapshot() const {
    // The status comes first, so that a result that says it is finished holds everything.
    const Job::Status status = shared_->job.status();
    FrontResult result = shared_->sharedArchive.result();
    if (shared_->byMutants) {
        result = shared_->byMutants->applyTo(std::move(result));
    }
    if (shared_->marked != shared_->machine) {
        translateFinds(*shared_->marked, *shared_->machine, result);
    }
    result.seconds = status.seconds;
    result.finished = status.finished;
    const auto isUndecided = [](const auto& front) {
        return front->points.empty() && front->infeasible.empty() && front->blocked.empty();
    };
    result.cutShort = status.cutShort && (result.progress < 1 || std::ranges::any_of(result.fronts, isUndecided));
    result.failure = status.failure;
    return result;
}

bool FrontSearch::waitFor(std::chrono::milliseconds time) const {
    return shared_->job.waitFor(time);
}

FrontResult FrontSearch::wait() const {
    shared_->job.wait();
    return snapshot();
}

} // namespace pathfront::inline generate
