#include "core/generate/paths/complete_paths.h"
#include "core/generate/paths/path_data.h"
#include "core/model/traversal.h"
#include "core/study/cost_report.h"
#include "core/study/designs.h"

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
