#pragma once

#include "core/explore/chaining.h"
#include "core/explore/reach.h"
#include "core/generate/mutants/kill_matrix.h"
#include "core/generate/mutants/random_walker.h"

namespace pathfront::inline generate {

/// Goes to the nearest transition with mutants that no output has shown, tries short random walks from there, and
/// keeps the one that catches most for its length. It leaves a transition once no walk catches anything.
class MutantTour {
public:
    /// See ReachOptions for the limit and the closed transitions.
    MutantTour(const MutantSchema& schema, std::shared_ptr<const MoveRules> rules, KillMatrix& killMatrix,
               RandomWalker& walker, const ReachOptions& options, std::stop_token stop);

    /// False when there is nowhere left to go.
    bool advance();

    /// The inputs that are likely to show a transition's open mutants; empty if it has none.
    std::vector<int> tellingInputs(int transition) const;

private:
    bool probe(const Path& path, int transition);
    void catchUp(std::size_t known);

    const MutantSchema& schema_;
    std::shared_ptr<const MoveRules> rules_;
    const Machine& machine_;
    KillMatrix& killMatrix_;
    RandomWalker& walker_;
    int maxLength_;
    std::stop_token stop_;
    std::vector<std::vector<int>> mutantsOf_; ///< by transition
    ReachTargetSet reachTargets_;
    ChainingSearch chainer_;
    std::unique_ptr<MoveGraph> graph_;
    MoveGraph::NodeId node_ = 0; ///< at the end of the bag's present test, like the executor
    Executor executor_;
    Configuration start_;
};

} // namespace pathfront::inline generate
