#include "app/cli/budget_search.h"

#include "app/cli/progress.h"
#include "app/cli/terminal.h"
#include "core/generate/outcome.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

#include <ranges>

namespace pathfront::cli {
namespace {

auto pointsWithin(const SuiteFront& front, std::int64_t budget) {
    return front.points | std::views::filter([budget](const SuitePointRef& point) { return point->inputs <= budget; });
}

void reportFaultsOf(const ModelFile& file, const SuiteFront& front) {
    for (const FaultReport& report : front.defaultSuite->faults) {
        file.reportFault(report.fault, report.stimuli);
    }
}

void printSuiteFront(const SuiteFront& front, std::size_t existingTests, std::int64_t budget) {
    constexpr Table::Align kRight = Table::Align::Right;
    Table table({{"inputs", kRight}, {"tests", kRight}, {"caught", kRight}, {"share", kRight}, {"found by"}});
    for (const SuitePointRef& point : pointsWithin(front, budget)) {
        table.addRow({std::to_string(point->inputs), std::to_string(point->tests.size() + existingTests),
                      std::to_string(point->caught), percentText(front.shareOf(*point)),
                      point == front.whole   ? "the default suite"
                      : point->tests.empty() ? "--extend"
                                             : nameIn(kFoundByNames, point->foundBy)});
    }
    table.print();
}

std::string suiteFrontJson(const SuiteFront& front, std::size_t existingTests, std::int64_t budget) {
    std::vector<std::string> points;
    for (const SuitePointRef& point : pointsWithin(front, budget)) {
        points.push_back(fmt::format(R"({{"inputs": {}, "tests": {}, "mutantsCaught": {}, "caught": {:.4f}{}}})",
                                     point->inputs, point->tests.size() + existingTests, point->caught,
                                     front.shareOf(*point), point == front.whole ? R"(, "default": true)" : ""));
    }
    return fmt::format("{{\n  \"mutants\": {},\n  \"cutShort\": {},\n  \"points\": {}\n}}\n", front.catchable,
                       front.cutShort, jsonList(points));
}

} // namespace

SuiteFront searchSuiteFrontWithProgress(const MachineRef& machine, const SuiteOptions& options, std::int64_t budget) {
    if (options.criteria() != std::vector{Criterion::Default} || options.negative || options.margin > 0) {
        throw InputError(
            fmt::format("--budget and --front choose tests by the mutants that they catch, so they cannot go with {}",
                        options.margin > 0 ? "--margin"
                        : options.negative ? "--negative"
                                           : "--cover"));
    }
    std::int64_t kept = 0;
    for (const Inputs& test : options.existing) {
        kept += std::ssize(test);
    }
    if (kept > budget) {
        throw InputError(fmt::format("--budget: the tests of --extend have {} already, and the budget is for all tests",
                                     counted(kept, "input")));
    }
    catchInterrupts();
    SuiteFrontSearch search(machine, options);
    showProgress(
        search,
        [budget](const SuiteFront& now) {
            const std::optional<std::size_t> best = bestPointWithin(now, budget);
            return fmt::format("{} caught in {:.1f} s", percentText(best ? now.shareOf(*now.points[*best]) : 0),
                               now.seconds);
        },
        [](const SuiteFront& now) { return !now.points.empty(); });
    SuiteFront front = search.wait();
    if (!front.failure.empty()) {
        throw InputError("the search could not go on: " + front.failure);
    }
    return front;
}

void reportSuiteFront(const ModelFile& file, const SuiteFront& front, const SuiteOptions& options, std::int64_t budget,
                      const Destination& destination) {
    destination.wantsTable() ? printSuiteFront(front, options.existing.size(), budget)
                             : destination.write(suiteFrontJson(front, options.existing.size(), budget));
    reportFaultsOf(file, front);
    printMessage(fmt::format("{} for {} in {:.1f} s{}",
                             counted(std::ranges::distance(pointsWithin(front, budget)), "suite"),
                             counted(front.catchable, "mutant"), front.seconds, front.cutShort ? earlyEnding() : ""));
    if (const SuiteOutcome outcome = outcomeOf(suiteOf(*file.machine(), {}, options, *front.defaultSuite));
        !outcome.isSuccess()) {
        printMessage("the default suite has " + outcome.tally());
    }
}

void reportThatNothingFits(const ModelFile& file, const SuiteFront& front, std::int64_t budget) {
    reportFaultsOf(file, front);
    printMessage(
        fmt::format("no suite of at most {} was found whose outputs catch a mutant{}{}", counted(budget, "input"),
                    front.points.empty() ? "" : "; the smallest has " + counted(front.points.front()->inputs, "input"),
                    front.cutShort ? earlyEnding() : ""));
}

bool isSuccess(const Machine& machine, const SuiteFront& front, const SuiteOptions& options) {
    return front.defaultSuite && outcomeOf(suiteOf(machine, {}, options, *front.defaultSuite)).isSuccess();
}

} // namespace pathfront::cli
