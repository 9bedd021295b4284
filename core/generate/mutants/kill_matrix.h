#pragma once

#include "core/explore/move_rules.h"
#include "core/generate/mutants/lockstep.h"

namespace pathfront::inline generate {

/// The tests that a mutant search has made, and how well they catch each mutant of one schema. The last test can still
/// grow.
class KillMatrix {
public:
    /// The tests that are there already count, and are left as they are.
    KillMatrix(const MutantSchema& schema, const MoveRules& rules, std::vector<Inputs>& tests,
               const std::stop_token& stop);

    Exposure seen(int mutant) const { return seen_[mutant]; }

    /// From now on it is treated as caught.
    void dismiss(int mutant) { seen_[mutant] = Exposure::Outputs; }

    /// Of the test that can grow.
    const Inputs& present() const { return present_; }

    /// What some more inputs would newly catch, after the present test or as a new one.
    std::vector<Kill> trial(bool restarts, std::span<const Stimulus> inputs);
    /// Adds the least and plainest part of those inputs that was found to catch as much. False if that is nothing.
    bool keep(bool restarts, Inputs inputs);
    /// Hands over the present test.
    void close();

    std::int64_t evaluations() const { return lockstep_.evaluations(); }

private:
    void refine(const Lockstep::Position& from, Inputs& inputs, std::span<const Kill> catches);
    void record(std::span<const Kill> catches);

    const MoveRules& rules_;
    std::vector<Inputs>& tests_;
    Lockstep lockstep_;
    std::vector<Exposure> seen_;
    Inputs present_;
    bool presentCatches_ = false; ///< even an empty test may
    Lockstep::Position end_;      ///< of the present test
};

} // namespace pathfront::inline generate
