#include "app/cli/budget_search.h"
#include "app/cli/command.h"
#include "app/cli/progress.h"
#include "app/cli/terminal.h"
#include "core/generate/budget/budget_suite.h"
#include "core/generate/complete/complete_suite.h"
#include "core/generate/complete/guarantee.h"
#include "core/generate/outcome.h"
#include "core/generate/suites/margin.h"
#include "core/generate/suites/replay.h"
#include "core/generate/suites/suite_search.h"
#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

#include <set>

namespace pathfront::cli {
namespace {

std::string tallyOf(const SuiteProgress& now) {
    const SuiteOutcome sofar{
        .covered = now.covered, .infeasible = now.infeasible, .unknown = now.goals - now.covered - now.infeasible};
    return fmt::format("{} in {:.1f} s", sofar.tally(), now.seconds);
}

std::string abridgedInputs(const Trace& trace) {
    constexpr std::size_t kWidth = 80;
    std::string text;
    std::size_t shown = 0;
    for (; shown < trace.steps.size() && text.size() < kWidth; ++shown) {
        text += (shown > 0 ? " " : "") + printCall(trace.steps[shown].input, trace.steps[shown].arguments);
    }
    return text + (shown < trace.steps.size() ? fmt::format(" ... {} more", trace.steps.size() - shown) : "");
}

// Equivalent mutants need no attention.
void printMissedMutants(const MutantTally& mutants) {
    constexpr int kMostOfOneKind = 20;
    for (const auto& [why, isNear, heading] :
         {std::tuple(MissedMutant::Why::Open, false, "mutants not caught"),
          std::tuple(MissedMutant::Why::Open, true, "mutants that need an input inside the margin"),
          std::tuple(MissedMutant::Why::Unseen, false, "mutants that no output can show")}) {
        Table table({{heading}});
        int count = 0;
        for (const MissedMutant& mutant : mutants.missed) {
            if (mutant.why == why && needsNearerInput(mutant) == isNear && ++count <= kMostOfOneKind) {
                table.addRow({mutant.name});
            }
        }
        if (count > kMostOfOneKind) {
            table.addRow({fmt::format("... and {} more, which the tests file lists", count - kMostOfOneKind)});
        }
        if (table.hasRows()) {
            printLine();
            table.print();
        }
    }
}

void printSuite(const TestSuite& suite, bool listsMutants) {
    Table tests({{"test"}, {"inputs", Table::Align::Right}, {"sequence"}});
    for (const TestCase& test : suite.tests) {
        tests.addRow({test.name, std::to_string(test.trace.steps.size()), abridgedInputs(test.trace)});
    }
    tests.print();
    Table goals({{"not covered"}, {"status"}, {"reason"}});
    for (const Goal& goal : suite.goals) {
        if (goal.status != GoalStatus::Covered) {
            goals.addRow({goal.name, nameIn(kGoalStatusNames, goal.status), goal.reason});
        }
    }
    if (goals.hasRows()) {
        printLine();
        goals.print();
    }
    if (listsMutants && suite.mutants) {
        printMissedMutants(*suite.mutants);
    }
}

class SuiteCommand : public ModelCommand {
public:
    Usage usage() override {
        return {
            "suite",
            "Make the suite that catches the most, or a small one for coverage criteria",
            "models/vending.efsm -o tests.json",
            {modelArgument(modelPath_),
             coverOption(),
             {"--extra-states", "K",
              "With --cover complete: how many states more than the model a wrong system may have (default: 0)",
              [this](const std::string& text) {
                  options_.extraStates =
                      static_cast<int>(readWholeNumber(text, 0, CompleteSuiteOptions::kMostExtraStates));
                  hasExtraStates_ = true;
              }},
             flagOption("--negative", "Also send, in each state, the inputs that it must ignore", options_.negative),
             {"--max-length", "N", "The most inputs in a test (default: no limit)",
              [this](const std::string& text) {
                  options_.maxLength = static_cast<int>(readWholeNumber(text, 1, kLongestTest));
              }},
             {"--margin", "TIME", "Keep every input this far from each deadline, for a real clock (default: 0ms)",
              [this](const std::string& text) { options_.margin = readDuration(text); }},
             {"--end-in", "STATE", "End every new test in this state", storeIn(endIn_)},
             {"--extend", "FILE", "Keep the tests in this file, and add only what they miss", storeIn(extended_)},
             {"--budget", "N", "The most inputs in all: make the suite that catches the most within them",
              [this](const std::string& text) {
                  budget_ = static_cast<std::int64_t>(readWholeNumber(text, 1, kAnyBudget));
              }},
             flagOption("--front", "List the best suite of each size, in place of the tests", listsFront_),
             seedOption(options_.seed),
             threadsOption(options_.threads),
             effortOption(options_.effort),
             searchTimeOption(options_.seconds),
             destination_.fileOption("the tests"),
             destination_.jsonOption("a tests file")}};
    }

