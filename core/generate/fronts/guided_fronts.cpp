#include "core/analysis/budgets.h"
#include "core/explore/portfolio.h"
#include "core/explore/readable.h"
#include "core/generate/faults/fault_log.h"
#include "core/generate/fronts/algorithms.h"
#include "core/generate/fronts/guided_beam.h"
#include "core/generate/fronts/guided_extremal.h"
#include "core/generate/fronts/guided_tours.h"
#include "core/generate/fronts/targets.h"
#include "core/generate/goal_tracking.h"
#include <cmath>
#include <numeric>
#include <ranges>

// The guided search is the default way to find fronts, and gives a verdict on each target that it does not fire. It has
// the objectives of M-GEO_vsl (Yano, Martins and de Sousa, 2011), but is otherwise our own: it alternates extremal
// optimisation and beam search on a move graph, adds tours where those fall short, and at last offers each target the
// tests of the others. Each target and run has FrontOptions::evaluations. The targets that do not fire early on go to
// the portfolio together, and the search goes on from its tests. See docs/algorithms.md.

namespace pathfront::inline generate {
namespace {

struct GuidedContext {
    const MachineRef& machine;
    const FrontOptions& options;
    SharedArchive& sharedArchive;
    Job& job;
    Dependence dependence{machine->model(), options.control};
    std::shared_ptr<const MoveRules> rules = std::make_shared<MoveRules>(machine);
    Prover prover{machine, job.stopToken()};
    std::vector<bool> closed = refutedTransitions(machine->model(), prover);

    mutable std::pair<std::once_flag, std::optional<GuidedTours>> madeTours;

    const GuidedTours& tours() const {
        std::call_once(madeTours.first, [&] { madeTours.second.emplace(rules, closed, options.maxLength); });
        return *madeTours.second;
    }

    void postFault(Inputs inputs, std::int64_t order) const {
        if (const FaultReport report = faultOf(machine, std::move(inputs)); report.fault) {
            sharedArchive.post(report, order);
        }
    }

    bool uses(FoundBy means) const { return !options.without.contains(means); }

    TargetGoal goalOf(std::size_t front) const { return {*machine, options.targets[front], dependence}; }
};

/// One run for one target.
class GuidedRun {
public:
    GuidedRun(const GuidedContext& context, std::size_t front, int run)
        : context_(context), options_(context.options), front_(front), run_(run), goal_(context.goalOf(front)),
          seed_(Random::derive(Random::derive(options_.seed, goal_.target()), run)), executor_(context.machine),
          space_(context.rules, goal_, options_.maxLength, context.job.stopToken()),
          extremal_(space_, options_.tau, seed_) {}

    /// From a test that fires the target, if one is given. False if the target is left to the portfolio.
    bool search(const Inputs* approach) {
        context_.sharedArchive.describe(front_, goal_);
        std::optional<std::string> infeasible =
            refuteTarget(context_.machine->model(), context_.prover, goal_.target());
        if (space_.graph.start() == nullptr) {
            infeasible = "the model faults before its first input";
        } else if (!infeasible) {
            space_.evaluate({}, FoundBy::Mutation);
            if (approach != nullptr) {
                space_.evaluate(space_.walkOf(*approach), FoundBy::PathSearch);
            }
            mutate(0.05);
            const bool settled = beam(0.1, 0);
            if (space_.front().empty() && approach == nullptr && context_.uses(FoundBy::PathSearch)) {

                post(true);
                return false;
            }
            if (!settled) {
                tour();
                beam(0.3, 1);
                beam(0.3, 0.4);
            }
            mutate(settled ? 0.05 : 0.25);
            post(true);
            addLimitsOfTheStates();
        }
        if (infeasible) {
            context_.sharedArchive.setInfeasible(front_, *infeasible);
        }
        return true;
    }

    /// The evaluations that it has counted toward the progress.
    std::int64_t progress() const { return std::min(counted_, options_.evaluations); }

private:
    /// Of the budget. Many targets with long fronts give each other most of their points.
    double partToUse() const {
        constexpr double kPointsAtFullBudget = 3000;
        const double points = static_cast<double>(options_.targets.size()) * goal_.affectingCount();
        const bool shares = context_.uses(FoundBy::Sharing) && options_.targets.size() > 1;
        return shares ? std::min(kPointsAtFullBudget / points, 1.0) : 1;
    }

    std::int64_t share(double fraction) const {
        return static_cast<std::int64_t>(partToUse() * fraction * static_cast<double>(options_.evaluations));
    }

