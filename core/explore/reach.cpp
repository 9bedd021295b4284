#include "core/explore/reach.h"

#include "core/analysis/solver/path_solver.h"
#include "core/analysis/timing.h"
#include "core/explore/chaining.h"

#include <algorithm>

namespace pathfront::inline explore {
namespace {

class ReachSearch {
public:
    ReachSearch(const std::shared_ptr<const MoveRules>& rules, const Prover& prover, const ReachOptions& options,
                const std::stop_token& stop)
        : rules_(*rules), machine_(rules->machine()), prover_(prover), options_(options), stop_(stop),
          graph_(rules, stop), wanted_(machine_->model(), options.closed) {}

    Reached run(std::span<const ReachTarget> reachTargets) && {
        constexpr int kShortShare = 50;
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
        } else if (!(open_.empty() ? prove()
                                   : search(options_.budget / kShortShare) || chain() || solve(approaches_) ||
                                         prove() || solve(chained_))) {
            search(options_.budget);
        }
        result_.faults = graph_.faultyInputs();
        result_.evaluations = graph_.evaluations();
        return std::move(result_);
    }

private:
    // Each of these four says whether it found a test or a proof.

    bool search(std::int64_t budget) {
        PathResult found = findPath(graph_, wanted_, {.maxLength = options_.maxLength, .budget = budget}, stop_);
        if (found.path) {
            result_.witness = graph_.stimuli(found.path->moves);
            return true;
        }
        result_.infeasible = proofByExhaustion(rules_, found);
        approaches_ = std::move(found.approaches);
        return result_.infeasible.has_value();
    }

    bool chain() {
        PathResult found =
            ChainingSearch(*machine_, options_.closed)
                .find(graph_, wanted_, {.maxLength = options_.maxLength, .budget = options_.budget}, stop_);
        if (found.path) {
            result_.witness = graph_.stimuli(found.path->moves);
        }
        chained_ = std::move(found.approaches);
        return found.path.has_value();
    }

    bool solve(const std::vector<Path>& approaches) {
        return !rules_.triesEveryArgument() &&
               std::ranges::any_of(approaches, [&](const Path& approach) { return solveAlong(approach); });
    }

    bool prove() {
        while (!open_.empty()) {
            Prover::Answer answer = prover_.decide(open_.back(), stop_);
            if (!answer.infeasible) {
                result_.witness = std::move(answer.witness);
                return result_.witness && std::ssize(*result_.witness) <= options_.maxLength;
            }
            reason_ = std::move(*answer.infeasible);
            open_.pop_back();
        }
        result_.infeasible = reason_;
        return true;
    }

    bool solveAlong(const Path& approach) {
        std::vector<int> path(graph_.start()->fired.begin(), graph_.start()->fired.end());
        for (const MoveGraph::Move* move : approach.moves) {
            path.insert(path.end(), move->fired.begin(), move->fired.end());
        }
        const Model& model = machine_->model();
        const auto endState = [&] { return path.empty() ? model.initial : model.transitions[path.back()].target; };
        std::ranges::copy(withWaits(*machine_, wanted_.wayFrom(endState())), std::back_inserter(path));
        return std::ranges::any_of(open_, [&](ReachTarget reachTarget) {
            std::vector<int> lead = path;
            if (reachTarget.kind == ReachTarget::Kind::Transition) {
                std::ranges::copy(withWaits(*machine_, std::array{reachTarget.index}), std::back_inserter(lead));
                lead.pop_back();
            }
            const auto witness = stateOf(model, reachTarget) == endState()
                                     ? solvePath(machine_, nullptr, lead, {model, reachTarget}, stop_)
                                     : std::nullopt;
            result_.witness = witness ? witness : result_.witness;
            return witness.has_value();
        });
    }

    const MoveRules& rules_;
    const MachineRef& machine_;
    const Prover& prover_;
    const ReachOptions& options_;
    const std::stop_token& stop_;
    MoveGraph graph_;
    ReachTargetSet wanted_;
    std::vector<ReachTarget> open_;
    std::string reason_ = "no transition leads to it";
    std::vector<Path> approaches_;
    std::vector<Path> chained_; ///< by way of what writes the variables of the guard in the way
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
    if (!result.exhausted || !rules.triesEveryArgument()) {
        return std::nullopt;
    }
    return "every configuration that could lead to it was visited, and none allows it";
}

} // namespace pathfront::inline explore
