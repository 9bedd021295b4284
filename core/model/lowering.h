#pragma once

#include "core/model/model.h"

namespace pathfront::inline model {

/// Turns `[else]` and `after` into guards, actions and hidden transitions, so that back ends need know neither.
/// The model must have no errors.
Model lower(Model written);

} // namespace pathfront::inline model
