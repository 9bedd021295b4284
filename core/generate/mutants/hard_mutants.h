#pragma once

#include "core/generate/mutants/kill_matrix.h"
#include "core/generate/mutants/random_walker.h"
#include "core/generate/mutants/schema.h"
#include "core/search/job.h"
#include <map>

// Some mutants show only with exact arguments, or at the end of a long preparation, which no random walk makes. These
// give inputs that may catch them, and which must still be tried. The methods are our own.

namespace pathfront::inline generate {

/// For those of some mutants that change a guard, looks for values on which it comes out otherwise than the model's.
class OtherGuards {
public:
    OtherGuards(const MutantSchema& schema, std::span<const int> mutants);

    /// Tries only other arguments for the last input of a known way to each transition, by local search. What catches
    /// something is kept, in one test for as long as the state stays the same.
    void aimAtTheEndOf(const std::map<int, Inputs>& ways, KillMatrix& killMatrix, int maxLength,
                       const std::function<bool()>& mayGoOn) const;
    /// By mutant, the start of a test and one more input, whose arguments come from local search.
    std::map<int, Inputs> aimAlong(const Inputs& test) const;
    /// By mutant, inputs that the portfolio has found.
    std::map<int, Inputs> search(int maxLength, Job& job) const;

private:
    const MutantSchema& schema_;
    std::shared_ptr<const MoveRules> rules_; ///< of a copy of the machine with watches; null if it has none
    std::vector<std::vector<ReachTarget>> goals_;
    std::vector<int> owners_; ///< by goal, its mutant
};

/// Goes on from a way to a transition by firing that again and again, until `isEnough` or a thousand times. That makes
/// counters wrap and lists fill up.
Inputs repeated(const std::shared_ptr<const MoveRules>& rules, Inputs way, int transition, int maxLength,
                const std::function<bool(const Inputs&)>& isEnough, const std::stop_token& stop);

/// A test with a few random inputs put in, a stretch of it repeated or left out, or both.
Inputs variationOf(const Inputs& test, const Configuration& start, RandomWalker& walker,
                   const RandomWalker::WalkOptions& options);

} // namespace pathfront::inline generate
