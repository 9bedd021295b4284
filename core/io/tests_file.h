#pragma once

#include "core/generate/test_case.h"
#include "core/model/limits.h"

#include <QString>

// The tests file, which docs/cli.md describes. Failures throw InputError, with a message that names the place.

namespace pathfront::inline io {

constexpr std::string_view kTestsFormat = "pathfront-tests";
constexpr int kTestsVersion = 1;
/// Complete suites, and fronts for every transition, are far larger than their model.
constexpr std::size_t kTestsFileBytes = 16 * limits::kFileBytes;

/// JSON with one step a line.
std::string printTests(const TestSuite& suite);
/// Its `faults` and `invariants`, as lines of a JSON object that other fields follow.
std::string printFaultFields(const TestSuite& suite);
TestSuite parseTests(std::string_view text);

void saveTests(const QString& path, const TestSuite& suite);
TestSuite loadTests(const QString& path);

} // namespace pathfront::inline io
