#include "core/explore/reach.h"

#include "core/analysis/budgets.h"
#include "core/analysis/solver/solver_goal.h"
#include "core/explore/chaining.h"
#include "core/explore/descent/descent.h"
#include "core/explore/path_solving.h"
#include "core/explore/shortening.h"

#include <algorithm>

namespace pathfront::inline explore {
namespace {

class ReachSearch {
public:
    ReachSearch(const std::shared_ptr<const MoveRules>& rules, const Prover& prover, const ReachOptions& options,
                const std::stop_token& stop)
        : shared_(rules), rules_(*rules), machine_(rules->machine()), prover_(prover), options_(options), stop_(stop),
          graph_(rules, stop), wanted_(machine_->model(), options.closed) {}

    Reached run(std::span<const ReachTarget> reachTargets) && {
        constexpr int kShortShare = 50;
        const std::int64_t kLeastMoves = std::min<std::int64_t>(options_.budget / 3, budgets::kMovesOfTourLeg);
        for (const ReachTarget reachTarget : reachTargets) {
            if (auto reason = prover_.refute(reachTarget)) {
                reason_ = std::move(*reason);
            } else {
                open_.push_back(reachTarget);
                wanted_.add(reachTarget);
            }
        }
        if (graph_.start() == nullptr) {
            result_.infeasible = "the model faults before its first input";
        } else if (wanted_.achievedBy(*graph_.start()) > 0) {
            result_.witness.emplace();
        } else if (!(open_.empty()
                         ? prove()
                         : goOnFromTheApproach() || search(std::max(options_.budget / kShortShare, kLeastMoves)) ||
                               descend() || chain() || solve(approaches_) || prove() || solve(chained_) ||
                               solveLastSteps() || solveRepeated())) {
            search(options_.budget);
        }
        std::ranges::move(graph_.faultyInputs(), std::back_inserter(result_.faults));
        result_.evaluations += graph_.evaluations();
        if (result_.witness) {
            joinWaits(machine_, *result_.witness, [this](const Inputs& inputs) { return achieves(inputs); });
        }
        return std::move(result_);
    }

private:
    bool achieves(const Inputs& inputs) const {
        return std::ranges::any_of(open_, [&](ReachTarget reachTarget) {
            return SolverGoal(machine_->model(), reachTarget).replay(machine_, nullptr, inputs).achieved;
        });
    }

    std::vector<std::vector<int>> transitionsOf(const std::vector<Path>& paths) const {
        std::vector<std::vector<int>> all;
        for (const Path& path : paths) {
            std::vector<int>& fired = all.emplace_back(graph_.start()->fired.begin(), graph_.start()->fired.end());
            for (const MoveGraph::Move* move : path.moves) {
                fired.insert(fired.end(), move->fired.begin(), move->fired.end());
            }
        }
        return all;
    }

    // Each method says whether it found a test or a proof.
    bool goOnFromTheApproach() {
        if (!options_.approach || std::ssize(*options_.approach) >= options_.maxLength) {
            return false;
        }
        Inputs inputs = *options_.approach;
        const PathResult found = findPath(graph_, wanted_,
                                          {.from = graph_.after(graph_.start()->to, inputs),
                                           .taken = static_cast<int>(inputs.size()),
                                           .restartCost = std::nullopt,
                                           .maxLength = options_.maxLength,
                                           .budget = budgets::kMovesOfHastyLeg},
                                          stop_);
        if (found.path) {
            std::ranges::move(graph_.stimuli(found.path->moves), std::back_inserter(inputs));
            return keep(std::move(inputs));
        }
        return !rules_.triesEveryArgument() && (keep(solving().changingAWriter(inputs)) ||
                                                keep(solving().changingLastSteps(inputs, options_.solverShare)));
    }

    bool search(std::int64_t budget) {
        std::optional<ControlGuide> guide;
        if (const ControlGraph* control = options_.control) {
            std::vector<int> locations;
            for (const ReachTarget reachTarget : open_) {
                std::ranges::copy(control->locationsOf(reachTarget), std::back_inserter(locations));
            }
            guide.emplace(*control, control->distancesTo(locations));
        }
        const PathResult found =
            findPath(graph_, wanted_,
                     {.maxLength = options_.maxLength, .budget = budget, .guide = guide ? &*guide : nullptr}, stop_);
        if (found.path) {
            result_.witness = graph_.stimuli(found.path->moves);
            return true;
        }
        result_.infeasible = proofByExhaustion(rules_, found);
        approaches_ = transitionsOf(found.approaches);
        return result_.infeasible.has_value();
    }

