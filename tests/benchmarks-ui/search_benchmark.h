#pragma once

#include <QString>
#include <benchmark/benchmark.h>

namespace pathfront {

/// Searches on all cores with the diagram and the panel on view, for all targets and then for the last one, and reports
/// the longest that an event had to wait.
void waitDuringSearch(benchmark::State& run, const QString& path);

} // namespace pathfront
