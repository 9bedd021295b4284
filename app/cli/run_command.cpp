#include "app/cli/adapter_command.h"
#include "app/cli/chosen_tests.h"
#include "app/cli/progress.h"
#include "app/cli/terminal.h"
#include "core/generate/complete/guarantee.h"
#include "core/model/input_error.h"

#include <fmt/format.h>

namespace pathfront::cli {
namespace {

class RunCommand : public AdapterCommand {
public:
    Usage usage() override {
        return withAdapterOptions(
            {"run",
             "Run tests against a real system, and shrink what fails",
             "models/vending.efsm tests.json --adapter 'python3 vending_bridge.py' --junit results.xml",
             {modelArgument(modelPath_), tests_.fileArgument(), tests_.testOption()}});
    }

    ExitStatus runOn(const ModelFile& file) override {
        const TestSuite suite = tests_.load();
        const std::vector<FaultRecord> faults = file.reportStoredFaults(suite);
        if (suite.tests.empty()) {
            throw InputError(tests_.path() + ": there is no test to run");
        }
        const std::vector<TestResult> results = runShowingProgress(file.machine(), suite.tests);
        const ExitStatus status =
            report({.results = results,
                    .faults = faults,
                    .cutShort = cutShort_,
                    .summary = summaryOf(results, faults.size()) + (cutShort_ ? earlyEnding() : "")});
        if (!suite.guarantee.empty() && status == ExitStatus::Done) {
            const std::string lapse = whyGuaranteeLapsed(suite, &file.machine()->model());
            printMessage(lapse.empty() ? suite.guarantee : "the tests are no longer known to be complete: " + lapse);
        }
        return status;
    }

private:
    void checkOptions() const override { checkAdapterOptions({modelPath_, tests_.path()}); }

    std::vector<TestResult> runShowingProgress(const MachineRef& machine, const std::vector<TestCase>& tests) {
        std::vector<TestResult> results;
        std::size_t done = 0;
        std::optional<ProgressBar> bar;
        const auto show = [&](std::size_t index, const TestResult& result) {
            bar.reset(); // which erases it
            const bool isVerdict = index == done;
            done += isVerdict ? 1 : 0;
            if (isVerdict) {
                printWhileRunning(fmt::format("{:<7} {}", nameIn(kRunVerdictNames, result.verdict), result.name));
            }
            const bool isShrinking = done == tests.size();
            const std::size_t position = isShrinking && isVerdict ? 0 : index + 1;
            bar.emplace().show(static_cast<double>(position) / static_cast<double>(tests.size()),
                               isShrinking ? "shrinking" : "running");
        };
        cutShort_ = runInterruptibly(seconds_, [&](const std::stop_token& stop) {
                        results = runTests(machine, tests, options_, stop, show);
                    }).cutShort;
        return results;
    }

    ChosenTests tests_;
    bool cutShort_ = false;
};

} // namespace

std::unique_ptr<Command> makeRunCommand() {
    return std::make_unique<RunCommand>();
}

} // namespace pathfront::cli
