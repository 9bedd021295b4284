#pragma once

#include "core/system/adapter_process.h"

#include <functional>

namespace pathfront::inline system {

struct RunOptions {
    AdapterOptions adapter;
    int shrinkTrials = 1000; ///< the most sequences to try for one failure; 0 leaves failures as they are
};

/// Told when a test has its verdict, and again when a failed one has been shrunk.
using RunObserver = std::function<void(std::size_t index, const TestResult& result)>;

/// Runs the tests in order, and then shrinks the failures and numbers their causes. A stop, or a command that cannot be
/// started, leaves the rest not run. No process is left when it returns.
std::vector<TestResult> runTests(const MachineRef& machine, std::span<const TestCase> tests, const RunOptions& options,
                                 const std::stop_token& stop = {}, const RunObserver& observer = {});

} // namespace pathfront::inline system
