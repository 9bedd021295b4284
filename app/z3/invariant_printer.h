#pragma once

#include <z3++.h>

#include <string>
#include <vector>

namespace pathfront {

/// Spacer's formula over a predicate's arguments in the model's language: `x == y` for `x + -1*y <= 0` and its
/// converse. Empty if it is true, long, or needs an argument whose name is empty.
std::string printInvariant(const z3::expr& formula, const std::vector<std::string>& names);

} // namespace pathfront
