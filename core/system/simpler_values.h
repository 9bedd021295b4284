#pragma once

#include "core/model/type.h"

#include <functional>

// This shrinks one argument of a failing test. It offers the parameter's plainest value, then shorter lists and
// strings, and numbers nearer to zero, by textbook bisection. That takes one offer for each listed value of the domain
// and each item of a list, and logarithmically many for each number or string.

namespace pathfront::inline system {

/// Each offer builds on the last that `accept` took. Offers may lie outside the parameter's domain.
void offerSimplerValues(const Field& parameter, Value value, const std::function<bool(const Value&)>& accept);

} // namespace pathfront::inline system
