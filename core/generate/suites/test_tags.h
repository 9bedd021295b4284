#pragma once

#include "core/generate/test_case.h"

namespace pathfront::inline generate {

/// A tag that begins so is no requirement, but names the arrow that an imported transition came from.
constexpr std::string_view kOriginPrefix = "from:";

bool hasTags(const Model& model);
/// Gives each test the requirement tags of the transitions, states and own goals that it meets, in the model's order.
void tagTests(const MachineRef& machine, std::span<TestCase> tests);

} // namespace pathfront::inline generate
