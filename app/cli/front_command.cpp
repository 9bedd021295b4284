#include "app/cli/command.h"
#include "app/cli/progress.h"
#include "app/cli/terminal.h"
#include "core/generate/fronts/choosing.h"
#include "core/generate/fronts/front_search.h"
#include "core/generate/fronts/targets.h"
#include "core/generate/mutants/schema_builder.h"
#include "core/generate/mutants/score.h"
#include "core/generate/outcome.h"
#include "core/io/tests_file.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathfront::cli {
namespace {

constexpr Table::Align kRight = Table::Align::Right;

std::size_t coveredIn(const FrontResult& result) {
    return std::ranges::count_if(result.fronts, [](const auto& front) { return !front->points.empty(); });
}

/// "950", "12.5 k", "4.1 M"
std::string roughly(double count) {
    if (count >= 1e6) {
        return fmt::format("{:.1f} M", count / 1e6);
    }
    return count >= 1e3 ? fmt::format("{:.1f} k", count / 1e3) : fmt::format("{:.0f}", count);
}

std::string statusOf(const FrontResult& result) {
    return fmt::format("{} of {} covered, {} evaluations in {:.1f} s", coveredIn(result), result.fronts.size(),
                       roughly(static_cast<double>(result.evaluations)), result.seconds);
}

FrontResult searchWithProgress(const MachineRef& machine, const FrontOptions& options) {
    catchInterrupts();
    FrontSearch search(machine, options);
    showProgress(search, statusOf, [](const FrontResult& now) {
        return now.evaluations > 0 || std::ranges::any_of(now.fronts, [](const auto& front) {
                   return !front->points.empty() || !front->infeasible.empty();
               });
    });
    return search.wait();
}

std::string abridgedPath(const Trace& trace) {
    constexpr std::size_t kShown = 16;
    std::vector<std::string> path = trace.start.fired;
    for (const Step& step : trace.steps) {
        path.insert(path.end(), step.fired.begin(), step.fired.end());
    }
    const std::size_t hidden = path.size() - std::min(path.size(), kShown);
    path.resize(path.size() - hidden);
    return printNames(path) + (hidden > 0 ? fmt::format(" ... {} more", hidden) : "");
}

/// The share of the mutants that each point catches, front after front. None if it was cut short.
std::optional<std::vector<double>> mutantSharesOf(const MachineRef& machine, const std::vector<Mutant>& mutants,
                                                  const FrontResult& result) {
    std::vector<Inputs> tests;
    for (const auto& front : result.fronts) {
        std::ranges::transform(front->points, std::back_inserter(tests), &FrontPoint::stimuli);
    }
    constexpr std::chrono::milliseconds kGrace(400); // so that a search which used all its time still gets its shares
    std::vector<double> shares;
    const auto score = [&](const std::stop_token& stop) {
        shares = scoreMutants(machine, mutants, tests, stop).shares();
    };
    return runInterruptibly(std::nullopt, score, kGrace).cutShort ? std::nullopt : std::optional(std::move(shares));
}

std::string percentage(double share) {
    return fmt::format("{:.1f}%", 100 * share);
}

/// "7 of 24"
std::string heightText(const TargetFront& front, const FrontPoint& point) {
    return fmt::format("{} of {}", front.heightOf(point), front.ceiling());
}

void printPoints(const MachineRef& machine, const TargetFront& front, std::span<const double> shares) {
    std::vector<Table::Column> columns = {
        {"test"},       {"inputs", kRight}, {front.mutants ? "caught by outputs" : "affecting fired", kRight},
        {"F1", kRight}, {"F2", kRight},     {"found by"},
        {"path"}};
    if (!shares.empty()) {
        columns.insert(columns.end() - 2, {"mutants caught", kRight});
    }
    Table table(columns);
    const bool anyShortest = std::ranges::any_of(front.points, &FrontPoint::isShortest);
    for (std::size_t i = 0; i < front.points.size(); ++i) {
        const FrontPoint& point = front.points[i];
        const TestCase test = testOf(machine, front, i);
        std::vector<std::string> cells = {test.name,
                                          std::to_string(point.stimuli.size()) + (point.isShortest ? "*"
                                                                                  : anyShortest    ? " "
                                                                                                   : ""),
                                          heightText(front, point),
                                          fmt::format("{:.3f}", point.f1),
                                          fmt::format("{:.3f}", point.f2),
                                          test.foundBy,
                                          abridgedPath(test.trace)};
        if (!shares.empty()) {
            cells.insert(cells.end() - 2, percentage(shares[i]));
        }
        table.addRow(std::move(cells));
    }
    table.print();
    if (anyShortest) {
        printMessage("* proved the fewest inputs that fire the target and so many affecting transitions");
    }
}

void printFronts(const Model& model, FrontObjective objective, const FrontResult& result,
                 std::span<const double> shares) {
    std::vector<Table::Column> columns = {
        {"target"},
        {"status"},
        {"points", kRight},
        {"fewest inputs", kRight},
        {objective == FrontObjective::Mutants ? "most caught by outputs" : "most affecting fired", kRight}};
    if (!shares.empty()) {
        columns.push_back({"most mutants caught", kRight});
    }
    Table table(columns);
    for (const auto& front : result.fronts) {
        const std::string name = printName(elementOfTarget(model, front->target).name);
        if (front->points.empty()) {
            table.addRow({name,
                          !front->infeasible.empty() ? "infeasible"
                          : front->blocked.empty()   ? "unknown"
                                                     : "blocked",
                          "0"});
            continue;
        }

        std::vector<std::string> cells = {name, "covered", std::to_string(front->points.size()),
                                          std::to_string(front->points.front().stimuli.size()),
                                          heightText(*front, front->points[*mostThoroughPoint(*front)])};
        if (!shares.empty()) {
            cells.push_back(percentage(std::ranges::max(shares.first(front->points.size()))));
            shares = shares.subspan(front->points.size());
        }
        table.addRow(std::move(cells));
    }
    table.print();
}

/// " (default 1; mgeo 10)"
template <typename Integer>
std::string defaultsOf(Integer FrontOptions::* field) {
    std::string text = fmt::format(" (default {}", FrontOptions().*field);
    for (const auto& [algorithm, name] : kAlgorithmNames) {
        if (const Integer own = FrontOptions::defaultsFor(algorithm).*field; own != FrontOptions().*field) {
            text += fmt::format("; {} {}", name, own);
        }
    }
    return text + ")";
}

Option withoutOption(std::set<FoundBy>& without) {
    std::vector<std::string> names = namesIn(kFoundByNames);
    names.resize(static_cast<std::size_t>(FoundBy::Sharing) + 1); // the rest are not its own
    const auto read = [&without, names](const std::string& text) {
        checkChoice(text, names);
        without.insert(*valueIn(kFoundByNames, text));
    };
    return {"--without", choicesText(names),
            "Leave a part of the guided search out, to see what it is worth; may be repeated", read,
            Option::Count::Any};
}

class FrontCommand : public ModelCommand {
public:
    Usage usage() override {
        return {
            "front",
            "Search for tests of a transition, from the shortest to the most thorough",
            "models/vending.efsm --target t8 -o t8.json",
            {
                modelArgument(modelPath_),
                targetOption("The transition to fire, or the goal or state to reach", targets_),
                choiceOption(
                    "--objective",
                    "What a longer test should have more of: affecting transitions fired, or mutants caught by outputs",
                    options_.objective, kFrontObjectiveNames),
                choiceOption("--algorithm", "How to search", options_.algorithm, kAlgorithmNames),
                wholeNumberOption("--evaluations",
                                  "Sequences to try in each run" + defaultsOf(&FrontOptions::evaluations),
                                  options_.evaluations, 1, FrontOptions::kMostEvaluations),
                wholeNumberOption("--runs", "Runs to merge for each target" + defaultsOf(&FrontOptions::runs),
                                  options_.runs, 1, FrontOptions::kMostRuns),
                wholeNumberOption("--restarts",
                                  "Fresh starts that share a run's evaluations" + defaultsOf(&FrontOptions::restarts),
                                  options_.restarts, 1, FrontOptions::kMostEvaluations),
                numberOption("--tau", "0 walks at random; more is greedier", options_.tau, 0, 100),
                wholeNumberOption("--max-length", "The most inputs in a test" + defaultsOf(&FrontOptions::maxLength),
                                  options_.maxLength, 1, FrontOptions::kLongestSequence),
                controlOption(options_.control),
                withoutOption(options_.without),
                flagOption("--mutants", "Also give the share of the model's mutants that each test catches",
                           scoresMutants_),
                seedOption(options_.seed),
                threadsOption(options_.threads),
                effortOption(options_.effort),
                searchTimeOption(options_.seconds),
                destination_.fileOption("a test for each point"),
                destination_.jsonOption("a tests file"),
            }};
    }

