#include "ui/panels/suite/suite.h"

#include "core/generate/outcome.h"
#include "core/model/print/printer.h"

#include <algorithm>
#include <map>
#include <utility>

namespace pathfront::inline panels {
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

/// New verdicts, which keep the unknown fields of the old.
std::vector<Goal> mergedGoals(std::vector<Goal> fresh, const std::vector<Goal>& old) {
    for (const Goal& goal : old) {
        if (!goal.foreign.empty()) {
            const auto same = std::ranges::find(fresh, goal.name, &Goal::name);
            (same == fresh.end() ? fresh.emplace_back(Goal{goal.name}) : *same).foreign = goal.foreign;
        }
    }
    return fresh;
}

/// What a suite says of the model, and not of its tests or of how they were made.
TestSuite takeFindings(TestSuite& suite) {
    return {.faults = std::exchange(suite.faults, {}),
            .invariants = std::exchange(suite.invariants, {}),
            .fingerprint = std::exchange(suite.fingerprint, {}),
            .goals = std::exchange(suite.goals, {}),
            .mutants = std::exchange(suite.mutants, {}),
            .guarantee = std::exchange(suite.guarantee, {}),
            .guaranteeBasis = std::exchange(suite.guaranteeBasis, {})};
}

/// The verdicts of any other search speak of tests that may not have been picked, so only its faults are added.
TestSuite mergedFindings(TestSuite fresh, bool ofASuite, TestSuite old) {
    if (ofASuite) {
        fresh.goals = mergedGoals(std::move(fresh.goals), old.goals);
        if (fresh.guarantee.empty()) {
            fresh.guarantee = std::move(old.guarantee);
            fresh.guaranteeBasis = std::move(old.guaranteeBasis);
        }
        return fresh;
    }
    if (fresh.faults && !fresh.faults->empty()) {
        addFaults(old.faults ? *old.faults : old.faults.emplace(), std::move(*fresh.faults));
    }
    return old;
}

} // namespace

/// Carrying out a plan leaves the plan that undoes it, so a step holds only the tests that it took out.
class Suite::Command : public QUndoCommand {
public:
    Command(Suite& suite, const QString& text, Plan plan, TestSuite findings)
        : QUndoCommand(text), suite_(suite), plan_(std::move(plan)), findings_(std::move(findings)) {}

    void undo() override { redo(); }

    void redo() override {
        Q_EMIT suite_.aboutToChange();
        suite_.changing_ = true;
        Plan back(std::make_move_iterator(suite_.picks_.begin()), std::make_move_iterator(suite_.picks_.end()));
        suite_.picks_.clear();
        for (auto& entry : plan_) {
            if (const auto* row = std::get_if<std::size_t>(&entry)) {
                entry = std::exchange(back[*row], suite_.picks_.size());
            }
            suite_.picks_.push_back(std::get<Pick>(std::move(entry)));
        }
        plan_ = std::move(back);
        std::swap(findings_, suite_.findings_);
    }

private:
    Suite& suite_;
    Plan plan_;
    TestSuite findings_;
};

Suite::Suite() {
    // Only by then does the stack know whether it is clean.
    connect(&undoStack_, &QUndoStack::indexChanged, this, [this] {
        if (std::exchange(changing_, false)) {
            Q_EMIT changed();
        }
    });
}

Suite::~Suite() {
    undoStack_.disconnect(this);
}

const TestCase* Suite::find(std::string_view id) const {
    const auto found = std::ranges::find_if(picks_, [id](const Pick& pick) { return pick.test.id == id; });
    return found == picks_.end() ? nullptr : &found->test;
}

void Suite::add(TestCase test, TestSuite search) {
    search.tests = {std::move(test)};
    addAll(std::move(search));
}

void Suite::appendNewTests(Plan& plan, TestSuite search) const {
    std::set<std::string> ids;
    std::set<std::string> names;
    for (const auto& row : plan) {
        const TestCase& test = picks_[std::get<std::size_t>(row)].test;
        ids.insert(test.id);
        names.insert(test.name);
    }
    for (TestCase& test : std::exchange(search.tests, {})) {
        if (ids.insert(test.id).second) {
            test.name = claimName(test.name, names);
            plan.emplace_back(Pick{std::move(test), search});
        }
    }
}

void Suite::replaceTests(TestSuite search, const std::set<std::string>& kept) {
    TestSuite findings = mergedFindings(takeFindings(search), true, findings_);
    Plan plan = rowsWhere(kept, true);
    appendNewTests(plan, std::move(search));
    undoStack_.push(new Command(*this, tr("Use as Suite"), std::move(plan), std::move(findings)));
}

int Suite::addAll(TestSuite search) {
    TestSuite findings = mergedFindings(takeFindings(search), search.command == "suite", findings_);
    Plan plan = rowsWhere({}, false);
    appendNewTests(plan, std::move(search));
    const int added = static_cast<int>(plan.size() - picks_.size());
    if (added > 0) {
        undoStack_.push(
            new Command(*this, added == 1 ? tr("Add Test") : tr("Add Tests"), std::move(plan), std::move(findings)));
    } else if (!picks_.empty() &&
               (outcomeOf(findings).faults != outcomeOf(findings_).faults ||
                findings.guaranteeBasis != findings_.guaranteeBasis || findings.guarantee != findings_.guarantee)) {
        undoStack_.push(new Command(*this, tr("Update Verdicts"), std::move(plan), std::move(findings)));
    }
    return added;
}

