#pragma once

#include "core/analysis/clock_forms.h"
#include "core/engine/machine.h"

// The deadlines that a configuration holds for a model's comparisons with `now`. Working them out takes a few
// operations for each cell that is compared.

namespace pathfront::inline analysis {

/// The two moments between which something changes, as near to each other as a test may come.
struct DeadlineSides {
    Cell before = 0;
    Cell after = 0;
    Span comparison; ///< empty for a time-out
};

class ClockComparisons {
public:
    /// The model, lowered or not, must outlive it.
    explicit ClockComparisons(const Model& model);

    /// Appends those of each deadline whose far side is still to come, in ms from now. Some may never be looked at.
    void addPending(const Cells& variables, std::vector<DeadlineSides>& into) const;

    /// The lengths of time that the model names, each once and in order: how far ahead its deadlines are set, or how
    /// long after a stored moment they come.
    const std::vector<Cell>& usualTimes() const { return usualTimes_; }

    /// Waits to try in every configuration, where deadlines do not say all that time does.
    const std::vector<Cell>& blindWaits() const { return blindWaits_; }

    /// Moves `now` and the stored moments together to a standard time, and forgets how long ago deadlines passed. Two
    /// configurations that become equal nearly always have the same future, which is enough for a search but no proof.
    void shift(Cells& variables) const;

    /// That `now` is the model's margin away from each deadline that depends on the parameters of an input, or with
    /// kNoInput, from each other one.
    Expr areFar(int input) const;

private:
    /// A form with a few values in place of its parameters.
    struct Deadline : ComparedForm {
        std::size_t cells = 1; ///< of its largest slot
    };

    std::vector<Deadline> withoutParameters(std::span<const ComparedForm> forms) const;
    std::size_t cellsOf(const Expr& rest) const;
    /// Each slot stands for its cell of that index. Without `readsMoments`, each stored moment counts as 0.
    double valueOf(const Expr& rest, const Cell* variables, std::size_t index, bool readsMoments = true) const;
    Expr expressionOf(const Expr& rest, std::size_t index) const;
    void findUsualTimes();

    const Model& model_;
    Cell margin_;
    ClockForms forms_;
    std::vector<Deadline> deadlines_;
    std::vector<Cell> usualTimes_;
    std::vector<Cell> blindWaits_;
};

} // namespace pathfront::inline analysis
