#include "core/generate/budget/mutant_fronts.h"

#include <numeric>

namespace pathfront::inline generate {
std::vector<Inputs> MutantFronts::seedsOf(const TargetFront& front, std::int64_t inputs) const {
    std::int64_t all = 0;
    for (const FrontPoint& point : front.points) {
        all += std::ssize(point.stimuli);
    }
    const auto stride = static_cast<std::size_t>(all / std::max<std::int64_t>(inputs, 1) + 1);
    std::vector<Inputs> seeds;
    for (std::size_t i = 0; i < front.points.size(); ++i) {
        if (i % stride == 0 || i + 1 == front.points.size()) {
            seeds.push_back(translate(*marked_, *machine_, front.points[i].stimuli));
        }
    }
    return seeds;
}

Inputs MutantFronts::toMarked(std::span<const Stimulus> test) const {
    return translate(*machine_, *marked_, {test.begin(), test.end()});
}

MutantFronts::MutantFronts(const MachineRef& machine, const MachineRef& marked, const FrontOptions& options)
    : machine_(machine), marked_(marked), options_(options), steps_(options.targets.size()),
      done_(options.targets.size()) {
    constexpr std::int64_t kTargetsAtFullBudget = 4;
    stepsOfTarget_ = options.evaluations * options.runs * kStepsOfEvaluation * kTargetsAtFullBudget /
                     std::max(std::ssize(options.targets), kTargetsAtFullBudget);
    for (const int target : options.targets) {
        fronts_.push_back(std::make_shared<const TargetFront>(TargetFront{.target = target, .mutants = 0}));
    }
}

void MutantFronts::compile() {
    space_.emplace(machine_);
}

void MutantFronts::search(const FrontResult& byDependence, Job& job) {
    const Dependence dependence(marked_->model(), options_.control);
    const auto isDue = [&](std::size_t place) {
        return !byDependence.fronts[place]->points.empty() && fronts_[place]->points.empty();
    };
    const auto goalAt = [&](std::size_t place) { return TargetGoal(*marked_, options_.targets[place], dependence); };
    job.forEach(std::ssize(fronts_), [&](std::int64_t place, int /*thread*/) {
        if (isDue(place)) {
            searchOne(place, *byDependence.fronts[place], goalAt(place), job);
        }
    });

    const CatchRules rules;
    SuiteDraft draft(*space_, rules, {}, 0, {});
    for (std::size_t place = 0; place < fronts_.size(); ++place) {
        if (isDue(place)) {
            const FrontPoint& shortest = byDependence.fronts[place]->points.front();
            const TestPrefix test{draft.score(translate(*marked_, *machine_, shortest.stimuli)),
                                  static_cast<int>(shortest.stimuli.size())};
            const SuitePoint point{test.length, static_cast<int>(test.catches().size()), {test}, shortest.foundBy};
            publish(place, goalAt(place), std::array{std::make_shared<const SuitePoint>(point)}, 0);
        }
    }
}

void MutantFronts::searchOne(std::size_t place, const TargetFront& seeds, const TargetGoal& goal, Job& job) {
    constexpr int kIdleRounds = 4;
    constexpr int kStepsOfSeedInput = 200;
    CatchRules rules{.maxLength = options_.maxLength};
    rules.meetsTarget = [&](std::span<const Stimulus> test) {
        Executor executor(marked_);
        std::optional<int> first;
        goal.tally(executor, toMarked(test),
                   [&](const Tally& sofar) { first = !first && sofar.firedTarget ? sofar.inputs : first; });
        return first;
    };
    CatchSearch search(*space_, std::move(rules),
                       {.seed = Random::derive(options_.seed, options_.targets[place]),
                        .tau = options_.tau,
                        .mutates = !options_.without.contains(FoundBy::Mutation),
                        .stepsOfTask = std::min(CatchSearch::kStepsOfTask, stepsOfTarget_ / CatchSearch::kTasks / 2)},
                       job);
    search.addTests(seedsOf(seeds, stepsOfTarget_ / kStepsOfSeedInput), FoundBy::Sharing);
    publish(place, goal, search.points(), search.evaluations());
    for (int idle = 0; idle < kIdleRounds * job.effort() && search.evaluations() < stepsOfTarget_ && job.proceed();) {
        // Several targets keep the threads busy by themselves.
        idle = search.makeRound(fronts_.size() == 1) ? 0 : idle + 1;
        publish(place, goal, search.points(), search.evaluations());
    }
    const std::scoped_lock lock(mutex_);
    done_[place] = job.stopToken().stop_requested() ? done_[place] : 1;
}

void MutantFronts::publish(std::size_t place, const TargetGoal& goal, std::span<const SuitePointRef> points,
                           std::int64_t steps) {
    const int mutants = static_cast<int>(space_->mutants.size());
    TargetFront front{.target = options_.targets[place],
                      .affectingCount = goal.affectingCount(),
                      .history = fronts_[place]->history,
                      .mutants = mutants};
    const std::int64_t known = front.history.empty() ? -1 : front.history.back().when;
    Executor executor(marked_);
    for (const SuitePointRef& point : points) {
        const Inputs test = toMarked(point->tests.front().inputs());
        const FrontPoint& added =
            front.points.emplace_back(FrontPoint{.f1 = static_cast<double>(mutants - point->caught),
                                                 .f2 = static_cast<double>(point->inputs),
                                                 .affectingFired = goal.tally(executor, test).affecting,
                                                 .run = 1,
                                                 .evaluation = point->evaluation / kStepsOfEvaluation + 1,
                                                 .stimuli = test,
                                                 .foundBy = point->foundBy,
                                                 .caught = point->caught});
        if (added.evaluation > known) {
            front.history.push_back({added.evaluation, added.f1, added.f2});
        }
    }
    const std::scoped_lock lock(mutex_);
    fronts_[place] = std::make_shared<const TargetFront>(std::move(front));
    steps_[place] = steps;
    done_[place] = std::min(static_cast<double>(steps) / static_cast<double>(stepsOfTarget_ + 1), 0.99);
}

FrontResult MutantFronts::applyTo(FrontResult byDependence) const {
    constexpr double kShareOfDependence = 0.25;
    const std::scoped_lock lock(mutex_);
    double left = 0;
    for (std::size_t place = 0; place < fronts_.size(); ++place) {
        // A target without tests keeps its verdict.
        if (!byDependence.fronts[place]->points.empty()) {
            byDependence.fronts[place] = fronts_[place];
            left += 1 - done_[place];
        } else {
            left += 1 - byDependence.progress;
        }
    }
    byDependence.evaluations += std::reduce(steps_.begin(), steps_.end()) / kStepsOfEvaluation;
    byDependence.progress =
        1 - kShareOfDependence * (1 - byDependence.progress) -
        (1 - kShareOfDependence) * left / static_cast<double>(std::max<std::size_t>(fronts_.size(), 1));
    return byDependence;
}

} // namespace pathfront::inline generate
