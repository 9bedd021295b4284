#include "core/generate/paths/complete_paths.h"
#include "core/generate/paths/metrics.h"
#include "core/generate/paths/path_data.h"
#include "core/model/traversal.h"
#include "core/study/designs.h"
#include "core/study/plot.h"

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <set>

// The cost study repeats the experiment of Zhao, Harman and Li (2010), which asks what makes a path costly for their
// genetic algorithm. It draws complete paths of each length, and records each path's metrics and the evaluations that
// finding its data took. At full size it keeps up to five paths of each length, and runs the algorithm ten times on
// each, for at most kMostGenerations generations.

namespace pathfront::inline study {
namespace {

constexpr int kShortestPath = 3;
constexpr int kMostRepeats = 8;

/// The paper's for its own machines, and that of most of them for any other.
int longestPathOf(std::string_view model) {
    return model.starts_with("cruise-control") ? 20 : model.starts_with("fuel-pump") ? 50 : 30;
}

/// Whether the guard is one equality of numbers with a parameter in it, as that of the teller machine's t4.
bool asksForANumber(const Transition& transition) {
    if (!transition.guard || !transition.guard->is(Operator::Equal) ||
        !transition.guard->operands[0].type->isNumber()) {
        return false;
    }
    bool asks = false;
    forEachNode(*transition.guard, [&](const Expr& node) { asks = asks || node.kind == Expr::Kind::Parameter; });
    return asks;
}

/// One run of the genetic algorithm that the cost study keeps.
struct CostRun {
    std::size_t model = 0;
    bool repeats = false; ///< of the paths that repeat one equality, which are reported apart
    TransitionPath path;
    PathMetrics metrics{};
    double evaluations = 0;
    double generations = 0;
    double guidedEvaluations = 0;
};

using CostRuns = std::vector<const CostRun*>;

template <typename Read>
Sample columnOf(const CostRuns& runs, Read read) {
    Sample column;
    for (const CostRun* run : runs) {
        column.push_back(std::invoke(read, *run));
    }
    return column;
}

Sample columnOf(const CostRuns& runs, Metric metric) {
    return columnOf(runs, [metric](const CostRun& run) { return run.metrics.at(metric); });
}

StudyTable rawTable(std::string name, const std::vector<StudyModel>& models, const CostRuns& runs) {
    StudyTable table{std::move(name), "Each run that is kept", {"model", "path"}};
    std::ranges::transform(kMetricNames, std::back_inserter(table.columns), &MetricName::name);
    table.columns.insert(table.columns.end(), {"NE", "generations", "guided evaluations"});
    for (const CostRun* run : runs) {
        auto& row = table.rows.emplace_back();
        row = {models[run->model].name, printPath(models[run->model].machine->model(), run->path)};
        std::ranges::transform(run->metrics, std::back_inserter(row),
                               [](int count) { return static_cast<double>(count); });
        row.insert(row.end(), {run->evaluations, run->generations, run->guidedEvaluations});
    }
    return table;
}

/// The exponential fit, over all models, of the metric that explains the most.
void addPredictor(const CostRuns& runs, Value::Record& summary) {
    const Sample cost = columnOf(runs, &CostRun::evaluations);
    Fit best{0, 0, 0};
    std::string name;
    for (int metric = 0; metric < MetricCount; ++metric) {
        if (const Fit fit = exponentialFit(columnOf(runs, static_cast<Metric>(metric)), cost); fit.r2 > best.r2) {
            best = fit;
            name = kMetricNames.at(metric).name;
        }
    }
    if (!name.empty()) {
        summary.push_back(
            {"predictor",
             {Value::Record{
                 {"metric", {name}}, {"intercept", {best.intercept}}, {"slope", {best.slope}}, {"r2", {best.r2}}}}});
    }
}

class CostReporter {
public:
    StudyReport report;
    StudyTable descriptive{"descriptive",
                           "Paths and their cost",
                           {"model", "paths", "replaced", "longest", "most NNEOC", "least NE", "mean NE", "most NE",
                            "most generations", "most guided evaluations"}};
    StudyTable correlations{
        "correlations", "Spearman's rho with NE", {"model", "LP", "p for LP", "NNEOC", "p for NNEOC", "LPEV", "NNEV"}};
    StudyTable regressions{
        "regressions", "Linear against exponential regression", {"model", "y", "x", "linear R2", "exponential R2"}};

