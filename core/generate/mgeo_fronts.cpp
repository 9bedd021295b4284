#include "core/generate/mgeo_fronts.h"

#include "core/generate/bits_problem.h"
#include "core/search/mgeo_vsl.h"

namespace pathfront {
namespace {

/// Threads take restarts in lots of about this many evaluations, and post their finds at least as often.
constexpr std::int64_t kLotEvaluations = 100'000;

/// What a thread keeps from one lot to the next, since the cache is good for as long as the target stays.
template <typename Problem>
struct MgeoWorker {
    std::shared_ptr<const TargetGoal> goal;
    std::optional<MgeoVsl<Problem>> search;
};

class MgeoLots {
public:
    MgeoLots(const MachineRef& machine, const FrontOptions& options, FrontBoard& board, Job& job)
        : machine_(machine), options_(options), board_(board), job_(job),
          dependence_(machine->model(), options.control), species_(std::make_shared<ParameterSpecies>(machine)),
          settings_{options.evaluations,
                    static_cast<int>(std::min<std::int64_t>(options.restarts, options.evaluations)), options.tau},
          lotsPerRun_(std::clamp<std::int64_t>(options.evaluations / kLotEvaluations, 1, settings_.restarts)) {}

    // Each run visits every target before the next begins, so a search that is cut short has something for most.
    std::int64_t count() const { return lotsPerRun_ * std::ssize(options_.targets) * options_.runs; }

    template <typename Problem>
    void work(std::int64_t lot, MgeoWorker<Problem>& worker) const {
        const std::int64_t part = lot % lotsPerRun_;
        const std::size_t front = lot / lotsPerRun_ % options_.targets.size();
        const int run = static_cast<int>(lot / lotsPerRun_ / std::ssize(options_.targets)) + 1;
        const int target = options_.targets[front];
        if (!worker.goal || worker.goal->target() != target) {
            worker.goal = std::make_shared<TargetGoal>(*machine_, target, dependence_.setsOf(target));
            worker.search.emplace(Problem(machine_, species_, worker.goal, options_.maxLength, job_.stopToken()),
                                  settings_, 0);
        }
        board_.describe(front, *worker.goal);

        MgeoVsl<Problem>& search = *worker.search;
        const auto restartAt = [&](std::int64_t at) { return static_cast<int>(settings_.restarts * at / lotsPerRun_); };
        search.begin(Random::derive(Random::derive(options_.seed, target), run),
                     {restartAt(part), restartAt(part + 1) - 1});
        search.problem().faults().clear();
        while (!search.done() && job_.proceed()) {
            const std::int64_t posted = search.evaluation();
            try {
                while (!search.done() && search.evaluation() < posted + kLotEvaluations && job_.proceed()) {
                    search.step([&](const auto& step) {
                        const std::int64_t before = search.evaluation() - std::ssize(step.objectives);
                        for (const int mutant : step.admitted) {
                            board_.sight(front, *worker.goal, {step.objectives[mutant], run, before + mutant + 1});
                        }
                    });
                }
            } catch (const Interrupted&) { // NOLINT(bugprone-empty-catch): the finds so far are still posted
            }
            for (const auto& entry : search.archive().entries()) {
                board_.post(front, *worker.goal, {entry.objectives, run, entry.solution.evaluation},
                            [&] { return search.problem().stimuli(entry.solution.string); });
            }
            for (const FaultReport& report : search.problem().faults().reports()) {
                board_.post(report, lot);
            }
            board_.addEvaluations(search.evaluation() - posted, search.evaluation() - posted);
        }
    }

private:
    const MachineRef& machine_;
    const FrontOptions& options_;
    FrontBoard& board_;
    Job& job_;
    Dependence dependence_;
    std::shared_ptr<const ParameterSpecies> species_;
    MgeoSettings settings_;
    std::int64_t lotsPerRun_;
};

template <typename Problem>
void searchInLots(const MachineRef& machine, const FrontOptions& options, FrontBoard& board, Job& job) {
    const MgeoLots lots(machine, options, board, job);
    // Each thread makes its own, so that no two share a cache line.
    std::vector<std::unique_ptr<MgeoWorker<Problem>>> workers(job.threads());
    job.forEach(lots.count(), [&](std::int64_t lot, int thread) {
        if (!workers[thread]) {
            workers[thread] = std::make_unique<MgeoWorker<Problem>>();
        }
        lots.work(lot, *workers[thread]);
    });
}

} // namespace

void searchWithMgeo(const MachineRef& machine, const FrontOptions& options, FrontBoard& board, Job& job) {
    (options.algorithm == Algorithm::MgeoBits ? searchInLots<BitsProblem>
                                              : searchInLots<SequenceProblem>)(machine, options, board, job);
}

} // namespace pathfront
