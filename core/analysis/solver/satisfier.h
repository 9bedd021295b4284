#pragma once

#include "core/analysis/solver/terms.h"

#include <map>
#include <memory>
#include <stop_token>

namespace pathfront::inline analysis {

class Z3Job;

/// How terms are put to Z3, whose reals are not doubles and whose strings are slow.
enum class Encoding {
    Idealised, ///< reals never round; a solution must be replayed, and the lack of one proves nothing
    Covering,  ///< allows all that the executor can do: reals round within a bound, and strings keep only their order
    Linear,    ///< Covering, and products and quotients of unknowns keep only their ranges
};

/// Looks for values of the unknowns with which some terms hold.
class Satisfier {
public:
    enum class Outcome { Satisfied, Impossible, Undecided };

    /// Each check has the budget, in Z3's units of work.
    Satisfier(const Terms& terms, Term required, Encoding encoding, unsigned budget, const std::stop_token& stop);
    ~Satisfier();

    /// For the checks from now on.
    void setBudget(unsigned budget) { budget_ = budget; }

    /// Whether what is required can hold together with some assumptions. Throws std::runtime_error if Z3 cannot be
    /// started.
    Outcome check(std::span<const Term> assumptions = {});

    /// After Impossible: the places of some assumptions that are enough for that.
    const std::vector<std::size_t>& conflict() const { return conflict_; }

    /// In the last Idealised solution; null if the unknown is no part of what is required.
    const Value* valueOf(Term unknown) const;

private:
    std::unique_ptr<Z3Job> job_;
    Term required_;
    Encoding encoding_;
    unsigned budget_;
    std::map<Term, Value> solution_;
    std::vector<std::size_t> conflict_;
};

/// Whether it is proved, within a budget, that a condition holds in nothing that the executor can do.
bool isImpossible(const Terms& terms, Term condition, unsigned budget, const std::stop_token& stop);

} // namespace pathfront::inline analysis