    /// Gives each metric's rho with NE.
    Value add(const std::string& name, const std::string& file, const CostRuns& runs, int failed) {
        const Sample cost = columnOf(runs, &CostRun::evaluations);
        std::set<TransitionPath> paths;
        std::ranges::transform(runs, std::inserter(paths, paths.end()), &CostRun::path);
        descriptive.rows.push_back({name, static_cast<double>(paths.size()), static_cast<double>(failed),
                                    std::ranges::max(columnOf(runs, LP)), std::ranges::max(columnOf(runs, NNEOC)),
                                    std::ranges::min(cost), meanOf(cost), std::ranges::max(cost),
                                    std::ranges::max(columnOf(runs, &CostRun::generations)),
                                    std::ranges::max(columnOf(runs, &CostRun::guidedEvaluations))});

        std::vector<std::string> names;
        std::vector<Sample> columns;
        for (int metric = 0; metric < MetricCount; ++metric) {
            names.emplace_back(kMetricNames.at(metric).name);
            columns.push_back(columnOf(runs, static_cast<Metric>(metric)));
        }
        names.emplace_back("NE");
        columns.push_back(cost);
        std::vector<std::vector<Correlation>> matrix(columns.size());
        for (std::size_t row = 0; row < columns.size(); ++row) {
            for (std::size_t column = 0; column < row; ++column) {
                matrix[row].push_back(spearman(columns[row], columns[column]));
            }
        }
        const std::vector<Correlation>& withCost = matrix.back();
        correlations.rows.push_back({name, withCost[LP].rho, withCost[LP].p, withCost[NNEOC].rho, withCost[NNEOC].p,
                                     withCost[LPEV].rho, withCost[NNEV].rho});
        for (const Metric metric : {NNEOC, LP, LPEV, NNEV}) {
            addScatter(name, file, runs, metric);
        }
        regressions.rows.push_back({name, "NNEV", "LPEV", linearFit(columns[LPEV], columns[NNEV]).r2, NAN});
        const std::string title = "Spearman's rho: " + name;
        report.figures.push_back({file + "-spearman", title, heatMapSvg(title, names, matrix)});

        Value::Record rhos;
        for (const Correlation& correlation : withCost) {
            rhos.push_back({names[rhos.size()], {correlation.rho}});
        }
        return {std::move(rhos)};
    }

private:
    void addScatter(const std::string& name, const std::string& file, const CostRuns& runs, Metric metric) {
        constexpr int kCurvePoints = 60;
        const std::string axis = kMetricNames.at(metric).name;
        const Sample x = columnOf(runs, metric);
        const Sample cost = columnOf(runs, &CostRun::evaluations);
        const Fit linear = linearFit(x, cost);
        const Fit exponential = exponentialFit(x, cost);
        regressions.rows.push_back({name, "NE", axis, linear.r2, exponential.r2});
        StudyPlot plot{"Cost against " + axis + ": " + name,
                       axis + " (" + kMetricNames.at(metric).meaning + ")",
                       "evaluations",
                       {{"genetic algorithm", PlotSeries::Style::Points, x, cost},
                        {"guided", PlotSeries::Style::Points, x, columnOf(runs, &CostRun::guidedEvaluations)}},
                       true};
        if (!std::isnan(linear.r2)) {
            PlotSeries line{fmt::format("linear, R² {:.2f}", linear.r2), PlotSeries::Style::DashedLine};
            PlotSeries curve{fmt::format("exponential, R² {:.2f}", exponential.r2), PlotSeries::Style::Line};
            const auto [low, high] = std::ranges::minmax(x);
            for (int i = 0; i <= kCurvePoints; ++i) {
                line.x.push_back(std::lerp(low, high, static_cast<double>(i) / kCurvePoints));
                line.y.push_back(linear.intercept + linear.slope * line.x.back());
                curve.y.push_back(std::exp(exponential.intercept + exponential.slope * line.x.back()));
            }
            curve.x = line.x;
            plot.series.insert(plot.series.end(), {line, curve});
        }
        report.figures.push_back({file + "-" + axis, plot.title, svgOf(plot)});
    }
};

/// `failed` counts the paths that were replaced: by model, and after the last model for those that repeat.
StudyReport costReport(const std::vector<StudyModel>& models, const std::vector<CostRun>& runs,
                       const std::map<std::size_t, int>& failed) {
    std::map<std::pair<bool, std::size_t>, CostRuns> groups;
    std::array<CostRuns, 2> all;
    for (const CostRun& run : runs) {
        groups[{run.repeats, run.model}].push_back(&run);
        all.at(run.repeats ? 1 : 0).push_back(&run);
    }
    CostReporter reporter;
    std::array<Value::Record, 2> rhos;
    for (const auto& [key, group] : groups) {
        const auto [repeats, model] = key;
        const auto replaced = failed.find(repeats ? models.size() : model);
        const std::string& name = models[model].name;
        rhos.at(repeats ? 1 : 0)
            .push_back({name, reporter.add(name + (repeats ? ", repeating" : ""),
                                           figureName(repeats ? "repeats" : "cost", models, model), group,
                                           replaced == failed.end() ? 0 : replaced->second)});
    }
    StudyReport report = std::move(reporter.report);
    report.runs = rawTable("runs", models, all[0]);
    report.tables = {reporter.descriptive, reporter.correlations, reporter.regressions};
    if (!all[1].empty()) {
        report.moreRuns = rawTable("repeats", models, all[1]);
    }
    report.summary = {{"spearman", {rhos[0]}}, {"spearmanOnRepeats", {rhos[1]}}};
    addPredictor(all[0], report.summary);
    return report;
}

/// A unit is one length of path on one model, or one number of repeats. A row is a kept run's evaluations, generations
/// and guided evaluations, then its path; an empty row is a replaced path.
class CostStudy : public Study {
public:
    explicit CostStudy(StudyOptions options) : Study(std::move(options)) {
        const std::vector<StudyModel>& models = this->options().models;
        for (int length = kShortestPath; length <= (quick() ? 12 : 50); ++length) {
            for (std::size_t model = 0; model < models.size(); ++model) {
                if (length <= longestPathOf(models[model].name)) {
                    units_.push_back({model, length});
                }
            }
        }
        const auto repeating = std::ranges::find_if(models, [](const StudyModel& subject) {
            const Model& model = subject.machine->model();
            return std::ranges::none_of(model.states, &State::final) &&
                   std::ranges::any_of(model.transitions, asksForANumber);
        });
        for (int laps = 1; repeating != models.end() && laps <= (quick() ? 2 : kMostRepeats); ++laps) {
            units_.push_back({static_cast<std::size_t>(repeating - models.begin()), laps, true});
        }
    }

