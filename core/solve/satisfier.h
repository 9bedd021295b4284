#pragma once

#include "core/solve/translation.h"

#include <stop_token>

namespace pathfront {

/// Looks for values of the unknowns with which some terms hold.
class Satisfier {
public:
    enum class Outcome { Satisfied, Impossible, Undecided };

    /// Each check has the budget, in Z3's units of work.
    Satisfier(const Terms& terms, Term required, Reading reading, unsigned budget, const std::stop_token& stop);
    ~Satisfier();

    /// For the checks from now on.
    void setBudget(unsigned budget);

    /// Whether what is required can hold together with some assumptions.
    Outcome check(std::span<const Term> assumptions = {});

    /// After Impossible: the places of some assumptions that are enough for that.
    const std::vector<std::size_t>& conflict() const { return conflict_; }

    /// In the last Hopeful solution; null if the unknown is no part of what is required.
    const Value* valueOf(Term unknown) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
    std::vector<std::size_t> conflict_;
};

} // namespace pathfront
