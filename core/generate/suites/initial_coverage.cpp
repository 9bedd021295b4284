#include "core/generate/suites/initial_coverage.h"

#include "core/analysis/budgets.h"
#include "core/analysis/firing_conditions.h"
#include "core/explore/portfolio.h"
#include "core/generate/suites/coverage.h"
#include "core/model/print/printer.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

/// A copy in which no move graph spends work on the watches that ranges refute.
MachineRef withoutRefutedWatches(const MachineRef& machine, const Prover& prover) {
    if (machine->model().watches.empty()) {
        return machine;
    }
    Model model = machine->model();
    for (int w = 0; w < std::ssize(model.watches); ++w) {
        if (prover.refute({ReachTarget::Kind::Watch, w})) {
            // The condition stays behind the `false`, so that both machines number their strings alike.
            Expr& condition = model.watches[w].condition;
            condition = formulas::binary(Operator::And, formulas::truth(false), std::move(condition));
            model.numberConditions(condition);
        }
    }
    return std::make_shared<Machine>(std::move(model));
}

class InitialCoverageSearch {
public:
    InitialCoverageSearch(const GoalSet& goals, const InitialCoverageOptions& options, Job& job)
        : goals_(goals.goals()), model_(goals.machine()->model()), options_(options), job_(job),
          result_{.prover = std::make_shared<Prover>(goals.machine(), job.stopToken())}, prover_(*result_.prover) {
        result_.tourContext = {.goals = &goals,
                               .rules = std::make_shared<MoveRules>(withoutRefutedWatches(goals.machine(), prover_)),
                               .closed = refutedTransitions(model_, prover_),
                               .maxLength = options.maxLength};
        result_.tourContext.measureDepths();
        result_.infeasible.resize(goals_.size());
        result_.reasons.resize(goals_.size());
    }

    InitialCoverage run() && {
        if (!Executor(result_.tourContext.rules->machine()).start()) {
            result_.faults.emplace_back();
            result_.infeasible = options_.wanted;
            std::ranges::fill(result_.reasons, "the model faults before its first input");
            return std::move(result_);
        }
        tour_.emplace(result_.tourContext, options_.wanted, TourStyle{}, job_.stopToken());
        refuteByRanges();
        extendTour();
        if (tour_->openGoals() > 0) {
            decideTheRest();
        }
        result_.tests = tour_->tests();
        std::ranges::move(tour_->faults(), std::back_inserter(result_.faults));
        result_.evaluations += tour_->evaluations();
        return std::move(result_);
    }

private:
    void decideTheRest() {
        std::vector<Portfolio::Goal> all;
        std::ranges::transform(goals_, std::back_inserter(all), &CoverGoal::reachTargets);
        Portfolio portfolio(result_.tourContext.rules, prover_, std::move(all),
                            {.maxLength = options_.maxLength,
                             .approachTo = [this](int state) { return tour_->approachTo(state); },
                             .isAsWritten = true},
                            job_);
        const double effort = options_.share * job_.effort();
        // A tour that has got nowhere from one new test is not likely to from the next.
        for (int toSkip = 0, pause = 0; tour_->openGoals() > 0 && portfolio.hasWorkWithin(effort) && job_.proceed();) {
            const std::int64_t before = tour_->steps();
            take(portfolio.advance(nearestOpenGoals(), effort));
            result_.tourContext.closed = portfolio.closed();
            refuteCutOff();
            if (const std::int64_t adopted = tour_->steps(); adopted > before && toSkip-- == 0) {
                extendTour();
                toSkip = pause = tour_->steps() > adopted ? 0 : 2 * pause + 1;
            }
        }
        for (const int goal : openGoals()) {
            if (result_.reasons[goal].empty() && job_.proceed()) {
                result_.reasons[goal] = portfolio.whyUndecided(goal);
            }
        }
        result_.faults = portfolio.takeFaults();
        result_.evaluations = portfolio.evaluations();
        result_.isFaultless = portfolio.provedFaultless();
    }

    std::vector<int> openGoals() const {
        std::vector<int> open;
        for (int goal = 0; goal < std::ssize(goals_); ++goal) {
            if (tour_->isOpen(goal)) {
                open.push_back(goal);
            }
        }
        return open;
    }

    void report() const {
        if (options_.report) {
            options_.report(wanted_ - tour_->openGoals() - proofs_, proofs_);
        }
    }

    void noteProof(int goal, const std::string& reason) {
        tour_->close(goal);
        ++proofs_;
        result_.infeasible[goal] = true;
        result_.reasons[goal] = goals_[goal].ifInfeasible.empty() ? reason : goals_[goal].ifInfeasible;
        for (const ReachTarget reachTarget : goals_[goal].reachTargets) {
            if (reachTarget.kind == ReachTarget::Kind::Transition) {
                result_.tourContext.closed[reachTarget.index] = true;
            }
        }
    }

