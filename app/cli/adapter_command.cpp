#include "app/cli/adapter_command.h"

#include "app/cli/terminal.h"
#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "core/model/limits.h"
#include "core/model/print/printer.h"
#include "core/system/run_reports.h"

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

void printExplained(const TestResult& result) {
    printLine(result.name);
    printLines(indentedLines(explanationOf(result), "  "));
    if (result.failure && !result.failure->standardError.empty()) {
        printLines("  Standard error:\n" + indentedLines(result.failure->standardError, "  | "));
    }
}

void printCause(const Cause& cause, std::size_t index, std::span<const TestResult> results) {
    printLine();
    printLine(fmt::format("{}, in {}", headingOf(cause, index),
                          counted(cause.failures, cause.foundAfter > 0 ? "walk" : "test")));
    printExplained(results[cause.results.front()]);
    for (const std::size_t other : std::span(cause.results).subspan(1)) {
        const TestResult& result = results[other];
        printLine(fmt::format("{} fails at {}{}", result.name, placeOf(*result.failure, result.trace),
                              result.flaky ? ", and is flaky" : ""));
    }
}

void printRunDetails(std::span<const TestResult> results, const std::vector<Cause>& causes) {
    for (std::size_t index = 0; index < causes.size(); ++index) {
        printCause(causes[index], index, results);
    }
    const TestResult* inconclusive = nullptr; // all have the same explanation
    for (const TestResult& result : results) {
        if (result.verdict == TestResult::Verdict::Inconclusive && result.departure.empty()) {
            inconclusive = &result;
        } else if (!result.failure && !explanationOf(result).empty()) {
            printLine();
            printExplained(result);
        }
    }
    if (inconclusive != nullptr) {
        printLines("\nEach test that compared nothing\n" + indentedLines(explanationOf(*inconclusive), "  "));
    }
}

} // namespace

Command::Usage AdapterCommand::withAdapterOptions(Usage usage) {
    AdapterOptions& adapter = options_.adapter;
    const auto firstNamed =
        std::ranges::find_if(usage.options, [](const Option& own) { return !flagsOf(own).empty(); });
    usage.options.insert(firstNamed, {"--adapter", "COMMAND", "The shell command that speaks for your system",
                                      storeIn(adapter.command), Option::Count::Once});
    usage.options.insert(
        usage.options.end(),
        {numberOption("--timeout", "Seconds to wait for a reply", adapter.timeout, kShortestTimeout, kLongestTimeout),
         {"--start-timeout", "X", withDefault("Seconds to wait for an adapter's first reply", "4 times as many"),
          [&adapter](const std::string& text) {
              adapter.startTimeout = readNumber(text, kShortestTimeout, kLongestTimeout);
          }},
         flagOption("--real-time", "Sleep through each wait, and judge replies by the measured times",
                    adapter.realTime),
         wholeNumberOption("--tolerance", "With --real-time, the ms by which the system may be late", adapter.tolerance,
                           0, limits::kLongestTime),
         wholeNumberOption("--shrink", "The most sequences to try for one failure; 0 for none", options_.shrinkTrials,
                           0),
         timeOption(seconds_),
         {"--junit", "FILE", "Write the results to this file as JUnit XML",
          [this](const std::string& path) { junit_ = QString::fromStdString(path); }},
         {"-o,--output", "FILE", "Write the shrunk failures to this tests file",
          [this](const std::string& path) { kept_ = QString::fromStdString(path); }},
         flagOption("--json", "Print the results as JSON", json_)});
    return usage;
}

void AdapterCommand::checkAdapterOptions(const std::vector<std::string>& sources) const {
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
        for (const std::string& source : sources) {
            if (isSameFile(*path, QString::fromStdString(source))) {
                throw InputError("will not write to '" + path->toStdString() + "': the run is made from it");
            }
        }
        checkWritable(*path);
    }
}

void AdapterCommand::printWhileRunning(const std::string& line) {
    try {
        if (!json_ && !hasLostOutput_) {
            printLine(line);
        }
    } catch (const InputError&) {
        hasLostOutput_ = true;
    }
}

void AdapterCommand::save(const Findings& findings) const {
    const Exploration* exploration = findings.exploration;
    if (junit_) {
        const std::string name = QFileInfo(QString::fromStdString(modelPath_)).completeBaseName().toStdString();
        writeFile(*junit_, printJunit(findings.results, findings.faults, name, exploration));
    }
    if (kept_) {
        TestSuite kept = exploration != nullptr ? originOfTests(*exploration)
                                                : TestSuite{.command = "run", .cutShort = findings.cutShort};
        kept.model = modelPath_;
        std::set<std::string> ids;
        for (const TestResult& result : findings.results) {
            if (isWorthKeeping(result, exploration != nullptr) && ids.insert(shrunkTestOf(result).id).second) {
                kept.tests.push_back(shrunkTestOf(result));
            }
        }
        saveTests(*kept_, kept);
    }
}

ExitStatus AdapterCommand::report(const Findings& findings) const {
    const std::span<const TestResult> results = findings.results;
    save(findings);
    if (json_) {
        printLines(printRunReport(results, findings.faults, findings.exploration));
    } else {
        printRunDetails(results, findings.exploration != nullptr ? findings.exploration->causes : causesOf(results));
        printLines('\n' + findings.summary + '\n');
    }
    for (const TestResult& result : results) {
        if (result.failure && result.failure->kind == RunFailure::Kind::NoProgram) {
            throw InputError(fmt::format("--adapter '{}': {}", options_.adapter.command, result.failure->actual));
        }
    }
    return outcomeOf(results) == RunOutcome::Passed ? ExitStatus::Done : ExitStatus::AnswerIsNo;
}

} // namespace pathfront::cli
