#pragma once

#include "core/generate/complete/mealy_table.h"

#include <cstdint>

// The convergence graph (Simão, Petrenko and Yevtushenko, 2012; Soucha and Bogdanov, 2018) holds what a growing set of
// tests shows about any system that passes them. Node s stands for all sequences that are proved to lead the system to
// the same state as the shortest way to s does. A verified transition joins two such nodes; below any other hangs the
// tree of all that the tests send after it. Verifying a transition folds its tree into its target's node, at a cost in
// proportion to the tree.
//
// The graph also writes the tests. A word can be sent from a state at the end of any test that is proved to lead
// there, which often saves a reset and the way from the start.

namespace pathfront::inline generate {

class ConvergenceGraph {
public:
    static constexpr int kNone = -1;

    /// At first only the transitions of the access tree are verified. The given tests are cut where an input is not
    /// allowed, and are never continued.
    ConvergenceGraph(const MealyTable& table, const AccessTree& access, std::span<const InputWord> given,
                     int maxLength);

    bool isState(int node) const { return node >= 0 && node < table_.states; }

    bool isVerified(int transition) const { return isState(rows_[transition]); }

    bool endsATest(int node) const { return nodes_[node].test != kNone; }

    /// A mark for the caller, which passes to the node that this one is folded into.
    bool isIdentified(int node) const { return isState(node) || (node != kNone && nodes_[node].isIdentified); }

    void setIdentified(int node) { nodes_[node].isIdentified = true; }

    int child(int node, int input) const {
        if (node < table_.states) {
            return rows_[table_.indexOf(node, input)];
        }
        int next = nodes_[node].child;
        while (next != kNone && nodes_[next].input != input) {
            next = nodes_[next].sibling;
        }
        return next;
    }

    int after(int node, std::span<const int> word) const {
        for (std::size_t i = 0; i < word.size() && node != kNone; ++i) {
            node = child(node, word[i]);
        }
        return node;
    }

    /// Calls `holds(input, child)` until it is true.
    template <typename Holds>
    bool anyChild(int node, const Holds& holds) const {
        if (node < table_.states) {
            for (int input = 0; input < table_.inputs; ++input) {
                if (const int next = child(node, input); next != kNone && holds(input, next)) {
                    return true;
                }
            }
            return false;
        }
        for (int next = nodes_[node].child; next != kNone; next = nodes_[next].sibling) {
            if (holds(nodes_[next].input, next)) {
                return true;
            }
        }
        return false;
    }

    /// A node with the state that the model is in there.
    struct Position {
        int node = kNone;
        int state = 0;
    };

    /// Whether the tests get different outputs for some word from the two, so that they differ in the system too.
    bool areApart(Position first, Position second) const { return areApart(first, second, kLongestWitness); }

    /// How a word would be sent.
    struct Quote {
        int cost = 0;        ///< in resets and inputs; 0 if the graph has the word
        int usedEnd = kNone; ///< the state in which the test ends that would be continued
    };

    /// Unless `looksForWay`, it takes the way to the state to begin with a reset, which is quicker to work out.
    Quote quote(int state, std::span<const int> word, bool looksForWay = true);

    /// Whether a new test could send so many inputs from a state.
    bool hasRoom(int state, std::size_t inputs) const {
        return access_.depth[state] + inputs <= static_cast<std::size_t>(maxLength_);
    }

    /// Makes the tests send a word from a state, unless they do.
    void add(int state, std::span<const int> word);

    /// The caller has proved that the transition leads the system to the state of its target.
    void verify(int transition);

    const std::vector<InputWord>& tests() const { return tests_; }

    std::int64_t cost() const { return cost_; }

    std::int64_t work() const { return work_; }

    /// For each state, how many tests have ended there, and what continuing them has saved.
    struct Ends {
        int count = 0;
        std::int64_t saved = 0;
    };

    const std::vector<Ends>& ends() const { return ends_; }

private:
    static constexpr int kLongestWitness = 1000;

    struct Node {
        int input = 0;
        int child = kNone;
        int sibling = kNone;
        int test = kNone; ///< the first of those that end here
        bool isIdentified = false;
    };

    /// The inputs that lead from the end of a test to a state, over verified transitions.
    struct Way {
        int node = kNone; ///< where that test ends; none for a new test
        int test = kNone;
        InputWord inputs; ///< left empty for a new test
        int cost = 0;
    };

    /// A word is sent from its input `from` on, either after the way to `state` or at the end of a test.
    struct Route {
        Quote quote;
        int state = 0;
        std::size_t from = 0;
        int node = kNone;
        int test = kNone;
    };

    bool areApart(Position first, Position second, int depth) const;
    Route routeOf(int state, std::span<const int> word, bool looksForWay);
    const Way& wayTo(int state, int inputsAfter);
    int testWithRoom(int node, int inputs) const;
    int insert(int node, std::span<const int> word);
    void attach(int parent, int node);
    void putEnd(int node, int test);
    void takeEnd(int node, int test);
    void addArrival(int transition);

    const MealyTable& table_;
    const AccessTree& access_;
    int maxLength_;
    std::vector<Node> nodes_;
    std::vector<int> rows_;                  ///< the children of the states' nodes
    std::vector<std::vector<int>> arrivals_; ///< verified transitions into each state, one from each other state
    std::vector<InputWord> tests_;
    std::vector<int> nextTest_; ///< that ends at the same node
    std::vector<Ends> ends_;
    std::int64_t cost_ = 0;
    mutable std::int64_t work_ = 0;

    Way way_;
    int wayTarget_ = kNone;   ///< none once way_ is out of date
    std::vector<int> onward_; ///< the transition by which the search for a way left each state
    std::vector<int> queue_;
};

} // namespace pathfront::inline generate
