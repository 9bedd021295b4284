#include "core/search/archive.h"
#include "core/study/designs.h"
#include "core/study/plot.h"

#include <cmath>

// This study repeats the comparison in Yano, Martins and de Sousa (2011) with the search of Kalaji, Hierons and Swift
// (2009), called the rival here. It measures how much of each front of M-GEO_vsl the rival's one point leaves
// undominated. It costs one search of each kind for each transition, with the default budgets.

namespace pathfront::inline study {
namespace {

/// A unit is a target. Its first row is the rival's F1 and F2, or empty if it missed the target, and each further one a
/// point of the front.
class KalajiStudy : public Study {
public:
    using Study::Study;

    std::size_t units() const override { return targets_.size(); }

    std::vector<Sample> measure(std::size_t unit, const std::stop_token& stop) const override {
        std::vector<Sample> rows;
        for (const Algorithm algorithm : {Algorithm::Kalaji, Algorithm::Mgeo}) {
            FrontOptions settings = FrontOptions::defaultsFor(algorithm);
            settings.seed = options().seed;
            settings.evaluations /= options().quick ? 10 : 1;
            settings.runs = options().quick ? 1 : settings.runs;
            for (const FrontPoint& point :
                 frontFor(options().models[targets_[unit].model].machine, targets_[unit].transition, settings, stop)
                     .points) {
                rows.push_back({point.f1, point.f2});
            }
            rows.resize(std::max<std::size_t>(rows.size(), 1));
        }
        return rows;
    }

    StudyReport report(const Measurements& measured) const override {
        StudyReport report{{"runs", "Every point", {"model", "target", "algorithm", "F1", "F2"}}};
        StudyTable table{"targets",
                         "The share of each front that the rival's point leaves undominated",
                         {"model", "target", "rival's F1", "rival's F2", "front size", "undominated %"}};
        std::map<std::size_t, Sample> shares;
        std::map<std::size_t, double> misses;
        for (const auto& [unit, rows] : measured) {
            const auto [model, transition] = targets_[unit];
            const StudyModel& subject = options().models[model];
            const std::string& target = subject.machine->model().transitions[transition].name;
            const Sample& rival = rows.at(0);
            StudyPlot plot{subject.name + ", " + target + ": the front and the rival",
                           "F2 (inputs)",
                           "F1",
                           {{"mgeo", PlotSeries::Style::LineWithPoints}, {"kalaji"}}};
            Sample undominated;
            for (const Sample& row : rows) {
                if (row.empty()) {
                    continue;
                }
                PlotSeries& series = plot.series[&row == &rival ? 1 : 0];
                series.x.push_back(row.at(1));
                series.y.push_back(row.at(0));
                report.runs.rows.push_back({subject.name, target, series.name, row.at(0), row.at(1)});
                if (&row != &rival) {
                    undominated.push_back(!rival.empty() && rival != row && covers(rival, row) ? 0 : 100);
                }
            }
            table.rows.push_back({subject.name, target, rival.empty() ? NAN : rival[0], rival.empty() ? NAN : rival[1],
                                  static_cast<double>(undominated.size()), meanOf(undominated)});
            if (!undominated.empty()) {
                shares[model].push_back(meanOf(undominated));
                misses[model] += rival.empty() ? 1 : 0;
            }
            report.figures.push_back(
                {figureName("front", options().models, model) + "-" + std::to_string(transition + 1), plot.title,
                 svgOf(plot)});
        }
        StudyTable overview{
            "overview",
            "Undominated shares for each model",
            {"model", "targets with a front", "wholly undominated", "least share %", "missed by the rival"}};
        for (const auto& [model, sample] : shares) {
            overview.rows.push_back({options().models[model].name, static_cast<double>(sample.size()),
                                     static_cast<double>(std::ranges::count(sample, 100)), std::ranges::min(sample),
                                     misses[model]});
        }
        report.tables = {overview, table};
        return report;
    }

private:
    std::vector<StudyTarget> targets_ = targetsOf(options().models);
};

} // namespace

std::shared_ptr<const Study> makeKalajiStudy(StudyOptions options) {
    return std::make_shared<KalajiStudy>(std::move(options));
}

} // namespace pathfront::inline study
