#pragma once

#include "core/model/syntax/syntax.h"
#include "core/model/type.h"
#include <algorithm>
#include <span>

// The typed tree: the one form of a model that every back end reads. Names are resolved to indices, conversions are
// explicit, and spans count from the start of the source.

namespace pathfront::inline model {

struct Expr {
    enum class Kind {
        Literal,     ///< `value`
        Constant,    ///< `index` into Model::constants
        Variable,    ///< `index` into Model::variables
        Parameter,   ///< `index` into the parameters of the enclosing input or function
        Unary,       ///< `op`
        Binary,      ///< `op`; both operands have one type
        Conditional, ///< condition, then, else
        Call,        ///< `index` into Model::functions
        Element,     ///< array, index
        Field,       ///< record; `index` into its fields
        Aggregate,   ///< the elements of an array or the fields of a record
        Abs,
        Min,
        Max,
        Length,
        ToInt,
        ToReal,
        StartsWith,
        EndsWith,
        Contains,
    };

    /// What a node of the core language was written as.
    enum class Role : std::uint8_t {
        Plain,
        Unchecked,  ///< a Literal for `_`
        Fresh,      ///< the sum for `new x`; `value` has the text of x
        Complement, ///< `-1 - x` for `~x`
        Listed,     ///< an Element of a list, whose index is a Call that keeps it within the length
        Pushed,     ///< the Element that `push` fills
        Popped,     ///< the Element that `pop` takes
        Active,     ///< the test for `active(S)`; `index` is the state, and `value` has the text
        Raised,     ///< the test for the event or time-out in hand; `value` says which in words
        Queued,     ///< the Element that `raise` fills
        Chosen,     ///< the test that the transition `index` is among those that fire together
        Choice,     ///< the test that the system takes one way of an `either`; `index` is into Model::choices
        Keyed,      ///< an Element of a map, whose index is a Call that finds the key
        Inserted,   ///< the Element that an assignment to a key fills
        Spelled,    ///< what a quantifier or a built-in function is written out as; `value` has its text
    };

    Kind kind = Kind::Literal;
    TypeRef type;
    Span span;
    Operator op = Operator::Not;
    int index = 0;
    int condition = -1; ///< its number in the model, if it is an atomic condition of a guard
    Value value;
    std::vector<Expr> operands;
    Role role = Role::Plain;

    bool is(Operator wanted) const { return (kind == Kind::Unary || kind == Kind::Binary) && op == wanted; }

    bool isLogical() const { return is(Operator::Not) || is(Operator::And) || is(Operator::Or); }

    /// What an element or a field is part of: `a` for `a[i].x`.
    const Expr& root() const { return kind == Kind::Element || kind == Kind::Field ? operands[0].root() : *this; }
};

struct Statement {
    enum class Kind {
        Assign, ///< operands: place, value. `x += y` has the value `x + y`.
        Emit,   ///< operands: the arguments of `output`
        If,     ///< operands: condition
        Raise,  ///< operands: the arguments of the event, which is the input `output`; lower() replaces it
    };

    Kind kind = Kind::Assign;
    Span span;
    int output = 0;
    bool storesParameter = false; ///< not written in the action: a parameter is stored in the variable of its name
    std::vector<Expr> operands;
    std::vector<Statement> then;
    std::vector<Statement> otherwise;
    bool generated = false; ///< keeps the clock or a statechart's place, or counts tokens
    std::string spelling;   ///< of the list statement, loop or call that this `if (true)` carries out

