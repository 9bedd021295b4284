#pragma once

#include "core/explore/chaining.h"
#include "core/explore/reach.h"
#include "core/generate/mutants/kill_matrix.h"
#include "core/generate/mutants/known_ways.h"
#include "core/generate/mutants/random_walker.h"

// The mutant tour catches the easy mutants with few inputs. It is a greedy method of our own. It goes to the nearest
// transition with mutants that no output has shown, tries short random walks from there, and keeps the one that catches
// most for its length. It leaves a transition once no walk catches anything. Where it finds no way, or where a search
// would cost more than it could save, it starts again along a known one. Each advance costs a path search and perhaps
// chaining, with a budget linear in the transitions, and 12 to 48 walks.

namespace pathfront::inline generate {

class MutantTour {
public:
    /// See ReachOptions for the limit and the closed transitions. The budget is of steps, of mutants and of searches.
    MutantTour(const MutantSchema& schema, std::shared_ptr<const MoveRules> rules, const KnownWays& ways,
               KillMatrix& killMatrix, RandomWalker& walker, const ReachOptions& options, std::int64_t budget,
               std::stop_token stop);

    /// False when there is nowhere left to go.
    bool advance();

    /// The inputs that are likely to show a transition's open mutants; empty if it has none.
    std::vector<int> inputsLikelyToKill(int transition) const;

private:
    /// A way to a transition with open mutants.
    struct Leg {
        bool restarts = false;
        Inputs inputs;
        int transition = 0;
    };

    bool hasWorkLeft() const { return killMatrix_.evaluations() + graph_->evaluations() + pastWork_ < budget_; }

    std::optional<Leg> legOf(const PathResult& found) const;
    std::optional<Leg> knownLeg();
    std::optional<Leg> nextLeg();
    /// False if the leg's transition is not worth another visit.
    bool probe(const Leg& leg);
    void catchUp(std::size_t known);

    const MutantSchema& schema_;
    std::shared_ptr<const MoveRules> rules_;
    const Machine& machine_;
    const KnownWays& ways_;
    KillMatrix& killMatrix_;
    RandomWalker& walker_;
    int maxLength_;
    std::int64_t budget_;
    std::int64_t pastWork_ = 0; ///< of graphs that were given up
    std::stop_token stop_;
    std::vector<std::vector<int>> mutantsOf_; ///< by transition
    ReachTargetSet reachTargets_;
    ChainingSearch chainer_;
    std::unique_ptr<MoveGraph> graph_;
    MoveGraph::NodeId node_ = 0; ///< at the end of the kill matrix's present test, like the executor
    Executor executor_;
    Executor scout_; ///< goes ahead of it
    Configuration start_;
    std::size_t firstLeg_ = 0; ///< inputs with which the present test got to its first catch
    int nextKnown_ = 0;        ///< no transition before it has both open mutants and a known way
};

} // namespace pathfront::inline generate
