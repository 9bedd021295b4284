#pragma once

#include "core/model/chart/event_queue.h"

namespace pathfront::inline model {

/// The exits and entries of a statechart's transitions as statements of the core language. They run the states' own
/// actions, and keep Model::places, the timers and the histories. Where it is not known which child is active or will
/// be restored, they ask only about those for which there is something to do.
class StateChanges {
public:
    /// The first model is the one as written. The second must have its timers, and gets variables for the histories.
    StateChanges(const Model& written, Model& model, EventQueue& events);

    std::vector<Statement> exitsOf(const Transition& transition) const;
    std::vector<Statement> entriesOf(const Transition& transition) const;
    std::vector<Statement> entriesAtStart() const;

private:
    using Block = std::vector<Statement>;

    struct Work {
        Block entry; ///< with the starts of timers
        Block exit;
        std::map<int, Expr> history;       ///< by place, its value when the state was last left
        bool isRestoredFromInside = false; ///< so its history still matters while it is active
        bool hasEntryWork = false;         ///< here or inside
        bool hasExitWork = false;
    };

    void addHistories(Model& model);
    void addDoneEvents(int final, Block& out) const;
    Expr isDone(int state) const;
    Statement moving(int state) const;
    Expr holds(const Expr& history, int state) const;

    void leave(int state, int source, Block& out) const;
    void leaveInside(int state, int source, Block& out) const;
    void arrive(int state, Block& out) const;
    void forgetHistory(int state, Block& out) const;
    void enter(int state, std::span<const Target> targets, Block& out) const;
    void enterInside(int state, std::span<const Target> targets, Block& out) const;
    void restoreChild(int state, Block& out) const;
    void restoreInside(int state, const std::map<int, Expr>& history, Block& out) const;

    const Model& written_;
    const Model& model_;
    const EventQueue& events_;
    std::vector<Work> work_;  ///< by state
    bool isObserved_ = false; ///< an action may see the places halfway through a transition
};

} // namespace pathfront::inline model
