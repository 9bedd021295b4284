#include "app/cli/chosen_tests.h"

#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "core/model/spelling.h"

#include <fmt/format.h>

namespace pathfront::cli {

Option ChosenTests::fileArgument() {
    return {"TESTS", "", "The tests file", [this](const std::string& path) { path_ = path; }, Option::Count::Once};
}

Option ChosenTests::testOption() {
    return {"--test", "NAME", "Only the tests with this name, id or goal; may be repeated",
            [this](const std::string& name) { names_.push_back(name); }, Option::Count::Any};
}

TestSuite ChosenTests::load() const {
    TestSuite suite = loadTests(QString::fromStdString(path_));
    const auto isCalled = [](const TestCase& test, const std::string& name) {
        return test.name == name || test.id == name || test.goal == name;
    };
    for (const std::string& name : names_) {
        if (std::ranges::none_of(suite.tests, [&](const TestCase& test) { return isCalled(test, name); })) {
            throw InputError(
                fmt::format("--test: {} has no test '{}'{}", path_, name, didYouMean(name, namesOf(suite.tests))));
        }
    }
    std::erase_if(suite.tests, [&](const TestCase& test) {
        return !names_.empty() &&
               std::ranges::none_of(names_, [&](const std::string& name) { return isCalled(test, name); });
    });
    return suite;
}

} // namespace pathfront::cli
