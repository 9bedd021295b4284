#pragma once

#include "core/generate/test_case.h"

#include <QString>

// The tests file, which docs/cli.md describes. Failures throw InputError, with a message that names the place.

namespace pathfront {

/// JSON with one step a line.
std::string printTests(const TestSuite& suite);
TestSuite parseTests(std::string_view text);

void saveTests(const QString& path, const TestSuite& suite);
TestSuite loadTests(const QString& path);

} // namespace pathfront
