#include "app/cli/command.h"
#include "app/cli/destination.h"
#include "app/cli/model_file.h"
#include "app/cli/progress.h"
#include "app/cli/terminal.h"
#include "core/cover/suite_search.h"
#include "core/engine/stimuli.h"
#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "core/model/printer.h"

#include <fmt/format.h>

namespace pathfront::cli {
namespace {

int undecidedIn(const SuiteProgress& progress) {
    return progress.goals - progress.covered - progress.infeasible;
}

std::string tallyOf(const SuiteProgress& progress) {
    return fmt::format("{} of {} covered, {} infeasible, {} unknown in {:.1f} s", progress.covered,
                       counted(progress.goals, "goal"), progress.infeasible, undecidedIn(progress), progress.seconds);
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

void printSuite(const TestSuite& suite) {
    Table tests({{"test"}, {"inputs", Table::Align::Right}, {"sequence"}});
    for (const TestCase& test : suite.tests) {
        tests.addRow({test.name, std::to_string(test.trace.steps.size()), abridgedInputs(test.trace)});
    }
    tests.print();
    Table goals({{"not covered"}, {"status"}, {"reason"}});
    bool any = false;
    for (const Goal& goal : suite.goals) {
        if (goal.status != GoalStatus::Covered) {
            any = true;
            goals.addRow({goal.name, nameIn(kGoalStatusNames, goal.status), goal.reason});
        }
    }
    if (any) {
        printLine();
        goals.print();
    }
}

class SuiteCommand : public Command {
public:
    Usage usage() override {
        return {"suite",
                "Make a small suite for a coverage criterion, with a verdict on each goal",
                "models/vending.efsm --cover pairs -o pairs.json",
                {modelArgument(path_),
                 choiceOption("--cover", "What to cover", options_.criterion, kCriterionNames),
                 {"--negative", "", "Also send, in each state, the inputs that it must ignore",
                  [this](const std::string&) { options_.negative = true; }},
                 {"--max-length", "N", "The most inputs in a test (default: no limit)",
                  [this](const std::string& text) {
                      options_.maxLength = static_cast<int>(readWholeNumber(text, 1, kLongestTest));
                  }},
                 {"--extend", "FILE", "Keep the tests in this file, and add only what they miss",
                  [this](const std::string& text) { extended_ = text; }},
                 seedOption(options_.seed),
                 threadsOption(options_.threads),
                 timeOption(options_.seconds),
                 destination_.fileOption("the tests"),
                 destination_.jsonOption("a tests file")}};
    }

    ExitStatus run() override {
        const ModelFile file(path_);
        destination_.check(path_);
        if (file.reportErrors()) {
            return ExitStatus::AnswerIsNo;
        }
        const TestSuite earlier = extended_ ? loadEarlier(file.machine(), *extended_) : TestSuite();
        catchInterrupts();
        SuiteSearch search(file.machine(), options_);
        showProgress(search, tallyOf);
        const SuiteResult result = search.wait();
        if (!result.failure.empty()) {
            throw InputError("the search could not go on: " + result.failure);
        }
        TestSuite suite = suiteOf(path_, options_, result);
        suite.tests.insert(suite.tests.begin(), earlier.tests.begin(), earlier.tests.end());
        suite.foreign = earlier.foreign;
        if (extended_) {
            suite.options.push_back({"extend", {*extended_}});
        }
        destination_.wantsTable() ? printSuite(suite) : destination_.write(printTests(suite));
        for (const FaultReport& report : result.faults) {
            file.reportFault(report.fault, report.stimuli);
        }
        for (std::size_t i = 0; i < result.invariants.size(); ++i) {
            printMessage(describe(file.machine()->model().invariants[i], result.invariants[i]));
        }
        if (result.goals == 0 && !result.cutShort) {
            printMessage(fmt::format("the model has nothing for --cover {} to aim at",
                                     nameIn(kCriterionNames, options_.criterion)));
        }
        std::size_t inputs = 0;
        for (const TestCase& test : suite.tests) {
            inputs += test.trace.steps.size();
        }
        printMessage(fmt::format("{}, {}; {}{}", counted(suite.tests.size(), "test"), counted(inputs, "input"),
                                 tallyOf(result), result.cutShort ? earlyEnding() : ""));
        return undecidedIn(result) == 0 ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    }

private:
    static constexpr int kLongestTest = 100'000'000;

    TestSuite loadEarlier(const MachineRef& machine, const std::string& path) {
        TestSuite suite = loadTests(QString::fromStdString(path));
        for (const TestCase& test : suite.tests) {
            options_.existing.push_back(stimuliOf(*machine, test.trace));
            if (traceOf(machine, options_.existing.back()) != test.trace) {
                throw InputError(
                    fmt::format("{}: the test '{}' does not match what {} does now", path, test.name, path_));
            }
        }
        return suite;
    }

    std::string path_;
    std::optional<std::string> extended_;
    SuiteOptions options_;
    Destination destination_;
};

} // namespace

std::unique_ptr<Command> makeSuiteCommand() {
    return std::make_unique<SuiteCommand>();
}

} // namespace pathfront::cli
