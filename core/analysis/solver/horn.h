#pragma once

#include "core/analysis/solver/terms.h"

#include <stop_token>

// Horn clauses are the form in which proofs by induction are put to Z3. Its Spacer engine (Komuravelli, Gurfinkel and
// Chaki, 2014) either finds invariants that exclude the goal, or a sequence of clauses that reaches it. The question is
// undecidable in general, so each call has a budget in Z3's units of work, after which the answer is Undecided.

namespace pathfront::inline analysis {

/// Linear Horn clauses: what holds of one predicate's arguments, and a condition, make another hold.
struct HornSystem {
    static constexpr int kNone = -1;

    struct Atom {
        int predicate = kNone; ///< none before a clause that starts a run, and after one that reaches the goal
        std::vector<Term> arguments;
    };

    struct Clause {
        Atom from;
        Term condition = Term::True;
        Atom to;

        std::vector<Term> terms() const;
    };

    std::vector<Clause> clauses;
};

struct HornAnswer {
    enum class Kind { Undecided, Unreachable, Reached };

    Kind kind = Kind::Undecided;
    std::vector<int> derivation; ///< if Reached, the clauses that do it, in order
    std::string invariant;       ///< if Unreachable, in the model's language; empty unless it is short
};

/// The predicate whose invariant is wanted, with a name for each argument; an empty name if it cannot be printed.
struct InvariantRequest {
    int predicate = 0;
    std::vector<std::string> names;
};

/// Asks whether the goal can be reached, with the terms in Encoding::Linear. Throws std::runtime_error if Z3 cannot be
/// started.
HornAnswer solveHorn(const Terms& terms, const HornSystem& system, const InvariantRequest& request, unsigned budget,
                     const std::stop_token& stop);

} // namespace pathfront::inline analysis
