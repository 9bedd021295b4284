#pragma once

#include "core/explore/move_rules.h"
#include "core/generate/mutants/lockstep.h"

namespace pathfront::inline generate {

/// The tests that a mutant search has made, and how well they catch each mutant of one schema. The last test can still
/// grow.
class KillMatrix {
public:
    /// The `given` tests count, and new ones go to `tests`.
    KillMatrix(const MutantSchema& schema, const MoveRules& rules, std::span<const Inputs> given,
               std::vector<Inputs>& tests, const std::stop_token& stop);

    Exposure seen(int mutant) const { return seen_[mutant]; }

    /// From now on it is treated as caught.
    void dismiss(int mutant) { seen_[mutant] = Exposure::Outputs; }

    /// Of the test that can grow.
    const Inputs& present() const { return present_; }

    /// The end of the present test, or the start of a new one.
    Lockstep::Position position(bool restarts) const { return restarts ? lockstep_.origin() : end_; }

    /// What some more inputs would newly catch from there. The position follows them.
    std::vector<Kill> trial(Lockstep::Position& position, std::span<const Stimulus> inputs) {
        return lockstep_.run(position, inputs, seen_);
    }

    /// Adds the least and plainest part of those inputs that was found to catch as much. False if that is nothing.
    /// The first `lead` of them are known to be needed.
    bool keep(bool restarts, Inputs inputs, std::size_t lead = 0);
    /// Hands over the present test.
    void close();

    /// In all the new tests.
    std::int64_t inputs() const { return closedInputs_ + std::ssize(present_); }

    std::int64_t evaluations() const { return lockstep_.evaluations(); }

private:
    void refine(const Lockstep::Position& from, Inputs& inputs, std::span<const Kill> catches);
    void record(std::span<const Kill> catches);

    const MoveRules& rules_;
    std::vector<Inputs>& tests_;
    Lockstep lockstep_;
    std::vector<Exposure> seen_;
    Inputs present_;
    std::int64_t closedInputs_ = 0;
    bool presentCatches_ = false; ///< even an empty test may
    Lockstep::Position end_;      ///< of the present test
};

} // namespace pathfront::inline generate
