#include "core/generate/mutants/mutant_search.h"

#include "core/analysis/budgets.h"
#include "core/engine/trace.h"
#include "core/generate/mutants/batch_search.h"
#include "core/generate/mutants/equivalence.h"
#include "core/generate/mutants/schema_builder.h"
#include "core/model/choices.h"

#include <algorithm>
#include <numeric>

namespace pathfront::inline generate {
namespace {

MutantSearchResult withoutFindings(std::vector<Mutant> mutants) {
    const std::size_t count = mutants.size();
    return {.score = {.mutants = std::move(mutants), .best = std::vector<Exposure>(count)},
            .proofs = std::vector<MutantProof>(count)};
}

} // namespace

MutantSearchResult searchMutants(const MachineRef& machine, const MutantSearchOptions& options, Job& job) {
    constexpr std::ptrdiff_t kWave = 4;
    MutantSearchResult result = withoutFindings(mutantsOf(machine->model()));
    const std::vector<Mutant>& mutants = result.score.mutants;
    options.report(static_cast<int>(mutants.size()), 0, 0);
    if (!Executor(machine).start()) {
        std::ranges::fill(result.proofs, MutantProof{Exposure::State, "the model faults before its first input"});
        return result;
    }
    const std::vector<std::span<const Mutant>> batches = batchesOf(machine->model(), mutants);
    const Prover prover(machine, job.stopToken());
    const auto rules = std::make_shared<const MoveRules>(machine);
    const KnownWays ways(rules, options.tours);
    BatchContext context{options,
                         job,
                         ways,
                         rules,
                         std::make_shared<MoveRules>(options.guide),
                         prover,
                         job.effort() / std::max<double>(std::ssize(batches), 1),
                         batches.size() == 1,
                         options.existing};
    // Where every way is long, a test for each hard mutant would make a suite that nobody can run.
    std::ranges::for_each(options.tours, [&](const Inputs& tour) { context.mostInputs += 2 * std::ssize(tour); });
    context.mostInputs = std::max(context.mostInputs, budgets::kInputsOfMutantBatch) * job.effort();
    std::mutex mutex;
    std::vector<int> caught(batches.size());
    std::vector<int> proved(batches.size());
    for (std::ptrdiff_t wave = 0; wave < std::ssize(batches) && job.proceed(); wave += kWave) {
        std::vector<BatchFindings> found(std::min(kWave, std::ssize(batches) - wave));
        job.forEach(std::ssize(found), [&](std::int64_t i, int /*thread*/) {
            const std::ptrdiff_t batch = wave + i;
            found[i] =
                searchBatch(context, batches[batch], Random::derive(options.seed, batch), [&](int own, int proofs) {
                    const std::scoped_lock lock(mutex);
                    caught[batch] = own;
                    proved[batch] = proofs;
                    options.report(static_cast<int>(mutants.size()), std::reduce(caught.begin(), caught.end()),
                                   std::reduce(proved.begin(), proved.end()));
                });
        });
        for (std::ptrdiff_t i = 0; i < std::ssize(found); ++i) {
            const std::ptrdiff_t first = batches[wave + i].data() - mutants.data();
            std::ranges::copy(found[i].seen, result.score.best.begin() + first);
            std::ranges::move(found[i].proofs, result.proofs.begin() + first);
            for (Inputs& test : found[i].tests) {
                context.tests.push_back(allowedOf(machine, std::move(test)));
            }
            result.evaluations += found[i].evaluations;
        }
    }
    if (mayRepeatAChoice(machine->model())) {
        std::ranges::fill(result.proofs, MutantProof());
    }
    result.tests.assign(std::make_move_iterator(context.tests.begin() + std::ssize(options.existing)),
                        std::make_move_iterator(context.tests.end()));
    return result;
}

std::optional<MutantSearchResult> proveMutantsCheaply(const MachineRef& machine, Job& job) {
    const Model& model = machine->model().written();
    // Listing the mutants of a large model takes long by itself.
    if (model.transitions.size() * ((model.isChart() ? model.transitions.size() : model.states.size()) + 1) +
            model.conditions * std::size_t{10} >
        budgets::kMutantsOfAnySuite) {
        return std::nullopt;
    }
    MutantSearchResult result = withoutFindings(mutantsOf(machine->model()));
    if (result.proofs.size() > budgets::kMutantsOfAnySuite || !Executor(machine).start()) {
        return std::nullopt;
    }
    const MutantSchema schema(machine, result.score.mutants);
    const EquivalenceProver prover(schema, job.stopToken());
    job.forEach(mayRepeatAChoice(model) ? 0 : std::ssize(result.proofs), [&](std::int64_t mutant, int /*thread*/) {
        if (const auto reason = prover
                                    .decide(static_cast<int>(mutant), EquivalenceProver::Method::Terms, Exposure::State,
                                            job.stopToken())
                                    .equivalent) {
            result.proofs[mutant] = {Exposure::State, *reason};
        }
    });
    return result;
}

} // namespace pathfront::inline generate
