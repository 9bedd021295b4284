#pragma once

#include "core/explore/move_graph.h"

namespace pathfront::inline generate {

/// Short ways from the start to the transitions that some tests fire, made of those tests' steps. Once it is built, it
/// is safe to share between threads.
class KnownWays {
public:
    KnownWays(const std::shared_ptr<const MoveRules>& rules, std::span<const Inputs> tests);

    /// Inputs whose last fires a transition, if any are known.
    std::optional<Inputs> to(int transition) const;

private:
    MoveGraph graph_;
    /// By transition, the first few nodes from which a step fired it.
    std::vector<std::vector<std::pair<MoveGraph::NodeId, const MoveGraph::Move*>>> steps_;
};

} // namespace pathfront::inline generate
