#pragma once

#include "core/engine/tracer.h"
#include "core/explore/move_graph.h"

// The product runs a right machine and a wrong one on the same inputs, to see whether an output tells them apart. The
// wrong one is another machine, or the same in another configuration. Searching it is the textbook way to a
// distinguishing sequence. Each input costs a step of both machines, and the pairs of configurations may be as many as
// the square of one machine's.

namespace pathfront::inline explore {

class Product {
public:
    struct Configurations {
        Configuration right;
        Configuration wrong;
    };

    struct Response {
        bool faultless = false; ///< neither faulted, and the right machine allows the input
        bool ignored = false;   ///< by the right machine
        /// In its outputs. So does another machine that faults; but a fault of the same machine is the model's own.
        bool differs = false;
    };

    Product(const MachineRef& right, const MachineRef& wrong) : right_(right), wrong_(wrong) {}

    Response start();

    Response send(const Stimulus& stimulus) { return send(stimulus, std::span(&stimulus, 1)); }

    /// The wrong machine gets other inputs, or none.
    Response send(const Stimulus& stimulus, std::span<const Stimulus> instead);

    Configurations save() const;
    void load(const Configurations& both);

    /// The fewest inputs that tell the two apart from where they are, among the moves of a graph of the right machine,
    /// which is at `node`. It gives up once it has met `mostPairs` pairs, and leaves the machines anywhere.
    std::optional<Inputs> distinguish(MoveGraph& graph, MoveGraph::NodeId node, std::size_t mostPairs,
                                      const std::stop_token& stop);

    /// Moves that distinguish() has looked at.
    std::int64_t work() const { return work_; }

    const Machine& machine() const { return right_.executor.machine(); }

private:
    struct System;

    bool isOneMachine() const { return &machine() == &wrong_.executor.machine(); }

    Response compare(const Step& expected, const std::vector<Output>& actual, bool wrongFaulted) const;

    Tracer right_;
    Tracer wrong_;
    std::int64_t work_ = 0;
};

} // namespace pathfront::inline explore
