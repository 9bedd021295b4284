#pragma once

#include "core/search/job.h"

// Work that is part of a job, but has other rules for stopping. Both calls return when it has ended, and throw what it
// has thrown.

namespace pathfront::inline search {

/// It goes on for a moment after the outer job is stopped, for work without which the results are worth little.
void withGraceAfterAStop(const Job& outer, const std::function<void(Job&)>& work);

/// It has its own time limit and effort, and stops with the outer job.
void withinSeconds(const Job& outer, double seconds, Effort effort, const std::function<void(Job&)>& work);

} // namespace pathfront::inline search
