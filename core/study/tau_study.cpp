#include "core/search/random.h"
#include "core/study/designs.h"
#include "core/study/plot.h"

#include <cmath>

// The tau study repeats the sweep by which Yano, Martins and de Sousa (2011) tuned M-GEO_vsl. It measures the
// hypervolume of every target's front for each tau from 1 to 5, in steps of 0.25. At full size that is ten runs of
// 100,000 evaluations for each tau and transition.

namespace pathfront::inline study {
namespace {

/// A unit is one run over all of a model's targets, with a row for each: its hypervolume.
class TauStudy : public Study {
public:
    using Study::Study;

    std::size_t units() const override { return options().models.size() * kTaus * runs(); }

    std::vector<Sample> measure(std::size_t unit, const std::stop_token& stop) const override {
        const auto [model, tau, run] = placeOf(unit);
        const MachineRef& machine = options().models[model].machine;
        const FrontOptions settings{.algorithm = Algorithm::Mgeo,
                                    .seed = Random::derive(options().seed, run),
                                    .evaluations = options().quick ? 3000 : 100'000,
                                    .restarts = options().quick ? 3 : 50,
                                    .tau = tau,
                                    .maxLength = kLongest};
        std::vector<Sample> rows;
        for (int target = 0; target < machine->model().declaredTransitions() && !stop.stop_requested(); ++target) {
            rows.push_back({hypervolumeOf(frontFor(machine, target, settings, stop), kLongest)});
        }
        return rows;
    }

    StudyReport report(const Measurements& measured) const override {
        StudyReport report{{"runs", "Each run's front", {"model", "tau", "run", "target", "hypervolume"}}};
        std::map<std::size_t, std::map<double, Sample>> means;
        for (const auto& [unit, rows] : measured) {
            const auto [model, tau, run] = placeOf(unit);
            const StudyModel& subject = options().models[model];
            Sample volumes;
            for (const Sample& row : rows) {
                report.runs.rows.push_back({subject.name, tau, static_cast<double>(run + 1),
                                            subject.machine->model().transitions.at(volumes.size()).name, row.at(0)});
                volumes.push_back(row.at(0));
            }
            means[model][tau].push_back(meanOf(volumes));
        }
        StudyTable sweep{"sweep",
                         "Hypervolume by tau: the mean over targets, and its spread over runs",
                         {"model", "tau", "mean", "sd"}};
        StudyTable best{"best", "The best tau for each model", {"model", "best tau", "hypervolume there", "at 3.75"}};
        StudyPlot plot{"Hypervolume against tau", "tau", "hypervolume (mean and sd over runs)"};
        for (auto& [model, byTau] : means) {
            PlotSeries& series =
                plot.series.emplace_back(PlotSeries{options().models[model].name, PlotSeries::Style::LineWithPoints});
            for (const auto& [tau, sample] : byTau) {
                series.x.push_back(tau);
                series.y.push_back(meanOf(sample));
                series.spread.push_back(standardDeviationOf(sample));
                sweep.rows.push_back({series.name, tau, series.y.back(), series.spread.back()});
            }
            const auto top = std::ranges::max_element(series.y) - series.y.begin();
            best.rows.push_back({series.name, series.x[top], series.y[top], meanOf(byTau[FrontOptions().tau])});
        }
        report.tables = {best, sweep};
        report.figures = {{"tau", plot.title, svgOf(plot)}};
        return report;
    }

private:
    static constexpr std::size_t kTaus = 17;
    static constexpr int kLongest = 99;

    struct TauCase {
        std::size_t model;
        double tau;
        std::size_t run;
    };

    std::size_t runs() const { return options().quick ? 3 : 10; }

    // Run by run, so that the whole curve appears early and then settles.
    TauCase placeOf(std::size_t unit) const {
        const std::size_t models = options().models.size();
        return {unit / kTaus % models, 1 + 0.25 * static_cast<double>(unit % kTaus), unit / kTaus / models};
    }
};

} // namespace

std::shared_ptr<const Study> makeTauStudy(StudyOptions options) {
    return std::make_shared<TauStudy>(std::move(options));
}

} // namespace pathfront::inline study
