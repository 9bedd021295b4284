#include "app/z3/translation.h"

#include <QList>
#include <QString>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <numeric>

namespace pathfront {
namespace {

using Sort = Terms::Sort;

/// Every double has a finite decimal form; none has more places than this.
constexpr int kDecimalPlaces = 1074;

z3::expr magnitudeOf(const z3::expr& number) {
    return z3::ite(number >= 0, number, -number);
}

z3::expr wholePartOf(const z3::expr& real) {
    const auto floor = [](const z3::expr& x) { return z3::to_expr(x.ctx(), Z3_mk_real2int(x.ctx(), x)); };
    return z3::ite(real >= 0, floor(real), -floor(-real));
}

z3::expr spelledWith(const z3::expr& text, char first, char last) {
    z3::context& context = text.ctx();
    const auto letter = [&](char c) { return context.string_val(std::string(1, c)); };
    return z3::in_re(text, z3::star(z3::range(letter(first), letter(last))));
}

// Bit operators on two's complement, in the arithmetic of whole numbers that all else is put to Z3 in.

constexpr int kBitsOfCell = 64;

z3::expr twoToThe(z3::context& context, Cell exponent) {
    return exponent < kBitsOfCell ? context.int_val(std::uint64_t{1} << static_cast<unsigned>(exponent))
                                  : context.int_val("18446744073709551616");
}

/// `<<` or `>>` by a count that has one of some values. Z3's division by a positive number rounds down, as `>>` does.
z3::expr shiftedBy(Operator op, const z3::expr& number, const z3::expr& count, const Range& counts) {
    std::optional<z3::expr> result;
    for (const Cell places : counts.shared({0, kBitsOfCell - 1}).values(kBitsOfCell)) {
        const z3::expr factor = twoToThe(number.ctx(), places);
        const z3::expr shifted = op == Operator::ShiftLeft ? number * factor : number / factor;
        result.emplace(result ? z3::ite(count == number.ctx().int_val(places), shifted, *result) : shifted);
    }
    return result.value_or(number);
}

/// `number & mask`
z3::expr maskedBy(const z3::expr& number, Cell mask) {
    if (mask < 0) {
        return number - maskedBy(number, ~mask);
    }
    z3::context& context = number.ctx();
    z3::expr_vector runs(context);
    runs.push_back(context.int_val(0));
    for (auto rest = static_cast<std::uint64_t>(mask); rest != 0; rest &= rest + (rest & -rest)) {
        const int first = std::countr_zero(rest);
        const z3::expr unit = twoToThe(context, first);
        const int length = std::countr_one(rest >> static_cast<unsigned>(first));
        runs.push_back(z3::mod(number / unit, twoToThe(context, length)) * unit);
    }
    return z3::sum(runs);
}

/// The bits that values of two ranges need, with one for the sign if any is negative.
int widthOf(const Range& a, const Range& b) {
    const auto widest = static_cast<std::uint64_t>(std::max({a.high(), b.high(), ~a.low(), ~b.low(), Cell{1}}));
    return static_cast<int>(std::bit_width(widest)) + (a.low() < 0 || b.low() < 0 ? 1 : 0);
}

/// `a & b`, bit by bit. The bits are new unknowns, which are appended with the facts that tie them to the numbers.
z3::expr commonBits(const z3::expr& a, const z3::expr& b, int width, bool mayBeNegative,
                    std::vector<z3::expr>& unknowns, std::vector<z3::expr>& facts) {
    z3::context& context = a.ctx();
    const z3::expr zero = context.int_val(0);
    const auto newBit = [&] {
        return unknowns.emplace_back(z3::to_expr(context, Z3_mk_fresh_const(context, "b", context.bool_sort())));
    };
    z3::expr_vector ofA(context);
    z3::expr_vector ofB(context);
    z3::expr_vector ofBoth(context);
    for (int place = 0; place < width; ++place) {
        const bool isSign = mayBeNegative && place == width - 1;
        const z3::expr worth = isSign ? -twoToThe(context, place) : twoToThe(context, place);
        const z3::expr inA = newBit();
        const z3::expr inB = newBit();
        ofA.push_back(z3::ite(inA, worth, zero));
        ofB.push_back(z3::ite(inB, worth, zero));
        ofBoth.push_back(z3::ite(inA && inB, worth, zero));
    }
    // An operand that faults is arbitrary and must not make the facts contradictory. A remainder would see to that too,
    // but has Z3 try one sum after another.
    const z3::expr least = mayBeNegative ? -twoToThe(context, width - 1) : zero;
    for (const auto& [number, bits] : {std::pair(a, z3::sum(ofA)), std::pair(b, z3::sum(ofB))}) {
        facts.push_back(z3::implies(number >= least && number < least + twoToThe(context, width), number == bits));
        // This follows from the rest, but Z3 would try every bit to find that out.
        facts.push_back(z3::implies(bits >= 0, z3::sum(ofBoth) <= bits));
    }
    return z3::sum(ofBoth);
}

} // namespace

Translation::Translation(z3::context& context, const Terms& terms, Encoding encoding)
    : context_(context), terms_(terms), encoding_(encoding), textRanks_(terms.strings().texts().size()) {
    std::vector<int> order(textRanks_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int label) -> const std::string& { return terms.strings().texts()[label]; });
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        textRanks_[order[rank]] = static_cast<int>(rank);
    }
}

