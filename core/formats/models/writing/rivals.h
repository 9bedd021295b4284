#pragma once

#include "core/model/model.h"

#include <span>

namespace pathfront::inline formats::writers {

/// Those of a state's transitions that come before `later` on its input, and might be open together with it. Guards
/// that contradict each other by their form alone, such as `x < 3` and `x >= 3`, are not.
std::vector<const Transition*> rivalsOf(std::span<const Transition* const> siblings, const Transition& later);

} // namespace pathfront::inline formats::writers
