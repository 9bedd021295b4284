#include "app/cli/chosen_tests.h"

#include "core/generate/complete/guarantee.h"
#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "core/model/spelling.h"

#include <fmt/format.h>

namespace pathfront::cli {
namespace {

bool isCalled(const TestCase& test, const std::string& name) {
    return test.name == name || test.id == name || test.goal == name;
}

} // namespace

Option ChosenTests::fileArgument() {
    return {"TESTS", "", "The tests file", storeIn(path_), Option::Count::Once};
}

Option ChosenTests::testOption() {
    return {"--test", "NAME", "Only the tests with this name, id or goal; may be repeated",
            [this](const std::string& name) { names_.push_back(name); }, Option::Count::Any};
}

TestSuite ChosenTests::load() const {
    TestSuite suite = parseWhole(readFile(QString::fromStdString(path_), kTestsFileBytes));
    if (std::erase_if(suite.tests, [this](const TestCase& test) { return !picks(test); }) > 0) {
        dropLapsedGuarantee(suite);
    }
    return suite;
}

TestSuite ChosenTests::parseWhole(std::string_view bytes) const {
    TestSuite suite;
    try {
        suite = parseTests(bytes);
    } catch (const InputError& error) {
        throw error.inFile(path_);
    }
    for (const std::string& name : names_) {
        if (std::ranges::none_of(suite.tests, [&](const TestCase& test) { return isCalled(test, name); })) {
            throw InputError(
                fmt::format("--test: {} has no test '{}'{}", path_, name, didYouMean(name, namesOf(suite.tests))));
        }
    }
    return suite;
}

bool ChosenTests::picks(const TestCase& test) const {
    return names_.empty() || std::ranges::any_of(names_, [&](const std::string& name) { return isCalled(test, name); });
}

} // namespace pathfront::cli
