#include "app/cli/chosen_tests.h"
#include "app/cli/command.h"
#include "app/cli/interrupts.h"
#include "app/cli/terminal.h"
#include "core/engine/stimuli.h"
#include "core/generate/complete/guarantee.h"
#include "core/generate/suites/coverage_report.h"
#include "core/generate/suites/endings.h"
#include "core/generate/suites/margin.h"
#include "core/generate/suites/repair.h"
#include "core/generate/suites/test_tags.h"
#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <map>
#include <set>

namespace pathfront::cli {
namespace {

constexpr std::array kReplayStatusNames = {std::pair{Replay::Status::Unchanged, "unchanged"},
                                           std::pair{Replay::Status::Changed, "changed"},
                                           std::pair{Replay::Status::Broken, "broken"}};

struct RepairedTest {
    const TestCase* test = nullptr;
    Replay::Status before = Replay::Status::Unchanged;
    Replay::Status after = Replay::Status::Unchanged;
    std::string difference; ///< that is left
    std::vector<StepChange> changes;
    bool rewritten = false;
};

Json jsonOfStep(const std::optional<Step>& step) {
    if (!step) {
        return nullptr;
    }
    Json outputs = Json::array();
    for (const Output& output : step->outputs) {
        outputs.push_back({{"name", output.name}, {"args", jsonOf(Value{output.arguments})}});
    }
    return {
        {"input", step->input}, {"args", jsonOf(Value{step->arguments})}, {"outputs", outputs}, {"state", step->state}};
}

/// A goal that only the old steps met is no longer covered.
void doubtLostGoals(const MachineRef& machine, TestSuite& suite, const std::stop_token& stop) {
    std::set<Criterion> criteria;
    std::vector<Replay> replays;
    for (const TestCase& test : suite.tests) {
        const Criterion criterion = valueIn(criterionNames(), test.goal).value_or(Criterion::Transitions);
        criteria.merge(criterion == Criterion::Default ? std::set{Criterion::Transitions, Criterion::Goals}
                                                       : std::set{criterion});
        replays.push_back(replay(machine, test));
    }
    const auto cover = indexOf(suite.options, "cover");
    if (const auto* names = cover ? suite.options[*cover].value.as<std::string>() : nullptr) {
        for (const QString& name : QString::fromStdString(*names).split(u',')) {
            criteria.insert(valueIn(criterionNames(), name.toStdString()).value_or(Criterion::Transitions));
        }
    }
    criteria.erase(Criterion::Default);
    suite.mutants.reset();
    std::map<std::string, bool> met;
    for (const Criterion criterion : criteria) {
        const bool negative = indexOf(suite.options, "negative").has_value();
        for (const CoverageReport::Entry& goal :
             coverageReport(machine, criterion, replays, stop, negative, suite.guaranteeBasis).goals) {
            met[goal.name] = met[goal.name] || !goal.tests.empty();
        }
    }
    for (Goal& goal : suite.goals) {
        const auto known = met.find(goal.name);
        if (goal.status == GoalStatus::Covered && known != met.end() && !known->second && !stop.stop_requested()) {
            goal.status = GoalStatus::Unknown;
            goal.reason = "no test meets it since the repair";
        }
    }
}

class RepairCommand : public ModelCommand {
public:
    Usage usage() override {
        const auto readOutput = [this](const std::string& path) {
            if (path.empty()) {
                throw InputError("the file's name is empty");
            }
            output_ = path;
        };
        return {"repair",
                "Bring a tests file up to date with its model",
                "models/vending.efsm tests.json --accept",
                {modelArgument(modelPath_),
                 tests_.fileArgument(),
                 flagOption("--accept", "Also expect the new results, and remove the inputs that cannot be mended",
                            accepts_),
                 tests_.testOption(),
                 timeOption(seconds_),
                 {"-o,--output", "FILE", "Write the tests to this file, and leave TESTS as it is", readOutput},
                 flagOption("--json", "Print the changes as JSON instead of a table", json_)}};
    }

