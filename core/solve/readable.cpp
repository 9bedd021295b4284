#include "core/solve/readable.h"

#include <algorithm>
#include <cmath>

namespace pathfront {
namespace {

using Sort = Terms::Sort;

/// One thing that is wanted of an unknown, in ever weaker forms.
struct Wish {
    struct Form {
        Term condition;
        bool met; ///< by the first solution
    };

    std::vector<Form> forms;
    std::size_t tried = 0;
};

Wish smallNumber(Terms& terms, Term unknown, double value) {
    const Sort sort = terms[unknown].sort;
    const auto bound = [&](double x) {
        return terms.constant(sort, sort == Sort::Real ? ordinalOf(x) : std::llround(x));
    };
    Wish wish;
    for (const double high : {1e2, 1e4, 1e6, 1e8}) {
        for (const double low : {0.0, -high}) {
            const Term above = terms.compare(Operator::GreaterEqual, unknown, bound(low));
            const Term within = terms.both(above, terms.compare(Operator::LessEqual, unknown, bound(high)));
            if (within != Term::False) {
                wish.forms.push_back({within, value >= low && value <= high});
            }
        }
    }
    return wish;
}

Wish roundReal(Terms& terms, Term unknown, double value) {
    Wish wish;
    for (const double parts : {1.0, 2.0, 10.0, 1000.0}) {
        const Term scaled = terms.calculate(Operator::Multiply, unknown, terms.constant(Sort::Real, ordinalOf(parts)));
        wish.forms.push_back({terms.compare(Operator::Equal, scaled, terms.convert(terms.convert(scaled))),
                              value * parts == std::trunc(value * parts)});
    }
    return wish;
}

Wish plainText(Terms& terms, Term unknown, const std::string& value) {
    Wish wish;
    for (const auto& letters : {std::pair('a', 'z'), std::pair('0', 'z')}) {
        const bool met = std::ranges::all_of(value, [&](char c) { return c >= letters.first && c <= letters.second; });
        wish.forms.push_back({terms.spelled(unknown, letters.first, letters.second), met});
    }
    return wish;
}

std::vector<Wish> wishesFor(const Satisfier& satisfier, Terms& terms, std::span<const Term> unknowns) {
    std::vector<Wish> wishes;
    for (const Term unknown : unknowns) {
        const Value* value = satisfier.valueOf(unknown);
        if (value == nullptr) {
            continue;
        }
        if (const auto* whole = value->as<std::int64_t>()) {
            wishes.push_back(smallNumber(terms, unknown, static_cast<double>(*whole)));
        } else if (const auto* real = value->as<double>()) {
            wishes.push_back(smallNumber(terms, unknown, *real));
            wishes.push_back(roundReal(terms, unknown, *real));
        } else if (const auto* text = value->as<std::string>()) {
            wishes.push_back(plainText(terms, unknown, *text));
        }
    }
    return wishes;
}

} // namespace

void makeReadable(Satisfier& satisfier, Terms& terms, std::span<const Term> unknowns) {
    constexpr int kMostChecks = 48;
    std::vector<Wish> wishes = wishesFor(satisfier, terms, unknowns);
    const auto isMet = [](const Wish& wish) { return wish.forms[wish.tried].met; };
    for (int check = 0; check < kMostChecks; ++check) {
        std::erase_if(wishes, [](const Wish& wish) { return wish.tried == wish.forms.size(); });
        if (std::ranges::all_of(wishes, isMet)) {
            return;
        }
        std::vector<Term> assumptions;
        assumptions.reserve(wishes.size());
        for (const Wish& wish : wishes) {
            assumptions.push_back(wish.forms[wish.tried].condition);
        }
        if (satisfier.check(assumptions) != Satisfier::Outcome::Impossible) {
            return;
        }
        // The first solution meets some forms all at once, so a conflict is the fault of the others. When checks run
        // short, all of those give way together.
        const std::vector<std::size_t>& conflict = satisfier.conflict();
        for (std::size_t i = 0; i < wishes.size(); ++i) {
            const bool blamed = check >= kMostChecks - 8 || std::ranges::binary_search(conflict, i);
            wishes[i].tried += blamed && !isMet(wishes[i]) ? 1 : 0;
        }
    }
}

} // namespace pathfront
