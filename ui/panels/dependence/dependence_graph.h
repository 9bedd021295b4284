#pragma once

#include "core/analysis/dependence/dependence.h"
#include "core/engine/machine.h"
#include "core/helper/graphviz/client.h"

#include <QFont>

namespace pathfront::inline panels {

/// Whose dependences are shown.
struct DependenceSubject {
    MachineRef machine;
    ControlKind kind = ControlKind::Ntscd;
    std::optional<int> target;

    const Model& model() const { return machine->model(); }

    bool operator==(const DependenceSubject&) const = default;
};

/// "t3 sets price, which t8 reads"
QString sentenceOf(const Influence& link, const Model& model);

/// Transitions as nodes, with an edge from each to those that depend on it.
struct DependenceGraph {
    static constexpr int kMostNodes = 80;

    struct Edge {
        bool data = false; ///< or else control
        QString sentence;
    };

    std::vector<int> transitions; ///< one for each node
    QStringList names;
    int leftOut = 0;
    std::vector<Edge> edges; ///< as in `shape`
    GraphShape shape;
    LayoutAnswer answer;
};

/// The transitions nearest to a target among those that affect it, or without one the model's first. With
/// `chainsOnly`, the edges are just those of the shortest chains to the target. Waits for Graphviz.
DependenceGraph dependenceGraphOf(const DependenceSubject& subject, bool chainsOnly, const QFont& font,
                                  const std::stop_token& stop);

} // namespace pathfront::inline panels
