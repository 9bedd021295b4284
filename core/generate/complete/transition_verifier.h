#pragma once

#include "core/generate/complete/convergence_graph.h"
#include "core/generate/complete/separator_pool.h"

// The verifier adds tests until each transition is proved right in every system that passes them and has at most K
// states more than the table's n. The proof is that of the SPY and SPYH methods.
//
// First the n states' nodes are made apart in pairs, so that the system has n different states for them. A node is
// *identified* if it is apart from all of those but its own. Now take a transition with the node u and the target t.
// For every word x of up to K inputs, ux and tx are identified, and made apart from the nodes before them on those two
// ways where the model's states differ. If u and t behaved differently, each of the K + 1 pairs along a shortest word
// that shows it would need a further state. So they behave alike, and the transition is verified.
//
// The choice of words is our own. A rival's node knows every word that runs over verified transitions, so each state
// can use the words that suit it best, and not only harmonised ones. A word is chosen by what it adds to the tests,
// what the rivals need for it, where it ends, and what is left to separate. It takes O(n p^(K+1)) such choices for p
// inputs.

namespace pathfront::inline generate {

/// What may differ from one attempt to the next. None of it can make a suite incomplete.
struct VerifierPolicy {
    SeparatorPool* pool = nullptr; ///< without one, all words are harmonised
    bool startsHarmonised = true;  ///< the states' nodes are, even with a pool
    int rivalWeight = 8;           ///< of an input that a rival's node needs, in the pool's units
    std::vector<int> endValues;    ///< for each state, what a test that ends there is likely to save, in those units
};

class TransitionVerifier {
public:
    /// It adds nothing more once the tests cost more than `largestCost`, and its proofs then fail.
    TransitionVerifier(const MealyTable& table, const std::vector<std::vector<InputWord>>& identifiers,
                       const VerifierPolicy& policy, ConvergenceGraph& graph, int extraStates,
                       std::int64_t largestCost);

    /// Makes the states' nodes apart, which must come first.
    bool separateStates();

    bool verify(int transition);

    /// Does so only if that takes no further input.
    bool verifyIfShown(int transition);

    std::int64_t work() const { return work_; }

private:
    using Position = ConvergenceGraph::Position;

    /// A word from a state's node.
    struct Trail {
        int start = 0;
        InputWord word;
    };

    struct Choice {
        InputWord word;
        MealyStateSet separated;
        int score = 0;
    };

    bool mayAdd() const { return isAdding_ && graph_.cost() <= largestCost_; }

    Position positionOf(const Trail& trail) const;
    bool prove(int transition);
    bool send(const Trail& trail, std::span<const int> word);
    ConvergenceGraph::Quote quote(const Trail& trail, std::span<const int> word);
    bool identifyAll(Trail& trail, int depth);
    bool identify(const Trail& trail);
    bool sendIdentifier(const Trail& trail, int state);
    bool separateFromStates(const Trail& trail);
    void consider(const Trail& trail, int state, const MealyStateSet& rivals, std::span<const int> word,
                  const MealyStateSet& separated, int end, Choice& best);
    void considerEnds(const Trail& trail, int state, const MealyStateSet& rivals, int node, InputWord& way,
                      int& nodesLeft, Choice& best);
    bool separateAlongWays(std::vector<Trail>& trails);
    bool separateFromExtraState(const Trail& extra);
    bool differsFromExtraState(Position position, Position extra, const std::vector<bool>& leadsToState) const;
    bool separate(const Trail& first, const Trail& second);
    void collectSeparators(Position position, int rival, InputWord& way, std::vector<InputWord>& found) const;

    const MealyTable& table_;
    const std::vector<std::vector<InputWord>>& identifiers_;
    const VerifierPolicy& policy_;
    ConvergenceGraph& graph_;
    int extraStates_;
    std::int64_t largestCost_;
    std::vector<int> arrivalsLeft_; ///< transitions into each state that are still to be verified
    bool isAdding_ = true;
    InputWord joined_;
    std::int64_t work_ = 0;
};

} // namespace pathfront::inline generate