    void checkOptions() const override {
        if (json_ && output_ == "-") {
            throw InputError("--json and -o - cannot both have the standard output");
        }
        if (isSameFile(outputPath(), QString::fromStdString(modelPath_))) {
            throw InputError("will not write to '" + outputPath().toStdString() + "': it is the model");
        }
        if (output_ && output_ != "-") {
            checkWritable(outputPath());
        }
    }

    ExitStatus runOn(const ModelFile& file) override {
        const std::string bytes = readFile(QString::fromStdString(tests_.path()), kTestsFileBytes);
        suite_ = tests_.parseWhole(bytes);
        file.reportStoredFaults(suite_);
        const std::size_t chosen =
            std::ranges::count_if(suite_.tests, [this](const TestCase& test) { return tests_.picks(test); });
        cutShort_ = runInterruptibly(seconds_, [&](const std::stop_token& stop) {
                        repairTests(withMargin(file.machine(), marginOf(suite_)), stop);
                    }).cutShort;
        const std::string lapse = whyGuaranteeLapsed(suite_, &file.machine()->model());
        if (!lapse.empty()) {
            printMessage("the tests are no longer known to be complete: " + lapse);
        }
        const bool rewritten = dropLapsedGuarantee(suite_, &file.machine()->model()) ||
                               std::ranges::any_of(results_, &RepairedTest::rewritten);
        if (output_ == "-") {
            printLines(rewritten ? printTests(suite_) : bytes);
        } else if (rewritten || (output_ && !isSameFile(outputPath(), QString::fromStdString(tests_.path())))) {
            writeFile(outputPath(), rewritten ? printTests(suite_) : bytes);
        }
        json_ ? printLines(json().dump(2, ' ', false, Json::error_handler_t::replace) + "\n") : printChanges();
        printMessage(summary(chosen));
        return countLeft(Replay::Status::Unchanged) == chosen && allHaveTheirEnding_ ? ExitStatus::Done
                                                                                     : ExitStatus::AnswerIsNo;
    }

private:
    QString outputPath() const { return QString::fromStdString(output_.value_or(tests_.path())); }

    void repairTests(const MachineRef& machine, const std::stop_token& stop) {
        Repairer repairer(machine, suite_.tests, stop);
        for (TestCase& test : suite_.tests) {
            if (tests_.picks(test) && !stop.stop_requested()) {
                results_.push_back(repairOne(machine, repairer, test));
            }
        }
        restoreEndings(machine);
        if (std::ranges::any_of(results_, &RepairedTest::rewritten) && !stop.stop_requested()) {
            if (suite_.command == "suite" && hasTags(machine->model())) {
                tagTests(machine, suite_.tests);
            }
            doubtLostGoals(machine, suite_, stop);
        }
    }

    /// A suite that was made with --end-in must still leave the system in that state.
    void restoreEndings(const MachineRef& machine) {
        const auto option = indexOf(suite_.options, "end-in");
        const auto* name = option ? suite_.options[*option].value.as<std::string>() : nullptr;
        const auto state = name != nullptr ? indexOf(machine->model().written().states, *name) : std::nullopt;
        if (!state) {
            return;
        }
        TestEnder ender(machine, *state, PathQuery::kNoLimit);
        for (RepairedTest& result : results_) {
            if (result.after != Replay::Status::Unchanged) {
                continue;
            }
            const Inputs inputs = stimuliOf(*machine, result.test->trace);
            const std::optional<Inputs> ended = ender.ended(inputs);
            if (ended == inputs) {
                continue;
            }
            if (ended && accepts_) {
                std::ranges::find(suite_.tests, result.test, [](TestCase& test) { return &test; })->trace =
                    traceOf(machine, *ended);
                result.rewritten = true;
            }
            allHaveTheirEnding_ = allHaveTheirEnding_ && ended && accepts_;
            printMessage(fmt::format("{}: test '{}' no longer ends in {}; {}", tests_.path(), result.test->name, *name,
                                     !ended     ? "no way there was found"
                                     : accepts_ ? "the inputs that lead there are added"
                                                : "--accept adds the inputs that lead there"));
        }
    }

