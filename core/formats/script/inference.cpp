#include "core/formats/import/scanning.h"
#include "core/formats/script/flat_program.h"

#include <algorithm>
#include <array>
#include <utility>

namespace pathfront::inline formats::importing {
namespace {

using Scalar = InferredType::Kind;

// A shape reaches one name further in each round at least. What is still open after these takes the default.
constexpr int kRounds = 24;

InferredType commonShape(const InferredType& a, const InferredType& b) {
    if (a.kind == Scalar::Foreign || b.kind == Scalar::Foreign) {
        return {Scalar::Foreign};
    }
    if (a.kind == Scalar::Open || b.kind == Scalar::Open) {
        return a.kind == Scalar::Open ? b : a;
    }
    return canHold(a, b) ? a : canHold(b, a) ? b : InferredType{Scalar::Foreign};
}

InferredType onlyIf(bool fits, InferredType shape) {
    return fits ? std::move(shape) : InferredType{Scalar::Foreign};
}

bool mayBeNumber(const InferredType& shape) {
    return shape.isNumber() || shape.kind == Scalar::Open;
}

/// Whether each part is of that kind, or still open.
bool partsMayBe(const ScriptExpr& code, Scalar kind) {
    return std::ranges::all_of(
        code.parts, [kind](const ScriptExpr& part) { return part.shape.is(kind) || part.shape.is(Scalar::Open); });
}

/// No square root is needed to compare one with a number. Any other code stays as it is.
void squareBothSides(ScriptExpr& code) {
    if (code.kind != ScriptExpr::Kind::Binary || !isComparison(code.op)) {
        return;
    }
    ScriptExpr& root = code.parts[0];
    ScriptExpr& bound = code.parts[1];
    if (root.kind == ScriptExpr::Kind::Call && builtInName(root) == "sqrt" && root.parts.size() == 1 &&
        bound.kind == ScriptExpr::Kind::Literal) {
        root = ScriptExpr(root.parts[0]);
        bound = ScriptExpr{.kind = ScriptExpr::Kind::Binary, .parts = {bound, bound}, .op = Operator::Multiply};
    }
}

/// JavaScript's `size || 10` is the value, or a default in place of 0 or "". Its parts must have their shapes.
void spellOutDefault(ScriptExpr& code) {
    if (!code.is(Operator::Or) || code.name != "||" || code.parts.size() != 2 ||
        code.parts[0].kind != ScriptExpr::Kind::Name || code.parts[0].shape.is(Scalar::Bool) ||
        code.parts[1].kind != ScriptExpr::Kind::Literal || code.parts[1].shape.is(Scalar::Bool)) {
        return;
    }
    ScriptExpr blank = code.parts[1];
    blank.literal = blank.shape.isNumber() ? Value{std::int64_t{0}} : Value{std::string()};
    ScriptExpr isGiven{.kind = ScriptExpr::Kind::Binary, .parts = {code.parts[0], blank}, .op = Operator::NotEqual};
    isGiven.source = code.parts[0].source;
    isGiven.shape = {Scalar::Bool};
    code.kind = ScriptExpr::Kind::Conditional;
    code.parts.insert(code.parts.begin(), std::move(isGiven));
}

class Inference {
public:
    Inference(FlatProgram& program, bool realDivision) : program_(program), realDivision_(realDivision) {}

    void run() {
        const auto shows = [&](const ScriptExpr& code) {
            wholenessShows_ = wholenessShows_ || (code.is(Operator::Divide) && !realDivision_) ||
                              (code.kind == ScriptExpr::Kind::Emit && !code.parts.empty());
        };
        forAllCode(program_, shows);
        settle();
        guessing_ = true;
        settle();
        findSymbols();
        settle();
        for (ScriptSymbol& slot : program_.slots) {
            slot.shape.kind = slot.shape.kind == Scalar::Open ? Scalar::Int : slot.shape.kind;
        }
        settle();
        frozen_ = true;
        settle();
    }

private:
    void settle() {
        changed_ = true;
        for (int round = 0; round < kRounds && std::exchange(changed_, false); ++round) {
            for (FlatTransition& move : program_.moves) {
                if (move.guard) {
                    infer(*move.guard);
                    guess(*move.guard, Scalar::Bool);
                }
                infer(move.action);
            }
        }
    }

