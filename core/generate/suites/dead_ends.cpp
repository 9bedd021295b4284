#include "core/generate/suites/dead_ends.h"

#include "core/analysis/budgets.h"
#include "core/explore/reach.h"
#include "core/explore/systems.h"
#include "core/model/chart/hierarchy.h"

#include <unordered_set>

namespace pathfront::inline generate {
namespace {

MachineRef startingIn(const Machine& machine, int state, const Cells& variables) {
    Model model = machine.model();
    model.initial = state;
    for (Variable& variable : model.variables) {
        variable.initial = machine.valueOf(variables, variable.offset, *variable.type);
    }
    return std::make_shared<Machine>(std::move(model));
}

class DeadEndFinder {
public:
    DeadEndFinder(const InitialCoverage& initialCoverage, Job& job)
        : initialCoverage_(initialCoverage), machine_(*initialCoverage.tourContext.rules->machine()),
          model_(machine_.model()), job_(job), graph_(initialCoverage.tourContext.rules, job.stopToken()),
          endings_(model_, initialCoverage.tourContext.closed), told_(model_.states.size()),
          proofsTried_(model_.states.size()) {
        for (int t = 0; t < std::ssize(model_.transitions); ++t) {
            if (endsTheMachine(model_.states[model_.transitions[t].written().target]) &&
                !model_.transitions[t].hidden && !initialCoverage.tourContext.closed[t]) {
                endings_.add(reachTargets_.emplace_back(ReachTarget{ReachTarget::Kind::Transition, t}));
            }
        }
    }

    std::vector<DeadEnd> run() && {
        std::vector<NodeId> candidates = nodesFrom(graph_.start()->to, budgets::kMovesNearStart);
        for (const Inputs& test : initialCoverage_.tests) {
            NodeId node = graph_.start()->to;
            for (const Stimulus& stimulus : test) {
                if (const MoveGraph::Move* move = graph_.follow(node, stimulus)) {
                    noteStep(node, *move);
                    candidates.push_back(node = move->to);
                }
            }
        }
        std::vector<DeadEnd> found;
        for (const NodeId node : candidates) {
            const int state = shownState(node);
            if (!told_[state] && !endsTheMachine(model_.states[state]) && !ending_.contains(node) && job_.proceed() &&
                examined_.insert(node).second && isDeadEnd(node)) {
                found.push_back(describe(node));
            }
        }
        return found;
    }

private:
    using NodeId = MoveGraph::NodeId;

    /// In a statechart, the innermost active one outside all regions.
    int shownState(NodeId node) const {
        return model_.isChart()
                   ? static_cast<int>(graph_.variables(node).cells[model_.variables[model_.places.front()].offset]) - 1
                   : graph_.state(node);
    }

    /// The nearest first.
    std::vector<NodeId> nodesFrom(NodeId first, std::size_t budget) {
        Explorer explorer(MoveSystem{graph_, first});
        std::size_t moves = 0;
        const auto note = [&](NodeId from, const MoveGraph::Move* move) {
            ++moves;
            noteStep(from, *move);
            return false;
        };
        explorer.search(note, [&] { return explorer.expanded() + moves < budget && job_.proceed(); });
        std::vector<NodeId> nodes;
        std::ranges::transform(explorer.visits(), std::back_inserter(nodes), &Explorer<MoveSystem>::Visit::node);
        return nodes;
    }

    void noteStep(NodeId from, const MoveGraph::Move& move) {
        if (endings_.achievedBy(move) == 0 && !ending_.contains(graph_.canonicalNode(move.to))) {
            sources_[graph_.canonicalNode(move.to)].push_back(from);
            return;
        }
        for (std::vector<NodeId> pending{from}; !pending.empty();) {
            const NodeId node = pending.back();
            pending.pop_back();
            ending_.insert({node, graph_.canonicalNode(node)});
            std::ranges::copy(std::exchange(sources_[graph_.canonicalNode(node)], {}), std::back_inserter(pending));
        }
    }

    bool isCutOff(int state) { return endings_.distances()[state] == ReachTargetSet::kOutOfReach; }

    bool isDeadEnd(NodeId node) {
        if (isCutOff(graph_.state(node))) {
            return true;
        }
        if (workLeft_ <= 0) {
            return false;
        }
        const PathResult way = findPath(
            graph_, endings_, {.from = node, .restartCost = std::nullopt, .budget = budgets::kMovesToFinalState},
            job_.stopToken());
        workLeft_ -= way.work;
        if (!way.path) {
            return proofByExhaustion(*initialCoverage_.tourContext.rules, way) || isProvedDeadEnd(node);
        }
        for (const MoveGraph::Move* move : way.path->moves) {
            noteStep(std::exchange(node, move->to), *move);
        }
        return false;
    }

    /// By asking the usual question of a copy of the machine that starts there.
    bool isProvedDeadEnd(NodeId node) {
        if (proofsLeft_ == 0 || ++proofsTried_[shownState(node)] > budgets::kDeadEndProofsInOneState) {
            return false;
        }
        --proofsLeft_;
        const MachineRef copy = startingIn(machine_, graph_.state(node), graph_.variables(node));
        const Prover prover(copy, job_.stopToken());
        const ReachOptions options{.budget = budgets::kMovesToProveDeadEnd,
                                   .closed = refutedTransitions(copy->model(), prover)};
        const Reached found =
            reach(std::make_shared<MoveRules>(copy), prover, reachTargets_, options, job_.stopToken());
        if (!found.infeasible && !found.witness) {
            proofsLeft_ /= 2; // what could not be decided here is likely to be as hard nearby
        }
        return found.infeasible.has_value();
    }

    DeadEnd describe(NodeId node) {
        DeadEnd end{translate(machine_, *initialCoverage_.tourContext.goals->real(), graph_.route(node)),
                    {},
                    isCutOff(graph_.state(node))};
        for (const NodeId later : nodesFrom(node, budgets::kMovesInDeadEnd)) {
            if (const int state = shownState(later); !told_[state] && !endsTheMachine(model_.states[state])) {
                told_[state] = true;
                end.states.push_back(state);
            }
        }
        return end;
    }

    const InitialCoverage& initialCoverage_;
    const Machine& machine_;
    const Model& model_;
    Job& job_;
    MoveGraph graph_;
    std::vector<ReachTarget> reachTargets_; ///< the transitions into final states
    ReachTargetSet endings_;
    std::unordered_set<NodeId> ending_; ///< nodes with a known way to a final state
    std::unordered_set<NodeId> examined_;
    std::unordered_map<NodeId, std::vector<NodeId>> sources_; ///< of the nodes that are not known to end
    std::vector<bool> told_;
    std::vector<int> proofsTried_;
    std::int64_t workLeft_ = budgets::kMovesOfDeadEnds;
    int proofsLeft_ = budgets::kDeadEndProofs;
};

} // namespace

std::vector<DeadEnd> findDeadEnds(const InitialCoverage& initialCoverage, Job& job) {
    const bool ends = std::ranges::any_of(initialCoverage.tourContext.goals->real()->model().states, endsTheMachine);
    return ends && job.proceed() ? DeadEndFinder(initialCoverage, job).run() : std::vector<DeadEnd>();
}

} // namespace pathfront::inline generate
