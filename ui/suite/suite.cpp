#include "ui/suite/suite.h"

#include "core/model/printer.h"

#include <algorithm>
#include <utility>

namespace pathfront {
namespace {

/// For a file whose tests come from several searches, so that each can still be found again.
void recordSearch(TestCase& test, const TestSuite& search) {
    if (search.seed) {
        test.foreign.push_back({"/seed", std::to_string(*search.seed)});
    }
    test.foreign.push_back({"/options", "{}"});
    for (const auto& [name, value] : search.options) {
        test.foreign.push_back({"/options/" + name, printValue(value)});
    }
}

} // namespace

bool Suite::contains(std::string_view id) const {
    return std::ranges::any_of(picks_, [id](const Pick& pick) { return pick.test.id == id; });
}

void Suite::add(TestCase test, TestSuite search) {
    if (contains(test.id)) {
        return;
    }
    const std::string wanted = test.name;
    const auto hasItsName = [&test](const Pick& pick) { return pick.test.name == test.name; };
    for (int number = 2; std::ranges::any_of(picks_, hasItsName); ++number) {
        test.name = wanted + "-" + std::to_string(number);
    }
    search.goals = {};
    edit([&] { picks_.push_back({std::move(test), std::move(search)}); });
}

void Suite::remove(const std::set<std::string>& ids) {
    edit([&] { std::erase_if(picks_, [&ids](const Pick& pick) { return ids.contains(pick.test.id); }); });
}

void Suite::replace(TestSuite file, const QString& path, bool modified) {
    Q_EMIT aboutToChange();
    picks_.clear();
    file.goals = {};
    for (TestCase& test : std::exchange(file.tests, {})) {
        picks_.push_back({std::move(test), file});
    }
    path_ = path;
    modified_ = modified;
    Q_EMIT changed();
}

void Suite::edit(const std::function<void()>& change) {
    Q_EMIT aboutToChange();
    change();
    modified_ = !picks_.empty() || !path_.isEmpty();
    Q_EMIT changed();
}

TestSuite Suite::contents() const {
    if (picks_.empty()) {
        return {};
    }
    const TestSuite& last = picks_.back().search;
    const bool oneSearch = std::ranges::all_of(picks_, [&last](const Pick& pick) {
        return pick.search.seed == last.seed && pick.search.options == last.options;
    });
    TestSuite file = oneSearch ? last : TestSuite{.model = last.model, .command = last.command};
    std::set<std::string> goals;
    for (const Pick& pick : picks_) {
        file.tests.push_back(pick.test);
        // A test that was read from such a file has its record already.
        if (!oneSearch && !pick.search.options.empty()) {
            recordSearch(file.tests.back(), pick.search);
        }
        file.cutShort = file.cutShort || pick.search.cutShort;
        if (goals.insert(pick.test.goal).second) {
            file.goals.push_back({.name = pick.test.goal, .status = GoalStatus::Covered});
        }
    }
    return file;
}

void Suite::markSaved(const QString& path) {
    path_ = path;
    modified_ = false;
    Q_EMIT saved();
}

} // namespace pathfront
