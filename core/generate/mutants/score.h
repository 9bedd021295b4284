#pragma once

#include "core/generate/mutants/lockstep.h"
#include "core/search/job.h"

#include <stop_token>

// The mutation score is the textbook measure of some tests: how many of the model's mutants they catch. Each batch of
// mutants is compiled once, and every test is run on it in lockstep. At worst that takes a step for each input and
// mutant, but a mutant runs only where it may differ from the model. Spare tests are then dropped greedily, in time
// linear in the catches.

namespace pathfront::inline generate {

/// What some tests do to a model's mutants.
struct MutationScore {
    std::vector<Mutant> mutants;
    /// By test: each mutant that it catches, once, at the step where it is best seen.
    std::vector<std::vector<Kill>> catches;
    std::vector<Exposure> best; ///< by mutant, over all tests

    /// How many are seen at least so well.
    int caught(Exposure by = Exposure::State) const;
    /// By test: how many of all mutants its outputs catch, from 0 to 1.
    std::vector<double> shares() const;
};

/// A test counts up to a fault of the model. Throws InputError if there are too many mutants. If it is stopped, some
/// catches are missing.
MutationScore scoreMutants(const MachineRef& machine, std::span<const Inputs> tests, const std::stop_token& stop = {});
/// The same, for a caller that has mutantsOf() the model, which takes long for a large one.
MutationScore scoreMutants(const MachineRef& machine, std::vector<Mutant> mutants, std::span<const Inputs> tests,
                           const std::stop_token& stop);

/// The same on a job's threads.
MutationScore scoreMutants(const MachineRef& machine, std::vector<Mutant> mutants, std::span<const Inputs> tests,
                           Job& job);

/// Drops the tests and tails without which every mutant is still seen as well, keeping the first `fixed` tests whole,
/// or else with `keepsTails` all that stay.
/// `score` is of those tests.
std::vector<Inputs> withoutSpares(std::vector<Inputs> tests, const MutationScore& score, std::size_t fixed,
                                  bool keepsTails = false);

} // namespace pathfront::inline generate