    void refuteByRanges() {
        for (const int goal : openGoals()) {
            const std::vector<ReachTarget>& reachTargets = goals_[goal].reachTargets;
            if (reachTargets.empty()) {
                noteProof(goal, "no transition leads to it");
            } else if (std::ranges::all_of(reachTargets, [&](ReachTarget reachTarget) {
                           return prover_.refute(reachTarget).has_value();
                       })) {
                noteProof(goal, prover_.refute(reachTargets.front()).value_or(""));
            }
        }
        refuteCutOff();
    }

    /// Of the nearest state with one of its reach targets; kOutOfReach if there is no way to any.
    int depthOf(int goal) const {
        int least = ReachTargetSet::kOutOfReach;
        for (const ReachTarget reachTarget : goals_[goal].reachTargets) {
            if (const int depth = result_.tourContext.depths[stateOf(model_, reachTarget)]; depth >= 0) {
                least = std::min(least, depth);
            }
        }
        return least;
    }

    void refuteCutOff() {
        result_.tourContext.measureDepths();
        for (const int goal : openGoals()) {
            if (depthOf(goal) == ReachTargetSet::kOutOfReach) {
                const State& state = model_.states[stateOf(model_, goals_[goal].reachTargets.front())];
                noteProof(goal, "every way to " + (state.hidden ? "it" : printName(state.name)) +
                                    " needs a transition that can never fire");
            }
        }
        report();
    }

    void extendTour() {
        const std::int64_t budget = budgets::kMovesOfTourLeg + 20 * std::ssize(model_.transitions);
        while (tour_->openGoals() > 0 && job_.proceed()) {
            const std::int64_t before = tour_->work();
            if (!tour_->advance(budget)) {
                if (const auto proof = proofByExhaustion(*result_.tourContext.rules, tour_->lastSearch())) {
                    std::ranges::for_each(openGoals(), [&](int goal) { noteProof(goal, *proof); });
                }
                break;
            }
            result_.work += tour_->work() - before;
            result_.hardestWork = std::max(result_.hardestWork, tour_->work() - before);
            report();
        }
    }

    // What becomes of these often settles those behind them.
    std::vector<int> nearestOpenGoals() const {
        std::vector<int> open = openGoals();
        std::ranges::stable_sort(open, {}, [&](int goal) { return depthOf(goal); });
        return open;
    }

    void take(std::vector<Portfolio::Answer> answers) {
        // A long test may meet the goals of shorter ones on its way.
        std::ranges::stable_sort(answers, std::greater(), [](const Portfolio::Answer& answer) {
            return answer.reached.witness ? answer.reached.witness->size() : 0;
        });
        for (const auto& [goal, reached] : answers) {
            if (!tour_->isOpen(goal)) {
                continue;
            }
            if (reached.infeasible) {
                noteProof(goal, *reached.infeasible);
            } else {
                tour_->adopt(*reached.witness);
            }
        }
    }

    const std::vector<CoverGoal>& goals_;
    const Model& model_;
    const InitialCoverageOptions& options_;
    Job& job_;
    InitialCoverage result_;
    const Prover& prover_;
    std::optional<Tour> tour_;
    int wanted_ = static_cast<int>(std::count(options_.wanted.begin(), options_.wanted.end(), true));
    int proofs_ = 0;
};

} // namespace

InitialCoverage initialCoverage(const GoalSet& goals, const InitialCoverageOptions& options, Job& job) {
    return InitialCoverageSearch(goals, options, job).run();
}

std::vector<Goal> verdictsOn(const InitialCoverage& found, std::span<const InvariantStatus> invariants, FaultLog& log,
                             Job& job) {
    const GoalSet& goals = *found.tourContext.goals;
    RefutedGoals refuted{goals.real(), goals.machine(), *found.prover, {}, invariants, found.isFaultless};
    for (std::size_t i = 0; i < found.infeasible.size(); ++i) {
        if (found.infeasible[i]) {
            refuted.reachTargets.push_back(goals.goals()[i].reachTargets);
        }
    }
    const std::vector<VerdictPastFaults> second = findBlockedGoals(refuted, log, job);
    auto next = second.begin();
    std::vector<Goal> verdicts;
    for (std::size_t i = 0; i < found.infeasible.size(); ++i) {
        const VerdictPastFaults own = found.infeasible[i] ? *next++ : VerdictPastFaults{GoalStatus::Unknown};
        verdicts.push_back({goals.goals()[i].name, own.status, own.reason.empty() ? found.reasons[i] : own.reason});
    }
    return verdicts;
}

void logFaults(const InitialCoverage& found, FaultLog& log) {
    logFaults(*found.tourContext.goals, found.faults, log);
    logFaults(*found.tourContext.goals, found.tests, log);
}

} // namespace pathfront::inline generate