Translation::Closure Translation::add(std::span<const Term> terms) {
    Closure closure;
    for (const Term term : terms_.partsOf(terms)) {
        const auto [found, fresh] = entries_.try_emplace(term);
        Entry& entry = found->second;
        if (fresh) {
            entry.expr.emplace(translate(terms_[term], entry));
        }
        std::ranges::copy(entry.own.facts, std::back_inserter(closure.facts));
        std::ranges::copy(entry.own.unknowns, std::back_inserter(closure.unknowns));
    }
    return closure;
}

const z3::expr& Translation::operator[](Term term) const {
    return entries_.at(term).expr.value();
}

Value Translation::valueOf(const z3::expr& solved) {
    if (solved.is_bool()) {
        return {solved.is_true()};
    }
    if (solved.is_int()) {
        return {solved.get_numeral_int64()};
    }
    if (solved.is_seq()) {
        return {solved.get_string()};
    }
    constexpr int kPlacesOfSmallest = 345;
    const std::string digits = solved.get_decimal_string(solved.is_algebraic() ? 20 : kPlacesOfSmallest);
    double real = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), real);
    return {real + 0.0};
}

z3::expr Translation::number(Sort sort, Cell value) const {
    if (sort != Sort::Real) {
        return sort == Sort::Bool ? context_.bool_val(value != 0) : context_.int_val(value);
    }
    // The shortest form reads 0.1 as a tenth, which leads to plainer solutions; a proof needs the double itself.
    std::string digits(2 * std::size_t{kDecimalPlaces}, '\0');
    char* const end = digits.data() + digits.size();
    if (encoding_ == Encoding::Idealised) {
        std::to_chars(digits.data(), end, realAt(value), std::chars_format::fixed);
    } else {
        const char* last =
            std::to_chars(digits.data(), end, realAt(value), std::chars_format::fixed, kDecimalPlaces).ptr - 1;
        digits.resize(digits.find_last_not_of('0', last - digits.data()) + 1);
        digits += '0';
    }
    return context_.real_val(digits.c_str());
}

z3::expr Translation::text(int label) const {
    if (encoding_ != Encoding::Idealised) {
        return context_.real_val(textRanks_[label]); // there is room for any number of strings between two reals
    }
    std::string escaped;
    for (const uint character : QString::fromStdString(terms_.strings().texts()[label]).toUcs4()) {
        escaped += fmt::format("\\u{{{:x}}}", character);
    }
    return z3::to_expr(context_, Z3_mk_string(context_, escaped.c_str()));
}

