#pragma once

#include "core/generate/mutants/mutant.h"

namespace pathfront::inline generate {

/// A mutant's version of one node of an expression.
struct Replacement {
    MutantKind kind = MutantKind::Comparison;
    Expr node;
    const Expr* dropped = nullptr; ///< the condition that it leaves out, if that is all that it does
};

/// `parent` is null for the root. A value that the user did not write has none.
std::vector<Replacement> replacementsOf(const Model& model, const std::vector<Field>& parameters, const Expr& node,
                                        const Expr* parent);

} // namespace pathfront::inline generate
