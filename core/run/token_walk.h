#pragma once

#include "core/engine/trace.h"

#include <functional>
#include <set>

namespace pathfront {

/// Calls `visit` for each token and each scalar in a value, from left to right.
void forEachLeaf(Value& value, const std::function<void(Value&)>& visit);

/// The numbers of the tokens in some outputs.
std::set<std::int64_t> tokensIn(std::vector<Output> outputs);

} // namespace pathfront
