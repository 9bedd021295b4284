#pragma once

#include "core/model/model.h"

#include <map>
#include <span>

namespace pathfront::inline model {

/// A statechart's events as variables of the core language: a queue of numbers with their arguments, and the one in
/// hand. The oldest is always at the front and free places are cleared, so that equal queues have equal values.
class EventQueue {
public:
    /// The first model is the one as written, and the second gets the variables.
    EventQueue(const Model& written, Model& model);

    // The numbers of what may be in hand. 0 is nothing.
    static int numberOfEvent(int input) { return input + 1; }

    int numberOfDone(int state) const { return static_cast<int>(written_.inputs.size()) + state + 1; }

    int numberOfTimer(int timer) const { return numberOfDone(static_cast<int>(written_.states.size())) + timer; }

    /// Whether anything is ever put into it.
    bool isUsed() const { return capacity_ > 0; }

    bool awaitsDone(int state) const { return awaitsDone_[state]; }

    Expr inHand();
    /// Variables that hold the arguments of an input or event after its own transition. Those of one type are shared.
    std::vector<Expr> slotsOf(int input);

    std::vector<Statement> raising(int number, Span span) const;
    /// The same statements in the core language. Given `slots`, they take the place of the parameters.
    std::vector<Statement> lowered(const std::vector<Statement>& statements, std::span<const Expr> slots = {});

    Expr isFilled() const;
    /// Takes the oldest event in hand.
    std::vector<Statement> taking();
    /// Clears the hand, and the slots of all events.
    std::vector<Statement> dropping();

private:
    const Model& written_;
    Model& model_;
    std::vector<bool> awaitsDone_;
    int capacity_ = 0;
    Expr numbers_;
    Expr length_;
    std::optional<Expr> inHand_;
    std::map<std::pair<std::string, int>, Expr> slots_; ///< by type, and place among the parameters of that type
    std::map<int, Expr> queuedArguments_;               ///< an array for each variable that is an event's slot
};

/// With the slots in place of its parameters, if there are any.
Expr withSlots(Expr expr, std::span<const Expr> slots);

} // namespace pathfront::inline model