z3::expr Translation::anyValue(const Terms::Node& node, Entry& entry) {
    const bool isText = node.sort == Sort::String && encoding_ == Encoding::Idealised;
    const z3::sort sort = node.sort == Sort::Bool  ? context_.bool_sort()
                          : node.sort == Sort::Int ? context_.int_sort()
                          : isText                 ? context_.string_sort()
                                                   : context_.real_sort();
    z3::expr any = z3::to_expr(context_, Z3_mk_fresh_const(context_, "v", sort));
    entry.own.unknowns.push_back(any);
    std::vector<z3::expr>& facts = entry.own.facts;
    const Range& range = node.range;
    if (isText) {
        facts.push_back(any.length() <= context_.int_val(range.high()));
    }
    if (node.sort == Sort::Bool || node.sort == Sort::String) {
        return any;
    }
    const Range all = node.sort == Sort::Real ? Range::allReals() : Range::allInts();
    if (range.low() > all.low()) {
        facts.push_back(any >= number(node.sort, range.low()));
    }
    if (range.high() < all.high()) {
        facts.push_back(any <= number(node.sort, range.high()));
    }
    if (node.sort == Sort::Int && range.stride() > 1) {
        const z3::expr stride = context_.int_val(range.stride());
        facts.push_back(z3::mod(any, stride) == z3::mod(context_.int_val(range.low()), stride).simplify());
    }
    for (const Cell hole : node.sort == Sort::Int ? range.holes() : std::vector<Cell>()) {
        facts.push_back(any != context_.int_val(hole));
    }
    return any;
}

z3::expr Translation::rounded(const z3::expr& exact, Entry& entry) {
    if (encoding_ == Encoding::Idealised) {
        return exact;
    }
    // A double is within 2^-53 of the exact result, relatively, or else both are far smaller than that.
    z3::expr result = anyValue({.sort = Sort::Real, .range = Range::allReals()}, entry);
    const z3::expr error = (magnitudeOf(exact) + 1) * context_.real_val("1/1000000000000000");
    entry.own.facts.push_back(result >= exact - error && result <= exact + error);
    entry.own.facts.push_back(z3::implies(exact >= 0, result >= 0) && z3::implies(exact <= 0, result <= 0));
    return result;
}

z3::expr Translation::translate(const Terms::Node& node, Entry& entry) {
    const auto operand = [&](std::size_t i) { return (*this)[node.operands[i]]; };
    const auto letter = [&](std::size_t i) { return static_cast<char>(terms_[node.operands[i]].range.low()); };
    const bool idealised = encoding_ == Encoding::Idealised;
    switch (node.kind) {
    case Terms::Kind::Constant:
        return node.sort == Sort::String ? text(node.label) : number(node.sort, node.range.low());
    case Terms::Kind::Operation: return operation(node, entry);
    case Terms::Kind::Choice: return z3::ite(operand(0), operand(1), operand(2));
    case Terms::Kind::Convert: return conversion(node, entry);
    case Terms::Kind::Overflows: return overflow(node, entry);
    case Terms::Kind::Length: return idealised ? operand(0).length() : anyValue(node, entry);
    case Terms::Kind::Spelled: return idealised ? spelledWith(operand(0), letter(1), letter(2)) : anyValue(node, entry);
    case Terms::Kind::StartsWith: return idealised ? z3::prefixof(operand(1), operand(0)) : anyValue(node, entry);
    case Terms::Kind::EndsWith: return idealised ? z3::suffixof(operand(1), operand(0)) : anyValue(node, entry);
    case Terms::Kind::Contains:
        return idealised ? z3::to_expr(context_, Z3_mk_seq_contains(context_, operand(0), operand(1)))
                         : anyValue(node, entry);
    case Terms::Kind::Unknown: break;
    }
    return anyValue(node, entry);
}

z3::expr Translation::operation(const Terms::Node& node, Entry& entry) {
    const z3::expr& a = (*this)[node.operands.front()];
    const z3::expr& b = (*this)[node.operands.back()];
    switch (node.op) {
    case Operator::Not: return !a;
    case Operator::And: return a && b;
    case Operator::Or: return a || b;
    case Operator::Equal: return a == b;
    case Operator::Less: return a.is_seq() ? z3::to_expr(context_, Z3_mk_str_lt(context_, a, b)) : a < b;
    default: break;
    }
    if (node.sort == Sort::String) {
        return a.is_seq() ? z3::concat(a, b) : anyValue(node, entry);
    }
    return isBitwise(node.op) ? bitwise(node, entry) : arithmetic(node, entry);
}