    ExitStatus runOn(const ModelFile& file) override {
        const FrontOptions defaults = FrontOptions::defaultsFor(options_.algorithm);
        options_.evaluations = options_.evaluations > 0 ? options_.evaluations : defaults.evaluations;
        options_.runs = options_.runs > 0 ? options_.runs : defaults.runs;
        options_.restarts = options_.restarts > 0 ? options_.restarts : defaults.restarts;
        options_.maxLength = options_.maxLength > 0 ? options_.maxLength : defaults.maxLength;
        options_.targets = file.targets(targets_);
        const auto mutants = scoresMutants_ ? mutantsOf(file.machine()->model()) : std::vector<Mutant>();
        const FrontResult result = searchWithProgress(file.machine(), options_);
        const auto shares = scoresMutants_ ? mutantSharesOf(file.machine(), mutants, result) : std::vector<double>();
        print(file.machine(), result, shares.value_or(std::vector<double>()));
        const ExitStatus status = conclude(file, result);
        if (!shares) {
            printMessage(std::string("the mutants were not counted") + earlyEnding());
        }
        return shares ? status : std::max(status, ExitStatus::AnswerIsNo);
    }

private:
    void print(const MachineRef& machine, const FrontResult& result, std::span<const double> shares) const {
        if (!destination_.wantsTable()) {
            TestSuite suite = suiteOf(machine, modelPath_, options_, result);
            suite.seconds = destination_.isFile() ? std::nullopt : std::optional(result.seconds);
            for (std::size_t i = 0; i < shares.size(); ++i) {
                suite.tests[i].foreign.push_back({"/mutants", fmt::format("{:.4f}", shares[i])});
            }
            destination_.write(printTests(suite));
        } else if (result.fronts.size() == 1 && coveredIn(result) == 1) {
            printPoints(machine, *result.fronts.front(), shares);
        } else {
            printFronts(machine->model(), options_.objective, result, shares);
        }
    }