    bool goesOn() { return context_.job.proceed() && !space_.exhausted(); }

    void mutate(double fraction) {
        // On long walks a mutation costs the most and finds the least.
        constexpr double kAffectingAtFullBudget = 64;
        const double part = std::min(kAffectingAtFullBudget / goal_.affectingCount(), partToUse());
        const std::int64_t end = space_.evaluations + share(fraction * part);
        const std::int64_t perRestart = share(0.01) / options_.restarts * 3 + 1;
        while (context_.uses(FoundBy::Mutation) && space_.evaluations < end && goesOn()) {
            extremal_.restart();
            for (const std::int64_t until = std::min(end, space_.evaluations + perRestart);
                 space_.evaluations < until && goesOn();) {
                extremal_.step();
            }
            if (space_.evaluations - counted_ > budgets::kReplaysForTarget / 10) {
                post(false);
            }
        }
        post(false);
    }

    bool beam(double fraction, double emphasis) {
        const bool settled = context_.uses(FoundBy::Beam) && goesOn() &&
                             searchBeam(space_, share(fraction), emphasis, Random::derive(seed_, space_.evaluations));
        post(false);
        return settled;
    }

    void tour() {
        const auto mostAffecting = [&] {
            double least = goal_.affectingCount();
            std::ranges::for_each(space_.front(),
                                  [&](const auto& entry) { least = std::min(least, entry.objectives[0]); });
            return goal_.affectingCount() - static_cast<int>(least);
        };
        // A beam is at its best on a small model, where a tour would add nothing.
        constexpr int kFewAffecting = 32;
        if (!context_.uses(FoundBy::Tour) || space_.front().empty() || goal_.affectingCount() <= kFewAffecting) {
            return;
        }
        const auto shortest =
            std::ranges::min_element(space_.front(), {}, [](const auto& entry) { return entry.objectives[1]; });
        const Inputs approach = space_.graph.stimuli(shortest->solution.walk);
        for (int style = 0; style < GuidedTours::kStyles && goesOn(); ++style) {
            if (style + 1 < GuidedTours::kStyles || mostAffecting() < goal_.affectingCount()) {
                const Inputs inputs = context_.tours().tourFor(goal_, approach, style, seed_, context_.job.stopToken());
                space_.evaluate(space_.walkOf(inputs), FoundBy::Tour);
            }
        }
        post(false);
    }

    /// Whatever the guards, a test must get to the target's state, and without inputless transitions it fires one
    /// transition for each input.
    void addLimitsOfTheStates() {
        const Model& model = context_.machine->model();
        context_.sharedArchive.addProvedLimits(front_, space_.mostAffecting);
        if (!context_.machine->hasInputless()) {
            ReachTargetSet target(model, context_.closed);
            std::ranges::for_each(reachTargetsOf(model, goal_.target()), [&](ReachTarget way) { target.add(way); });
            std::vector<int> limits(goal_.affectingCount());
            for (int inputs = target.distances()[model.initial] + 1; inputs < std::ssize(limits); ++inputs) {
                limits[inputs] = inputs;
            }
            context_.sharedArchive.addProvedLimits(front_, limits);
        }
    }

    // The graph forgets variables that nothing reads, so the scores that count are those of a real execution.
    void post(bool last) {
        for (const auto& [objectives, evaluation] : std::exchange(space_.admitted, {})) {
            context_.sharedArchive.recordInHistory(front_, goal_, {objectives, run_, evaluation});
        }
        std::vector<const GuidedSpace::Solution*> found;
        for (const auto& entry : space_.front()) {
            if (last || entry.solution.evaluation > counted_) {
                found.push_back(&entry.solution);
            }
        }
        std::ranges::stable_sort(found, {}, [](const auto* solution) { return solution->walk.size(); });
        std::int64_t steps = last && context_.job.proceed() ? budgets::kReplaysForTarget : 0;
        for (const GuidedSpace::Solution* solution : found) {
            std::vector<Stimulus> stimuli = space_.graph.stimuli(solution->walk);
            Tally tally = goal_.tally(executor_, stimuli);
            const std::int64_t length = std::ssize(stimuli) + 1;
            steps -= length * makeReadable(*context_.rules, stimuli, steps / length, [&] {
                         const Tally other = goal_.tally(executor_, stimuli);
                         const bool asGood =
                             other.inputs == tally.inputs && covers(goal_.objectives(other), goal_.objectives(tally));
                         tally = asGood ? other : tally;
                         return asGood;
                     });
            context_.sharedArchive.post(front_, goal_,
                                        {goal_.objectives(tally), run_, solution->evaluation, solution->means,
                                         readabilityCostOf(*context_.rules, stimuli)},
                                        [&] { return stimuli; });
        }
        for (Inputs& inputs : last ? space_.graph.faultyInputs() : std::vector<Inputs>()) {
            context_.postFault(std::move(inputs), static_cast<std::int64_t>(front_) * options_.runs + run_);
        }
        const std::int64_t before = progress();
        const std::int64_t more = space_.evaluations - std::exchange(counted_, space_.evaluations);
        context_.sharedArchive.addEvaluations(more, progress() - before);
    }

