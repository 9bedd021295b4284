#pragma once

#include "core/formats/import/chart.h"

// Flattening turns a statechart with nested states, parallel regions and history into a flat chart that behaves as the
// W3C's SCXML says the original does. It is the textbook product construction: each set of states that can be active
// together becomes one state (see unfolding.h), while history and raised events are kept in variables. The result can
// be exponential in the number of parallel regions, so the states, text and work that it may add are limited.

namespace pathfront::inline formats {

/// The result has only top-level Plain and Final states, at most one target and one event for each transition, and only
/// Code, Output and If actions. A chart that is flat already keeps every state and transition, in order. Unless each
/// transition stays just one, all have an origin; one made of several has a tag `from:NAME` for each further one.
/// Throws InputError for a chart that is ill-formed or grows too large.
Chart flatten(Chart chart);

} // namespace pathfront::inline formats
