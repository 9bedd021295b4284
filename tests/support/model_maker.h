#pragma once

#include "core/engine/machine.h"
#include "core/search/random.h"

namespace pathfront::testing {

struct ModelShape {
    int states = 4;
    int transitions = 12;
    bool rich = true;    ///< reals, strings, enums, records, arrays and functions, beside ints and bools
    bool finite = false; ///< tiny domains and bounded variables, so that every configuration can be visited
    bool inputless = true;
    bool realSystems = false; ///< time-outs, tokens, lists, bit operators, `[else]`, staying and several sources
    bool claims = false;      ///< invariants, a final state and tags
    bool chart = false;       ///< nested states, regions, history, choices and events, with more states than `states`
    bool testRules = false;   ///< `requires`, `otherwise unspecified` and goals, each in some models
    bool data = false; ///< a map, loops, local names, a procedure, quantifiers, and if it is rich the string tests
};

/// The text of a random model without errors. It may well have model faults.
std::string makeModel(std::uint64_t seed, const ModelShape& shape = {});

/// A tree of rooms, each behind a door whose lever is in an earlier room. Every transition can fire.
std::string makeMaze(int rooms, std::uint64_t seed);

std::vector<Stimulus> makeStimuli(const Machine& machine, int count, Random& random);
/// Every input with every choice of arguments, for a model of a `finite` shape.
std::vector<Stimulus> allStimuli(const Machine& machine);

} // namespace pathfront::testing
