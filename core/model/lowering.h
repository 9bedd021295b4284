#pragma once

#include "core/model/model.h"

namespace pathfront::inline model {

/// Turns `[else]`, `after` and statecharts into guards, actions and hidden transitions, so that back ends know none.
/// The source map, which is written() of the result and of each transition, leads back. The model must have no errors.
Model lower(Model written);

} // namespace pathfront::inline model
