#pragma once

#include "core/generate/paths/path.h"

#include <map>

namespace pathfront::inline panels {

/// Where a machine is after some transitions, by its arrows alone: guards, inputs and priorities do not count.
class ArrowWalk {
public:
    /// At the start. The model may be lowered, and must outlive this.
    explicit ArrowWalk(const Model& model);

    /// Whether its source is active and, for `when done`, done.
    bool allows(int transition) const;
    void take(int transition);
    /// Those without children, in file order.
    std::vector<int> innermostStates() const;

    /// The fewest transitions from here that end with one of a declaration's. Gives up on regions whose states together
    /// are too many to try.
    std::optional<TransitionPath> wayThrough(ElementId declaration) const;

private:
    bool isActive(int state) const;
    bool isDone(int state) const;
    void enterInside(int state, std::span<const Target> targets);
    void restore(const Target& history);
    std::vector<int> transitionsLeadingTo(ElementId declaration) const;

    const Model* model_;
    std::vector<int> active_;                    ///< in file order
    std::map<int, std::vector<int>> remembered_; ///< for each state that has a history: what was last active inside
};

} // namespace pathfront::inline panels