    ExitStatus conclude(const ModelFile& file, const FrontResult& result) const {
        for (const FaultReport& report : result.faults) {
            file.reportFault(report.fault, report.stimuli);
        }
        std::size_t tests = 0;
        for (const auto& front : result.fronts) {
            tests += front->points.size();
            const std::string name = printName(elementOfTarget(file.machine()->model(), front->target).name);
            if (!front->infeasible.empty()) {
                printMessage(
                    fmt::format("{} can never {}: {}", name,
                                isTransitionTarget(file.machine()->model(), front->target) ? "fire" : "be reached",
                                front->infeasible));
            } else if (!front->blocked.empty()) {
                printMessage(fmt::format("{} is blocked: {}", name, front->blocked));
            } else if (front->points.empty() && !front->unknown.empty()) {
                printMessage(fmt::format("{} is unknown: {}", name, front->unknown));
            }
        }
        printMessage(fmt::format("{}, {}{}", counted(tests, "test"), statusOf(result),
                                 result.cutShort && result.failure.empty() ? earlyEnding() : ""));
        if (!result.failure.empty()) {
            printMessage("pathfront-cli: the search could not go on: " + result.failure);
            return ExitStatus::Unusable;
        }
        const SuiteOutcome outcome = outcomeOf(suiteWithoutTests(*file.machine(), modelPath_, options_, result));
        return outcome.settlesEveryGoal() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    }

    std::vector<std::string> targets_;
    FrontOptions options_{.evaluations = 0,
                          .runs = 0,
                          .restarts = 0,
                          .maxLength = 0}; ///< 0 until given, as their defaults depend on the algorithm
    bool scoresMutants_ = false;
};

} // namespace

std::unique_ptr<Command> makeFrontCommand() {
    return std::make_unique<FrontCommand>();
}

} // namespace pathfront::cli