    const GuidedContext& context_;
    const FrontOptions& options_;
    std::size_t front_;
    int run_;
    TargetGoal goal_;
    std::uint64_t seed_;
    Executor executor_;
    GuidedSpace space_;
    GuidedExtremal extremal_;
    std::int64_t counted_ = 0;
};

/// Offers one target the points of the others, its neighbours in the file first, and every beginning of those.
void takeFromOthers(const GuidedContext& context, const FrontResult& found, std::size_t front) {
    const TargetGoal goal = context.goalOf(front);
    Executor executor(context.machine);
    std::int64_t steps = 0;
    std::int64_t replays = 0;
    const std::vector<FrontHistoryEntry>& history = found.fronts[front]->history;
    const std::int64_t after = std::max<std::int64_t>(
        history.empty() ? 0 : history.back().when - (context.options.runs - 1) * context.options.evaluations, 0);
    const std::size_t count = found.fronts.size();
    // Most beginnings are beaten by a shorter point of the target's own, and need not wait for the archive's lock.
    std::vector<double> bestBelow(1, HUGE_VAL);
    for (const FrontPoint& point : found.fronts[front]->points) {
        bestBelow.resize(std::max(bestBelow.size(), point.stimuli.size() + 2), HUGE_VAL);
        bestBelow[point.stimuli.size() + 1] = std::min(bestBelow[point.stimuli.size() + 1], point.f1);
    }
    std::partial_sum(bestBelow.begin(), bestBelow.end(), bestBelow.begin(), std::ranges::min);
    for (std::size_t i = 1; i < count && steps < budgets::kReplaysForTarget && context.job.proceed(); ++i) {
        for (const FrontPoint& point :
             found.fronts[(i % 2 == 1 ? front + (i + 1) / 2 : front + count - i / 2) % count]->points) {
            steps += std::ssize(point.stimuli);
            ++replays;
            int affecting = 0;
            goal.tally(executor, point.stimuli, [&](const Tally& sofar) {
                const std::span beginning = std::span(point.stimuli).first(sofar.inputs);
                if (std::exchange(affecting, sofar.affecting) < sofar.affecting && sofar.firedTarget &&
                    goal.objectives(sofar)[0] < bestBelow[std::min(beginning.size(), bestBelow.size() - 1)]) {
                    context.sharedArchive.post(front, goal,
                                               {goal.objectives(sofar), context.options.runs, after + replays,
                                                FoundBy::Sharing, readabilityCostOf(*context.rules, beginning)},
                                               [&] { return std::vector(beginning.begin(), beginning.end()); });
                }
            });
        }
    }
    context.sharedArchive.addEvaluations(replays, 0);
}

class GuidedSearch {
public:
    explicit GuidedSearch(const GuidedContext& context)
        : context_(context), options_(context.options), archive_(context.sharedArchive), job_(context.job),
          progress_(options_.targets.size() * options_.runs) {}

    void run(const std::function<void(bool)>& judgeRefuted) {
        std::vector<int> open(options_.targets.size());
        std::iota(open.begin(), open.end(), 0);
        search(open, {});
        shareTests();
        const FrontResult found = archive_.result();
        std::erase_if(open, [&](int front) {
            return !found.fronts[front]->points.empty() || !found.fronts[front]->infeasible.empty();
        });
        if (open.empty() || !context_.uses(FoundBy::PathSearch) || !job_.proceed()) {
            judgeRefuted(false);
        } else {
            decide(std::move(open), judgeRefuted);
        }
        for (std::int64_t index = 0; index < std::ssize(progress_) && job_.proceed(); ++index) {
            finish(index);
        }
    }

private:
    void finish(std::int64_t index) {
        archive_.addEvaluations(0, options_.evaluations - std::exchange(progress_[index], options_.evaluations));
    }

