#pragma once

#include "app/z3/translation.h"
#include "core/analysis/solver/z3_protocol.h"

#include <z3++.h>

namespace pathfront {

/// Answers the checks of one Satisfier.
class SmtSolver {
public:
    SmtSolver(z3::context& context, const Terms& terms, Term required, Encoding encoding);

    SmtAnswer check(std::span<const Term> assumptions);

private:
    z3::expr closed(Term condition);
    /// A name for a condition, since only names can be assumed.
    const z3::expr& switchOf(Term condition);

    z3::context& context_;
    Translation translation_;
    z3::solver solver_;
    std::map<Term, z3::expr> switches_;
    std::vector<Term> unknowns_;
};

} // namespace pathfront
