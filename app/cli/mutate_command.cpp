#include "app/cli/command.h"
#include "app/cli/progress.h"
#include "app/cli/terminal.h"
#include "core/generate/mutants/schema_builder.h"
#include "core/generate/mutants/score.h"
#include "core/generate/outcome.h"
#include "core/generate/suites/replay.h"
#include "core/generate/suites/suite_search.h"
#include "core/io/tests_file.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathfront::cli {
namespace {

struct Survivor {
    const Mutant* mutant = nullptr;
    Position position;
    std::string status = "survived"; ///< after a search: "gap", "equivalent", "blocked" or "unknown"
    std::string reason;
};

std::string mutantsToGo(const SuiteProgress& now) {
    return fmt::format("{} to go", counted(now.goals - now.covered - now.infeasible, "mutant"));
}

std::string survivorJson(const Survivor& survivor) {
    const Mutant& mutant = *survivor.mutant;
    return fmt::format(R"({{"{}": {}, "kind": "{}", "change": {}, "line": {}, "column": {}, "status": "{}"{}}})",
                       mutant.function == Mutant::kNone ? "transition" : "function", printString(mutant.owner),
                       nameIn(kMutantKindNames, mutant.kind), printString(mutant.change), survivor.position.line,
                       survivor.position.column, survivor.status,
                       survivor.reason.empty() ? "" : R"(, "reason": )" + printString(survivor.reason));
}

class MutateCommand : public ModelCommand {
public:
    Usage usage() override {
        return {"mutate",
                "Tell which small changes to the model its tests would catch",
                "models/vending.efsm suite.json --prove",
                {modelArgument(modelPath_),
                 {"TESTS", "", "A tests file", storeIn(testsPath_), Option::Count::Once},
                 flagOption("--prove",
                            "Search for a test or a proof for each survivor, to tell gaps from equivalent mutants",
                            proves_),
                 seedOption(options_.seed),
                 threadsOption(options_.threads),
                 effortOption(options_.effort),
                 searchTimeOption(options_.seconds),
                 destination_.fileOption("JSON"),
                 destination_.jsonOption("JSON")}};
    }

    void checkOptions() const override { destination_.spare(testsPath_, "the tests file"); }

    ExitStatus runOn(const ModelFile& file) override {
        const bool allAgree = readTests(file);
        std::vector<Mutant> mutants = mutantsOf(file.machine()->model());
        const auto score = [&](const std::stop_token& stop) {
            score_ = scoreMutants(file.machine(), std::move(mutants), options_.existing, stop);
        };
        const bool scored = !runInterruptibly(std::nullopt, score).cutShort;
        const SuiteResult searched =
            proves_ && scored ? searchSuiteWithProgress(file.machine(), options_, mutantsToGo) : SuiteResult();
        cutShort_ = !scored || searched.cutShort;
        for (std::size_t i = 0; i < score_.mutants.size(); ++i) {
            if (score_.best[i] == Exposure::None) {
                survivors_.push_back({&score_.mutants[i], file.positionOf(score_.mutants[i].span)});
                if (!scored) {
                    judge(survivors_.back(),
                          {.status = GoalStatus::Unknown, .reason = "not every test was tried on it"});
                } else if (proves_) {
                    judge(survivors_.back(), searched.verdicts[searched.verdicts.size() - score_.mutants.size() + i]);
                }
            }
        }
        noteWhatOnlyStatesShow(file, searched);
        TestSuite faults;
        if (proves_) {
            faults.faults = recordsOf(*file.machine(), searched.faults);
        }
        destination_.wantsTable() ? printSurvivors() : destination_.write(json(faults));
        for (const FaultReport& report : searched.faults) {
            file.reportFault(report.fault, report.stimuli);
        }
        printMessage(summary() + (cutShort_ ? earlyEnding() : ""));
        const bool complete = (scored && !proves_) || countOf("equivalent") == std::ssize(survivors_);
        const bool sound = allAgree && searched.faults.empty() && !score_.mutants.empty();
        return sound && complete ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    }

private:
    /// False if the model disagrees with some. Those would fail on every system, so they catch nothing.
    bool readTests(const ModelFile& file) {
        const TestSuite suite = loadTests(QString::fromStdString(testsPath_));
        if (!proves_) { // the search for proofs finds them again
            file.reportStoredFaults(suite);
        }
        for (const TestCase& test : suite.tests) {
            if (Replay replayed = replay(file.machine(), test); replayed.status == Replay::Status::Unchanged) {
                names_.push_back(test.name);
                options_.existing.push_back(std::move(replayed.inputs));
            } else {
                printMessage(
                    fmt::format("{}: warning: test '{}' is left out, as the model no longer agrees with it: {}",
                                testsPath_, test.name, replayed.difference));
            }
        }
        return names_.size() == suite.tests.size();
    }

