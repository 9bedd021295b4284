#pragma once

#include "core/generate/budget/catch_search.h"
#include "core/generate/fronts/target_goal.h"

#include <mutex>

// These are targets' fronts with mutants caught as the objective. A search by dependence gives the verdicts, and tests
// that fire each target. The catch search (catch_search.h) goes on from those, on single tests that must still fire it.
// A run has kStepsOfEvaluation steps of the model or a mutant for each of FrontOptions::evaluations. Many targets share
// the steps of a few, so that each may get no more than its tests by dependence replayed.

namespace pathfront::inline generate {

/// Safe to read while one thread searches.
class MutantFronts {
public:
    /// The arguments must outlive it. `marked` is the machine with the targets' markers, which the search by dependence
    /// has run on, and in whose terms these fronts are too.
    MutantFronts(const MachineRef& machine, const MachineRef& marked, const FrontOptions& options);

    /// Throws InputError if there are too many mutants.
    void compile();
    /// For each target that has points in `byDependence` and has not been searched. Even after a stop, each gets the
    /// shortest of them.
    void search(const FrontResult& byDependence, Job& job);

    /// The result of the search by dependence, with these fronts in place of its own.
    FrontResult applyTo(FrontResult byDependence) const;

private:
    static constexpr int kStepsOfEvaluation = 20;

    /// The shortest and the longest, and others evenly between them for as long as they have so many inputs in all.
    std::vector<Inputs> seedsOf(const TargetFront& front, std::int64_t inputs) const;
    Inputs toMarked(std::span<const Stimulus> test) const;
    void searchOne(std::size_t place, const TargetFront& seeds, const TargetGoal& goal, Job& job);
    void publish(std::size_t place, const TargetGoal& goal, std::span<const SuitePointRef> points, std::int64_t steps);

    const MachineRef& machine_;
    const MachineRef& marked_;
    const FrontOptions& options_;
    std::optional<CatchSpace> space_;
    std::int64_t stepsOfTarget_;

    mutable std::mutex mutex_;
    std::vector<std::shared_ptr<const TargetFront>> fronts_; ///< without points until they are searched
    std::vector<std::int64_t> steps_;                        ///< by target
    std::vector<double> done_;                               ///< by target, from 0 to 1
};

} // namespace pathfront::inline generate
