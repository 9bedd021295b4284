#include "core/study/cost_report.h"

#include "core/study/designs.h"
#include "core/study/plot.h"

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <set>

namespace pathfront::inline study {
namespace {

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

} // namespace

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

} // namespace pathfront::inline study