    void search(const std::vector<int>& fronts, const std::map<int, Inputs>& approaches) {
        job_.forEach(std::ssize(fronts) * options_.runs, [&](std::int64_t index, int /*thread*/) {
            const int front = fronts[index % std::ssize(fronts)];
            const int run = static_cast<int>(index / std::ssize(fronts));
            const std::int64_t place = std::int64_t{front} * options_.runs + run;
            archive_.addEvaluations(0, -progress_[place]);
            GuidedRun guided(context_, front, run + 1);
            const bool isDone = guided.search(approaches.contains(front) ? &approaches.at(front) : nullptr);
            progress_[place] = guided.progress();
            if (isDone && job_.proceed()) {
                finish(place);
            }
        });
    }

    // Only between the searches, so that what a target is offered does not depend on which thread was quicker.
    void shareTests() {
        const FrontResult found = archive_.result();
        const auto targets = std::ssize(options_.targets);
        job_.forEach(context_.uses(FoundBy::Sharing) && targets > 1 ? targets : 0,
                     [&](std::int64_t front, int /*thread*/) {
                         if (found.fronts[front]->infeasible.empty()) {
                             takeFromOthers(context_, found, front);
                         }
                     });
    }

    void decide(std::vector<int> open, const std::function<void(bool)>& judgeRefuted) {
        std::vector<Portfolio::Goal> goals;
        goals.reserve(options_.targets.size());
        for (const int target : options_.targets) {
            goals.push_back(reachTargetsOf(context_.machine->model(), target));
        }
        Portfolio portfolio(context_.rules, context_.prover, std::move(goals),
                            {.maxLength = options_.maxLength, .isAsWritten = true}, job_);
        // A verdict gets at least the default work, however few evaluations the fronts have.
        const double share = std::max(static_cast<double>(options_.evaluations) / options_.effort.value_or(1) /
                                          FrontOptions::kDefaultEvaluations,
                                      1.0);
        job_.repeatUntilDecided([&] {
            std::map<int, Inputs> approaches;
            for (const double effort = share * job_.effort();
                 !open.empty() && portfolio.hasWorkWithin(effort) && job_.proceed();) {
                const std::int64_t before = portfolio.evaluations();
                for (auto& [front, reached] : portfolio.advance(open, effort)) {
                    take(front, std::move(reached), approaches);
                    std::erase(open, front);
                }
                archive_.addEvaluations(portfolio.evaluations() - before, 0);
            }
            for (Inputs& inputs : portfolio.takeFaults()) {
                context_.postFault(std::move(inputs), std::ssize(progress_) + 1);
            }
            for (const int front : job_.proceed() ? open : std::vector<int>()) {
                archive_.setUnknown(front, portfolio.whyUndecided(front));
            }
            judgeRefuted(portfolio.provedFaultless());
            if (const auto fronts = std::views::keys(approaches); !fronts.empty()) {
                search({fronts.begin(), fronts.end()}, approaches);
            }
            return std::ranges::all_of(open, [&](int front) { return portfolio.needsLongerTest(front); });
        });
    }

    void take(int front, Reached reached, std::map<int, Inputs>& approaches) {
        if (reached.infeasible) {
            // The proof's own reason would speak of markers.
            const Model& model = context_.machine->model();
            const int target = options_.targets[front];
            archive_.setInfeasible(front, isTransitionTarget(model, target)
                                              ? *reached.infeasible
                                              : whyNeverMet(model, goalOfTarget(model, target)));
            return;
        }
        const Inputs& inputs = *reached.witness;
        // At once, so that a stop does not lose it.
        const TargetGoal goal = context_.goalOf(front);
        Executor executor(context_.machine);
        archive_.post(front, goal,
                      {goal.objectives(goal.tally(executor, inputs)), 1, 1, FoundBy::PathSearch,
                       readabilityCostOf(*context_.rules, inputs)},
                      [&] { return inputs; });
        archive_.addProvedLimits(front, std::vector<int>(reached.isShortest ? inputs.size() : 0));
        approaches[front] = inputs;
    }

    const GuidedContext& context_;
    const FrontOptions& options_;
    SharedArchive& archive_;
    Job& job_;
    std::vector<std::int64_t> progress_; ///< by target and run: the evaluations that count as done
};

} // namespace

void searchGuided(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job,
                  const std::function<void(bool)>& judgeRefuted) {
    GuidedSearch({machine, options, sharedArchive, job}).run(judgeRefuted);
}

} // namespace pathfront::inline generate
