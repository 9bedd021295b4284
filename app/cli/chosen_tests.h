#pragma once

#include "app/cli/option.h"
#include "core/generate/test_case.h"

namespace pathfront::cli {

/// A tests file named on the command line, and those of its tests that --test picks.
class ChosenTests {
public:
    Option fileArgument();
    Option testOption();

    const std::string& path() const { return path_; }

    /// Throws InputError if the file cannot be read, or a name picks nothing.
    TestSuite load() const;
    /// The same from the file's bytes, and with the tests that are not picked too.
    TestSuite parseWhole(std::string_view bytes) const;
    bool picks(const TestCase& test) const;

private:
    std::string path_;
    std::vector<std::string> names_;
};

} // namespace pathfront::cli
