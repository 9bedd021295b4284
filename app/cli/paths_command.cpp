#include "app/cli/command.h"
#include "app/cli/interrupts.h"
#include "app/cli/terminal.h"
#include "core/generate/paths/complete_paths.h"
#include "core/generate/paths/metrics.h"
#include "core/io/paths_file.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

namespace pathfront::cli {
namespace {

class PathsCommand : public ModelCommand {
public:
    Usage usage() override {
        return {"paths",
                "List feasible complete paths with their 15 metrics",
                "models/atm.efsm --length 12 --limit 5",
                {modelArgument(modelPath_),
                 wholeNumberOption("--length", "Transitions in each path (default: the shortest paths first)", length_,
                                   1, PathRequest::kLongest),
                 wholeNumberOption("--laps", "Paths that return to the initial state this often and end there", laps_,
                                   1, PathRequest::kLongest),
                 wholeNumberOption("--limit", "The most paths to list", limit_, 1, 1'000'000),
                 {"--seed", "N", "Draw the paths at random, rather than in the order of the file",
                  [this](const std::string& text) { seed_ = readWholeNumber(text, 0, UINT64_MAX); }},
                 timeOption(seconds_),
                 destination_.fileOption("the paths"),
                 destination_.jsonOption("the paths")}};
    }

    ExitStatus runOn(const ModelFile& file) override {
        constexpr int kLongestUnasked = 100;
        const Model& model = file.machine()->model();
        Table table = emptyTable();
        PathsText json;
        const auto note = [&](const TransitionPath& path) {
            destination_.wantsTable() ? table.addRow(cellsOf(model, path)) : json.add(model, path);
        };
        const PathRequest request{.length = length_ > 0 ? length_ : kLongestUnasked,
                                  .laps = laps_ > 0 ? std::optional(laps_) : std::nullopt,
                                  .limit = limit_,
                                  .seed = seed_,
                                  .shorterToo = length_ == 0,
                                  .onFound = note};
        PathList all;
        const Job::Status status = runInterruptibly(seconds_, [&](const std::stop_token& stop) {
            all = completePaths(std::make_shared<const MoveRules>(file.machine()), request, stop);
        });
        destination_.wantsTable() ? table.print() : destination_.write(json.text());
        printMessage(counted(all.paths.size(), "path") + ending(all, status, request));
        return all.paths.empty() || (all.gaveUp && status.cutShort) ? ExitStatus::AnswerIsNo : ExitStatus::Done;
    }

private:
    static std::string ending(const PathList& list, const Job::Status& status, const PathRequest& request) {
        if (list.gaveUp) {
            return status.cutShort ? earlyEnding()
                                   : fmt::format("; gave up at length {}, where too many are infeasible. Try a greater "
                                                 "--length, with --seed to draw at random",
                                                 list.length);
        }
        return list.paths.empty()
                   ? fmt::format(" of {} {} found", request.shorterToo ? "a length up to" : "length", request.length)
                   : "";
    }

    static Table emptyTable() {
        std::vector<Table::Column> columns;
        columns.reserve(MetricCount + 1);
        for (const MetricName& metric : kMetricNames) {
            columns.push_back({metric.name, Table::Align::Right});
        }
        columns.push_back({"path"});
        return Table(columns);
    }

    static std::vector<std::string> cellsOf(const Model& model, const TransitionPath& path) {
        std::vector<std::string> cells;
        std::ranges::transform(metricsOf(model, path), std::back_inserter(cells),
                               [](int count) { return std::to_string(count); });
        cells.push_back(printPath(model, path));
        return cells;
    }

    int length_ = 0;
    int laps_ = 0;
    std::size_t limit_ = 20;
    std::optional<std::uint64_t> seed_;
    std::optional<double> seconds_;
};

} // namespace

std::unique_ptr<Command> makePathsCommand() {
    return std::make_unique<PathsCommand>();
}

} // namespace pathfront::cli