    void checkOptions() const override {
        if (hasExtraStates_ && std::ranges::count(options_.criteria(), Criterion::Complete) == 0) {
            throw InputError("--extra-states needs --cover complete");
        }
    }

    ExitStatus runOn(const ModelFile& file) override {
        if (endIn_) {
            options_.endIn = stateNamed(file.machine()->model(), *endIn_);
        }

        const TestSuite earlier = extended_ ? loadEarlier(file.machine(), *extended_) : TestSuite();
        if (budget_ || listsFront_) {
            return chooseFromFront(file, earlier);
        }
        SuiteResult result = searchSuiteWithProgress(file.machine(), options_, tallyOf);
        std::vector<TestCase> tests = std::exchange(result.tests, {}); // which may be too large to copy
        TestSuite suite = suiteOf(*file.machine(), modelPath_, options_, result);
        suite.tests = std::move(tests);
        const SuiteOutcome outcome = report(file, std::move(suite), result, earlier);
        return outcome.isSuccess() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    }

private:
    static constexpr int kLongestTest = 100'000'000;
    static constexpr int kAnyBudget = 1'000'000'000;

    ExitStatus chooseFromFront(const ModelFile& file, const TestSuite& earlier) const {
        const std::int64_t budget = budget_.value_or(kAnyBudget);
        const SuiteFront front = searchSuiteFrontWithProgress(file.machine(), options_, budget);
        const std::optional<std::size_t> best = bestPointWithin(front, budget);
        if (!best) {
            reportThatNothingFits(file, front, budget);
            return ExitStatus::AnswerIsNo;
        }
        if (listsFront_) {
            reportSuiteFront(file, front, options_, budget, destination_);
        } else {
            const SuiteResult result = resultAt(front, *front.points[*best], options_);
            report(file, suiteWithin(budget, *file.machine(), modelPath_, options_, result), result, earlier);
        }
        return isSuccess(*file.machine(), front, options_) ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    }

