#pragma once

#include "core/explore/move_graph.h"
#include "core/generate/suites/machine_pair.h"

namespace pathfront::inline generate {

/// Finds inputs to which twins that have parted give other outputs, since an adapter need not report its state.
class DistinguishingSuffixFinder {
public:
    using NodeId = MoveGraph::NodeId;

    DistinguishingSuffixFinder(const std::shared_ptr<const MoveRules>& rules, const std::stop_token& stop);

    MoveGraph graph;
    MachinePair machines;
    std::int64_t work = 0; ///< moves looked at

    NodeId after(NodeId node, const Stimulus& stimulus);

    /// From where the twins are, which is at two nodes of the graph. A system may be wrong for one input only, so each
    /// that tells and changes nothing is sent, up to `mostProbes`, and then one that does. With `shown`, an output has
    /// told them apart already, and no longer way is looked for. The twins are left anywhere.
    Inputs suffixOf(NodeId right, NodeId wrong, bool shown, std::size_t mostProbes);

private:
    bool carriesToken(const Stimulus& stimulus) const;
    Inputs candidates(NodeId right, NodeId wrong);
    bool changedNothing(const Configuration& before) const;
    Inputs longerSuffix(NodeId here, const MachinePair::Configurations& fork);

    const Machine& machine_;
    std::stop_token stop_;
};

} // namespace pathfront::inline generate
