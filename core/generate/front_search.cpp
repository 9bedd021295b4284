#include "core/generate/front_search.h"

#include "core/generate/blocking.h"
#include "core/generate/guided_fronts.h"
#include "core/generate/invariants.h"
#include "core/generate/kalaji_fronts.h"
#include "core/generate/mgeo_fronts.h"
#include "core/generate/random_fronts.h"
#include "core/solve/prover.h"

#include <limits>

namespace pathfront {
namespace {

// The baselines prove nothing themselves, but what they miss still deserves a verdict.
void proveWhatWasMissed(const MachineRef& machine, FrontBoard& board, Job& job) {
    const FrontResult found = board.result();
    if (!job.proceed() || std::ranges::none_of(found.fronts, [](const auto& front) { return front->points.empty(); })) {
        return;
    }
    const Prover prover(machine, job.stopToken());
    job.forEach(std::ssize(found.fronts), [&](std::int64_t index, int /*thread*/) {
        const TargetFront& front = *found.fronts[index];
        if (const auto reason =
                front.points.empty() ? prover.refute({Aim::Kind::Transition, front.target}) : std::nullopt) {
            board.setInfeasible(index, *reason);
        }
    });
}

void reconsiderInfeasibleTargets(const MachineRef& machine, FrontBoard& board, Job& job) {
    const FrontResult found = board.result();
    std::vector<std::size_t> places;
    std::vector<std::vector<Aim>> aims;
    for (std::size_t i = 0; i < found.fronts.size(); ++i) {
        if (!found.fronts[i]->infeasible.empty()) {
            places.push_back(i);
            aims.push_back({{Aim::Kind::Transition, found.fronts[i]->target}});
        }
    }
    if (places.empty()) {
        return;
    }
    FaultLog log;
    std::ranges::for_each(found.faults, [&](const FaultReport& report) { log.note(report); });
    const std::vector<InvariantStatus> invariants = checkInvariants(machine, log, job);
    const Prover prover(machine, job.stopToken());
    const std::vector<SecondVerdict> verdicts =
        findBlockedGoals({machine, machine, prover, std::move(aims), invariants}, log, job);
    for (const FaultReport& report : log.reports()) {
        board.post(report, std::numeric_limits<std::int64_t>::max());
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (verdicts[i].status != GoalStatus::Infeasible) {
            board.setBlocked(places[i], verdicts[i].status == GoalStatus::Blocked ? verdicts[i].reason : "");
        }
    }
}

void searchFronts(const MachineRef& machine, const FrontOptions& options, FrontBoard& board, Job& job) {
    switch (options.algorithm) {
    case Algorithm::Guided: searchGuided(machine, options, board, job); break;
    case Algorithm::Kalaji: searchLikeKalaji(machine, options, board, job); break;
    case Algorithm::MgeoBits:
    case Algorithm::Mgeo: searchWithMgeo(machine, options, board, job); break;
    case Algorithm::Random: searchAtRandom(machine, options, board, job); break;
    }
    if (options.algorithm != Algorithm::Guided) {
        proveWhatWasMissed(machine, board, job);
    }
    reconsiderInfeasibleTargets(machine, board, job);
}

} // namespace

struct FrontSearch::Shared {
    MachineRef machine;
    FrontOptions options;
    FrontBoard board{machine, options};
    Job job{options.threads, options.seconds, [this](Job& self) { searchFronts(machine, options, board, self); }};

    Shared(MachineRef searched, FrontOptions asked) : machine(std::move(searched)), options(std::move(asked)) {}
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
    FrontResult result = shared_->board.result();
    result.seconds = status.seconds;
    result.finished = status.finished;
    result.cutShort = status.cutShort && result.progress < 1;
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

} // namespace pathfront
