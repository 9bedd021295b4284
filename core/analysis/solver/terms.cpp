#include "core/analysis/solver/terms.h"

#include "core/analysis/ranges/range_arithmetic.h"
#include "core/model/spelling.h"

#include <algorithm>
#include <unordered_set>

namespace pathfront::inline analysis {
namespace {

constexpr int kFewCases = 12;

Terms::Node logical(Operator op, std::vector<Term> operands) {
    return {Terms::Kind::Operation, Terms::Sort::Bool, op, 0, std::move(operands), {0, 1}};
}

Term truthOf(bool value) {
    return value ? Term::True : Term::False;
}

} // namespace

Terms::Terms() {
    constant(Sort::Bool, 0);
    constant(Sort::Bool, 1);
}

Terms::Sort Terms::sortOf(const Type& scalar) {
    switch (scalar.kind) {
    case Type::Kind::Bool: return Sort::Bool;
    case Type::Kind::Real: return Sort::Real;
    case Type::Kind::String: return Sort::String;
    default: return Sort::Int;
    }
}

std::size_t Terms::NodeHash::operator()(const Node& node) const {
    constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
    std::uint64_t sum = static_cast<std::uint64_t>(node.op) * kOdd + static_cast<std::uint64_t>(node.kind);
    const auto add = [&](auto part) { sum = ((sum ^ (sum >> 29U)) + static_cast<std::uint64_t>(part)) * kOdd; };
    add(node.label);
    add(node.range.low());
    add(node.range.high());
    std::ranges::for_each(node.operands, add);
    return sum;
}

Term Terms::intern(Node node) {
    const auto [found, fresh] = terms_.try_emplace(std::move(node), static_cast<Term>(nodes_.size()));
    if (fresh) {
        nodes_.push_back(&found->first);
    }
    return found->second;
}

Term Terms::folded(Node node) {
    if (node.sort != Sort::String && (node.range.single() || node.range.empty())) {
        return constant(node.sort, node.range.high());
    }
    return intern(std::move(node));
}

Term Terms::constant(Sort sort, Cell value) {
    return intern({.sort = sort, .range = Range::of(value)});
}

Term Terms::text(const std::string& text) {
    return intern({.sort = Sort::String,
                   .label = static_cast<int>(strings_.add(text)),
                   .range = Range::of(static_cast<Cell>(characterCount(text)))});
}

Term Terms::unknown(Sort sort, const Range& range, int label) {
    return folded({.kind = Kind::Unknown, .sort = sort, .label = label, .range = range});
}

Term Terms::negated(Term condition) {
    if (isConstant(condition)) {
        return truthOf(condition == Term::False);
    }
    const Node& node = (*this)[condition];
    return node.kind == Kind::Operation && node.op == Operator::Not ? node.operands[0]
                                                                    : intern(logical(Operator::Not, {condition}));
}

Term Terms::both(Term a, Term b) {
    if (a == Term::False || b == Term::True || a == b) {
        return a;
    }
    return isConstant(a) || isConstant(b) ? b : intern(logical(Operator::And, {a, b}));
}

Term Terms::either(Term a, Term b) {
    if (a == Term::True || b == Term::False || a == b) {
        return a;
    }
    return isConstant(a) || isConstant(b) ? b : intern(logical(Operator::Or, {a, b}));
}

Term Terms::choice(Term condition, Term then, Term otherwise, const Range& known) {
    if (isConstant(condition) || then == otherwise) {
        return condition == Term::True ? then : otherwise;
    }
    // Its label counts the constants that it chooses among, if they are few and there is nothing else.
    const auto cases = [&](Term term) {
        const Node& node = (*this)[term];
        return node.kind == Kind::Constant ? 1 : node.kind == Kind::Choice ? node.label : kFewCases + 1;
    };
    return folded({.kind = Kind::Choice,
                   .sort = (*this)[then].sort,
                   .label = std::min(cases(then) + cases(otherwise), kFewCases + 1),
                   .operands = {condition, then, otherwise},
                   .range = (*this)[then].range.joined((*this)[otherwise].range).shared(known)});
}

Term Terms::select(Term index, std::span<const Term> options) {
    const auto halve = [&](const auto& self, std::size_t first, std::size_t end) -> Term {
        if (end - first == 1) {
            return options[first];
        }
        const std::size_t middle = (first + end) / 2;
        const Term below = compare(Operator::Less, index, constant(Sort::Int, static_cast<Cell>(middle)));
        const Term then = below == Term::False ? below : self(self, first, middle);
        return below == Term::True ? then : choice(below, then, self(self, middle, end));
    };
    return halve(halve, 0, options.size());
}

bool Terms::hasFewCases(Term term) const {
    const Node& node = (*this)[term];
    return (node.kind == Kind::Choice && node.label <= kFewCases) ||
           (node.kind != Kind::Constant && node.sort != Sort::String && !node.range.values(kFewCases).empty());
}

template <typename Make>
Term Terms::byCases(Term term, const Make& make) {
    const Node& node = (*this)[term];
    if (!hasFewCases(term)) {
        return make(term);
    }
    if (node.kind == Kind::Choice && node.label <= kFewCases) {
        const Term then = byCases(node.operands[1], make);
        return choice(node.operands[0], then, byCases(node.operands[2], make));
    }
    std::optional<Term> result;
    for (const Cell value : node.range.values(kFewCases)) {
        const Term one = constant(node.sort, value);
        const Term made = make(one);
        result = result ? choice(compare(Operator::Equal, term, one), made, *result) : made;
    }
    return result.value_or(term);
}

// Splitting an operand into its few values makes a product linear, and makes reals and joined strings exact.
template <typename Make>
Term Terms::byCases(Operator op, Term a, Term b, const Make& make) {
    if ((*this)[a].sort == Sort::Int && (op == Operator::Add || op == Operator::Subtract || isConstant(b) ||
                                         (op == Operator::Multiply && isConstant(a)))) {
        return make(a, b);
    }
    return byCases(b, [&](Term right) {
        if ((*this)[a].sort == Sort::Int && isConstant(right)) {
            return make(a, right);
        }
        return byCases(a, [&](Term left) { return make(left, right); });
    });
}

Term Terms::compare(Operator comparison, Term a, Term b) {
    switch (comparison) {
    case Operator::Greater: return compare(Operator::Less, b, a);
    case Operator::GreaterEqual: return negated(compare(Operator::Less, a, b));
    case Operator::LessEqual: return negated(compare(Operator::Less, b, a));
    case Operator::NotEqual: return negated(compare(Operator::Equal, a, b));
    default: break;
    }
    if (a == b) {
        return truthOf(comparison == Operator::Equal);
    }
    const Node& left = (*this)[a];
    const Node& right = (*this)[b];
    if (left.sort != Sort::String) {
        const bool may = !left.range.where(comparison, right.range).empty();
        const bool must = left.range.where(opposite(comparison), right.range).empty();
        return must || !may ? truthOf(may) : intern(logical(comparison, {a, b}));
    }
    return byCases(comparison, a, b, [&](Term x, Term y) {
        if (!isConstant(x) || !isConstant(y)) {
            return comparison == Operator::Equal && surelyDiffer(x, y) ? Term::False
                                                                       : intern(logical(comparison, {x, y}));
        }
        const std::vector<std::string>& texts = strings_.texts();
        return truthOf(comparison == Operator::Equal ? x == y : texts[(*this)[x].label] < texts[(*this)[y].label]);
    });
}

std::pair<Terms::Node, bool> Terms::operation(Operator op, Term a, Term b) const {
    const Sort sort = (*this)[a].sort;
    const Results results = (sort == Sort::Real ? realResults : intResults)(op, (*this)[a].range, (*this)[b].range);
    return {{Kind::Operation, sort, op, 0, {a, b}, results.values}, results.mayOverflow};
}

std::vector<bool> Terms::endsOfMatches(Term text, std::string_view whole, std::vector<bool> starts, int& budget) const {
    const Node& node = (*this)[text];
    std::vector<bool> ends(starts.size());
    if (isConstant(text)) {
        const std::string& part = strings_.texts()[node.label];
        for (std::size_t at = 0; at < starts.size(); ++at) {
            if (starts[at] && whole.substr(at).starts_with(part)) {
                ends[at + part.size()] = true;
            }
        }
    } else if (node.kind == Kind::Operation && --budget > 0) {
        ends = endsOfMatches(node.operands[1], whole, endsOfMatches(node.operands[0], whole, std::move(starts), budget),
                             budget);
    } else if (node.kind == Kind::Choice && --budget > 0) {
        ends = endsOfMatches(node.operands[1], whole, starts, budget);
        const std::vector<bool> others = endsOfMatches(node.operands[2], whole, std::move(starts), budget);
        std::transform(ends.begin(), ends.end(), others.begin(), ends.begin(), std::logical_or());
    } else {
        std::fill(ends.begin() + (std::find(starts.begin(), starts.end(), true) - starts.begin()), ends.end(), true);
    }
    return ends;
}

bool Terms::surelyDiffer(Term a, Term b) const {
    if (isConstant(a) || isConstant(b)) {
        constexpr int kMostParts = 500;
        const std::string& whole = strings_.texts()[(*this)[isConstant(a) ? a : b].label];
        std::vector<bool> starts(whole.size() + 1);
        starts.front() = true;
        int budget = kMostParts;
        return !endsOfMatches(isConstant(a) ? b : a, whole, std::move(starts), budget).back();
    }
    // The text that a string surely begins with for side 0, or ends with for side 1.
    const auto knownEnd = [this](Term text, int side) {
        while ((*this)[text].kind == Kind::Operation) {
            text = (*this)[text].operands[side];
        }
        return isConstant(text) ? std::string_view(strings_.texts()[(*this)[text].label]) : std::string_view();
    };
    const auto agree = [&](int side) {
        const std::string_view x = knownEnd(a, side);
        const std::string_view y = knownEnd(b, side);
        return side == 0 ? x.starts_with(y) || y.starts_with(x) : x.ends_with(y) || y.ends_with(x);
    };
    return !(agree(0) && agree(1));
}

Term Terms::calculate(Operator op, Term a, Term b) {
    return byCases(op, a, b, [&](Term x, Term y) {
        if ((*this)[x].sort == Sort::String && isConstant(x) && isConstant(y)) {
            // A string that is too long is a fault, and cutting it keeps a chain of doublings from filling memory.
            constexpr std::size_t kEnoughBytes = 1 << 16;
            return text(
                (strings_.texts()[(*this)[x].label] + strings_.texts()[(*this)[y].label]).substr(0, kEnoughBytes));
        }
        if (op == Operator::Add && (*this)[x].sort == Sort::Real && x == constant(Sort::Real, ordinalOf(0))) {
            return y; // this sum never rounds
        }
        const Node node = operation(op, x, y).first;
        const Node& dividend = (*this)[x];
        // An index that wraps around is far easier for Spacer as a choice between two lines than as a remainder.
        if (const Cell divisor = (*this)[y].range.low();
            op == Operator::Remainder && node.sort == Sort::Int && isConstant(y) && !isConstant(x) && divisor > 0 &&
            !dividend.range.empty() && dividend.range.low() >= 0 && dividend.range.high() / divisor <= 1) {
            return choice(compare(Operator::Less, x, y), x, calculate(Operator::Subtract, x, y), node.range);
        }
        return folded(node);
    });
}

Term Terms::overflowOf(Node node, bool mayOverflow) {
    if (!mayOverflow || node.range.empty()) {
        return truthOf(mayOverflow);
    }
    return intern({.kind = Kind::Overflows, .operands = {intern(std::move(node))}, .range = {0, 1}});
}

Term Terms::overflows(Operator op, Term a, Term b) {
    if (!operation(op, a, b).second) {
        return Term::False;
    }
    return byCases(op, a, b, [&](Term x, Term y) {
        auto [node, mayOverflow] = operation(op, x, y);
        return overflowOf(std::move(node), mayOverflow);
    });
}

Term Terms::convert(Term number) {
    return byCases(number, [&](Term x) {
        const Node& node = (*this)[x];
        const bool toReal = node.sort == Sort::Int;
        return folded({.kind = Kind::Convert,
                       .sort = toReal ? Sort::Real : Sort::Int,
                       .operands = {x},
                       .range = toReal ? realsOfInts(node.range) : intsOfReals(node.range).values});
    });
}

Term Terms::conversionOverflows(Term real) {
    const Results results = intsOfReals((*this)[real].range);
    return overflowOf({.kind = Kind::Convert, .sort = Sort::Int, .operands = {real}, .range = results.values},
                      results.mayOverflow);
}

Term Terms::length(Term text) {
    return byCases(text, [&](Term x) {
        return folded({.kind = Kind::Length, .sort = Sort::Int, .operands = {x}, .range = (*this)[x].range});
    });
}

Term Terms::includes(Kind how, Term text, Term part) {
    return byCases(Operator::Equal, text, part, [&](Term x, Term y) {
        const Range& lengths = (*this)[y].range;
        if (x == y || lengths.high() == 0 || lengths.low() > (*this)[x].range.high()) {
            return truthOf(x == y || lengths.high() == 0);
        }
        if (!isConstant(x) || !isConstant(y)) {
            return intern({.kind = how, .operands = {x, y}, .range = {0, 1}});
        }
        const std::string& whole = strings_.texts()[(*this)[x].label];
        const std::string& sought = strings_.texts()[(*this)[y].label];
        return truthOf(how == Kind::StartsWith ? whole.starts_with(sought)
                       : how == Kind::EndsWith ? whole.ends_with(sought)
                                               : whole.find(sought) != std::string::npos);
    });
}

Term Terms::spelled(Term text, char first, char last) {
    return intern({.kind = Kind::Spelled,
                   .operands = {text, constant(Sort::Int, first), constant(Sort::Int, last)},
                   .range = {0, 1}});
}

std::vector<Term> Terms::partsOf(std::span<const Term> wholes) const {
    std::unordered_set<Term> seen(wholes.begin(), wholes.end());
    std::vector<Term> parts(seen.begin(), seen.end());
    for (std::size_t i = 0; i < parts.size(); ++i) {
        for (const Term operand : (*this)[parts[i]].operands) {
            if (seen.insert(operand).second) {
                parts.push_back(operand);
            }
        }
    }
    std::ranges::sort(parts);
    return parts;
}

void Terms::adopt(std::span<const std::string> strings, std::vector<std::pair<Term, Node>> terms) {
    for (const std::string& text : strings) {
        strings_.add(text);
    }
    for (auto& [term, node] : terms) {
        const auto index = static_cast<std::size_t>(term);
        nodes_.resize(std::max(nodes_.size(), index + 1));
        nodes_[index] = &terms_.emplace(std::move(node), term).first->first;
    }
}

} // namespace pathfront::inline analysis
