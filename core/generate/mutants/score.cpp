#include "core/generate/mutants/score.h"

#include "core/generate/mutants/schema_builder.h"

#include <algorithm>

namespace pathfront::inline generate {

int MutationScore::caught(Exposure by) const {
    return static_cast<int>(std::ranges::count_if(best, [&](Exposure each) { return each >= by; }));
}

std::vector<double> MutationScore::shares() const {
    std::vector<double> all;
    std::ranges::transform(catches, std::back_inserter(all), [&](const std::vector<Kill>& own) {
        return own.empty() ? 0
                           : static_cast<double>(std::ranges::count(own, Exposure::Outputs, &Kill::by)) /
                                 static_cast<double>(mutants.size());
    });
    return all;
}

MutationScore scoreMutants(const MachineRef& machine, std::span<const Inputs> tests, const std::stop_token& stop) {
    return scoreMutants(machine, mutantsOf(machine->model()), tests, stop);
}

namespace {

/// Calls a function for each number below a count.
using ForEach = std::function<void(std::size_t, const std::function<void(std::size_t)>&)>;

MutationScore scoreInBatches(const MachineRef& machine, std::vector<Mutant> mutants, std::span<const Inputs> tests,
                             const std::stop_token& stop, const ForEach& forEach) {
    MutationScore score{std::move(mutants)};
    const std::vector<std::span<const Mutant>> batches = batchesOf(machine->model(), score.mutants);
    std::vector<std::vector<std::vector<Kill>>> byBatch(batches.size());
    forEach(tests.empty() ? 0 : batches.size(), [&](std::size_t index) {
        const MutantSchema schema(machine, batches[index]);
        Lockstep lockstep(schema, stop);
        std::vector<Exposure> unseen(batches[index].size());
        for (std::size_t test = 0; test < tests.size() && !stop.stop_requested(); ++test) {
            std::vector<Kill> kills = lockstep.run(tests[test], unseen);
            // The last of a mutant's is the best.
            std::ranges::reverse(kills);
            std::ranges::stable_sort(kills, {}, &Kill::mutant);
            kills.erase(std::ranges::unique(kills, {}, &Kill::mutant).begin(), kills.end());
            byBatch[index].push_back(std::move(kills));
        }
    });
    score.catches.resize(tests.size());
    score.best.resize(score.mutants.size());
    for (std::size_t index = 0; index < batches.size(); ++index) {
        for (std::size_t test = 0; test < byBatch[index].size(); ++test) {
            for (Kill each : std::exchange(byBatch[index][test], {})) {
                each.mutant += static_cast<int>(batches[index].data() - score.mutants.data());
                score.catches[test].push_back(each);
                score.best[each.mutant] = std::max(score.best[each.mutant], each.by);
            }
        }
    }
    return score;
}

} // namespace

MutationScore scoreMutants(const MachineRef& machine, std::vector<Mutant> mutants, std::span<const Inputs> tests,
                           const std::stop_token& stop) {
    return scoreInBatches(machine, std::move(mutants), tests, stop, [&](std::size_t count, const auto& work) {
        for (std::size_t index = 0; index < count && !stop.stop_requested(); ++index) {
            work(index);
        }
    });
}

MutationScore scoreMutants(const MachineRef& machine, std::vector<Mutant> mutants, std::span<const Inputs> tests,
                           Job& job) {
    return scoreInBatches(
        machine, std::move(mutants), tests, job.stopToken(), [&](std::size_t count, const auto& work) {
            job.forEach(static_cast<std::int64_t>(count), [&](std::int64_t index, int /*thread*/) { work(index); });
        });
}

std::vector<Inputs> withoutSpares(std::vector<Inputs> tests, const MutationScore& score, std::size_t fixed,
                                  bool keepsTails) {
    constexpr int kSpare = -1;
    const auto counts = [&](const Kill& each) { return each.by == score.best[each.mutant]; };
    std::vector<int> catchingTests(score.best.size());
    for (const std::vector<Kill>& catches : score.catches) {
        std::ranges::for_each(catches, [&](const Kill& each) { catchingTests[each.mutant] += counts(each) ? 1 : 0; });
    }
    // The earliest go first, since a later test was made for what they missed.
    std::vector<Inputs> kept(tests.begin(), tests.begin() + static_cast<std::ptrdiff_t>(fixed));
    for (std::size_t test = fixed; test < tests.size(); ++test) {
        int needed = kSpare;
        for (const Kill& each : score.catches[test]) {
            needed = counts(each) && catchingTests[each.mutant] == 1 ? std::max(needed, each.inputs) : needed;
        }
        needed = keepsTails && needed != kSpare ? static_cast<int>(tests[test].size()) : needed;
        for (const Kill& each : score.catches[test]) {
            catchingTests[each.mutant] -= counts(each) && each.inputs > needed ? 1 : 0;
        }
        if (needed != kSpare) {
            tests[test].resize(needed);
            kept.push_back(std::move(tests[test]));
        }
    }
    return kept;
}

} // namespace pathfront::inline generate