void Suite::remove(const std::set<std::string>& ids) {
    if (Plan plan = rowsWhere(ids, false); plan.size() < picks_.size()) {
        undoStack_.push(new Command(*this, ids.size() == 1 ? tr("Remove Test") : tr("Remove Tests"), std::move(plan),
                                    doubtedFindings()));
    }
}

void Suite::update(const QString& description, std::vector<TestCase> tests) {
    std::map<std::string, TestCase*> byId;
    for (TestCase& test : tests) {
        byId[test.id] = &test;
    }
    std::set<std::string> names;
    for (const Pick& pick : picks_) {
        names.insert(pick.test.name);
    }
    Plan plan = rowsWhere({}, false);
    bool differs = false;
    bool behavesOtherwise = false;
    for (std::size_t row = 0; row < picks_.size(); ++row) {
        const TestCase& old = picks_[row].test;
        if (const auto found = byId.find(old.id); found != byId.end() && *found->second != old) {
            TestCase& test = *found->second;
            names.erase(old.name);
            test.name = claimName(test.name, names);
            differs = true;
            behavesOtherwise = behavesOtherwise || test.trace != old.trace;
            plan[row] = Pick{std::move(test), picks_[row].search};
        }
    }
    if (differs) {
        undoStack_.push(
            new Command(*this, description, std::move(plan), behavesOtherwise ? doubtedFindings() : findings_));
    }
}

void Suite::move(const std::set<std::string>& ids, std::size_t before) {
    const auto rowOf = [](const auto& entry) { return std::get<std::size_t>(entry); };
    Plan plan = rowsWhere(ids, false);
    const Plan moved = rowsWhere(ids, true);
    plan.insert(std::ranges::lower_bound(plan, before, {}, rowOf), moved.begin(), moved.end());
    if (!std::ranges::is_sorted(plan, {}, rowOf)) {
        undoStack_.push(new Command(*this, tr("Reorder Tests"), std::move(plan), findings_));
    }
}

void Suite::replace(TestSuite file, const QString& path, bool modified) {
    undoStack_.clear();
    if (modified) {
        undoStack_.resetClean();
    }
    Q_EMIT aboutToChange();
    picks_.clear();
    findings_ = takeFindings(file);
    foreign_ = std::exchange(file.foreign, {});
    std::set<std::string> ids;
    for (TestCase& test : std::exchange(file.tests, {})) {
        // A file that was written by hand may leave ids out, or repeat them.
        test.id = claimName(test.id.empty() ? stableId(test.goal, test.trace) : test.id, ids);
        picks_.push_back({std::move(test), file});
    }
    path_ = path;
    Q_EMIT changed();
}

Suite::Plan Suite::rowsWhere(const std::set<std::string>& ids, bool among) const {
    Plan plan;
    for (std::size_t row = 0; row < picks_.size(); ++row) {
        if (ids.contains(picks_[row].test.id) == among) {
            plan.emplace_back(row);
        }
    }
    return plan;
}

/// What is left of the verdicts when the tests behind them change. A guarantee names its tests, so whoever shows or
/// writes it can tell whether it still stands.
TestSuite Suite::doubtedFindings() const {
    return {.faults = findings_.faults,
            .invariants = findings_.invariants,
            .fingerprint = findings_.fingerprint,
            .goals = mergedGoals({}, findings_.goals),
            .guarantee = findings_.guarantee,
            .guaranteeBasis = findings_.guaranteeBasis};
}

TestSuite Suite::contents() const {
    const TestSuite last = picks_.empty() ? TestSuite() : picks_.back().search;
    const bool oneSearch = std::ranges::all_of(picks_, [&last](const Pick& pick) {
        return pick.search.seed == last.seed && pick.search.options == last.options;
    });
    TestSuite file = oneSearch ? last : TestSuite{.model = last.model, .command = last.command};
    file.faults = findings_.faults;
    file.invariants = findings_.invariants;
    file.fingerprint = findings_.fingerprint;
    file.goals = findings_.goals;
    file.mutants = findings_.mutants;
    file.guarantee = findings_.guarantee;
    file.guaranteeBasis = findings_.guaranteeBasis;
    file.foreign = foreign_;
    std::set<std::string> named;
    for (const Goal& goal : file.goals) {
        named.insert(goal.name);
    }
    for (const Pick& pick : picks_) {
        file.tests.push_back(pick.test);
        // A test that was read from such a file has its record already.
        if (!oneSearch && !pick.search.options.empty()) {
            recordSearch(file.tests.back(), pick.search);
        }
        file.cutShort = file.cutShort || pick.search.cutShort;
        if (!pick.test.target.empty() && named.insert(pick.test.target).second) {
            file.goals.push_back({.name = pick.test.target, .status = GoalStatus::Covered});
        }
    }
    return file;
}

void Suite::markSaved(const QString& path) {
    path_ = path;
    undoStack_.setClean();
    Q_EMIT saved();
}

} // namespace pathfront::inline panels