    std::size_t units() const override { return units_.size(); }

    std::vector<Sample> measure(std::size_t index, const std::stop_token& stop) const override {
        const Unit& unit = units_[index];
        const MachineRef& machine = options().models[unit.model].machine;
        const auto rules = std::make_shared<const MoveRules>(machine);
        Random random(
            Random::derive(Random::derive(options().seed, unit.model), unit.repeats ? -unit.size : unit.size));
        const std::size_t wanted = quick() ? 2 : 5;
        const std::size_t drawn = 2 * wanted;
        std::vector<Sample> rows;
        std::size_t kept = 0;
        for (const TransitionPath& path :
             unit.repeats ? repeatingPaths(rules, unit.size, drawn, random, stop)
                          : completePaths(rules, {unit.size, {}, drawn, random.next()}, stop).paths) {
            const PathData guided = guidedData(rules, path, stop);
            if (kept == wanted || !guided.stimuli) {
                continue;
            }
            const std::vector<PathData> runs = middleRuns(machine, path, random.next(), stop);
            for (const PathData& run : runs) {
                Sample& row =
                    rows.emplace_back(Sample{static_cast<double>(run.evaluations), static_cast<double>(run.generations),
                                             static_cast<double>(guided.evaluations)});
                row.insert(row.end(), path.begin(), path.end());
            }
            if (runs.empty()) {
                rows.emplace_back();
            } else {
                ++kept;
            }
        }
        return rows;
    }

