#pragma once

#include "core/formats/import/chart.h"

namespace pathfront::inline formats {

/// Restates a chart with only what the model's language has, so that it behaves as the W3C's SCXML says.
///
/// In the result each transition has a name and at most one event. Each state without regions has one initial child and
/// no initial actions, and histories are no states. A flat chart keeps every state and transition, in order. In any
/// other, and wherever an arrow gives several transitions, all have an origin. Throws InputError for an ill-formed one.
Chart normalized(Chart chart);

} // namespace pathfront::inline formats
