#include "core/formats/script/script_expr.h"

#include "core/formats/import/scanning.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <numbers>

namespace pathfront::inline formats::importing {
namespace {

constexpr int kDeepestBrackets = 80;
constexpr int kTallestExpression = 400;
constexpr int kEqualityLevel = 6;
constexpr int kOrderLevel = 7;

struct Infix {
    Operator op;
    int level;
};

const Infix* infixSpelled(std::string_view text) {
    using enum Operator;
    static const std::map<std::string, Infix, std::less<>> kInfixes = [] {
        std::map<std::string, Infix, std::less<>> infixes;
        for (const auto& [spellings, infix] : std::initializer_list<std::pair<std::string_view, Infix>>{
                 {"|| or ∨", {Or, 1}},
                 {"&& and ∧", {And, 2}},
                 {"|", {Or, 3}},
                 {"^", {BitXor, 4}},
                 {"&", {And, 5}},
                 {"== === = eq", {Equal, kEqualityLevel}},
                 {"!= !== <> ne neq ≠", {NotEqual, kEqualityLevel}},
                 {"< lt", {Less, kOrderLevel}},
                 {"<= le ≤", {LessEqual, kOrderLevel}},
                 {"> gt", {Greater, kOrderLevel}},
                 {">= ge ≥", {GreaterEqual, kOrderLevel}},
                 {"<<", {ShiftLeft, 8}},
                 {">>", {ShiftRight, 8}},
                 {"+", {Add, 9}},
                 {"-", {Subtract, 9}},
                 {"*", {Multiply, 10}},
                 {"/ div", {Divide, 10}},
                 {"% mod", {Remainder, 10}}}) {
            for (const std::string_view spelled : splitOutside(spellings, " ")) {
                infixes.emplace(spelled, infix);
            }
        }
        return infixes;
    }();
    const auto found = kInfixes.find(inLowerCase(text));
    return found == kInfixes.end() ? nullptr : &found->second;
}

std::optional<Value> numberSpelled(std::string_view text) {
    const bool hex = text.starts_with("0x") || text.starts_with("0X");
    text = hex ? text.substr(2) : text.substr(0, text.find_last_not_of("fFlLuU") + 1);
    const char* const last = text.data() + text.size();
    std::int64_t whole = 0;
    if (const auto read = std::from_chars(text.data(), last, whole, hex ? 16 : 10); read.ptr == last) {
        return read.ec == std::errc() ? std::optional(Value{whole}) : std::nullopt;
    }
    double real = 0;
    const auto read = std::from_chars(text.data(), last, real);
    return !hex && read.ptr == last && read.ec == std::errc() ? std::optional(Value{real}) : std::nullopt;
}

// A dot would part it in two.
std::string fieldNameFor(std::string key) {
    std::ranges::replace(key, '.', ':');
    return key;
}

/// A copy for each comparison must not multiply the tree.
bool mayBeRepeated(const ScriptExpr& item) {
    return item.height <= 2 && item.parts.size() <= 2;
}

ScriptExpr comparisonOf(const ScriptExpr& item, Operator op, ScriptExpr other) {
    return {.kind = ScriptExpr::Kind::Binary,
            .name = std::string(pathfront::spelling(op)),
            .parts = {item, std::move(other)},
            .op = op,
            .height = 3};
}

/// Whether an item is among others: an Or of comparisons for an Array, and otherwise a Call.
ScriptExpr membershipOf(ScriptExpr item, ScriptExpr all) {
    if (all.kind != ScriptExpr::Kind::Array || all.parts.empty() || !mayBeRepeated(item)) {
        return {.kind = ScriptExpr::Kind::Call,
                .name = std::string(kMembership),
                .parts = {std::move(item), std::move(all)}};
    }
    ScriptExpr any{.kind = ScriptExpr::Kind::Binary,
                   .name = std::string(kMembership),
                   .op = Operator::Or,
                   .height = all.height + 1};
    for (ScriptExpr& choice : all.parts) {
        any.parts.push_back(comparisonOf(item, Operator::Equal, std::move(choice)));
    }
    return any;
}

/// `item in low..high`
ScriptExpr rangeTestOf(const ScriptExpr& item, ScriptExpr low, ScriptExpr high) {
    if (!mayBeRepeated(item)) {
        return {};
    }
    return {.kind = ScriptExpr::Kind::Binary,
            .parts = {comparisonOf(item, Operator::GreaterEqual, std::move(low)),
                      comparisonOf(item, Operator::LessEqual, std::move(high))},
            .op = Operator::And};
}

class ExpressionReader {
public:
    explicit ExpressionReader(std::string_view text) : tokens_(tokensOf(text)) {}