    StudyReport report(const Measurements& measured) const override {
        std::vector<CostRun> runs;
        std::map<std::size_t, int> failed;
        for (const auto& [index, rows] : measured) {
            const Unit& unit = units_[index];
            for (const Sample& row : rows) {
                if (row.empty()) {
                    ++failed[unit.repeats ? options().models.size() : unit.model];
                    continue;
                }
                const TransitionPath path(row.begin() + 3, row.end());
                const bool same = !runs.empty() && runs.back().model == unit.model && runs.back().path == path;
                runs.push_back(
                    {unit.model, unit.repeats, path,
                     same ? runs.back().metrics : metricsOf(options().models[unit.model].machine->model(), path),
                     row[0], row[1], row[2]});
            }
        }
        return costReport(options().models, runs, failed);
    }

private:
    struct Unit {
        std::size_t model = 0;
        int size = 0; ///< the length, or the number of repeats
        bool repeats = false;
    };

    bool quick() const { return options().quick; }

    /// All runs but the cheapest and the dearest; none if any fails.
    std::vector<PathData> middleRuns(const MachineRef& machine, const TransitionPath& path, std::uint64_t seed,
                                     const std::stop_token& stop) const {
        std::vector<PathData> runs;
        for (int run = 0; run < (quick() ? 4 : 10); ++run) {
            runs.push_back(
                geneticData(machine, path, Random::derive(seed, run), quick() ? 30'000 : kMostGenerations, stop));
            if (!runs.back().stimuli) {
                return {};
            }
        }
        std::ranges::sort(runs, {}, &PathData::evaluations);
        return {runs.begin() + 1, runs.end() - 1};
    }

    /// Paths of several laps, each of which has one equality of numbers, and that one on a parameter.
    static std::vector<TransitionPath> repeatingPaths(const std::shared_ptr<const MoveRules>& rules, int laps,
                                                      std::size_t count, Random& random, const std::stop_token& stop) {
        const Model& model = rules->machine()->model();
        std::vector<TransitionPath> single;
        for (int length = 1; length <= 30 && single.size() < 2 * count; ++length) {
            std::ranges::copy_if(completePaths(rules, {length, 1, 5 * count}, stop).paths, std::back_inserter(single),
                                 [&](const TransitionPath& path) {
                                     return metricsOf(model, path)[NNEOC] == 1 && std::ranges::any_of(path, [&](int t) {
                                                return asksForANumber(model.transitions[t]);
                                            });
                                 });
        }
        std::vector<TransitionPath> paths(single.empty() ? 0 : count);
        for (TransitionPath& path : paths) {
            for (int lap = 0; lap < laps; ++lap) {
                std::ranges::copy(single[random.below(static_cast<int>(single.size()))], std::back_inserter(path));
            }
        }
        return paths;
    }

    std::vector<Unit> units_;
};

} // namespace

std::shared_ptr<const Study> makeCostStudy(StudyOptions options) {
    return std::make_shared<CostStudy>(std::move(options));
}

} // namespace pathfront::inline study
