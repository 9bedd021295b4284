#pragma once

#include "core/generate/test_case.h"

#include <stop_token>

namespace pathfront {

/// Mends tests for a changed model, and keeps their names, notes and ids. Each old input that still does what it did
/// is kept; elsewhere a short way to the transition that it fired is searched for, and if there is none the input is
/// left out. A test with a target must fire it again, if need be on a new way from the start; any other must still fire
/// one of its transitions. Those for which that fails are missing from the result.
std::vector<TestCase> repair(const MachineRef& machine, std::span<const TestCase> tests,
                             const std::stop_token& stop = {});

} // namespace pathfront
