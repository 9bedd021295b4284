#pragma once

#include "core/analysis/ranges/range_store.h"
#include "core/engine/fault.h"
#include <span>

// The range evaluator works out one guard or action on ranges of values in place of single values. It is textbook
// interval arithmetic, in which a condition also narrows the variables that it reads. A run that surely faults ends
// there, and leaves its store not live. Both sides of a branch are evaluated and then joined, so the time grows with
// the size of the code and the cells that it touches, and not with the number of paths through it.

namespace pathfront::inline analysis {

/// A variable with more cells than this, if anything writes it, is taken to hold any values.
constexpr int kMostFollowedCells = 1024;

class RangeEvaluator {
public:
    /// The runs for which a condition holds, and those for which it does not.
    struct Split {
        RangeStore yes;
        RangeStore no;
    };

    /// If `faults` is given, those that may happen are added to it, and attributed to `transition`.
    RangeEvaluator(const Model& model, const RangeCodes& codes, int input, int transition = -1,
                   std::vector<Fault>* faults = nullptr);

    Split split(const Expr& condition, RangeStore store);
    Split split(const std::optional<Expr>& guard, RangeStore store);
    void execute(std::span<const Statement> statements, RangeStore& store);

    Range scalar(const Expr& expr, RangeStore& store) { return value(expr, store).cells.front(); }

private:
    /// An expression's ranges, with enough of how they came about to carry a condition back to the variables.
    struct EvaluatedExpr {
        Ranges cells;
        int place = -1; ///< the first of its cells in the store, if it is surely those
        Operator op = Operator::Add;
        std::vector<EvaluatedExpr> operands; ///< of a sum or difference of ints
    };

    EvaluatedExpr value(const Expr& expr, RangeStore& store);
    EvaluatedExpr part(const Expr& expr, RangeStore& store);
    EvaluatedExpr conditional(const Expr& expr, RangeStore& store);
    EvaluatedExpr arithmetic(const Expr& expr, Operator op, EvaluatedExpr left, EvaluatedExpr right, RangeStore& store);
    Range concatenation(const Expr& expr, const Range& left, const Range& right, RangeStore& store);
    Range builtIn(const Expr& expr, RangeStore& store);
    /// Where a part may lie among the cells of its root; nothing if in too many places to list.
    std::vector<int> locate(const Expr& expr, RangeStore& store);
    Split compare(const Expr& comparison, RangeStore store);
    void assign(const Expr& place, const Expr& source, RangeStore& store);
    void note(bool possible, FaultKind kind, const Expr& expr, const RangeStore& store);
    /// With no values left the store dies, and any value will do.
    static Range surviving(const Range& values, RangeStore& store);
    static void narrow(const EvaluatedExpr& valued, std::size_t cell, const Range& range, RangeStore& store);
    template <typename Visit>
    auto withinCall(const Expr& call, RangeStore& store, const Visit& visit);

    const Model& model_;
    const RangeCodes& codes_;
    int input_;
    int transition_;
    std::vector<Fault>* faults_;
    const std::vector<EvaluatedExpr>* arguments_ = nullptr; ///< within a function
};

} // namespace pathfront::inline analysis
