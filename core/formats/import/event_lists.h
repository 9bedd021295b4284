#pragma once

#include "core/formats/import/chart.h"

namespace pathfront::inline formats {

/// A label has one slash, before its action, so `stop()/quit()/abort()` lists events. In a chart that has such a list,
/// `stop()/quit()` is one too if both are events elsewhere.
void resolveEventLists(Chart& chart);

} // namespace pathfront::inline formats
