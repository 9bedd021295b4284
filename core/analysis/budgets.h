#pragma once

#include <algorithm>
#include <cstdint>

// How much each search and proof may do before it gives up. Budgets count work and never time, so results are the same
// on every computer. A larger one may settle more, but cannot change a verdict that has been reached.

namespace pathfront::inline analysis::budgets {

/// A budget times a share of it, which may be above 1.
constexpr std::int64_t shareOf(std::int64_t budget, double share) {
    return static_cast<std::int64_t>(std::min(static_cast<double>(budget) * share, 1e18));
}

constexpr unsigned solverShare(unsigned budget, double share) {
    return static_cast<unsigned>(std::clamp<std::int64_t>(shareOf(budget, share), 1, 1'000'000'000));
}

// Ranges joined by the analysis of value ranges.
constexpr std::int64_t kRangeJoins = 3'000'000;
constexpr std::int64_t kRangeJoinsPerTransition = 400;
constexpr std::int64_t kRangeJoinsOfControl = 20'000'000;
constexpr std::int64_t kRangeJoinsOfControlPerTransition = 100'000; ///< for the coarser graph

// The work of Z3 on one question, in the units of its `rlimit`.
constexpr unsigned kSolverOnOneStep = 200'000;
constexpr unsigned kSolverOnInduction = 1'000'000;
constexpr unsigned kSolverOnPath = 100'000;
constexpr unsigned kSolverPerInputOfPath = 5'000;
constexpr unsigned kSolverOnMutantSteps = 200'000;
constexpr unsigned kSolverOnMutantProduct = 300'000;

// Calls of the solver or of reach().
constexpr int kSolverCallsForArguments = 16;   ///< for one reach target in one move graph
constexpr int kSolverFailuresForArguments = 2; ///< in a row

constexpr int kSolverCallsForPaths = 8; ///< of one kind, for one goal
constexpr int kLastWriters = 8;
constexpr int kUndecidedMutants = 24;
constexpr int kProofsOfMutantSteps = 3000;
constexpr int kRepeatedTransitions = 8;
constexpr int kAimsAtMutants = 500;
constexpr int kApproachesToMutants = 128;
constexpr int kDeadEndProofsInOneState = 4;

constexpr int kProofsOfInvariant = 32;
constexpr int kDeadEndProofs = 16;

// Transitions that are executed on terms to prove mutants equivalent.
constexpr std::int64_t kTransitionsOfMutantProof = 30'000;
constexpr std::int64_t kTransitionsOfMutantProofs = 400'000; ///< for each batch and method

// Moves that one search may look at.
constexpr std::int64_t kMovesOfChainingLeg = 400;
constexpr std::int64_t kMovesToHardGoal = 1'000'000;
constexpr std::int64_t kMovesToDeadline = 20'000;
constexpr std::int64_t kMovesToProblem = 20'000;
constexpr std::int64_t kMovesToRepairStep = 50'000;
constexpr std::int64_t kMovesNearStart = 50'000; ///< among which dead ends are looked for
constexpr std::int64_t kMovesInDeadEnd = 2000;

constexpr std::int64_t kMovesOfTourLeg = 20'000; ///< and 20 for each transition
constexpr std::int64_t kMovesOfHastyLeg = 3000;
constexpr std::int64_t kMovesToMutant = 100'000;
constexpr std::int64_t kMovesPastFaults = 100'000;
constexpr std::int64_t kMovesToBreakInvariant = 300'000;
constexpr std::int64_t kMovesOfFrontTourLeg = 3000;
constexpr std::int64_t kMovesToFinalState = 5000;
constexpr std::int64_t kMovesToProveDeadEnd = 20'000;

// Moves that all the searches of a stage may look at.
constexpr std::int64_t kMovesOfShortening = 4'000'000;
constexpr std::int64_t kMovesOfDeadlineTests = 4'000'000;

constexpr std::int64_t kMovesOfPatientTour = 3'000'000; ///< after which it settles for longer ways
constexpr std::int64_t kMovesOfDeadEnds = 300'000;
constexpr std::int64_t kMovesOfDeepCheck = 2'000'000; ///< for short ways to its problems
constexpr std::int64_t kMovesOfRepair = 2'000'000;    ///< for one test

// Pairs of configurations that the product of two machines may meet.
constexpr std::size_t kPairsForSuffix = 200;
constexpr std::size_t kCellsOfPairsForTarget = 4'000'000; ///< so the more variables, the fewer pairs

// Steps executed.
constexpr std::int64_t kStepsOfExhaustiveSearch = 60'000'000; ///< fewer for a model with many variables
constexpr std::int64_t kReplaysOfTrimming = 20'000;           ///< and some for each input
constexpr std::int64_t kReplaysOfRepeats = 300'000;
constexpr std::int64_t kStepsOfMutantTour = 8'000'000; ///< for each batch
constexpr std::int64_t kShortRandomWalk = 600'000;
constexpr std::int64_t kLongRandomWalk = 1'500'000;
constexpr std::int64_t kStepsOfRepeating = 1'000'000; ///< one transition
constexpr std::int64_t kStepsToRefineTest = 400'000;
constexpr std::int64_t kStepsToRevealMutants = 4'000'000;
constexpr std::int64_t kReplaysForTarget = 400'000; ///< on other targets' points, and again on its own

constexpr std::int64_t kStepsOfCompaction = 7'000'000;
constexpr std::int64_t kStepsOfCompactionPerInput = 15'000; ///< without a gain

// Sizes in the default suite.
constexpr int kInputsOfShortTest = 30;                ///< a test grows past this only to get somewhere
constexpr double kShareOfTriedGoals = 1.0 / 16;       ///< of the work for a goal that it promises
constexpr double kGoalsTriedInFull = 50;              ///< all the goals that it only tries get the work of so many
constexpr std::int64_t kInputsOfMutantBatch = 10'000; ///< or twice those of a tour
constexpr std::size_t kMutantsOfCompaction = 8000;    ///< with more, only spare tests and tails are dropped
constexpr std::size_t kMutantsOfAnySuite = 5000;      ///< with more, tests that are not made for them are not scored

// Bytes of a move graph.
constexpr std::size_t kBytesOfOneSearch = std::size_t{300} << 20U;
constexpr std::size_t kBytesOfTour = std::size_t{150} << 20U;
constexpr std::size_t kBytesOfGuidedSearch = std::size_t{128} << 20U;
constexpr std::size_t kBytesOfDetours = std::size_t{100} << 20U;

// Bytes of other tables.
constexpr std::size_t kBytesOfExhaustiveSearch = std::size_t{2} << 30U;
constexpr std::size_t kBytesOfControlGraph = std::size_t{400} << 20U;

} // namespace pathfront::inline analysis::budgets
