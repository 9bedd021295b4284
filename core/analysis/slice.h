#pragma once

#include "core/analysis/liveness.h"
#include "core/engine/machine.h"

// A slice is the part of a machine that bears on some reach targets: their cone of influence (Kurshan, 1994). A search
// may leave the other inputs unsent and forget the other variables, and will still meet just the same reach targets.
// Every change of state and every inputless transition is in every slice. Each slice takes time linear in the model.

namespace pathfront::inline analysis {

struct Slice {
    std::vector<bool> variables;
    std::vector<bool> transitions; ///< each with all that are tried before it
};

class Slicer {
public:
    /// The machine must outlive it.
    explicit Slicer(const Machine& machine);

    Slice sliceFor(std::span<const ReachTarget> reachTargets) const;

private:
    void addVariable(int variable, Slice& slice, std::vector<int>& pending) const;
    void addTransition(int transition, Slice& slice, std::vector<int>& pending) const;
    void addReadsOf(const Expr& condition, Slice& slice, std::vector<int>& pending) const;
    void close(Slice& slice, std::vector<int>& pending) const;

    const Model& model_;
    std::vector<Reads> reads_;
    std::map<std::pair<int, int>, std::vector<int>> reactions_; ///< transitions, by state and input
    std::vector<std::vector<int>> writers_;                     ///< by variable
    std::vector<std::vector<int>> sources_;                     ///< the variables that each is made of
    Slice common_;
};

} // namespace pathfront::inline analysis
