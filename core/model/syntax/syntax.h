#pragma once

#include "core/model/source.h"
#include "core/model/value.h"

#include <optional>
#include <string_view>

// What one declaration says, before names and types are checked. Every span here counts from the start of its
// declaration, so that a declaration can be reused wherever an edit moves it.

namespace pathfront::inline model {

enum class Operator {
    Not,
    Complement, ///< in syntax only
    Negate,
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitXor,
    BitOr,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Or
};

constexpr bool isComparison(Operator op) {
    return op >= Operator::Less && op <= Operator::NotEqual;
}

constexpr bool isBitwise(Operator op) {
    return op >= Operator::ShiftLeft && op <= Operator::BitOr;
}

/// Of a binary operator, as in C; a higher one binds more tightly, and the lowest is 1.
int precedence(Operator op);
/// The comparison that holds exactly when `comparison` does not.
Operator opposite(Operator comparison);
/// The same comparison with its sides exchanged.
Operator mirrored(Operator comparison);
std::string_view spelling(Operator op);

struct Name {
    std::string text; ///< without quotes or escapes
    Span span;        ///< empty if the name is missing

    explicit operator bool() const { return !span.empty(); }
};

struct ExprSyntax {
    enum class Kind {
        Literal,
        Name,
        Unary,
        Binary,
        Conditional,
        Call,
        Index,
        Field,
        Array,
        Record,
        OneOf,      ///< `x in {a, b}`
        Within,     ///< `x in low..high`
        Inside,     ///< `x in list`
        New,        ///< `new x`
        NewToken,   ///< `new token`, as the value of a `let`
        Quantifier, ///< `any(x in q: ...)`, `all` or `count`; `fields` has the names that it binds
        Map,        ///< `[k: v]`, with keys and values in turn
    };

    Kind kind = Kind::Literal;
    Span span;
    Operator op = Operator::Not;
    Value literal;
    Name name;                ///< of a value, function, field or record type
    std::vector<Name> fields; ///< of a Record, one for each operand
    std::vector<ExprSyntax> operands;
    int height = 1;
};

struct TypeSyntax {
    Name name;
    std::vector<ExprSyntax> lengths; ///< `int[2][3]` is two arrays of three
    Span span;
    std::vector<TypeSyntax> item; ///< one of a list, or the key and the value of a map
    std::optional<ExprSyntax> capacity;
    Span reusable; ///< the word before it or before its item, or empty
};

struct StatementSyntax {
    /// An Either has its first way in `then`, and one more Either in `otherwise` unless that way is the last.
    enum class Kind { Assign, Emit, If, Call, Raise, For, Let, Either, Unordered };

    Kind kind = Kind::Assign;
    Span span;
    std::optional<Operator> op;       ///< of `+=` and its kin; `x++` is `x += 1`
    Name output;                      ///< or the event of a Raise
    std::vector<ExprSyntax> operands; ///< Assign: place, value. Emit and Raise: arguments. If: condition. Call: it.
    std::vector<StatementSyntax> then;
    std::vector<StatementSyntax> otherwise;
    std::vector<Name> names;        ///< that a For or a Let binds
    std::optional<TypeSyntax> type; ///< of a Let
};

struct DomainSyntax {
    bool isRange = false;
    std::vector<ExprSyntax> values; ///< low and high, or the choices
    Span span;                      ///< what follows `in`
};

/// A parameter, or a field of a record.
struct FieldSyntax {
    Name name;
    TypeSyntax type;
    std::optional<DomainSyntax> domain;
    Span span;
};

struct Point {
    double x = 0;
    double y = 0;
    bool operator==(const Point&) const = default;
};

/// What entering a state restores: nothing, the child that was last active, or all that was active inside.
enum class History { None, Shallow, Deep };

/// `Wash`, or `deep history Running else Spin`.
struct TargetSyntax {
    Name state;
    History history = History::None;
    Name otherwise; ///< where a history leads that has nothing to restore; may be missing
    Span span;
};

/// In the order that a tidy file has them.
enum class DeclarationKind {
    Blank,      ///< an empty line or a comment
    Unreadable, ///< a line that starts like no declaration
    Header,     ///< efsm 1
    Title,      ///< machine "Name"
    Otherwise,  ///< otherwise unspecified
    Constant,
    Enum,
    Record,
    Function,
    Procedure,
    Variable,
    Input, ///< or an event
    Output,
    Invariant,
    Goal,
    State,       ///< or a region
    StateAction, ///< entry / emit lampOn
    BlockEnd,    ///< the `}` after what a state holds
    Transition,
    Layout, ///< the word `layout`; only the two below follow it
    Place,  ///< state Idle at (120, 80)
    Route,  ///< transition t1 via (10, 20) (30, 40) label (5, 6)
};

/// One declaration with its comment and line ending. After a syntax error it keeps the parts read before the error.
/// A state's block is no part of it: `state On {`, each thing inside and `}` are declarations of their own. Only
/// those that end in `{` or stand before `}` may share their line with another, and so lack a line ending.
struct Declaration {
    DeclarationKind kind = DeclarationKind::Blank;
    std::string text;
    Span code; ///< from the first token to the last, tags included
    std::vector<Diagnostic> problems;
    bool broken = false; ///< has a syntax error, so later parts may be missing

    Name name;
    std::vector<Name> tags;         ///< text without the @, span with it
    std::optional<TypeSyntax> type; ///< Variable, Constant, and a Function's result
    std::optional<ExprSyntax>
        value; ///< Variable, Constant, Function, Invariant, Goal, Header, and what an Input requires
    std::vector<FieldSyntax> fields; ///< Record, Function, Input, Output
    std::vector<Name> members;       ///< Enum, and the parts of a Goal that has `then`

    Span initial; ///< the word on a State, or empty
    Span final;
    Span choice;
    Span opening; ///< the `{` of a State's block, or empty
    bool isRegion = false;
    bool isEvent = false; ///< of an Input
    bool isExit = false;  ///< of a StateAction, which has `action` and `actionText`

    Name source;                   ///< the first, or the `*`
    std::vector<Name> moreSources; ///< after commas
    bool anySource = false;        ///< `*`
    Name target;                   ///< the first; missing if it stays
    std::vector<TargetSyntax> targets;
    Span local; ///< the word after the arrow, or empty
    bool stays = false;
    Span ends; ///< from the first source to the target, or to the last source
    Name input;
    std::optional<ExprSyntax> after;
    bool isWithin = false; ///< the word before the time is `within`
    std::optional<ExprSyntax> weight;
    Span whenDone;          ///< those two words, or empty
    bool otherwise = false; ///< `[else]`, which has guardText and no guard
    std::optional<ExprSyntax> guard;
    std::vector<StatementSyntax> action;
    Span label;      ///< all between the ends and the tags: `on input [guard] / action`
    Span guardText;  ///< inside the brackets
    Span actionText; ///< after the slash

    std::vector<Point> points; ///< a Place's centre, or the points that a Route passes
    std::optional<Point> labelAt;
    bool collapsed = false; ///< a Place's state is drawn without what it holds

    std::string_view slice(Span span) const { return std::string_view(text).substr(span.begin, span.size()); }
};

} // namespace pathfront::inline model