    /// What an If was written as. See written_out.h for loops, calls and local names, and choices.h for Either.
    enum class Form : std::uint8_t { Plain, Loop, Round, Call, Let, Either, Unordered };
    Form form = Form::Plain;
    int group = 0; ///< of an Emit inside `unordered`: a number above 0 that those of one block share
};

/// What every declared thing has.
struct Element {
    std::string name;
    ElementId id = 0;
    Span span;           ///< of its name
    bool hidden = false; ///< made by the compiler, and so not to be shown
};

struct Constant : Element {
    TypeRef type;
    Value value;
};

struct Variable : Element {
    TypeRef type;
    Value initial;
    int offset = 0;       ///< of its first cell among those of all variables
    bool isLocal = false; ///< a hidden one for a local name, which has its default value between actions
};

struct Function : Element {
    std::vector<Field> parameters;
    Expr body;
};

/// An input or an output.
struct Signal : Element {
    std::vector<Field> parameters;
    int cells = 0;                    ///< of all its parameters
    bool isEvent = false;             ///< the machine's own; these are the last inputs, and lower() takes them away
    std::optional<Expr> precondition; ///< what an input `requires`; no test sends it while this is false

    /// Without those that carry the system's choices.
    std::span<const Field> declaredParameters() const {
        return {parameters.begin(), std::ranges::find_if(parameters, &Field::hidden)};
    }
};

constexpr int kNoState = -1;

/// States are numbered in file order, so those inside one follow it. See chart/hierarchy.h.
struct State : Element {
    enum class Kind { Plain, Region, Choice };

    bool final = false;
    std::vector<std::string> tags;
    Kind kind = Kind::Plain;
    int parent = kNoState;
    std::vector<int> children; ///< all regions, or none
    int initial = kNoState;    ///< among the children, unless they are regions
    int end = 0;               ///< one past the last state inside it, or past itself
    int place = -1;            ///< in a statechart, the one of Model::places that says whether it is active
    std::vector<Statement> entry;
    std::vector<Statement> exit;
};

struct Target {
    int state = 0;
    History history = History::None;
    int otherwise = kNoState; ///< a state inside, to which a history leads that has nothing to restore

    bool operator==(const Target&) const = default;
};

constexpr int kNoInput = -1;

struct Transition : Element {
    int source = 0;
    int target = 0;
    int input = kNoInput;
    std::optional<Expr> guard;
    std::vector<Statement> action; ///< starts with the stores of parameters that are named like variables
    std::vector<std::string> tags;
    bool stays = false; ///< has no arrow, so the clock runs on
    std::string family; ///< if it is declared with several sources, the declaration's name; its own is `ban@Login`

    double weight = 1; ///< how much exploring prefers it to the others that could fire

    // These are no part of the core language.
    std::vector<Target> targets; ///< empty unless it has several or a history; `target` is then the first's state
    bool isLocal = false;        ///< it does not leave its source, which holds its targets
    bool whenDone = false;
    bool otherwise = false;    ///< `[else]`
    std::int64_t after = 0;    ///< ms; 0 unless it is a time-out
    std::optional<Expr> delay; ///< of a time-out whose time is worked out on entry; `after` is then only typical
    bool isWithin = false;     ///< the system fires it at a moment of its choice, by its deadline at the latest

    /// It has no input, yet fires only from rest: the invariants must hold before it, and it begins a new chain.
    bool fromRest = false;
    /// It never fires, but shows one of a statechart's transitions as if that fired alone; see chart/chart_lowering.h.
    /// Its target is the state in which that transition's guard is tried.
    bool isStandIn = false;
    int standsFor = -1;                               ///< of a stand-in, the declared transition
    std::shared_ptr<const Transition> beforeLowering; ///< null if lower() had nothing to do, or made it

    /// Its entry in the source map, which goes with it into any copy of the model. Use it in place of
    /// Model::written() where a copy may have other transitions.
    const Transition& written() const { return beforeLowering ? *beforeLowering : *this; }

    /// Of a lowered one: it fires in the step that enables it, with neither an input nor a wait.
    bool isImmediate() const { return input == kNoInput && !fromRest; }

    const std::string& declaredName() const { return family.empty() ? name : family; }
};

struct Invariant : Element {
    Expr condition;
    std::vector<std::string> tags;
};

/// A goal of the user's own: a condition that holds after some step, or things that happen in order in one test.
struct OwnGoal : Element {
    struct Part {
        bool isState = false;
        std::vector<int> indices; ///< a state, or the transitions of one declaration
    };

