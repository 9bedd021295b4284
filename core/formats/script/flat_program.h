#pragma once

#include "core/formats/import/chart.h"
#include "core/formats/script/naming.h"
#include "core/formats/script/script_expr.h"

#include <deque>
#include <map>
#include <set>

// A normalized chart's code, as one list of moves, on its way to being a model. Each pass below adds to it, in the
// order that they are declared.

namespace pathfront::inline formats::importing {

/// What a name in the source stands for.
struct ScriptSymbol {
    enum class Role {
        Variable,
        Parameter, ///< of one input, and declared by the source
        Given,     ///< nothing sets it, so the tester does
        Symbol,    ///< stands for itself, like a member of an enum
        Unknown,   ///< untranslated code may write it, so the tester says what it holds
        Choice,    ///< which of several transitions the tester takes
    };

    Role role = Role::Given;
    std::string name;
    int line = 0;
    InferredType shape;
    bool declared = false; ///< its shape is not to be inferred
    std::string domain;    ///< ` in 1..9`, or empty
    std::string identifier;
    std::string initial;
    bool isKept = false; ///< the tester gives it with an input, and a variable keeps it for code that has no input
    int storedIn = -1;   ///< the variable that keeps a Parameter, if every transition on its input does so
};

/// A transition. The first of a program runs the initial actions, from a state after the chart's last. The entry and
/// exit actions of states follow the chart's transitions.
struct FlatTransition {
    enum class Kind { Transition, Raised, Done, Entry, Exit };

    Kind kind = Kind::Transition;
    int number = 0; ///< its place among the moves as they were read
    std::string name;
    int source = 0;
    int target = 0;
    std::string input;
    std::optional<ScriptExpr> guard;
    bool otherwise = false; ///< `[else]`
    ScriptExpr action;
    std::vector<std::string> tags;
    int line = 0;

    std::vector<int> parameters;        ///< the slots that its input must have
    std::vector<std::string> conjuncts; ///< of the guard, in our language
    std::vector<std::string> statements;
    bool untranslatedGuard = false;
    bool writesElse = false; ///< its conjuncts say no more than `[else]` does
    bool stays = false;
    std::int64_t after = 0; ///< if it is a time-out, which then needs no input
    double weight = 1;

    bool isOfState() const { return kind == Kind::Entry || kind == Kind::Exit; }
};

struct OutputDeclaration {
    std::string name;
    std::vector<std::pair<std::string, InferredType>> parameters;
};

struct FlatProgram {
    std::deque<std::string> texts; ///< that the code points into
    std::vector<std::string> states;
    std::vector<FlatTransition> moves;
    std::vector<ScriptSymbol> slots;
    std::map<std::string, int, std::less<>> globals; ///< the slots that are not parameters, by name
    UniqueNames identifiers;
    std::vector<OutputDeclaration> outputs;
    std::set<std::string> functions; ///< declarations of those that the code calls
    std::vector<Remark> remarks;

    /// Whether the code is the name of something in that role.
    bool names(const ScriptExpr& code, ScriptSymbol::Role role) const {
        return code.slot >= 0 && slots[code.slot].role == role;
    }

    int add(ScriptSymbol slot) {
        slots.push_back(std::move(slot));
        return static_cast<int>(slots.size()) - 1;
    }
};

template <typename Visit>
void forAllCode(const FlatProgram& program, const Visit& visit) {
    for (const FlatTransition& move : program.moves) {
        if (move.guard) {
            forEachNode(*move.guard, visit);
        }
        forEachNode(move.action, visit);
    }
}

/// Names the states and moves, and reads their code, except that of the `opaque` moves, which stays text.
FlatProgram readProgram(const Chart& chart, const std::set<int>& opaque);
/// Our language has no null, so a variable that may be gets a flag; and objects are copied and compared by fields.
void makeValuesPlain(FlatProgram& program);
/// Gives each name its slot.
void bindNames(const Chart& chart, FlatProgram& program);
/// Gives each slot and expression its shape.
void inferShapes(FlatProgram& program, bool realDivision);
/// Finds the variables that untranslated code may write, and those that depend on them.
void markUnknowns(FlatProgram& program);
/// Writes guards and actions in our language.
void translateCode(FlatProgram& program);
/// Settles `[else]`, and lets the tester steer where the model cannot decide by itself.
void resolveChoices(FlatProgram& program, bool walkerChooses);

/// What the tester gives to code without an input becomes a parameter of each input that may lead to that code.
void passOnParameters(const Chart& chart, FlatProgram& program);

/// Its conjuncts as one expression; empty if it has none.
std::string guardOf(const FlatTransition& move);
std::string nameOfSetFlag(const std::string& variable);
/// What entry and exit actions read the name of the latest event from.
inline constexpr std::string_view kEventName = "_event.name";
inline constexpr std::string_view kEventData = "_event.data";
/// `x` for `_event.data.x`; any other name stays as it is.
std::string dataFieldOf(const std::string& name);
/// A function that no source can name. It gives the 0, `false` or `""` of its argument's shape.
inline constexpr std::string_view kBlankValue = "blank value";
/// `int[2][3]`
std::string spelling(const InferredType& shape);
/// Whether a place of one shape can take a value of the other.
bool canHold(const InferredType& place, const InferredType& value);
/// The name of a built-in function without its library's: `abs` for `Math.abs`.
std::string builtInName(const ScriptExpr& call);

} // namespace pathfront::inline formats::importing
