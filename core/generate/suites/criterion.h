#pragma once

#include <array>
#include <utility>

namespace pathfront::inline generate {

/// What a suite should cover. docs/suites.md defines each.
enum class Criterion { Transitions, States, Pairs, DefUse, Conditions, Boundaries, Requirements, Origins, Mutants };

/// As the command line and tests files spell them.
inline constexpr std::array kCriterionNames = {std::pair{Criterion::Transitions, "transitions"},
                                               std::pair{Criterion::States, "states"},
                                               std::pair{Criterion::Pairs, "pairs"},
                                               std::pair{Criterion::DefUse, "def-use"},
                                               std::pair{Criterion::Conditions, "conditions"},
                                               std::pair{Criterion::Boundaries, "boundaries"},
                                               std::pair{Criterion::Requirements, "requirements"},
                                               std::pair{Criterion::Origins, "origins"},
                                               std::pair{Criterion::Mutants, "mutants"}};

} // namespace pathfront::inline generate