    std::optional<Expr> condition;
    std::vector<Part> sequence;
    std::vector<std::string> tags;
};

/// A moment that a test may aim for: the machine is about to react to an input, or to try its inputless transitions,
/// in a state that has a transition for that, and the condition holds. It sees the input's parameters as a guard does.
struct Watch {
    int state = 0;
    int input = kNoInput;
    Expr condition;
};

/// That a transition fires, or that a watch holds, in a step that ends without a fault.
struct ReachTarget {
    enum class Kind { Transition, Watch };

    Kind kind = Kind::Transition;
    int index = 0;

    auto operator<=>(const ReachTarget&) const = default;
};

/// One deadline of one state of a lowered statechart.
struct Timer {
    int state = 0;
    std::int64_t deadline = 0;
    int variable = 0;    ///< 0 unless it is running, and then 1 more than the ms that are left
    int transition = -1; ///< the one that it belongs to, if that has a `delay` or `isWithin`
    int choice = -1;     ///< of a `within`, into Model::choices; its way 1 makes it due at the end of a wait
};

/// A place where the system takes one of several ways; see choices.h.
struct Choice {
    int variable = 0; ///< hidden; it holds the way, counted from 0
    int ways = 2;
    Span span;
};

struct Model {
    std::string title;
    std::vector<TypeRef> types; ///< the enums and records
    std::vector<Constant> constants;
    std::vector<Variable> variables;
    std::vector<Function> functions;
    std::vector<Signal> inputs;
    std::vector<Signal> outputs;
    std::vector<State> states;
    std::vector<Transition> transitions; ///< in file order, which is their priority
    std::vector<Watch> watches;          ///< never from the source: coverage criteria add them to a copy
    std::vector<Invariant> invariants;
    std::vector<OwnGoal> goals;
    std::vector<Choice> choices;
    bool otherwiseUnspecified = false; ///< no test sends an input that no transition takes
    int initial = 0;
    int variableCells = 0;
    int conditions = 0; ///< atomic conditions in guards

    // Indices of what the compiler adds when a model needs it.
    std::optional<int> wait;         ///< the input `wait(ms)`
    std::optional<int> timeInState;  ///< a variable: ms since the state was entered
    std::optional<int> tokensIssued; ///< a variable
    std::optional<int> now;          ///< a variable: ms since the test began

    /// Of a statechart: a hidden variable for the top level, and then one for each region. Each holds 1 more than the
    /// index of the innermost state that is active there, or 0.
    std::vector<int> places;

    // Of a lowered statechart, whose own states no transition enters.
    int restState = 0;           ///< the hidden state in which it waits for inputs
    std::vector<Timer> timers;   ///< these take the place of `timeInState`
    std::optional<int> waitLeft; ///< a variable: 0 outside a wait, and else 1 more than the ms that are left of it

    /// Whether it uses anything of docs/statecharts.md.
    bool isChart() const { return !places.empty(); }

    std::shared_ptr<const Model> beforeLowering; ///< null if lower() had nothing to do

    /// The source map: the model as the user wrote it. Its elements have the same indices, and hidden ones follow.
    const Model& written() const { return beforeLowering ? *beforeLowering : *this; }

    /// The first so many are the user's.
    int declaredTransitions() const { return static_cast<int>(written().transitions.size()); }

    /// Gives each atomic condition of a guard or a watch the next number.
    void numberConditions(Expr& condition);

    /// Distinct parameter names among the inputs.
    int parameterNames() const;

    /// The complexity measure of Yano, Martins and de Sousa.
    int ccs() const {
        return static_cast<int>(written().transitions.size() + inputs.size()) + written().conditions + 2;
    }
};

/// The index of the element with a name, if there is one.
template <typename Named>
std::optional<int> indexOf(const std::vector<Named>& elements, std::string_view name) {
    for (std::size_t i = 0; i < elements.size(); ++i) {
        if (elements[i].name == name) {
            return static_cast<int>(i);
        }
    }
    return std::nullopt;
}

} // namespace pathfront::inline model
