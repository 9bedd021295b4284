#include "app/cli/command.h"
#include "app/cli/interrupts.h"
#include "app/cli/progress.h"
#include "app/cli/terminal.h"
#include "core/io/files.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "core/system/logs/log_file.h"
#include "core/system/logs/log_reports.h"

#include <QFileInfo>
#include <fmt/format.h>

namespace pathfront::cli {
namespace {

class ReplayCommand : public ModelCommand {
public:
    Usage usage() override {
        return {
            "replay",
            "Judge a log of a real system against the model",
            "models/login.efsm examples/logs/login.jsonl",
            {modelArgument(modelPath_),
             {"LOG", "", "The log, as JSON lines or CSV; - for standard input", storeIn(logPath_), Option::Count::Once},
             {"--tolerance", "TIME", withDefault("How far a time stamp may be off, such as 50ms", "0"),
              [this](const std::string& text) { options_.tolerance = readDuration(text); }},
             wholeNumberOption("--cases", withDefault("The most cases to follow at once", "100000"), options_.openCases,
                               1),
             {"--junit", "FILE", "Write the result to this file as JUnit XML",
              [this](const std::string& path) { junit_ = QString::fromStdString(path); }},
             flagOption("--json", "Print the result as JSON", json_)}};
    }

    ExitStatus runOn(const ModelFile& file) override {
        const LogResult result = judgeShowingProgress(file.machine());
        const std::string logName = logPath_ == "-" ? "standard input" : logPath_;
        if (junit_) {
            const QFileInfo model(QString::fromStdString(modelPath_));
            writeFile(*junit_, printLogJunit(result, model.completeBaseName().toStdString(), logName));
        }
        if (json_) {
            printLines(printLogReport(result, file.machine()->model()));
        }
        if (outcomeOf(result) == LogOutcome::Unreadable) {
            throw InputError(fmt::format("{}:{}: {}", logName, result.badLine->line, result.badLine->cause));
        }
        if (!json_) {
            print(result, file.machine()->model());
        }
        return outcomeOf(result) == LogOutcome::Passed         ? ExitStatus::Done
               : outcomeOf(result) == LogOutcome::Inconclusive ? ExitStatus::Inconclusive
                                                               : ExitStatus::AnswerIsNo;
    }

private:
    void checkOptions() const override {
        if (!junit_) {
            return;
        }
        if (junit_->isEmpty() || *junit_ == u"-") {
            throw InputError("--junit needs a file's name; --json prints the result");
        }
        for (const std::string& source : {modelPath_, logPath_ == "-" ? "/dev/stdin" : logPath_}) {
            if (isSameFile(*junit_, QString::fromStdString(source))) {
                throw InputError("will not write to '" + junit_->toStdString() + "': the result is made from it");
            }
        }
        checkWritable(*junit_);
    }

    LogResult judgeShowingProgress(const MachineRef& machine) const {
        using Clock = std::chrono::steady_clock;
        const ProgressBar bar;
        Clock::time_point shown = Clock::now();
        const auto show = [&](const LogResult& soFar, double share) {
            if (Clock::now() - shown > std::chrono::milliseconds(100)) {
                shown = Clock::now();
                bar.show(share, counted(soFar.lines, "line"));
            }
        };
        LogResult result;
        std::exception_ptr failure;
        runInterruptibly({}, [&](const std::stop_token& stop) {
            try {
                result = judgeLogFile(machine, QString::fromStdString(logPath_), options_, stop, show);
            } catch (const std::exception&) {
                failure = std::current_exception();
            }
        });
        if (failure) {
            std::rethrow_exception(failure);
        }
        return result;
    }

    static void printWay(const LogFailure& failure, const Model& model) {
        constexpr std::size_t kShownSteps = 10;
        const std::span way = std::span(failure.way).last(std::min(kShownSteps, failure.way.size()));
        printLine(failure.isWayWhole && way.size() == failure.way.size() ? "The way there:"
                                                                         : "The end of the way there:");
        Table table({{"line", Table::Align::Right}, {"input"}, {"fired"}, {"state"}, {"outputs"}});
        for (const LogStep& step : way) {
            table.addRow({std::to_string(step.line), step.input, transitionsInWords(step.fired, model),
                          printState(step.state), step.outputs});
        }
        table.print();
    }

    static void print(const LogResult& result, const Model& model) {
        constexpr std::size_t kShownTransitions = 20;
        if (result.failure) {
            printLines(failureOf(result) + '\n');
            if (!result.failure->way.empty()) {
                printWay(*result.failure, model);
                printLine();
            }
        }
        printLines(gapsOf(result));
        std::vector<int> missed;
        for (int transition = 0; transition < std::ssize(result.fired); ++transition) {
            if (result.fired[transition] == 0 && missed.size() <= kShownTransitions) {
                missed.push_back(transition);
            }
        }
        if (!result.failure && !missed.empty() && result.lines > 0) {
            const bool isCut = missed.size() > kShownTransitions;
            missed.resize(std::min(missed.size(), kShownTransitions));
            printLine("Never fired: " + transitionsInWords(missed, model) + (isCut ? ", …" : ""));
        }
        printLine(summaryOf(result));
        printLine(verdictOf(result));
    }

    std::string logPath_;
    LogOptions options_;
    std::optional<QString> junit_;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Command> makeReplayCommand() {
    return std::make_unique<ReplayCommand>();
}

} // namespace pathfront::cli
