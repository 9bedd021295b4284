#include "app/z3/bit_translation.h"

#include <z3++.h>

#include <algorithm>
#include <bit>

namespace pathfront {
namespace {

constexpr int kBitsOfCell = 64;

z3::expr twoToThe(z3::context& context, Cell exponent) {
    return exponent < kBitsOfCell ? context.int_val(std::uint64_t{1} << static_cast<unsigned>(exponent))
                                  : context.int_val("18446744073709551616");
}

} // namespace

// Z3's division by a positive number rounds down, as `>>` does.
z3::expr shiftedBy(Operator op, const z3::expr& number, const z3::expr& count, const Range& counts) {
    std::optional<z3::expr> result;
    for (const Cell places : counts.shared({0, kBitsOfCell - 1}).values(kBitsOfCell)) {
        const z3::expr factor = twoToThe(number.ctx(), places);
        const z3::expr shifted = op == Operator::ShiftLeft ? number * factor : number / factor;
        result.emplace(result ? z3::ite(count == number.ctx().int_val(places), shifted, *result) : shifted);
    }
    return result.value_or(number);
}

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

int widthOf(const Range& a, const Range& b) {
    const auto widest = static_cast<std::uint64_t>(std::max({a.high(), b.high(), ~a.low(), ~b.low(), Cell{1}}));
    return static_cast<int>(std::bit_width(widest)) + (a.low() < 0 || b.low() < 0 ? 1 : 0);
}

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

} // namespace pathfront
