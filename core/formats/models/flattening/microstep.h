#pragma once

#include "core/model/model.h"

#include <map>
#include <set>
#include <span>

// A microstep is one step of the W3C's algorithm for SCXML: it selects transitions, leaves states, runs actions and
// enters states. Here the active states are known, but the values of guards and histories are not. Each way in which
// they can come out is a case, and gives at most one flat transition.

namespace pathfront::inline formats::flattening {

/// What sets a microstep off. With no part given, it is that of the inputless transitions.
struct Trigger {
    int input = kNoInput;   ///< or event
    int state = kNoState;   ///< whose time-out or end it is
    std::int64_t after = 0; ///< 0 for its end

    auto operator<=>(const Trigger&) const = default;
};

Trigger triggerOf(const Transition& transition);

/// An event that has been raised. Variables hold what is known of it only at run time.
struct WaitingEvent {
    Trigger trigger;
    int slot = 0;         ///< tells its variables from those of others like it
    bool isMaybe = false; ///< it was raised under an `if`

    auto operator<=>(const WaitingEvent&) const = default;
};

/// What one flat state stands for.
struct Situation {
    std::set<int> active;
    std::vector<WaitingEvent> queue;

    auto operator<=>(const Situation&) const = default;
};

struct FlatMove {
    std::vector<Expr> conditions; ///< it also needs those of the moves before it not to hold
    std::vector<int> transitions;
    std::vector<Statement> action;
    Situation next;
    std::set<int> entered;
};

/// The variables that take the place of a statechart's histories and queue.
class FlatVariables {
public:
    /// It is 0 at first, and then the position in `values`, counted from 1.
    struct HistoryVariable {
        Expr variable;
        std::vector<std::vector<int>> values;
    };

    /// `flat` has the chart's variables, and gets more.
    FlatVariables(const Model& chart, Model& flat);

    /// Null if no transition restores it.
    HistoryVariable* history(int state, History kind);
    std::size_t historyValues() const;
    /// One for each parameter of the event, and last the one that says whether it was raised.
    const Expr& ofEvent(const WaitingEvent& event, std::size_t part);

private:
    Expr add(const std::string& name, const TypeRef& type);

    const Model& chart_;
    Model& flat_;
    std::map<std::pair<int, History>, HistoryVariable> histories_;
    std::map<std::tuple<int, int, std::size_t>, Expr> ofEvents_;
};

/// Enumerates the cases. A microstep calls choose() wherever the answer is known only at run time, and is repeated
/// until every combination of answers has been given.
class CaseSplitter {
public:
    /// From 0 to count - 1.
    int choose(int count);
    /// Starts the next round of the same questions; false if there is none.
    bool next();

private:
    struct Answer {
        int given = 0;
        int count = 0;
    };

    std::vector<Answer> answers_;
    std::size_t asked_ = 0;
};

/// The transitions of each state on each trigger, in the order that they are tried.
using Reactions = std::vector<std::map<Trigger, std::vector<int>>>;

/// One microstep, worked out for one case.
class Microstep {
public:
    struct Context {
        const Model& chart;
        const Reactions& reactions;
        const std::set<Trigger>& taken; ///< by any transition
        FlatVariables& variables;
    };

    Microstep(const Context& context, CaseSplitter& cases, Situation from);

    FlatMove start() &&;
    /// A move without transitions if none is enabled.
    FlatMove react(const Trigger& trigger) &&;
    /// The same for the first event of the queue, which it takes away.
    FlatMove takeEvent() &&;

private:
    bool assumes(Expr condition);
    std::optional<int> selectFor(int leaf, const Trigger& trigger);
    std::vector<int> withoutConflicts(const std::vector<int>& enabled) const;
    void record(int state, History kind, const std::set<int>& before);
    std::vector<Target> resolved(const Transition& transition);
    void leave(const std::vector<int>& transitions);
    void enterInside(int state, std::span<const Target> targets);
    bool isDone(int state) const;
    void announceDone(int final);
    void raise(const Trigger& trigger, std::vector<Expr> arguments, std::vector<Statement>& out);
    Expr known(const Expr& expr, const std::vector<Expr>* arguments) const;
    void append(std::span<const Statement> statements, std::vector<Statement>& out);

    Context context_;
    const Model& chart_;
    CaseSplitter& cases_;
    FlatMove move_;
    std::optional<WaitingEvent> inHand_;
    std::vector<Expr> arguments_;                      ///< of the event in hand
    std::map<int, bool> holds_;                        ///< each transition's guard in this case
    std::map<std::pair<int, History>, int> histories_; ///< their values in this case
};

} // namespace pathfront::inline formats::flattening
