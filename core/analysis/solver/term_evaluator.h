#pragma once

#include "core/analysis/solver/symbolic_run.h"

namespace pathfront::inline analysis {

/// Works out one guard or action of a SymbolicRun, in the executor's order of operations.
class TermEvaluator {
public:
    /// Faults are attributed to `transition`, and parameters are those of `input`.
    TermEvaluator(SymbolicRun& run, int transition, int input);

    Term scalar(const Expr& expr) { return value(expr).front(); }

    void execute(const std::vector<Statement>& statements);

    /// That nothing so far has faulted.
    Term faultless() const { return faultless_; }

private:
    using Scalars = std::vector<Term>;

    /// Where a part lies among the cells of its root: at offsets[i] if `selector` is i.
    struct Location {
        Term selector;
        std::vector<int> offsets;
    };

    Scalars value(const Expr& expr);
    Scalars valueIf(Term condition, const Expr& expr);
    Scalars valuesOf(const std::vector<Expr>& operands);
    Scalars part(const Expr& expr);
    Scalars call(const Expr& expr);
    Location locate(const Expr& expr);
    Term operation(const Expr& expr);
    Term arithmetic(const Expr& expr, Operator op, Term a, Term b);
    Term builtIn(const Expr& expr);
    void assign(const Expr& place, const Expr& source);
    void forbid(Term condition, FaultKind kind, const Expr& expr);

    Term number(Cell value) { return terms_.constant(Terms::Sort::Int, value); }

    SymbolicRun& run_;
    Terms& terms_;
    const Model& model_;
    int transition_;
    const std::vector<Field>* parameters_;
    const Scalars* arguments_;
    Term zero_ = number(0);
    Term branch_ = Term::True; ///< that the present operation is evaluated at all
    Term faultless_ = Term::True;
};

} // namespace pathfront::inline analysis
