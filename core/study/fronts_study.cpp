#include "core/model/name_table.h"
#include "core/study/designs.h"
#include "core/study/plot.h"

// The fronts study repeats the main table of Yano, Martins and de Sousa (2011), for any algorithms: coverage, the size
// of fronts, and the evaluations that found their points. It also compares the algorithms' hypervolumes by a rank-sum
// test. It costs one search with the algorithm's default budget for each transition and algorithm.

namespace pathfront::inline study {
namespace {

/// A unit is one target and algorithm. Its first row is the hypervolume, and each further one the evaluation that found
/// a point.
class FrontsStudy : public Study {
public:
    using Study::Study;

    std::size_t units() const override { return targets_.size() * options().algorithms.size(); }

    std::vector<Sample> measure(std::size_t unit, const std::stop_token& stop) const override {
        const auto [model, transition] = targets_[unit / options().algorithms.size()];
        FrontOptions settings = FrontOptions::defaultsFor(options().algorithms[unit % options().algorithms.size()]);
        settings.seed = options().seed;
        if (options().quick) {
            settings.evaluations /= 20;
            settings.restarts /= 10;
            settings.runs = 1;
        }
        const TargetFront front = frontFor(options().models[model].machine, transition, settings, stop);
        std::vector<Sample> rows{{hypervolumeOf(front, FrontOptions().maxLength)}};
        for (const FrontPoint& point : front.points) {
            rows.push_back({static_cast<double>(point.evaluation)});
        }
        return rows;
    }

    StudyReport report(const Measurements& measured) const override {
        StudyReport report{{"runs",
                            "Each target's front",
                            {"model", "algorithm", "target", "points", "hypervolume", "mean evaluations to a point"}}};
        std::map<std::size_t, std::map<std::size_t, Group>> groups;
        for (const auto& [unit, rows] : measured) {
            const auto [model, transition] = targets_[unit / options().algorithms.size()];
            const std::size_t algorithm = unit % options().algorithms.size();
            Sample found;
            std::transform(rows.begin() + 1, rows.end(), std::back_inserter(found),
                           [](const Sample& row) { return row.at(0); });
            Group& group = groups[model][algorithm];
            group.places.push_back(transition + 1);
            group.volumes.push_back(rows.at(0).at(0));
            group.sizes.push_back(static_cast<double>(found.size()));
            group.covered.push_back(found.empty() ? 0 : 100);
            group.evaluations.insert(group.evaluations.end(), found.begin(), found.end());
            const StudyModel& subject = options().models[model];
            report.runs.rows.push_back({subject.name, nameOf(algorithm),
                                        subject.machine->model().transitions[transition].name, group.sizes.back(),
                                        group.volumes.back(), meanOf(found)});
        }
        StudyTable table{"fronts",
                         "Coverage, size of fronts and evaluations",
                         {"model", "CCS", "algorithm", "coverage %", "mean front size", "sd",
                          "mean evaluations to a point", "mean hypervolume"}};
        StudyTable tests{"comparisons",
                         "Rank-sum test and effect size on the targets' hypervolumes",
                         {"model", "first", "second", "p", "A12"}};
        for (const auto& [model, byAlgorithm] : groups) {
            const StudyModel& subject = options().models[model];
            StudyPlot plot{"Hypervolume of each front: " + subject.name, "target, by its place in the model",
                           "hypervolume"};
            for (const auto& [algorithm, group] : byAlgorithm) {
                table.rows.push_back({subject.name, static_cast<double>(subject.machine->model().ccs()),
                                      nameOf(algorithm), meanOf(group.covered), meanOf(group.sizes),
                                      standardDeviationOf(group.sizes), meanOf(group.evaluations),
                                      meanOf(group.volumes)});
                plot.series.push_back({nameOf(algorithm), PlotSeries::Style::Points, group.places, group.volumes});
                for (auto other = byAlgorithm.upper_bound(algorithm); other != byAlgorithm.end(); ++other) {
                    const auto [p, a12] = rankSum(group.volumes, other->second.volumes);
                    tests.rows.push_back({subject.name, nameOf(algorithm), nameOf(other->first), p, a12});
                }
            }
            report.figures.push_back({figureName("hypervolume", options().models, model), plot.title, svgOf(plot)});
        }
        report.tables = {table, tests};
        return report;
    }

private:
    /// One model and algorithm; by target, but for `evaluations`, which is by point.
    struct Group {
        Sample places;
        Sample volumes;
        Sample sizes;
        Sample covered;
        Sample evaluations;
    };

    std::string nameOf(std::size_t algorithm) const { return nameIn(kAlgorithmNames, options().algorithms[algorithm]); }

    std::vector<StudyTarget> targets_ = targetsOf(options().models);
};

} // namespace

std::shared_ptr<const Study> makeFrontsStudy(StudyOptions options) {
    return std::make_shared<FrontsStudy>(std::move(options));
}

} // namespace pathfront::inline study
