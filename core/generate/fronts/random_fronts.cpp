#include "core/explore/cell_domain.h"
#include "core/generate/fronts/algorithms.h"

// Random search is the textbook baseline against which the other searches for fronts are measured. Every candidate has
// a random length, random inputs and random arguments. Each target and run executes FrontOptions::evaluations
// candidates of at most FrontOptions::maxLength inputs.

namespace pathfront::inline generate {

void searchAtRandom(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job) {
    constexpr std::int64_t kChunk = 5000;
    const Dependence dependence(machine->model(), options.control);
    std::vector<std::vector<CellDomain>> domains(machine->model().inputs.size());
    for (int input = 0; input < std::ssize(domains); ++input) {
        domains[input] = domainsOf(*machine, input);
    }
    const std::int64_t targets = std::ssize(options.targets);
    const std::int64_t chunksPerRun = (options.evaluations + kChunk - 1) / kChunk;
    job.forEach(targets * chunksPerRun * options.runs, [&](std::int64_t chunk, int /*thread*/) {
        const std::size_t front = chunk % targets;
        const int target = options.targets[front];
        const int run = static_cast<int>(chunk / targets / chunksPerRun) + 1;
        const std::int64_t first = chunk / targets % chunksPerRun * kChunk;
        const TargetGoal goal(*machine, target, dependence);
        sharedArchive.describe(front, goal);

        Random random(Random::derive(Random::derive(options.seed, target), chunk / targets));
        Executor executor(machine);
        std::vector<Stimulus> buffer(domains.empty() ? 0 : options.maxLength);
        std::int64_t evaluation = first;
        for (; evaluation < std::min(first + kChunk, options.evaluations) && job.proceed(); ++evaluation) {
            const std::span stimuli = std::span(buffer).first(buffer.empty() ? 0 : 1 + random.below(options.maxLength));
            for (Stimulus& stimulus : stimuli) {
                stimulus.input = random.below(static_cast<int>(domains.size()));
                drawCells(*machine, domains[stimulus.input], stimulus.arguments, random);
            }
            const Tally tally = goal.tally(executor, stimuli);
            const auto beginning = [&](std::size_t length) {
                return std::vector(stimuli.begin(), stimuli.begin() + std::min(length, stimuli.size()));
            };
            sharedArchive.post(front, goal, {goal.objectives(tally), run, evaluation + 1, FoundBy::Chance},
                               [&] { return beginning(tally.inputs); });
            if (tally.fault) {
                sharedArchive.post({tally.fault, beginning(executor.start() ? tally.inputs + 1 : 0)}, chunk);
            }
        }
        sharedArchive.addEvaluations(evaluation - first, evaluation - first);
    });
}

} // namespace pathfront::inline generate
