#include "core/generate/fronts/algorithms.h"
#include "core/generate/fronts/bits_problem.h"
#include "core/search/mgeo_vsl.h"

// This runs M-GEO_vsl as published (Yano, Martins and de Sousa, 2011), or its predecessor M-GEO, for every target and
// run of the options. The loop itself is in mgeo_vsl.h. Each target and run takes FrontOptions::evaluations
// evaluations, of sequences of at most FrontOptions::maxLength inputs. Restarts are independent, so threads share them
// out.

namespace pathfront::inline generate {
namespace {

/// Threads take restarts in chunks of about this many evaluations, and post their finds at least as often.
constexpr std::int64_t kChunkEvaluations = 100'000;

/// What a thread keeps from one chunk to the next, since the cache is good for as long as the target stays.
template <typename Problem>
struct MgeoWorker {
    std::shared_ptr<const TargetGoal> goal;
    std::optional<MgeoVsl<Problem>> search;
};

class MgeoChunks {
public:
    MgeoChunks(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job)
        : machine_(machine), options_(options), sharedArchive_(sharedArchive), job_(job),
          dependence_(machine->model(), options.control), species_(std::make_shared<ParameterSpecies>(machine)),
          settings_{options.evaluations,
                    static_cast<int>(std::min<std::int64_t>(options.restarts, options.evaluations)), options.tau},
          chunksPerRun_(std::clamp<std::int64_t>(options.evaluations / kChunkEvaluations, 1, settings_.restarts)) {}

    // Each run visits every target before the next begins, so a search that is cut short has something for most.
    std::int64_t count() const { return chunksPerRun_ * std::ssize(options_.targets) * options_.runs; }

    template <typename Problem>
    void work(std::int64_t chunk, MgeoWorker<Problem>& worker) const {
        const std::int64_t part = chunk % chunksPerRun_;
        const std::size_t front = chunk / chunksPerRun_ % options_.targets.size();
        const int run = static_cast<int>(chunk / chunksPerRun_ / std::ssize(options_.targets)) + 1;
        const int target = options_.targets[front];
        if (!worker.goal || worker.goal->target() != target) {
            worker.goal = std::make_shared<TargetGoal>(*machine_, target, dependence_);
            worker.search.emplace(Problem(machine_, species_, worker.goal, options_.maxLength, job_.stopToken()),
                                  settings_, 0);
        }
        sharedArchive_.describe(front, *worker.goal);

        MgeoVsl<Problem>& search = *worker.search;
        const auto restartAt = [&](std::int64_t at) {
            return static_cast<int>(settings_.restarts * at / chunksPerRun_);
        };
        search.begin(Random::derive(Random::derive(options_.seed, target), run),
                     {restartAt(part), restartAt(part + 1) - 1});
        search.problem().faults().clear();
        while (!search.done() && job_.proceed()) {
            const std::int64_t posted = search.evaluation();
            try {
                while (!search.done() && search.evaluation() < posted + kChunkEvaluations && job_.proceed()) {
                    search.step([&](const auto& step) {
                        const std::int64_t before = search.evaluation() - std::ssize(step.objectives);
                        for (const int neighbour : step.admitted) {
                            sharedArchive_.recordInHistory(front, *worker.goal,
                                                           {step.objectives[neighbour], run, before + neighbour + 1});
                        }
                    });
                }
            } catch (const Interrupted&) { // NOLINT(bugprone-empty-catch): the finds so far are still posted
            }
            for (const auto& entry : search.archive().entries()) {
                sharedArchive_.post(front, *worker.goal, {entry.objectives, run, entry.solution.evaluation},
                                    [&] { return search.problem().stimuli(entry.solution.string); });
            }
            for (const FaultReport& report : search.problem().faults().reports()) {
                sharedArchive_.post(report, chunk);
            }
            sharedArchive_.addEvaluations(search.evaluation() - posted, search.evaluation() - posted);
        }
    }

private:
    const MachineRef& machine_;
    const FrontOptions& options_;
    SharedArchive& sharedArchive_;
    Job& job_;
    Dependence dependence_;
    std::shared_ptr<const ParameterSpecies> species_;
    MgeoSettings settings_;
    std::int64_t chunksPerRun_;
};

template <typename Problem>
void searchInChunks(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job) {
    const MgeoChunks chunks(machine, options, sharedArchive, job);
    // Each thread makes its own, so that no two share a cache line.
    std::vector<std::unique_ptr<MgeoWorker<Problem>>> workers(job.threads());
    job.forEach(chunks.count(), [&](std::int64_t chunk, int thread) {
        if (!workers[thread]) {
            workers[thread] = std::make_unique<MgeoWorker<Problem>>();
        }
        chunks.work(chunk, *workers[thread]);
    });
}

} // namespace

void searchWithMgeo(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job) {
    (options.algorithm == Algorithm::MgeoBits ? searchInChunks<BitsProblem>
                                              : searchInChunks<SequenceProblem>)(machine, options, sharedArchive, job);
}

} // namespace pathfront::inline generate
