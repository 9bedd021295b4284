#pragma once

#include "core/explore/move_rules.h"
#include "core/generate/paths/path.h"
#include "core/generate/test_case.h"

// Arguments that make a machine fire a given path.

namespace pathfront::inline generate {

struct PathData {
    std::optional<std::vector<Stimulus>> stimuli; ///< they have been replayed
    std::string infeasible;                       ///< if that is proved, the guards that conflict
    std::optional<FaultReport> fault;             ///< if that is what stands in the way
    std::int64_t evaluations = 0;
    std::int64_t generations = 0; ///< of the genetic algorithm
};

/// With a PathExtender, for parameters of any type.
PathData guidedData(const std::shared_ptr<const MoveRules>& rules, std::span<const int> path,
                    const std::stop_token& stop = {});

constexpr std::int64_t kMostGenerations = 5'000'000;

/// With the genetic algorithm in genetic_data.cpp. It proves nothing.
PathData geneticData(const MachineRef& machine, std::span<const int> path, std::uint64_t seed,
                     std::int64_t generations = kMostGenerations, const std::stop_token& stop = {});

/// One goal, named for the path, and one test if there is data.
TestSuite suiteOf(const MachineRef& machine, std::span<const int> path, const PathData& data);

} // namespace pathfront::inline generate
