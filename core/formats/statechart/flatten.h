#pragma once

#include "core/formats/import/chart.h"

namespace pathfront::inline formats {

/// Gives a chart that behaves as SCXML says this one does, and has only top-level Plain and Final states, at most one
/// target and one event for each transition, and only Code, Output and If actions. History and raised events live in
/// variables. A chart that is flat already keeps every state and transition, in order. Unless each transition stays
/// just one, all have an origin; one made of several has a tag `from:NAME` for each further one.
/// Throws InputError for a chart that is ill-formed or grows too large.
Chart flatten(Chart chart);

} // namespace pathfront::inline formats