    std::optional<ScriptExpr> whole() {
        ScriptExpr code = expression();
        return !failed_ && next().kind == CodeToken::Kind::End ? std::optional(std::move(code)) : std::nullopt;
    }

private:
    using Kind = ScriptExpr::Kind;

    // After a failure the text seems to end, so that every loop does.
    const CodeToken& next() const { return failed_ ? tokens_.back() : tokens_[at_]; }

    ScriptExpr fail() {
        failed_ = true;
        return {};
    }

    bool accept(std::string_view text) {
        const bool found = next().text == text;
        at_ += found ? 1 : 0;
        return found;
    }

    void expect(std::string_view text) { failed_ = !accept(text) || failed_; }

    template <typename... Parts>
    ScriptExpr node(ScriptExpr code, std::size_t first, Parts... parts) {
        (code.parts.push_back(std::move(parts)), ...);
        for (const ScriptExpr& part : code.parts) {
            code.height = std::max(code.height, part.height + 1);
        }
        if (failed_ || code.height > kTallestExpression) {
            return fail();
        }
        const std::string_view last = tokens_[at_ - 1].text;
        code.source = {tokens_[first].text.data(), last.data() + last.size()};
        return code;
    }

    ScriptExpr expression() {
        const std::size_t first = at_;
        ScriptExpr code = binary(1);
        if (!accept("?")) {
            return code;
        }
        ScriptExpr then = deeper([&] { return expression(); });
        expect(":");
        ScriptExpr otherwise = deeper([&] { return expression(); });
        return node({.kind = Kind::Conditional}, first, std::move(code), std::move(then), std::move(otherwise));
    }

    template <typename Read>
    ScriptExpr deeper(Read read) {
        ScriptExpr code = ++depth_ > kDeepestBrackets ? fail() : read();
        --depth_;
        return code;
    }

    ScriptExpr binary(int lowestLevel) {
        const std::size_t first = at_;
        ScriptExpr left = deeper([&] { return unary(); });
        if (lowestLevel <= kOrderLevel) {
            left = membership(std::move(left), first);
        }
        for (const Infix* infix = nullptr; (infix = infixSpelled(next().text)) && infix->level >= lowestLevel;) {
            ScriptExpr joined{.kind = Kind::Binary, .name = std::string(tokens_[at_++].text), .op = infix->op};
            // To a mathematician, `x^2` is a square.
            failed_ =
                failed_ || (infix->op == Operator::BitXor && next().text == "2" && *(next().text.data() - 1) == '^');
            ScriptExpr right = binary(infix->level + 1);
            if (infix->level == kEqualityLevel && isAsJson(left) && isAsJson(right)) {
                left = ScriptExpr(left.parts[0]);
                right = ScriptExpr(right.parts[0]);
            }
            left = node(std::move(joined), first, std::move(left), std::move(right));
        }
        return left;
    }