    // A name that nothing sets, and that is only ever assigned or compared for equality, is one of a set of names.
    void findSymbols() {
        std::vector<int> otherUses(program_.slots.size());
        const auto count = [&](const ScriptExpr& code) {
            if (code.kind == ScriptExpr::Kind::Name) {
                ++otherUses[code.slot];
            }
            const bool pair = code.kind == ScriptExpr::Kind::Assign || code.comparesForEquality();
            const bool call = code.kind == ScriptExpr::Kind::Call || code.kind == ScriptExpr::Kind::Emit;
            for (std::size_t i = 0; i < code.parts.size(); ++i) {
                const ScriptExpr& part = code.parts[i];
                const bool named = ((pair || code.kind == ScriptExpr::Kind::Conditional) && i > 0) ||
                                   ((call || code.kind == ScriptExpr::Kind::Array) && isCapitalized(part.name));
                if (named && part.kind == ScriptExpr::Kind::Name) {
                    --otherUses[part.slot];
                }
            }
        };
        forAllCode(program_, count);
        for (std::size_t i = 0; i < otherUses.size(); ++i) {
            ScriptSymbol& slot = program_.slots[i];
            if (slot.role == ScriptSymbol::Role::Given && otherUses[i] == 0 && !slot.name.starts_with("_event") &&
                (slot.shape.is(Scalar::Open) || (slot.shape.is(Scalar::String) && isCapitalized(slot.name)))) {
                slot.role = ScriptSymbol::Role::Symbol;
                slot.shape = {Scalar::String};
            }
        }
    }

    static bool isCapitalized(std::string_view name) { return !name.empty() && name[0] >= 'A' && name[0] <= 'Z'; }

    // Lets an undeclared name take a shape that it meets, or widen to it.
    void meet(ScriptExpr& code, InferredType shape, bool widens) {
        const ScriptExpr& root = code.root();
        if (root.kind != ScriptExpr::Kind::Name || !shape.isKnown() || frozen_) {
            return;
        }
        ScriptSymbol& slot = program_.slots[root.slot];
        const bool opens = slot.shape.kind == Scalar::Open && &root == &code;
        if (opens || (widens && !slot.declared && slot.shape.kind == Scalar::Int && shape.kind == Scalar::Real)) {
            slot.shape = opens ? std::move(shape) : InferredType{Scalar::Real, slot.shape.lengths};
            code.shape = opens ? slot.shape : code.shape;
            changed_ = true;
        }
    }

    // Weaker than meet(): a name in a condition may be a number too, and one in a sum a string.
    void guess(ScriptExpr& code, Scalar kind) {
        if (guessing_) {
            meet(code.is(Operator::Complement) ? code.parts[0] : code, {kind}, false);
        }
    }

    void guessParts(ScriptExpr& code, Scalar kind) {
        for (ScriptExpr& part : code.parts) {
            guess(part, kind);
        }
    }

    InferredType commonShapeOf(std::vector<ScriptExpr>& parts, std::size_t first = 0, bool compared = false) {
        InferredType common;
        bool realLiteral = false;
        for (std::size_t i = first; i < parts.size(); ++i) {
            common = commonShape(common, parts[i].shape);
            realLiteral =
                realLiteral || (parts[i].kind == ScriptExpr::Kind::Literal && parts[i].shape.is(Scalar::Real));
        }
        for (std::size_t i = first; i < parts.size(); ++i) {
            meet(parts[i], common, realLiteral && mayWiden(parts[i], compared));
        }
        return common;
    }

    // A variable that is only given whole numbers stays whole wherever that could be seen.
    bool mayWiden(const ScriptExpr& code, bool compared) const {
        return code.slot >= 0 &&
               (program_.slots[code.slot].role != ScriptSymbol::Role::Variable || (compared && !wholenessShows_));
    }

    // C and its kin write truth as 0 and 1.
    static void matchTruth(const ScriptExpr& other, ScriptExpr& code) {
        const auto* number = code.kind == ScriptExpr::Kind::Literal ? code.literal.as<std::int64_t>() : nullptr;
        if (other.shape.is(Scalar::Bool) && number != nullptr && (*number == 0 || *number == 1)) {
            code.literal = {*number == 1};
            code.shape = other.shape;
        }
    }

