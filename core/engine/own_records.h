#pragma once

#include "core/engine/trace.h"

namespace pathfront::inline engine {

/// A tests file writes a token or `_` just as it does a user's record of that shape. This tells them apart by the
/// model's types, so that each is printed as what it is.
Trace withOwnRecordsMarked(Trace trace, const Model& model);

} // namespace pathfront::inline engine