    SuiteOutcome report(const ModelFile& file, TestSuite suite, const SuiteResult& result,
                        const TestSuite& earlier) const {
        const bool isDefault = std::ranges::count(options_.criteria(), Criterion::Default) > 0;
        suite.seconds = destination_.isFile() ? std::nullopt : std::optional(result.seconds);
        std::set<std::string> names;
        std::ranges::transform(earlier.tests, std::inserter(names, names.end()), &TestCase::name);
        for (TestCase& test : suite.tests) {
            test.name = claimName(test.name, names);
        }
        suite.tests.insert(suite.tests.begin(), earlier.tests.begin(), earlier.tests.end());
        suite.foreign = earlier.foreign;
        if (suite.guarantee.empty() && whyGuaranteeLapsed(earlier, &file.machine()->model()).empty()) {
            suite.guarantee = earlier.guarantee;
            suite.guaranteeBasis = earlier.guaranteeBasis;
        }
        if (extended_) {
            suite.options.push_back({"extend", {*extended_}});
        }
        destination_.wantsTable() ? printSuite(suite, isDefault && !budget_) : writeTests(suite);
        for (const FaultReport& report : result.faults) {
            file.reportFault(report.fault, report.stimuli);
        }
        for (const InvariantVerdict& verdict : suite.invariants) {
            printMessage(describe(verdict));
        }
        const SuiteOutcome outcome = outcomeOf(suite);
        if (outcome.goals() == 0 && !result.cutShort) {
            printMessage(fmt::format("the model has nothing for --cover {} to aim at",
                                     nameIn(criterionNames(), options_.criterion)));
        }
        if (suite.mutants) {
            const int unseen = suite.mutants->count(MissedMutant::Why::Unseen);
            const auto near = std::ranges::count_if(suite.mutants->missed, needsNearerInput);
            printMessage(describe(*suite.mutants) +
                         (near > 0 ? fmt::format("; {} more would need an input inside the margin", near) : "") +
                         (unseen > 0 ? fmt::format("; no output can show {} more", unseen) : "") +
                         (isDefault || suite.mutants->count(MissedMutant::Why::Open) == 0
                              ? ""
                              : "; the default suite aims at all"));
        } else if (isDefault && !result.cutShort) {
            printMessage(file.machine()->model().outputs.empty()
                             ? "the model has no outputs, so only an adapter that reports its state can check anything"
                             : "the model has too many mutants, so no output was sought to show them");
        }
        for (const Goal& goal : suite.goals) {
            if (goal.name == kCompleteGoal && goal.criterion == kCompleteGoal && goal.status != GoalStatus::Covered) {
                printMessage("no complete suite can be made: " + goal.reason);
            }
        }
        if (!suite.guarantee.empty()) {
            printMessage(suite.guarantee);
        }
        std::size_t inputs = 0;
        for (const TestCase& test : suite.tests) {
            inputs += test.trace.steps.size();
        }
        printMessage(fmt::format("{}, {}; {} in {:.1f} s{}{}", counted(suite.tests.size(), "test"),
                                 counted(inputs, "input"), outcome.tally(), result.seconds,
                                 outcome.faults > 0 ? "; " + counted(outcome.faults, "model fault") : "",
                                 result.cutShort ? earlyEnding() : ""));
        return outcome;
    }

    void writeTests(const TestSuite& suite) const {
        const std::string text = printTests(suite);
        destination_.write(text);
        if (text.size() > kTestsFileBytes) {
            printMessage(fmt::format("the tests take more than {} MiB, so Pathfront cannot read them again",
                                     kTestsFileBytes >> 20U));
        }
    }

    Option coverOption() {
        const auto read = [this](const std::string& text) {
            options_.joined.clear();
            for (const QString& name : QString::fromStdString(text).split(u',')) {
                checkChoice(name.trimmed().toStdString(), namesIn(criterionNames()));
                options_.joined.push_back(*valueIn(criterionNames(), name.trimmed().toStdString()));
            }
            options_.criterion = options_.joined.front();
        };
        return {
            "--cover", choicesText(namesIn(criterionNames())),
            "What to cover in the fewest inputs; join criteria with commas (default: the suite that catches the most)",
            read};
    }

    static int stateNamed(const Model& model, const std::string& name) {
        std::vector<std::string> names;
        for (const State& state : model.written().states) {
            names.insert(names.end(), state.kind == State::Kind::Plain ? 1 : 0, state.name);
        }
        try {
            checkChoice(name, names);
        } catch (const InputError& error) {
            throw InputError(fmt::format("--end-in: {}", error.what()));
        }
        return indexOf(model.written().states, name).value();
    }

    TestSuite loadEarlier(const MachineRef& machine, const std::string& path) {
        TestSuite suite = loadTests(QString::fromStdString(path));
        for (TestCase& test : suite.tests) {
            Replay replayed = replay(machine, test);
            if (replayed.status != Replay::Status::Unchanged) {
                throw InputError(
                    fmt::format("{}: the test '{}' does not match what {} does now. {} See 'pathfront-cli repair'.",
                                path, test.name, modelPath_, replayed.difference));
            }
            test = withCurrentNames(std::move(test), replayed);
            options_.existing.push_back(std::move(replayed.inputs));
        }
        return suite;
    }

    std::optional<std::int64_t> budget_;
    bool listsFront_ = false;
    std::optional<std::string> extended_;
    std::optional<std::string> endIn_;
    bool hasExtraStates_ = false;
    SuiteOptions options_{.criterion = Criterion::Default};
};

} // namespace

std::unique_ptr<Command> makeSuiteCommand() {
    return std::make_unique<SuiteCommand>();
}

} // namespace pathfront::cli