    RepairedTest repairOne(const MachineRef& machine, Repairer& repairer, TestCase& test) const {
        RepairedTest result{.test = &test, .before = replay(machine, test).status};
        if (result.before == Replay::Status::Unchanged) {
            return result;
        }
        Repair repair = repairer.repair(test);
        TestCase& repaired = accepts_ && repair.proposed ? *repair.proposed : repair.mended;
        result.rewritten = repaired != test;
        test = std::move(repaired);
        result.changes = std::move(repair.changes);
        for (StepChange& change : result.changes) {
            change.waits = change.waits && !accepts_;
        }
        const Replay left = replay(machine, test);
        result.after = left.status;
        result.difference = left.difference + (repair.obstacle.empty() ? "" : " " + repair.obstacle);
        return result;
    }

    std::size_t countLeft(Replay::Status status) const {
        return std::ranges::count(results_, status, &RepairedTest::after);
    }

    void printChanges() const {
        Table table({{"test"}, {"input", Table::Align::Right}, {"change"}, {"before"}, {"after"}, {"status"}});
        for (const RepairedTest& result : results_) {
            for (const StepChange& change : result.changes) {
                std::vector<std::string> row{result.test->name,
                                             change.number == 0 ? "start" : std::to_string(change.number),
                                             nameIn(kStepChangeNames, change.kind),
                                             stepInWords(change.before),
                                             stepInWords(change.after),
                                             change.waits ? "waits" : "done"};
                if (output_ == "-") {
                    printMessage(
                        fmt::format("{}: input {}: {}: {} => {} ({})", row[0], row[1], row[2], row[3], row[4], row[5]));
                } else {
                    table.addRow(std::move(row));
                }
            }
        }
        if (table.hasRows()) {
            table.print();
        }
        for (const RepairedTest& result : results_) {
            if (result.after != Replay::Status::Unchanged && result.changes.empty()) {
                printMessage(fmt::format("{}: test '{}' is left as it was. {}", tests_.path(), result.test->name,
                                         result.difference));
            }
        }
    }

    Json json() const {
        Json tests = Json::array();
        for (const RepairedTest& result : results_) {
            Json changes = Json::array();
            for (const StepChange& change : result.changes) {
                changes.push_back({{"step", change.number},
                                   {"change", nameIn(kStepChangeNames, change.kind)},
                                   {"before", jsonOfStep(change.before)},
                                   {"after", jsonOfStep(change.after)},
                                   {"applied", !change.waits}});
            }
            tests.push_back({{"name", result.test->name},
                             {"id", result.test->id},
                             {"was", nameIn(kReplayStatusNames, result.before)},
                             {"status", nameIn(kReplayStatusNames, result.after)},
                             {"changes", std::move(changes)}});
            if (!result.difference.empty()) {
                tests.back()["difference"] = result.difference;
            }
        }
        return {{"model", modelPath_}, {"cutShort", cutShort_}, {"tests", std::move(tests)}};
    }

    std::string summary(std::size_t chosen) const {
        const std::size_t untouched = std::ranges::count(results_, Replay::Status::Unchanged, &RepairedTest::before);
        const bool waits = std::ranges::any_of(results_, [](const RepairedTest& result) {
            return std::ranges::any_of(result.changes, &StepChange::waits);
        });
        return fmt::format("{}: {} unchanged, {} repaired, {} left changed, {} left broken{}{}{}",
                           counted(chosen, "test"), untouched, countLeft(Replay::Status::Unchanged) - untouched,
                           countLeft(Replay::Status::Changed), countLeft(Replay::Status::Broken),
                           results_.size() < chosen ? fmt::format(", {} not looked at", chosen - results_.size()) : "",
                           cutShort_ ? earlyEnding() : "", waits ? "; --accept makes the changes that wait" : "");
    }

    ChosenTests tests_;
    std::optional<std::string> output_;
    std::optional<double> seconds_;
    bool accepts_ = false;
    bool allHaveTheirEnding_ = true;
    bool json_ = false;
    bool cutShort_ = false;
    TestSuite suite_;
    std::vector<RepairedTest> results_; ///< they point into the suite
};

} // namespace

std::unique_ptr<Command> makeRepairCommand() {
    return std::make_unique<RepairCommand>();
}

} // namespace pathfront::cli
