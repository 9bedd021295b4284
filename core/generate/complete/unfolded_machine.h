#pragma once

#include "core/engine/machine.h"
#include "core/generate/complete/mealy_table.h"
#include "core/generate/fronts/front.h"

#include <functional>
#include <optional>
#include <string>

// Unfolding turns a machine into a Mealy table, by a breadth-first search that sends every input with all its arguments
// in every configuration. The table has only what an adapter can see: an output is all that one step emits. It takes
// one step of the executor for each entry.

namespace pathfront::inline generate {

struct UnfoldedMachine {
    static constexpr int kMostArguments = 65'536; ///< of one input
    static constexpr int kMostConfigurations = 500'000;
    static constexpr int kMostEntries = 10'000'000;

    MealyTable table;                 ///< a state for each configuration
    std::vector<Stimulus> stimuli;    ///< for each of its inputs
    std::vector<bool> isInState;      ///< for each configuration, if a state was asked about
    std::string obstacle;             ///< if there is no table, why, for a person
    std::optional<FaultReport> fault; ///< if that is the obstacle

    std::vector<Stimulus> stimuliOf(const InputWord& word) const;
};

/// It ends early, with an obstacle, once `proceed` returns false.
UnfoldedMachine unfoldMachine(const MachineRef& machine, std::optional<int> state,
                              const std::function<bool()>& proceed);

} // namespace pathfront::inline generate
