#include "core/analysis/budgets.h"
#include "core/explore/reach.h"
#include "core/explore/readable.h"
#include "core/generate/faults/fault_log.h"
#include "core/generate/fronts/algorithms.h"
#include "core/generate/fronts/guided_beam.h"
#include "core/generate/fronts/guided_extremal.h"

// The guided search is the default way to find fronts, and gives a verdict on each target that it does not fire. It has
// the objectives of M-GEO_vsl (Yano, Martins and de Sousa, 2011), but is otherwise our own: it alternates extremal
// optimisation and beam search on a move graph, calls reach() for a target that has not fired, and at last offers each
// target the tests of the others. Each target and run has FrontOptions::evaluations, and up to 30% more for reach().
// See docs/algorithms.md.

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

    bool uses(FoundBy means) const { return !options.without.contains(means); }

    TargetGoal goalOf(std::size_t front) const {
        return {*machine, options.targets[front], dependence.setsOf(options.targets[front])};
    }
};

/// One run for one target.
class GuidedRun {
public:
    GuidedRun(const GuidedContext& context, std::size_t front, int run)
        : context_(context), options_(context.options), front_(front), run_(run), goal_(context.goalOf(front)),
          seed_(Random::derive(Random::derive(options_.seed, goal_.target()), run)), executor_(context.machine),
          space_(context.rules, goal_, options_.maxLength, context.job.stopToken()),
          extremal_(space_, options_.tau, seed_) {}

    void search() {
        const ReachTarget reachTarget{ReachTarget::Kind::Transition, goal_.target()};
        context_.sharedArchive.describe(front_, goal_);
        std::optional<std::string> infeasible = context_.prover.refute(reachTarget);
        if (space_.graph.start() == nullptr) {
            infeasible = "the model faults before its first input";
        } else if (!infeasible) {
            space_.evaluate({}, FoundBy::Mutation);
            mutate(0.05);
            const bool settled = beam(0.1, 0);
            if (space_.front().empty() && context_.uses(FoundBy::PathSearch)) {
                infeasible = reachOrRefute(reachTarget);
            }
            if (!infeasible && !settled) {
                beam(0.3, 1);
                beam(0.3, 0.4);
            }
            mutate(infeasible ? 0 : settled ? 0.05 : 0.25);
            post(true);
        }
        if (infeasible) {
            context_.sharedArchive.setInfeasible(front_, *infeasible);
        }
        if (context_.job.proceed()) {
            context_.sharedArchive.addEvaluations(0, options_.evaluations - std::min(counted_, options_.evaluations));
        }
    }

private:
    std::int64_t share(double fraction) const {
        return static_cast<std::int64_t>(fraction * static_cast<double>(options_.evaluations));
    }

    bool goesOn() { return context_.job.proceed() && !space_.exhausted(); }

    void mutate(double fraction) {
        const std::int64_t end = space_.evaluations + share(fraction);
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

    /// For a target that has not fired so far. Gives the reason if it never can.
    std::optional<std::string> reachOrRefute(ReachTarget reachTarget) {
        const ReachOptions limits{options_.maxLength, share(0.3), context_.closed};
        Reached reached = reach(context_.rules, context_.prover, {&reachTarget, 1}, limits, context_.job.stopToken());
        space_.evaluations += reached.evaluations;
        for (Inputs& inputs : reached.faults) {
            postFault(std::move(inputs));
        }
        if (reached.witness) {
            space_.evaluate(space_.walkOf(*reached.witness), FoundBy::PathSearch);
        }
        return std::move(reached.infeasible);
    }

    void postFault(Inputs inputs) {
        if (const FaultReport report = faultOf(context_.machine, std::move(inputs)); report.fault) {
            context_.sharedArchive.post(report, static_cast<std::int64_t>(front_) * options_.runs + run_);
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
            postFault(std::move(inputs));
        }
        const auto planned = [&](std::int64_t evaluations) { return std::min(evaluations, options_.evaluations); };
        context_.sharedArchive.addEvaluations(space_.evaluations - counted_,
                                              planned(space_.evaluations) - planned(counted_));
        counted_ = space_.evaluations;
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
    for (std::size_t i = 1; i < count && steps < budgets::kReplaysForTarget && context.job.proceed(); ++i) {
        for (const FrontPoint& point :
             found.fronts[(i % 2 == 1 ? front + (i + 1) / 2 : front + count - i / 2) % count]->points) {
            steps += std::ssize(point.stimuli);
            ++replays;
            goal.tally(executor, point.stimuli, [&](const Tally& sofar) {
                const std::span beginning = std::span(point.stimuli).first(sofar.inputs);
                if (sofar.firedTarget) {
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

} // namespace

void searchGuided(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job) {
    const GuidedContext context{machine, options, sharedArchive, job};
    const std::int64_t targets = std::ssize(options.targets);
    job.forEach(targets * options.runs, [&](std::int64_t index, int /*thread*/) {
        GuidedRun(context, index % targets, static_cast<int>(index / targets) + 1).search();
    });
    // Only now, so that what a target is offered does not depend on which thread was quicker.
    const FrontResult found = sharedArchive.result();
    job.forEach(context.uses(FoundBy::Sharing) && targets > 1 ? targets : 0, [&](std::int64_t front, int /*thread*/) {
        if (found.fronts[front]->infeasible.empty()) {
            takeFromOthers(context, found, front);
        }
    });
}

} // namespace pathfront::inline generate
