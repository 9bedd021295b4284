#pragma once

#include "core/model/model.h"

#include <array>
#include <utility>

namespace pathfront {

/// Which paths count for control dependence (Androutsopoulos, Clark, Harman, Li and Tratt, 2009).
enum class ControlKind { Ntscd, Nticd, Unticd };

/// As the command line and tests files spell them.
constexpr std::array kControlKindNames = {std::pair{ControlKind::Ntscd, "ntscd"},
                                          std::pair{ControlKind::Nticd, "nticd"},
                                          std::pair{ControlKind::Unticd, "unticd"}};

/// (a, b): transition b depends on transition a.
using DependenceEdge = std::pair<int, int>;

/// Both lists are in file order.
struct TargetSets {
    std::vector<int> affecting; ///< the target, and all that it depends on, directly or not
    std::vector<int> critical;  ///< outside `affecting`, but sharing a source state with a member of it
};

/// Control and data dependence between a model's transitions. Const calls are safe from several threads.
class Dependence {
public:
    Dependence(const Model& model, ControlKind kind);

    std::vector<DependenceEdge> controlEdges() const;
    std::vector<DependenceEdge> dataEdges() const;
    TargetSets setsOf(int target) const;
};

} // namespace pathfront