    /// `item`, and an `in` or `not in` that follows it.
    ScriptExpr membership(ScriptExpr item, std::size_t first) {
        const bool denied = inLowerCase(next().text) == "not" && inLowerCase(tokens_[at_ + 1].text) == "in";
        at_ += denied ? 1 : 0;
        if (!accept("in") && !accept("IN")) {
            return item;
        }
        const std::size_t start = at_;
        ScriptExpr all = deeper([&] {
            const bool braced = accept("{");
            return braced || accept("(") ? node({.kind = Kind::Array, .parts = list(braced ? "}" : ")")}, start)
                                         : binary(kOrderLevel + 1);
        });
        ScriptExpr test;
        if (accept("..")) {
            ScriptExpr high = deeper([&] { return binary(kOrderLevel + 1); });
            test = node(rangeTestOf(item, std::move(all), std::move(high)), first);
        } else {
            test = node(membershipOf(std::move(item), std::move(all)), first);
        }
        return denied ? node({.kind = Kind::Unary}, first, std::move(test)) : test;
    }

    std::string_view castAhead() const {
        if (next().text != "(" || at_ + 2 >= tokens_.size() || tokens_[at_ + 2].text != ")") {
            return {};
        }
        const std::string_view type = tokens_[at_ + 1].text;
        return type == "int" || type == "long" ? "int" : type == "double" || type == "float" ? "real" : "";
    }

    ScriptExpr unary() {
        const std::size_t first = at_;
        const auto operand = [&] { return deeper([&] { return unary(); }); };
        if (accept("not") || accept("NOT") || accept("Not")) {
            return node({.kind = Kind::Unary}, first, binary(kEqualityLevel));
        }
        if (accept("!") || accept("¬")) {
            return node({.kind = Kind::Unary}, first, operand());
        }
        if (accept("-")) {
            return node({.kind = Kind::Unary, .op = Operator::Negate}, first, operand());
        }
        if (accept("~")) {
            return node({.kind = Kind::Unary, .op = Operator::Complement}, first, operand());
        }
        if (accept("+")) {
            return operand();
        }
        if (const std::string_view cast = castAhead(); !cast.empty()) {
            at_ += 3;
            return node({.kind = Kind::Call, .name = std::string(cast)}, first, operand());
        }
        ScriptExpr base = postfix();
        if (!accept("**")) {
            return base;
        }
        ScriptExpr exponent = operand();
        return node({.kind = Kind::Call, .name = "pow"}, first, std::move(base), std::move(exponent));
    }

    std::vector<ScriptExpr> list(std::string_view close) {
        std::vector<ScriptExpr> items;
        while (!failed_ && !accept(close)) {
            items.push_back(expression());
            failed_ = failed_ || (!accept(",") && next().text != close);
        }
        return items;
    }

    ScriptExpr postfix() {
        const std::size_t first = at_;
        ScriptExpr code = primary();
        while (true) {
            if (accept(".") || accept("->") || accept("::")) {
                code = member(std::move(code), first);
            } else if (accept("[")) {
                ScriptExpr index = expression();
                expect("]");
                code = indexed(std::move(code), std::move(index), first);
            } else if (accept("(")) {
                code = called(code, first);
            } else {
                return code;
            }
        }
    }

    ScriptExpr called(const ScriptExpr& callee, std::size_t first) {
        std::vector<ScriptExpr> arguments = list(")");
        if (callee.kind != Kind::Name) {
            return node({}, first);
        }
        // JavaScript copies a value by way of JSON.
        if (callee.name == "JSON.parse" && arguments.size() == 1 && isAsJson(arguments[0])) {
            return node(std::move(arguments[0].parts[0]), first);
        }
        return node({.kind = Kind::Call, .name = callee.name, .parts = std::move(arguments)}, first);
    }

    static bool isAsJson(const ScriptExpr& code) { return code.name == "JSON.stringify" && code.parts.size() == 1; }

    ScriptExpr indexed(ScriptExpr array, ScriptExpr index, std::size_t first) {
        if (array.kind == Kind::Name && index.kind == Kind::Literal) {
            if (const auto* key = index.literal.as<std::string>()) {
                return node({.kind = Kind::Name, .name = array.name + "." + fieldNameFor(*key)}, first);
            }
            if (array.name == "_event.data") {
                return node({.kind = Kind::Name, .name = "_event.data.item" + std::string(index.source)}, first);
            }
        }
        return node({.kind = Kind::Index}, first, std::move(array), std::move(index));
    }

