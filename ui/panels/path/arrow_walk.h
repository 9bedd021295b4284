#pragma once

#include "core/generate/paths/path.h"

#include <map>
#include <memory>

namespace pathfront::inline panels {

/// Where a machine is after some transitions, by its arrows and the events that they raise. No guard is evaluated.
class ArrowWalk {
public:
    /// At the start. The model may be lowered, and must outlive this.
    explicit ArrowWalk(const Model& model);

    /// Whether its source is active and, for `when done`, done.
    bool allows(int transition) const;
    void take(int transition);
    /// Those without children, in file order.
    std::vector<int> innermostStates() const;

    /// Takes the transitions of a statechart that fire next whatever the data, and returns them.
    TransitionPath takeForced();

    /// The fewest transitions from here that end with one of a declaration's. If it can, the way includes what is
    /// forced and raises each event that it needs. Gives up on regions whose states together are too many to try.
    std::optional<TransitionPath> wayThrough(ElementId declaration) const;

private:
    struct Raised {
        int event = 0;
        bool isSure = true; ///< or else it stands under a condition

        bool operator<(const Raised& other) const {
            return std::pair(event, isSure) < std::pair(other.event, other.isSure);
        }
    };

    static void collectRaised(const std::vector<Statement>& action, bool isSure, std::vector<Raised>& raised);
    bool isOnEvent(const Transition& transition) const;
    bool lacksItsEvent(int transition) const;
    /// In the order in which they are tried.
    std::vector<int> allowedOn(int input) const;
    std::optional<int> forced() const;
    void consumeTrigger(int transition);
    std::vector<int> transitionsRaising(int event) const;
    std::optional<TransitionPath> search(ElementId declaration, bool heedsEvents) const;
    bool isActive(int state) const;
    bool isDone(int state) const;
    void enterInside(int state, std::span<const Target> targets);
    void restore(const Target& history);
    std::vector<int> transitionsLeadingTo(ElementId declaration) const;

    const Model* model_;
    std::shared_ptr<const std::vector<std::vector<int>>> leaving_; ///< for each state, its transitions
    std::vector<Raised> pending_;
    std::vector<int> alongside_; ///< those of later regions that may still fire on the last one's trigger
    std::vector<int> active_;    ///< in file order
    std::map<int, std::vector<int>> remembered_; ///< for each state that has a history: what was last active inside
};

} // namespace pathfront::inline panels
