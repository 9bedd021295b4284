#pragma once

#include "core/generate/budget/suite_point.h"
#include "core/generate/mutants/random_walker.h"

#include <functional>

namespace pathfront::inline generate {

/// A model's mutants, compiled once for all the searches that count them. Safe to share between threads.
struct CatchSpace {
    /// Throws InputError if there are too many mutants.
    explicit CatchSpace(MachineRef searched);
    CatchSpace(const CatchSpace&) = delete;
    CatchSpace& operator=(const CatchSpace&) = delete;

    MachineRef machine;
    std::vector<Mutant> mutants;
    MutantSchema schema;
    std::shared_ptr<const MoveRules> moveRules;
    MachineRef guide;
    RandomWalker walker;                ///< only to be copied, which is cheaper than making one
    std::optional<Configuration> start; ///< none if the model faults before its first input
};

/// What the points of one front must be.
struct CatchRules {
    int maxLength = std::numeric_limits<int>::max(); ///< of a test
    int maxInputs = std::numeric_limits<int>::max(); ///< of a point
    std::optional<int> endIn;                        ///< a state in which every test must end

    /// Of the tests that every point has already.
    int givenInputs = 0;
    int givenCaught = 0;
    /// The mutants that need not be run: those that the given tests catch, and those that are proved uncatchable.
    std::vector<int> settled;

    /// If set, a point is a single test that meets a target, and this says after how many inputs a test has.
    std::function<std::optional<int>(std::span<const Stimulus>)> meetsTarget;
};

} // namespace pathfront::inline generate
