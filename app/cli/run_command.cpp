#include "app/cli/chosen_tests.h"
#include "app/cli/command.h"
#include "app/cli/progress.h"
#include "app/cli/terminal.h"
#include "core/generate/complete/guarantee.h"
#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "core/model/limits.h"
#include "core/system/run_reports.h"
#include "core/system/test_run.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <set>

namespace pathfront::cli {
namespace {

constexpr double kShortestTimeout = 0.001;
constexpr double kLongestTimeout = 1e6;

std::string indentedLines(const std::string& lines, const char* indent) {
    QString text = QString::fromStdString(lines).remove(u'\r');
    text.chop(text.endsWith(u'\n') ? 1 : 0);
    return indent + text.replace(u'\n', u'\n' + QString(indent)).toStdString() + '\n';
}

class RunCommand : public ModelCommand {
public:
    Usage usage() override {
        AdapterOptions& adapter = options_.adapter;
        return {
            "run",
            "Run tests against a real system, and shrink what fails",
            "models/vending.efsm tests.json --adapter 'python3 vending_bridge.py' --junit results.xml",
            {modelArgument(modelPath_),
             tests_.fileArgument(),
             {"--adapter", "COMMAND", "The shell command that speaks for your system", storeIn(adapter.command),
              Option::Count::Once},
             tests_.testOption(),
             numberOption("--timeout", "Seconds to wait for a reply", adapter.timeout, kShortestTimeout,
                          kLongestTimeout),
             {"--start-timeout", "X", withDefault("Seconds to wait for an adapter's first reply", "4 times as many"),
              [&adapter](const std::string& text) {
                  adapter.startTimeout = readNumber(text, kShortestTimeout, kLongestTimeout);
              }},
             flagOption("--real-time", "Sleep through each wait, and judge replies by the measured times",
                        adapter.realTime),
             wholeNumberOption("--tolerance", "With --real-time, the ms by which the system may be late",
                               adapter.tolerance, 0, limits::kLongestTime),
             wholeNumberOption("--shrink", "The most sequences to try for one failure; 0 for none",
                               options_.shrinkTrials, 0),
             timeOption(seconds_),
             {"--junit", "FILE", "Write the results to this file as JUnit XML",
              [this](const std::string& path) { junit_ = QString::fromStdString(path); }},
             {"-o,--output", "FILE", "Write the shrunk failures to this tests file",
              [this](const std::string& path) { kept_ = QString::fromStdString(path); }},
             flagOption("--json", "Print the results as JSON", json_)}};
    }

    ExitStatus runOn(const ModelFile& file) override {
        const TestSuite suite = tests_.load();
        const std::vector<TestCase>& tests = suite.tests;
        faults_ = file.reportStoredFaults(suite);
        if (tests.empty()) {
            throw InputError(tests_.path() + ": there is no test to run");
        }
        const std::vector<TestResult> results = runShowingProgress(file.machine(), tests);
        save(results);
        json_ ? printLines(printRunReport(results, faults_)) : printDetails(results);
        if (!suite.guarantee.empty() && outcomeOf(results) == RunOutcome::Passed) {
            const std::string lapse = whyGuaranteeLapsed(suite, &file.machine()->model());
            printMessage(lapse.empty() ? suite.guarantee : "the tests are no longer known to be complete: " + lapse);
        }
        for (const TestResult& result : results) {
            if (result.failure && result.failure->kind == RunFailure::Kind::NoProgram) {
                throw InputError(fmt::format("--adapter '{}': {}", options_.adapter.command, result.failure->actual));
            }
        }
        return outcomeOf(results) == RunOutcome::Passed ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    }

private:
    void checkOptions() const override {
        if (QString::fromStdString(options_.adapter.command).trimmed().isEmpty()) {
            throw InputError("--adapter: the command is empty");
        }
        if (junit_ && kept_ && QFileInfo(*junit_).absoluteFilePath() == QFileInfo(*kept_).absoluteFilePath()) {
            throw InputError("--junit and -o name the same file");
        }
        for (const std::optional<QString>& path : {junit_, kept_}) {
            if (!path) {
                continue;
            }
            if (path->isEmpty() || *path == u"-") {
                throw InputError("--junit and -o need a file's name; --json prints the results");
            }
            if (isSameFile(*path, QString::fromStdString(modelPath_)) ||
                isSameFile(*path, QString::fromStdString(tests_.path()))) {
                throw InputError("will not write to '" + path->toStdString() + "': the run is made from it");
            }
            checkWritable(*path);
        }
    }

    std::vector<TestResult> runShowingProgress(const MachineRef& machine, const std::vector<TestCase>& tests) {
        std::vector<TestResult> results;
        std::size_t done = 0;
        std::optional<ProgressBar> bar;
        const auto show = [&](std::size_t index, const TestResult& result) {
            bar.reset(); // which erases it
            const bool isVerdict = index == done;
            done += isVerdict ? 1 : 0;
            if (isVerdict && !json_ && !hasLostOutput_) {
                printVerdict(result);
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

    // A terminal that has hung up must not cost the results. Printing them later says what is wrong.
    void printVerdict(const TestResult& result) {
        try {
            printLine(fmt::format("{:<7} {}", nameIn(kRunVerdictNames, result.verdict), result.name));
        } catch (const InputError&) {
            hasLostOutput_ = true;
        }
    }

    void printDetails(const std::vector<TestResult>& results) const {
        const TestResult* inconclusive = nullptr; // all have the same explanation
        for (const TestResult& result : results) {
            if (result.verdict == TestResult::Verdict::Inconclusive) {
                inconclusive = &result;
            } else if (const std::string explanation = explanationOf(result); !explanation.empty()) {
                printLine();
                printLine(result.name);
                printLines(indentedLines(explanation, "  "));
            }
            if (result.failure && !result.failure->standardError.empty()) {
                printLines("  Standard error:\n" + indentedLines(result.failure->standardError, "  | "));
            }
        }
        if (inconclusive != nullptr) {
            printLines("\nEach inconclusive test\n" + indentedLines(explanationOf(*inconclusive), "  "));
        }
        printLine();
        printLine(summaryOf(results, faults_.size()) + (cutShort_ ? earlyEnding() : ""));
    }

    void save(const std::vector<TestResult>& results) const {
        if (junit_) {
            const QFileInfo model(QString::fromStdString(modelPath_));
            writeFile(*junit_, printJunit(results, faults_, model.completeBaseName().toStdString()));
        }
        if (kept_) {
            TestSuite kept{.model = modelPath_, .command = "run", .cutShort = cutShort_};
            std::set<std::string> ids;
            for (const TestResult& result : results) {
                if (result.shrunk && ids.insert(shrunkTestOf(result).id).second) {
                    kept.tests.push_back(shrunkTestOf(result));
                }
            }
            saveTests(*kept_, kept);
        }
    }

    ChosenTests tests_;
    RunOptions options_;
    std::vector<FaultRecord> faults_;
    std::optional<double> seconds_;
    std::optional<QString> junit_;
    std::optional<QString> kept_;
    bool json_ = false;
    bool cutShort_ = false;
    bool hasLostOutput_ = false;
};

} // namespace

std::unique_ptr<Command> makeRunCommand() {
    return std::make_unique<RunCommand>();
}

} // namespace pathfront::cli
