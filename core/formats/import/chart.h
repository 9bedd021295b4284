#pragma once

#include "core/model/syntax/syntax.h"
#include <map>

// What every reader gives: another tool's model with its hierarchy, and with its guards and actions still as text.

namespace pathfront::inline formats {

/// Something that an import assumed, or an export could not hold.
struct Remark {
    int line = 0; ///< of the source; 0 if it has none
    std::string message;
    std::string element; ///< the name of the state or transition in the resulting model, if there is one
    bool operator==(const Remark&) const = default;
};

struct ChartAction {
    enum class Kind {
        Code,   ///< `text` is statements, or free text
        Output, ///< `text` is its name, taken as it is
        Raise,  ///< `text` is an event for the machine's own queue
        Send,   ///< `text` is an event that comes back later, and so becomes an input
        If,     ///< `text` is the condition
    };

    Kind kind = Kind::Code;
    std::string text;
    int line = 0;
    std::vector<ChartAction> then;
    std::vector<ChartAction> otherwise;
};

struct ChartVariable {
    std::string name;
    std::string type;    ///< as our language spells it; empty to have it inferred
    std::string initial; ///< an expression of the source; may be empty
    int line = 0;
};

struct ChartState {
    /// A Plain state with children is compound. A Choice is left at once. A history's default is a transition from it.
    enum class Kind { Plain, Parallel, Final, Choice, ShallowHistory, DeepHistory };

    std::string name; ///< need not be unique, and may be empty
    Kind kind = Kind::Plain;
    int parent = -1;
    std::vector<int> initial; ///< descendants; none means the first child
    std::vector<ChartAction> initialActions;
    std::vector<ChartAction> entry;
    std::vector<ChartAction> exit;
    std::vector<std::string> tags;
    std::optional<Point> position;
    int line = 0;

    bool isHistory() const { return kind == Kind::ShallowHistory || kind == Kind::DeepHistory; }
};

/// A target that restores what was last active in it.
struct ChartHistory {
    int state = 0;
    History kind = History::Shallow;
    int otherwise = -1; ///< what is entered if there is nothing to restore; -1 for the initial state
};

struct ChartTransition {
    std::string name; ///< need not be unique, and may be empty
    int source = 0;
    std::vector<int> targets;        ///< none if it stays, running no entry or exit action
    bool internal = false;           ///< does not leave its source on the way to a descendant
    std::vector<std::string> events; ///< any of them fires it; none if it fires by itself
    std::vector<ChartVariable> parameters;
    std::string guard; ///< empty for none; "else" holds when no sibling's does
    std::vector<ChartAction> actions;
    std::vector<std::string> tags; ///< requirements
    std::string origin;            ///< once normalized, the name of the arrow that it came from
    int line = 0;
    std::int64_t after = 0;        ///< ms in its source until its one event comes by itself; 0 unless it is a time-out
    bool isDrawnUnguarded = false; ///< so that any guard is the import's own, which its name must not depend on

    double weight = 1;

    // Only a normalized chart has these two.
    std::vector<ChartHistory> histories; ///< among its targets
    bool whenDone = false;               ///< its one event says that its source has ended

    std::string drawnGuard() const { return isDrawnUnguarded ? "" : guard; }
};

/// States are in document order, parents before children, and transitions in order of priority.
struct Chart {
    std::string title;
    std::vector<ChartVariable> variables;
    std::vector<ChartState> states;
    std::vector<ChartTransition> transitions;
    std::vector<int> initial; ///< none means the first state
    std::vector<ChartAction> initialActions;
    bool realDivision = false;         ///< `/` gives a real even on whole numbers, as in JavaScript
    bool dottedEvents = false;         ///< `a` also matches `a.b`, and `*` any event, as in SCXML
    bool walkerChooses = false;        ///< among transitions with one event, so each must stay reachable
    bool otherwiseUnspecified = false; ///< its tool never takes an edge that is not drawn
    /// Its notation has entry and exit actions and raised events. Otherwise a flat one stays a flat model, with the
    /// actions of its states on its transitions.
    bool isStatechart = false;
    std::map<std::string, std::string> raisedEvents; ///< once normalized: the model's name for each
    std::vector<Remark> remarks;

    void remark(int line, std::string message, std::string element = {});
    /// A state is inside itself, and all are inside -1.
    bool isInside(int state, int ancestor) const;

    /// For -1, the chart's own.
    std::vector<int>& initialOf(int state) { return state < 0 ? initial : states[state].initial; }

    std::vector<ChartAction>& initialActionsOf(int state) {
        return state < 0 ? initialActions : states[state].initialActions;
    }
};

/// Numbers the states depth first. One whose parent is below -1 is left out, and nothing may refer to it.
void putInDocumentOrder(Chart& chart);

/// Throws InputError("line 12: ..."), or without a line for 0.
[[noreturn]] void refuseAt(int line, const std::string& cause);

// A reader calls these as it goes, so that too large a file is refused before it fills the memory.

/// Refuses if a chart that has this many states and transitions can take no more.
void requireWithinLimits(std::size_t statesAndTransitions, int line);
/// The same for the elements of an XML document, or the objects of a JSON one.
void requireDocumentWithinLimits(std::size_t elements, int line);
/// `things` are what is nested, such as "states".
void requireNestingWithinLimits(std::ptrdiff_t depth, const std::string& things, int line);

} // namespace pathfront::inline formats
