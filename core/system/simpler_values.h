#pragma once

#include "core/model/type.h"

#include <functional>

namespace pathfront::inline system {

/// Offers simpler values for a parameter: its plainest, shorter lists and strings, and numbers nearer to zero. Each
/// offer builds on the last that `accept` took. Offers may lie outside the parameter's domain.
void offerSimplerValues(const Field& parameter, Value value, const std::function<bool(const Value&)>& accept);

} // namespace pathfront::inline system
