#pragma once

#include <string>
#include <vector>

namespace pathfront::inline engine {
class Machine;
}

namespace pathfront::inline generate {

struct InstrumentedModel;

/// What a suite should cover, in the order shown. docs/suites.md defines each. Mutants must stay the last.
enum class Criterion {
    Default,
    Transitions,
    States,
    Pairs,
    DefUse,
    Conditions,
    Boundaries,
    Branches,
    Values,
    Goals,
    Requirements,
    Origins,
    Inherited,
    RegionPairs,
    Complete,
    Mutants,
};

struct CriterionDescription {
    const char* name;  ///< as the command line and tests files spell it
    const char* title; ///< for the window, which translates it and the explanation in the context "Criterion"
    const char* explanation;
    InstrumentedModel (*instrument)(const Machine& machine); ///< null if its goals are not those of one machine
};

/// A criterion's source specialises this. It must never get a definition of its own, which would hide those.
template <Criterion>
CriterionDescription describeCriterion();

/// Whether its goals are mutants. For the default suite, only outputs catch them.
constexpr bool countsMutants(Criterion criterion) {
    return criterion == Criterion::Default || criterion == Criterion::Mutants;
}

CriterionDescription descriptionOf(Criterion criterion);
const std::vector<std::pair<Criterion, std::string>>& criterionNames();

} // namespace pathfront::inline generate
