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
        return own.empty() ? 0 : static_cast<double>(own.size()) / static_cast<double>(mutants.size());
    });
    return all;
}

MutationScore scoreMutants(const MachineRef& machine, std::span<const Inputs> tests, const std::stop_token& stop) {
    return scoreMutants(machine, mutantsOf(machine->model()), tests, stop);
}

MutationScore scoreMutants(const MachineRef& machine, std::vector<Mutant> mutants, std::span<const Inputs> tests,
                           const std::stop_token& stop) {
    MutationScore score{std::move(mutants)};
    score.catches.resize(tests.size());
    score.best.resize(score.mutants.size());
    for (const std::span<const Mutant> batch : batchesOf(machine->model(), score.mutants)) {
        if (tests.empty() || stop.stop_requested()) {
            break;
        }
        const MutantSchema schema(machine, batch);
        Lockstep lockstep(schema, stop);
        std::vector<Exposure> unseen(batch.size());
        for (std::size_t test = 0; test < tests.size() && !stop.stop_requested(); ++test) {
            std::map<int, Kill> latest;
            for (Kill each : lockstep.run(tests[test], unseen)) {
                each.mutant += static_cast<int>(batch.data() - score.mutants.data());
                latest[each.mutant] = each;
            }
            for (const auto& [mutant, each] : latest) {
                score.catches[test].push_back(each);
                score.best[mutant] = std::max(score.best[mutant], each.by);
            }
        }
    }
    return score;
}

std::vector<Inputs> withoutSpares(std::vector<Inputs> tests, const MutationScore& score, std::size_t fixed) {
    constexpr int kSpare = -1;
    const auto counts = [&](const Kill& each) { return each.by == score.best[each.mutant]; };
    std::vector<int> catchingTests(score.mutants.size());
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