    void noteWhatOnlyStatesShow(const ModelFile& file, const SuiteResult& searched) {
        std::map<std::string, const MissedMutant*> unseen;
        for (const MissedMutant& mutant :
             searched.mutants ? searched.mutants->missed : std::span<const MissedMutant>()) {
            if (mutant.why == MissedMutant::Why::Unseen) {
                unseen[mutant.name] = &mutant;
            }
        }
        for (std::size_t i = 0; i < score_.mutants.size(); ++i) {
            const Mutant& mutant = score_.mutants[i];
            const auto proof = unseen.find(mutant.name());
            unseen_ += proof != unseen.end() ? 1 : 0;
            if (score_.best[i] == Exposure::State) {
                stateOnly_.push_back({&mutant, file.positionOf(mutant.span),
                                      proof != unseen.end() ? "unseen" : "state only",
                                      proof != unseen.end() ? proof->second->reason : ""});
            }
        }
    }

    /// Those that are not proved to give the model's outputs.
    std::ptrdiff_t catchable() const { return std::ssize(score_.mutants) - countOf("equivalent") - unseen_; }

    static void judge(Survivor& survivor, const Goal& verdict) {
        survivor.status = verdict.status == GoalStatus::Covered      ? "gap"
                          : verdict.status == GoalStatus::Infeasible ? "equivalent"
                                                                     : nameIn(kGoalStatusNames, verdict.status);
        survivor.reason = verdict.reason;
    }

    std::ptrdiff_t countOf(const std::string& status) const {
        return std::ranges::count(survivors_, status, &Survivor::status);
    }

    // Equivalent mutants need no attention, so they are only counted.
    void printSurvivors() const {
        Table table({{"line", Table::Align::Right}, {"status"}, {"mutant"}});
        std::vector<Survivor> all = survivors_;
        all.insert(all.end(), stateOnly_.begin(), stateOnly_.end());
        for (const Survivor& survivor : all) {
            if (survivor.status != "equivalent") {
                table.addRow({std::to_string(survivor.position.line), survivor.status, survivor.mutant->name()});
            }
        }
        if (table.hasRows()) {
            table.print();
        }
    }

    std::string json(const TestSuite& faults) const {
        std::vector<std::string> tests;
        tests.reserve(names_.size());
        for (std::size_t i = 0; i < names_.size(); ++i) {
            tests.push_back(
                fmt::format(R"({{"name": {}, "caught": {}}})", printString(names_[i]), score_.catches[i].size()));
        }
        std::vector<std::string> survivors;
        std::ranges::transform(survivors_, std::back_inserter(survivors), survivorJson);
        std::vector<std::string> stateOnly;
        std::ranges::transform(stateOnly_, std::back_inserter(stateOnly), survivorJson);
        const std::string share =
            catchable() > 0 ? fmt::to_string(score_.caught(Exposure::Outputs) / static_cast<double>(catchable()))
                            : "null";
        return fmt::format(
            "{{\n  \"mutants\": {},\n  \"caught\": {},\n  \"caughtByOutputs\": {},\n  \"equivalent\": {},\n"
            "  \"cutShort\": {},\n{}  \"tests\": {},\n  \"survivors\": {},\n  \"stateOnly\": {},\n  \"share\": "
            "{}\n}}\n",
            score_.mutants.size(), score_.caught(), score_.caught(Exposure::Outputs),
            proves_ ? std::to_string(countOf("equivalent")) : "null", cutShort_, printFaultFields(faults),
            jsonList(tests), jsonList(survivors), jsonList(stateOnly), share);
    }

    std::string summary() const {
        if (score_.mutants.empty()) {
            return "the model has no mutants, so there is nothing to catch";
        }
        const int caught = score_.caught(Exposure::Outputs);
        const std::string tally = describeShare(caught, catchable()) +
                                  (stateOnly_.empty() ? "" : fmt::format(", and states {} more", stateOnly_.size()));
        if (!proves_) {
            return tally +
                   (survivors_.empty() || cutShort_ ? "" : "; --prove tells which survivors no test could catch");
        }
        return fmt::format("{}; {}, {}{} unknown; {} more proved equivalent{}", tally, counted(countOf("gap"), "gap"),
                           countOf("blocked") > 0 ? fmt::format("{} blocked, ", countOf("blocked")) : "",
                           countOf("unknown"), countOf("equivalent"),
                           countOf("gap") > 0 ? "; 'suite --cover mutants --extend' fills the gaps" : "");
    }

    std::string testsPath_;
    bool proves_ = false;
    bool cutShort_ = false;
    SuiteOptions options_{.criterion = Criterion::Mutants, .joined = {Criterion::Default}};
    std::vector<std::string> names_; ///< of the tests that count
    MutationScore score_;
    std::vector<Survivor> survivors_;
    std::vector<Survivor> stateOnly_; ///< caught, but by no output
    std::ptrdiff_t unseen_ = 0;
};

} // namespace

std::unique_ptr<Command> makeMutateCommand() {
    return std::make_unique<MutateCommand>();
}

} // namespace pathfront::cli
