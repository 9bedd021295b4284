#pragma once

#include "core/model/syntax/syntax.h"

#include <algorithm>

// Guards and actions of any dialect, as one kind of tree.

namespace pathfront::inline formats::importing {

/// The type of a value, as far as it is known.
struct InferredType {
    /// Open is not inferred yet, and Foreign is whatever our language cannot express.
    enum class Kind { Open, Bool, Int, Real, String, Foreign };

    Kind kind = Kind::Open;
    std::vector<int> lengths; ///< of an array, outermost first

    bool is(Kind scalar) const { return kind == scalar && lengths.empty(); }

    bool isNumber() const { return is(Kind::Int) || is(Kind::Real); }

    bool isKnown() const { return kind != Kind::Open && kind != Kind::Foreign; }

    bool operator==(const InferredType&) const = default;
};

struct ScriptExpr {
    enum class Kind {
        Text, ///< prose, or code that was not understood
        Literal,
        Name,        ///< `name` may have dots
        Unary,       ///< `op` on one part
        Binary,      ///< `op` on two parts, or on any number for And and Or; `name` is its spelling in the source
        Conditional, ///< `a ? b : c`
        Call,        ///< of `name`
        Active,      ///< whether the state `name` is
        Index,
        Array,
        Object, ///< names and values by turns
        Assign, ///< place and value; `x += 1` is `x = x + 1`
        Emit,   ///< of the output `name`
        Raise,  ///< of the event `name`
        If,     ///< a condition and two Blocks
        Block,
    };

    Kind kind = Kind::Text;
    std::string_view source;
    std::string name;
    std::vector<ScriptExpr> parts;
    Operator op = Operator::Not;
    Value literal;
    int height = 1;
    int line = 0;  ///< of a statement
    int slot = -1; ///< of a Name, once it is bound
    InferredType shape;
    bool wholeByDeclaration = false; ///< comes from a declared int, so `/` truncates in any dialect

    bool is(Operator wanted) const { return (kind == Kind::Unary || kind == Kind::Binary) && op == wanted; }

    bool comparesForEquality() const { return is(Operator::Equal) || is(Operator::NotEqual); }

    /// The variable of `a[i][j]`.
    const ScriptExpr& root() const { return kind == Kind::Index ? parts[0].root() : *this; }
};

/// Calls `visit` on a tree's nodes, parents first.
template <typename Tree, typename Visit>
void forEachNode(Tree& code, const Visit& visit) {
    visit(code);
    for (auto& part : code.parts) {
        forEachNode(part, visit);
    }
}

template <typename Test>
bool hasNode(const ScriptExpr& code, const Test& test) {
    return test(code) || std::ranges::any_of(code.parts, [&](const ScriptExpr& part) { return hasNode(part, test); });
}

struct CodeToken {
    enum class Kind { End, Word, Number, String, Symbol };

    Kind kind = Kind::End;
    std::string_view text;
};

/// Any text has tokens, and the last is End.
std::vector<CodeToken> tokensOf(std::string_view text);
std::string withoutComments(std::string_view text);

// The trees point into the text that they were read from.

/// Text, if it is not an expression. A lone `=` compares.
ScriptExpr readExpression(std::string_view text);
/// As much as can be understood of a guard, with Text for each part that cannot.
ScriptExpr readCondition(std::string_view text);
/// A Block, with Text for each statement that cannot be understood.
ScriptExpr readStatements(std::string_view text);
/// The Raise that a statement is, if it is Text such as `raise jammed(3)`.
std::optional<ScriptExpr> raisingIn(const ScriptExpr& statement);

/// An object is a variable for each field, and an array of objects an array for each: `a[i].f` is `a.f[i]`.
ScriptExpr fieldOf(ScriptExpr place, const std::string& name);
/// The name of a test whether an item is among others, which is an Or of comparisons or a Call.
inline constexpr std::string_view kMembership = "is among";
/// `place = value`; one Assign for each field if the value is an Object or an Array of them.
ScriptExpr assignmentOf(ScriptExpr place, ScriptExpr value, std::string_view source);

} // namespace pathfront::inline formats::importing
