#pragma once

#include "core/explore/move_graph.h"
#include "core/generate/suites/machine_pair.h"

// A distinguishing suffix is some inputs to which the two machines of a MachinePair give other outputs, once their
// configurations differ. Tests need one because an adapter need not report its state. The finder first tries each
// single input that either machine would react to. If none serves, it makes a textbook breadth-first search over pairs
// of configurations, which ends after kMostPlaces pairs.

namespace pathfront::inline generate {

class DistinguishingSuffixFinder {
public:
    using NodeId = MoveGraph::NodeId;

    DistinguishingSuffixFinder(const std::shared_ptr<const MoveRules>& rules, const std::stop_token& stop);

    MoveGraph graph;
    MachinePair machines;
    std::int64_t work = 0; ///< moves looked at

    NodeId after(NodeId node, const Stimulus& stimulus);

    /// Starts from where `machines` are, which is at two nodes of the graph. A system may be wrong for one input only,
    /// so the suffix has up to `mostProbes` inputs that tell the two apart and change nothing, and then one that does
    /// change something. With `shown`, an output has told them apart already, and no longer way is looked for. The
    /// machines are left anywhere.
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
