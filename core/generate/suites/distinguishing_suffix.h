#pragma once

#include "core/explore/product.h"
#include "core/generate/suites/goal_set.h"

// A faulty system may be 1 ms on the other side of a deadline. It is then the same machine in another
// configuration, and a distinguishing suffix is some inputs to which the two give other outputs. Tests need one because
// an adapter need not report its state. The finder first tries each single input that either machine would react to. If
// none serves, it searches their product, up to a fixed number of pairs.

namespace pathfront::inline generate {

/// How much later the faulty system's clock is at a moment, in ms. With a margin, it is as far on the other side.
Cell clockErrorAt(const Model& model, CoverGoal::Moment moment);

/// Sends the input that brings the moment about, from where both were before it.
Product::Response divergeAtDeadline(Product& machines, const Configuration& before, const Stimulus& stimulus,
                                    CoverGoal::Moment moment);

/// Whether an output tells them apart within the first few of some inputs. `last` is the response to the input on
/// which they diverged.
bool areToldApart(Product& machines, Product::Response last, std::span<const Stimulus> inputs);

class DistinguishingSuffixFinder {
public:
    using NodeId = MoveGraph::NodeId;

    DistinguishingSuffixFinder(const std::shared_ptr<const MoveRules>& rules, const std::stop_token& stop);

    MoveGraph graph;
    Product machines;

    /// Moves looked at.
    std::int64_t work() const { return candidatesSeen_ + machines.work(); }

    /// Starts from where `machines` are, which is at two nodes of the graph. A system may be wrong for one input only,
    /// so the suffix has up to `mostProbes` inputs that tell the two apart and change nothing, and then one that does
    /// change something. With `shown`, an output has told them apart already, and no longer way is looked for. The
    /// machines are left anywhere.
    Inputs suffixOf(NodeId right, NodeId wrong, bool shown, std::size_t mostProbes);

private:
    bool carriesToken(const Stimulus& stimulus) const;
    Inputs candidates(NodeId right, NodeId wrong);
    bool changedNothing(const Configuration& before) const;
    const Machine& machine_;
    std::int64_t candidatesSeen_ = 0;
    std::stop_token stop_;
};

} // namespace pathfront::inline generate
