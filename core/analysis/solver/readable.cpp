#include "core/analysis/solver/readable.h"

#include <algorithm>
#include <cmath>

namespace pathfront::inline analysis {
namespace {

using Sort = Terms::Sort;

/// One thing that is wanted of an unknown, in ever weaker forms.
struct Preference {
    struct Form {
        Term condition;
        bool met; ///< by the first solution
    };

    std::vector<Form> forms;
    std::size_t tried = 0;
};

Preference smallNumber(Terms& terms, Term unknown, double value) {
    const Sort sort = terms[unknown].sort;
    const auto bound = [&](double x) {
        return terms.constant(sort, sort == Sort::Real ? ordinalOf(x) : std::llround(x));
    };
    Preference preference;
    for (const double high : {1e2, 1e4, 1e6, 1e8}) {
        for (const double low : {0.0, -high}) {
            const Term above = terms.compare(Operator::GreaterEqual, unknown, bound(low));
            const Term within = terms.both(above, terms.compare(Operator::LessEqual, unknown, bound(high)));
            if (within != Term::False) {
                preference.forms.push_back({within, value >= low && value <= high});
            }
        }
    }
    return preference;
}

Preference roundReal(Terms& terms, Term unknown, double value) {
    Preference preference;
    for (const double parts : {1.0, 2.0, 10.0, 1000.0}) {
        const Term scaled = terms.calculate(Operator::Multiply, unknown, terms.constant(Sort::Real, ordinalOf(parts)));
        preference.forms.push_back({terms.compare(Operator::Equal, scaled, terms.convert(terms.convert(scaled))),
                                    value * parts == std::trunc(value * parts)});
    }
    return preference;
}

Preference plainText(Terms& terms, Term unknown, const std::string& value) {
    Preference preference;
    for (const auto& letters : {std::pair('a', 'z'), std::pair('0', 'z')}) {
        const bool met = std::ranges::all_of(value, [&](char c) { return c >= letters.first && c <= letters.second; });
        preference.forms.push_back({terms.spelled(unknown, letters.first, letters.second), met});
    }
    return preference;
}

std::vector<Preference> preferencesFor(const Satisfier& satisfier, Terms& terms, std::span<const Term> unknowns) {
    std::vector<Preference> preferences;
    for (const Term unknown : unknowns) {
        const Value* value = satisfier.valueOf(unknown);
        if (value == nullptr) {
            continue;
        }
        if (const auto* whole = value->as<std::int64_t>()) {
            preferences.push_back(smallNumber(terms, unknown, static_cast<double>(*whole)));
        } else if (const auto* real = value->as<double>()) {
            preferences.push_back(smallNumber(terms, unknown, *real));
            preferences.push_back(roundReal(terms, unknown, *real));
        } else if (const auto* text = value->as<std::string>()) {
            preferences.push_back(plainText(terms, unknown, *text));
        }
    }
    return preferences;
}

} // namespace

void makeReadable(Satisfier& satisfier, Terms& terms, std::span<const Term> unknowns) {
    constexpr int kMostChecks = 48;
    std::vector<Preference> preferences = preferencesFor(satisfier, terms, unknowns);
    const auto isMet = [](const Preference& preference) { return preference.forms[preference.tried].met; };
    for (int check = 0; check < kMostChecks; ++check) {
        std::erase_if(preferences,
                      [](const Preference& preference) { return preference.tried == preference.forms.size(); });
        if (std::ranges::all_of(preferences, isMet)) {
            return;
        }
        std::vector<Term> assumptions;
        assumptions.reserve(preferences.size());
        for (const Preference& preference : preferences) {
            assumptions.push_back(preference.forms[preference.tried].condition);
        }
        if (satisfier.check(assumptions) != Satisfier::Outcome::Impossible) {
            return;
        }
        // The first solution meets some forms all at once, so a conflict is the fault of the others. When checks run
        // short, all of those give way together.
        const std::vector<std::size_t>& conflict = satisfier.conflict();
        for (std::size_t i = 0; i < preferences.size(); ++i) {
            const bool blamed = check >= kMostChecks - 8 || std::ranges::binary_search(conflict, i);
            preferences[i].tried += blamed && !isMet(preferences[i]) ? 1 : 0;
        }
    }
}

} // namespace pathfront::inline analysis
