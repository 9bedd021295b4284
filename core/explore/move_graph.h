#pragma once

#include "core/engine/cells_table.h"
#include "core/explore/argument_finder.h"
#include "core/explore/watch_recorder.h"

#include "core/engine/inputs.h"
#include "core/explore/key_table.h"
#include <limits>
#include <memory_resource>
#include <unordered_map>

// The move graph holds the configurations that a machine can reach and the steps worth taking between them. It is the
// textbook explicit state space, built only as far as a search asks, with a few chosen arguments standing for all.
// Variables that can no longer decide a guard, a watch or a fault are set back to their first values, which merges
// configurations that behave alike. The whole graph may be exponential in the variables. Time and memory grow with the
// nodes that are expanded, and the caller bounds them by evaluations() and bytes().

namespace pathfront::inline explore {

/// For one thread; what it holds depends only on the calls made to it.
///
/// Overflow of a plain counter that nothing reads goes unseen, so replay what is kept.
class MoveGraph {
public:
    using NodeId = int;

    /// A step that does not fault, and fires a transition or has a watch hold.
    struct Move {
        int input = kNoInput;
        CellsTable::Id arguments = 0;
        NodeId to = 0;
        std::span<const int> fired;
        std::span<const int> watches; ///< that held in the step
        int index = 0;                ///< among all moves of the graph, from 0
    };

    /// A step that faulted.
    struct FaultingStep {
        Fault fault;
        NodeId from = 0;
        Stimulus stimulus;
    };

    MoveGraph(std::shared_ptr<const MoveRules> rules, std::stop_token stop = {});

    /// What happens before the first input; null if that faults.
    const Move* start() const { return start_; }

    /// For each transition and watch of the node's state, a move with readable arguments if any were found; and where
    /// arguments are stored and read by later guards, more with values on either side of those guards' boundaries.
    /// Waits end on the next deadline or 1 ms before it, and each token that is held is tried, a stale and a false one
    /// too. Moves stay where they are for the life of the graph.
    std::span<const Move> moves(NodeId node);
    /// For a state with too many moves to work them all out: those for some reach targets, and one to each other state.
    std::span<const Move> someMoves(NodeId node, std::span<const ReachTarget> reachTargets);
    /// Any other step; null if it faults or is no move.
    const Move* follow(NodeId node, const Stimulus& stimulus);
    /// Where some inputs lead. One that is no move changes nothing.
    NodeId after(NodeId node, std::span<const Stimulus> inputs);

    NodeId after(NodeId node, const Stimulus& stimulus) { return after(node, std::span(&stimulus, 1)); }

    int state(NodeId node) const { return nodes_[node].state; }

    /// Nodes with equal variables have equal ids.
    CellsTable::Id variablesId(NodeId node) const { return nodes_[node].variables; }

    /// The first node that differs from it in nothing but the numbers of its tokens or a shift of time, and so has the
    /// same future.
    NodeId canonicalNode(NodeId node) const { return likenesses_.empty() ? node : likenesses_[node]; }

    /// Good until the graph next grows.
    const Cells& variables(NodeId node) const { return variables_[nodes_[node].variables]; }

    Stimulus stimulus(const Move& move) const { return {move.input, arguments_[move.arguments]}; }

    Inputs stimuli(std::span<const Move* const> moves) const;

    /// Of the nodes in a state, the one with the shortest route(), if there is any.
    std::optional<NodeId> nearestIn(int state) const { return nearest_[state]; }

    /// The shortest way from the start to a node among the steps taken so far.
    std::vector<Stimulus> route(NodeId node) const;

    /// Each fault met, with the step nearest the start that caused it.
    const std::vector<FaultingStep>& faults() const { return faults_; }

    /// The same as inputs from the start.
    std::vector<std::vector<Stimulus>> faultyInputs() const;

    /// Steps executed and guards tried so far, a solver call counting as one.
    std::int64_t evaluations() const;
    /// Roughly the memory held. Start a new graph when it is too much.
    std::size_t bytes() const;

private:
    struct Node {
        int state = 0;
        CellsTable::Id variables = 0;
        std::optional<std::span<const Move>> moves;
        int depth = std::numeric_limits<int>::max(); ///< by the step below
        NodeId parent = 0;
        int input = kNoInput;
        CellsTable::Id arguments = 0;
    };

    void loadNode(NodeId node);
    void addMovesOn(NodeId node, const MoveRules::Reaction& reaction);
    void addMovesFor(NodeId node, ReachTarget reachTarget, int input);
    void addWithEachToken(NodeId node, int input, const Cells& arguments);
    std::span<const Move> keepFound();
    void noteLikeness(NodeId node);
    std::optional<Move> take(NodeId node, int input, const Cells& arguments);
    bool isFound(const Move& move);
    void add(NodeId node, int input, const Cells& arguments);
    Move arrive(CellsTable::Id before, bool changed);
    template <typename T>
    std::span<const T> keep(std::span<const T> items);

    std::shared_ptr<const MoveRules> rules_;
    Executor executor_;
    ArgumentFinder finder_;
    WatchRecorder watcher_;
    std::vector<int> timesHeld_;           ///< by watch, among the moves of the node in hand
    std::optional<CellsTable::Id> loaded_; ///< the variables that the executor holds

    std::vector<Node> nodes_;
    std::vector<std::optional<NodeId>> nearest_; ///< by state
    std::unordered_map<std::uint64_t, NodeId> nodeIds_;
    CellsTable variables_;
    CellsTable arguments_;
    CellsTable shapes_; ///< variables with their tokens renumbered, and the state
    std::vector<NodeId> firstOfShape_;
    std::vector<NodeId> likenesses_; ///< by node; empty without tokens and `now`
    std::pmr::monotonic_buffer_resource arena_;
    std::size_t arenaBytes_ = 0;
    const Move* start_ = nullptr;
    std::vector<Move> found_; ///< of the node in hand
    KeyTable foundByHash_;    ///< only while there are many
    int moveCount_ = 0;
    std::vector<FaultingStep> faults_;
    std::int64_t faultySteps_ = 0;
    std::int64_t steps_ = 0;
};

} // namespace pathfront::inline explore