    // `&`, `|` and `^` work on truths too.
    InferredType bits(ScriptExpr& code) {
        const auto truths = std::ranges::count(code.parts, InferredType{Scalar::Bool}, &ScriptExpr::shape);
        if (truths == std::ssize(code.parts) && code.op != Operator::ShiftLeft && code.op != Operator::ShiftRight) {
            code.op = code.op == Operator::BitAnd  ? Operator::And
                      : code.op == Operator::BitOr ? Operator::Or
                                                   : Operator::NotEqual;
            return {Scalar::Bool};
        }
        guessParts(code, truths > 0 ? Scalar::Bool : Scalar::Int);
        return onlyIf(partsMayBe(code, Scalar::Int), {Scalar::Int});
    }

    InferredType unary(ScriptExpr& code) {
        ScriptExpr& operand = code.parts[0];
        if (code.op == Operator::Complement && !operand.shape.is(Scalar::Bool)) {
            return onlyIf(partsMayBe(code, Scalar::Int), operand.shape);
        }
        code.op = code.op == Operator::Complement ? Operator::Not : code.op;
        guess(operand, code.op == Operator::Not ? Scalar::Bool : Scalar::Int);
        return code.op == Operator::Not ? InferredType{Scalar::Bool}
                                        : onlyIf(mayBeNumber(operand.shape), operand.shape);
    }

    InferredType binary(ScriptExpr& code) {
        if (isBitwise(code.op)) {
            return bits(code);
        }
        if (code.op == Operator::And || code.op == Operator::Or) {
            if (code.name.size() == 1 && std::ranges::any_of(code.parts, &InferredType::isNumber, &ScriptExpr::shape)) {
                code.op = code.op == Operator::And ? Operator::BitAnd : Operator::BitOr;
                return bits(code);
            }
            guessParts(code, Scalar::Bool);
            return onlyIf(partsMayBe(code, Scalar::Bool), {Scalar::Bool});
        }
        const bool equality = code.comparesForEquality();
        if (equality) {
            matchTruth(code.parts[0], code.parts[1]);
        }
        const InferredType common = commonShapeOf(code.parts, 0, isComparison(code.op));
        if (equality) {
            return onlyIf(common.kind != Scalar::Foreign, {Scalar::Bool});
        }
        guessParts(code, Scalar::Int);
        if (isComparison(code.op)) {
            return onlyIf(mayBeNumber(common) || common.is(Scalar::String), {Scalar::Bool});
        }
        if (code.op == Operator::Divide && realDivision_ && !code.wholeByDeclaration) {
            return onlyIf(mayBeNumber(common), {Scalar::Real});
        }
        return onlyIf(mayBeNumber(common) || (code.op == Operator::Add && common.is(Scalar::String)), common);
    }

    InferredType membership(ScriptExpr& code) {
        InferredType item = code.parts[1].shape;
        if (item.lengths.empty() || !item.isKnown()) {
            return {Scalar::Foreign};
        }
        item.lengths.erase(item.lengths.begin());
        meet(code.parts[0], item, false);
        return onlyIf(canHold(item, code.parts[0].shape), {Scalar::Bool});
    }

    InferredType call(ScriptExpr& code) {
        const std::string name = builtInName(code);
        const std::size_t count = code.parts.size();
        if (name == kBlankValue) {
            return onlyIf(code.parts[0].shape.lengths.empty(), code.parts[0].shape);
        }
        if (name == kMembership) {
            return membership(code);
        }
        if (name == "len" && count == 1) {
            const InferredType& whole = code.parts[0].shape;
            if (program_.names(code.parts[0], ScriptSymbol::Role::Parameter)) {
                guess(code.parts[0], Scalar::String);
            }
            return onlyIf(whole.is(Scalar::String) || whole.is(Scalar::Open) || !whole.lengths.empty(), {Scalar::Int});
        }
        constexpr std::array<std::string_view, 7> kToInt = {"int",  "trunc", "parseInt", "floor",
                                                            "ceil", "round", "sign"};
        constexpr std::array<std::string_view, 4> kToReal = {"real", "float", "parseFloat", "sqrt"};
        const bool toInt = count == 1 && std::ranges::count(kToInt, name) > 0;
        const bool toReal = count == 1 && std::ranges::count(kToReal, name) > 0;
        const bool same =
            count == 1 ? name == "abs" || name == "Number" : count > 1 && (name == "min" || name == "max");
        const bool power = count == 2 && name == "pow";
        if (!toInt && !toReal && !same && !power) {
            return {Scalar::Foreign};
        }
        const InferredType common = commonShapeOf(code.parts);
        guessParts(code, toReal ? Scalar::Real : Scalar::Int);
        if (power) {
            // Any other power needs a loop, which the language does not have.
            constexpr std::int64_t kHighest = 64;
            const ScriptExpr& exponent = code.parts[1];
            const auto* times =
                exponent.kind == ScriptExpr::Kind::Literal ? exponent.literal.as<std::int64_t>() : nullptr;
            return onlyIf(mayBeNumber(common) && times != nullptr && *times <= kHighest, common);
        }
        return onlyIf(mayBeNumber(common) && name != "sqrt",
                      same ? common : InferredType{toInt ? Scalar::Int : Scalar::Real});
    }