    ScriptExpr member(ScriptExpr owner, std::size_t first) {
        if (next().kind != CodeToken::Kind::Word) {
            return fail();
        }
        const std::string name(tokens_[at_++].text);
        const bool method = next().text == "(";
        if ((name == "equals" || name == "Equals") && accept("(")) {
            ScriptExpr other = expression();
            expect(")");
            return node({.kind = Kind::Binary, .op = Operator::Equal}, first, std::move(owner), std::move(other));
        }
        if ((name == "includes" || name == "contains" || name == "Contains") && accept("(")) {
            ScriptExpr item = expression();
            expect(")");
            return node(membershipOf(std::move(item), std::move(owner)), first);
        }
        const bool emptiness = method && (name == "isEmpty" || name == "empty");
        if (name == "length" || name == "Length" || (method && name == "size") || emptiness) {
            if (accept("(")) {
                expect(")");
            }
            ScriptExpr length = node({.kind = Kind::Call, .name = "len"}, first, std::move(owner));
            return emptiness ? node({.kind = Kind::Binary, .op = Operator::Equal}, first, std::move(length),
                                    ScriptExpr{.kind = Kind::Literal, .literal = {std::int64_t{0}}})
                             : length;
        }
        if (owner.name == "Math" && (name == "PI" || name == "E")) {
            return node({.kind = Kind::Literal, .literal = {name == "E" ? std::numbers::e : std::numbers::pi}}, first);
        }
        if (owner.kind != Kind::Name) {
            return node(owner.root().kind == Kind::Name ? fieldOf(std::move(owner), name) : ScriptExpr{}, first);
        }
        const bool own = owner.name == "this" || owner.name == "self";
        return node({.kind = Kind::Name, .name = own ? name : std::move(owner.name) + "." + name}, first);
    }

    ScriptExpr object(std::size_t first) {
        ScriptExpr code{.kind = Kind::Object};
        while (!failed_ && !accept("}")) {
            if (next().kind == CodeToken::Kind::End) {
                return fail();
            }
            const CodeToken key = tokens_[at_++];
            const bool quoted = key.kind == CodeToken::Kind::String;
            code.parts.push_back({.name = quoted ? fieldNameFor(withoutQuotes(key.text)) : std::string(key.text)});
            expect(":");
            code.parts.push_back(expression());
            accept(",");
        }
        return node(std::move(code), first);
    }

    ScriptExpr primary() {
        const std::size_t first = at_;
        if (accept("(")) {
            ScriptExpr inner = expression();
            expect(")");
            return inner;
        }
        if (accept("[")) {
            return node({.kind = Kind::Array, .parts = list("]")}, first);
        }
        if (accept("{")) {
            return object(first);
        }
        const CodeToken token = next();
        if (token.kind == CodeToken::Kind::End || token.kind == CodeToken::Kind::Symbol) {
            return fail();
        }
        ++at_;
        if (token.kind == CodeToken::Kind::String) {
            return node({.kind = Kind::Literal, .literal = {withoutQuotes(token.text)}}, first);
        }
        if (token.kind == CodeToken::Kind::Number) {
            const auto number = numberSpelled(token.text);
            return number ? node({.kind = Kind::Literal, .literal = *number}, first) : fail();
        }
        const std::string word = inLowerCase(token.text);
        if (word == "true" || word == "false") {
            return node({.kind = Kind::Literal, .literal = {word == "true"}}, first);
        }
        if (word == "null" || word == "undefined" || word == "nil" || word == "nullptr" || token.text == "None") {
            return node({.name = "null"}, first);
        }
        return node({.kind = Kind::Name, .name = std::string(token.text.substr(token.text[0] == '$' ? 1 : 0))}, first);
    }

    std::vector<CodeToken> tokens_;
    std::size_t at_ = 0;
    int depth_ = 0;
    bool failed_ = false;
};

} // namespace

ScriptExpr readExpression(std::string_view text) {
    return ExpressionReader(text).whole().value_or(ScriptExpr{.source = withoutMargins(text)});
}

} // namespace pathfront::inline formats::importing