z3::expr Translation::bitwise(const Terms::Node& node, Entry& entry) {
    constexpr int kWidestForInduction = 8;
    const z3::expr& a = (*this)[node.operands[0]];
    const z3::expr& b = (*this)[node.operands[1]];
    const Range& left = terms_[node.operands[0]].range;
    const Range& right = terms_[node.operands[1]].range;
    if (node.op == Operator::ShiftLeft || node.op == Operator::ShiftRight) {
        return shiftedBy(node.op, a, b, right);
    }
    const int width = widthOf(left, right);
    if (encoding_ == Encoding::Linear && !left.single() && !right.single() && width > kWidestForInduction) {
        return anyValue(node, entry);
    }
    const z3::expr both = right.single()  ? maskedBy(a, right.low())
                          : left.single() ? maskedBy(b, left.low())
                                          : commonBits(a, b, width, left.low() < 0 || right.low() < 0,
                                                       entry.own.unknowns, entry.own.facts);
    return node.op == Operator::BitAnd ? both : a + b - (node.op == Operator::BitOr ? both : 2 * both);
}

z3::expr Translation::arithmetic(const Terms::Node& node, Entry& entry) {
    const Term left = node.operands[0];
    const z3::expr& a = (*this)[left];
    const z3::expr& b = (*this)[node.operands[1]];
    const bool real = node.sort == Sort::Real;
    const bool linear = node.op == Operator::Add || node.op == Operator::Subtract ||
                        terms_.isConstant(node.operands[1]) ||
                        (node.op == Operator::Multiply && terms_.isConstant(left));
    if (!linear && (encoding_ == Encoding::Linear || (real && encoding_ == Encoding::Covering))) {
        return anyValue(node, entry);
    }
    const auto result = [&](const z3::expr& exact) { return real ? rounded(exact, entry) : exact; };
    switch (node.op) {
    case Operator::Add: return result(a + b);
    case Operator::Subtract: return terms_[left].range == Range::of(0) ? -b : result(a - b);
    case Operator::Multiply: return result(a * b);
    default: break;
    }
    if (real) {
        return node.op == Operator::Divide ? result(a / b) : a - b * z3::to_real(wholePartOf(a / b));
    }
    // Z3's division is Euclidean, which truncates only if the dividend is not negative.
    const auto euclidean = [&](const z3::expr& x) { return node.op == Operator::Divide ? x / b : z3::mod(x, b); };
    return terms_[left].range.low() >= 0 ? euclidean(a) : z3::ite(a >= 0, euclidean(a), -euclidean(-a));
}

z3::expr Translation::conversion(const Terms::Node& node, Entry& entry) {
    const z3::expr& operand = (*this)[node.operands[0]];
    if (node.sort == Sort::Int) {
        return encoding_ == Encoding::Linear ? anyValue(node, entry) : wholePartOf(operand);
    }
    constexpr Cell kLargestExact = Cell{1} << 53U;
    const Range& ints = terms_[node.operands[0]].range;
    const bool exact = ints.low() >= -kLargestExact && ints.high() <= kLargestExact;
    return exact ? z3::to_real(operand) : rounded(z3::to_real(operand), entry);
}

z3::expr Translation::overflow(const Terms::Node& node, Entry& entry) {
    const Sort sort = terms_[node.operands[0]].sort;
    if (!entries_.at(node.operands[0]).own.unknowns.empty()) {
        return anyValue(node, entry); // what stands for the result tells nothing of that
    }
    const Range all = sort == Sort::Real ? Range::allReals() : Range::allInts();
    const z3::expr& result = (*this)[node.operands[0]];
    return result < number(sort, all.low()) || result > number(sort, all.high());
}

} // namespace pathfront