    static InferredType literal(const Value& value) {
        return {value.as<bool>() != nullptr           ? Scalar::Bool
                : value.as<std::int64_t>() != nullptr ? Scalar::Int
                : value.as<double>() != nullptr       ? Scalar::Real
                                                      : Scalar::String};
    }

    InferredType element(ScriptExpr& code) {
        guess(code.parts[1], Scalar::Int);
        InferredType shape = code.parts[0].shape;
        if (shape.lengths.empty() || !mayBeNumber(code.parts[1].shape)) {
            return {Scalar::Foreign};
        }
        shape.lengths.erase(shape.lengths.begin());
        return shape;
    }

    InferredType array(ScriptExpr& code) {
        InferredType shape = commonShapeOf(code.parts);
        if (shape.isKnown()) {
            shape.lengths.insert(shape.lengths.begin(), static_cast<int>(code.parts.size()));
        }
        return onlyIf(!code.parts.empty(), shape);
    }

    InferredType assignment(ScriptExpr& code) {
        ScriptExpr& place = code.parts[0];
        ScriptExpr& value = code.parts[1];
        matchTruth(place, value);
        meet(place, value.shape, true);
        meet(value, place.shape, false);
        return onlyIf(place.shape.isKnown() && canHold(place.shape, value.shape), place.shape);
    }

    InferredType shapeOf(ScriptExpr& code) {
        switch (code.kind) {
        case ScriptExpr::Kind::Literal: return literal(code.literal);
        case ScriptExpr::Kind::Name:
            code.wholeByDeclaration = program_.slots[code.slot].declared;
            return program_.slots[code.slot].shape;
        case ScriptExpr::Kind::Active: return {Scalar::Bool};
        case ScriptExpr::Kind::Unary: return unary(code);
        case ScriptExpr::Kind::Binary: return binary(code);
        case ScriptExpr::Kind::Conditional: guess(code.parts[0], Scalar::Bool); return commonShapeOf(code.parts, 1);
        case ScriptExpr::Kind::Call: return call(code);
        case ScriptExpr::Kind::Index: return element(code);
        case ScriptExpr::Kind::Array: return array(code);
        case ScriptExpr::Kind::Assign: return assignment(code);
        case ScriptExpr::Kind::If: guess(code.parts[0], Scalar::Bool); [[fallthrough]];
        default: return {Scalar::Foreign};
        }
    }

    void infer(ScriptExpr& code) {
        squareBothSides(code);
        for (ScriptExpr& part : code.parts) {
            infer(part);
            code.wholeByDeclaration = code.wholeByDeclaration || part.wholeByDeclaration;
        }
        if (realDivision_) {
            spellOutDefault(code);
        }
        code.shape = shapeOf(code);
    }

    FlatProgram& program_;
    bool realDivision_;
    bool wholenessShows_ = false;
    bool guessing_ = false;
    bool frozen_ = false;
    bool changed_ = false;
};

} // namespace

std::string spelling(const InferredType& shape) {
    std::string text = shape.kind == Scalar::Bool   ? "bool"
                       : shape.kind == Scalar::Int  ? "int"
                       : shape.kind == Scalar::Real ? "real"
                                                    : "string";
    for (const int length : shape.lengths) {
        text += "[" + std::to_string(length) + "]";
    }
    return text;
}

bool canHold(const InferredType& place, const InferredType& value) {
    return place.lengths == value.lengths &&
           (place.kind == value.kind || (place.kind == Scalar::Real && value.kind == Scalar::Int));
}

std::string builtInName(const ScriptExpr& call) {
    const std::string_view name = call.name;
    const bool inLibrary = name.starts_with("Math.") || name.starts_with("math.") || name.starts_with("std.");
    return inLibrary ? inLowerCase(name.substr(name.find('.') + 1)) : call.name;
}

void inferShapes(FlatProgram& program, bool realDivision) {
    Inference(program, realDivision).run();
}

} // namespace pathfront::inline formats::importing
