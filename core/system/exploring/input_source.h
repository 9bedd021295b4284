#pragma once

#include "core/search/random.h"
#include "core/system/exploring/step_features.h"

// The input source draws candidates for the next step. Arguments come from the ends of their domains, from the model's
// constants and present values, from earlier steps that showed something new, and from moving the last candidate by
// the gap of one of its comparisons. Some walks leave out inputs or keep to a few values, so that the others are
// repeated often (swarm testing: Groce and others, 2012). A draw is linear in the cells of the arguments.

namespace pathfront::inline system {

class InputSource {
public:
    /// The generator must outlive it. No wait is drawn that is longer than `longestWait` ms.
    InputSource(std::shared_ptr<const MoveRules> rules, std::vector<Cell> durations, Cell longestWait, Random& random);

    /// With `isNarrow`, the walk leaves out some inputs, and prefers one end of some domains.
    void beginWalk(bool isNarrow);

    /// The inputs that have a transition in a state, those with several choices more than once.
    const std::vector<int>& inputsAt(int state) const { return decks_[state]; }

    bool isLeftOut(int input) const;

    /// Whether each draw for it is the same.
    bool hasOneForm(int input) const { return rules_->space(input).domains.empty(); }

    /// False if the input has no arguments that are fit to send.
    bool draw(const Situation& at, int input, Stimulus& stimulus);

    /// Moves one number of the stimulus that the probe has just tried by the gap of a comparison. A second call moves
    /// it to where a straight line puts that gap at zero. False if there is no such move.
    bool moveToBoundary(const StepProbe& probe, Stimulus& stimulus);

    /// Offers its arguments again.
    void keep(const Stimulus& stimulus);

private:
    struct Move {
        int cell = 0;
        int site = 0; ///< of the comparison
        double from = 0;
        double gap = 0; ///< before the move
    };

    void noteConstants(const Expr& expr);
    Cell waitAt(const Situation& at);
    Cell tokenAt(const Situation& at);
    Cell numberFor(const Situation& at, const CellDomain& domain, std::uint64_t habit);
    std::optional<std::string> textAt(const Situation& at);
    bool tidy(Stimulus& stimulus) const;

    std::shared_ptr<const MoveRules> rules_;
    const Machine& machine_;
    std::vector<Cell> durations_;
    Cell longestWait_;
    Random& random_;
    std::vector<std::vector<int>> decks_;
    std::vector<double> constants_;
    std::vector<std::pair<int, bool>> numberCells_; ///< of the variables, and whether each is a real
    std::vector<int> tokenCells_;
    std::optional<Move> move_;             ///< since the last draw
    std::vector<std::vector<Cells>> kept_; ///< by input
    std::uint64_t habits_ = 0;             ///< decides what a narrow walk leaves out and prefers; else 0
};

} // namespace pathfront::inline system
