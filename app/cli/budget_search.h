#pragma once

#include "app/cli/destination.h"
#include "app/cli/model_file.h"
#include "core/generate/budget/suite_front.h"

// What `suite` does with --budget and --front.

namespace pathfront::cli {

/// Throws InputError if the options are not those of the default suite, if the existing tests are over the budget, or
/// if the search cannot go on.
SuiteFront searchSuiteFrontWithProgress(const MachineRef& machine, const SuiteOptions& options, std::int64_t budget);

void reportThatNothingFits(const ModelFile& file, const SuiteFront& front, std::int64_t budget);

/// Lists the points with at most so many inputs.
void reportSuiteFront(const ModelFile& file, const SuiteFront& front, const SuiteOptions& options, std::int64_t budget,
                      const Destination& destination);

/// Whether the default suite, which has the verdicts, would succeed. What a budget leaves out is no failure.
bool isSuccess(const Machine& machine, const SuiteFront& front, const SuiteOptions& options);

} // namespace pathfront::cli