    bool descend() {
        Descended found =
            explore::descend(shared_, open_, wanted_, rules_.slicer().sliceFor(open_), options_.budget, stop_);
        result_.evaluations += found.work;
        std::ranges::move(found.faults, std::back_inserter(result_.faults));
        if (!found.witness) {
            descended_ = std::move(found.nearest);
            return false;
        }
        const auto isAsGood = [this](const Inputs& inputs) { return !stop_.stop_requested() && achieves(inputs); };
        joinWaits(machine_, *found.witness, isAsGood);
        dropNeedless(*found.witness, options_.budget / 4, isAsGood);
        dropRepeats(machine_, *found.witness, options_.budget, isAsGood);
        result_.witness = std::move(found.witness);
        return std::ssize(*result_.witness) <= options_.maxLength;
    }

    bool chain() {
        PathResult found =
            ChainingSearch(*machine_, options_.closed)
                .find(graph_, wanted_, {.maxLength = options_.maxLength, .budget = options_.budget}, stop_);
        if (found.path) {
            result_.witness = graph_.stimuli(found.path->moves);
        }
        std::ranges::move(transitionsOf(found.approaches), std::back_inserter(chained_));
        return found.path.has_value();
    }

    bool keep(std::optional<Inputs> witness) {
        if (!witness) {
            return false;
        }
        result_.witness = std::move(witness);
        return true;
    }

    PathSolving solving() const { return {shared_, open_, wanted_, options_.closed, stop_}; }

    bool solve(const std::vector<std::vector<int>>& approaches) {
        return !rules_.triesEveryArgument() && std::ranges::any_of(approaches, [&](const std::vector<int>& path) {
            return keep(solving().along({}, path));
        });
    }

    bool solveLastSteps() {
        return !rules_.triesEveryArgument() && keep(solving().changingLastSteps(descended_, options_.solverShare));
    }

    bool solveRepeated() {
        return !approaches_.empty() && keep(solving().repeatingAStep(approaches_.front(), options_.solverShare));
    }

    bool prove() {
        while (!open_.empty()) {
            Prover::Answer answer = prover_.decide(open_.back(), stop_, options_.solverShare);
            if (!answer.infeasible) {
                keep(std::move(answer.witness));
                return result_.witness && std::ssize(*result_.witness) <= options_.maxLength;
            }
            reason_ = std::move(*answer.infeasible);
            open_.pop_back();
        }
        result_.infeasible = reason_;
        return true;
    }

    const std::shared_ptr<const MoveRules>& shared_;
    const MoveRules& rules_;
    const MachineRef& machine_;
    const Prover& prover_;
    const ReachOptions& options_;
    const std::stop_token& stop_;
    MoveGraph graph_;
    ReachTargetSet wanted_;
    std::vector<ReachTarget> open_;
    std::string reason_ = "no transition leads to it";
    std::vector<std::vector<int>> approaches_; ///< the transitions of the runs that came nearest
    std::vector<std::vector<int>> chained_;    ///< by way of what writes the variables of the guard in the way
    Inputs descended_;
    Reached result_;
};

} // namespace

Reached reach(const std::shared_ptr<const MoveRules>& rules, const Prover& prover,
              std::span<const ReachTarget> reachTargets, const ReachOptions& options, const std::stop_token& stop) {
    return ReachSearch(rules, prover, options, stop).run(reachTargets);
}

std::vector<bool> refutedTransitions(const Model& model, const Prover& prover) {
    std::vector<bool> refuted(model.transitions.size());
    for (int t = 0; t < std::ssize(refuted); ++t) {
        refuted[t] = prover.refute({ReachTarget::Kind::Transition, t}).has_value();
    }
    return refuted;
}

std::optional<std::string> proofByExhaustion(const MoveRules& rules, const PathResult& result) {
    if (!result.exhausted || !rules.triesEveryArgument() || !rules.triesEveryWait()) {
        return std::nullopt;
    }
    return "every configuration that could lead to it was visited, and none allows it";
}

} // namespace pathfront::inline explore
