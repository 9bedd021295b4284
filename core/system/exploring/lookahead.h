#pragma once

#include "core/engine/inputs.h"
#include "core/system/exploring/input_source.h"

#include <deque>
#include <map>

// The lookahead chooses the next input by trying short sequences on the model. Each sequence takes the best of a few
// drawn inputs at each step, and is worth the features that it would show, the later ones less. The best sequence is
// kept and varied for the next step, as in rolling-horizon evolution (Perez and others, 2013). Its work is counted in
// instructions: an amount for each step, which a long run halves, and a credit that the first few hundred mostly spend.

namespace pathfront::inline system {

/// How one walk chooses its inputs.
struct WalkStyle {
    int length = 0;
    bool isNarrow = false; ///< see InputSource::beginWalk()
    bool isBlind = false;  ///< it takes any input that is allowed, whether or not that shows something new
    double daring = 1;     ///< it takes no step with a higher risk; see FeatureCounts::Prospect
    double msPerStep = 0;  ///< a wait of this length costs as much as an input; 0 if waits cost nothing
};

/// How many different ones have been seen.
struct SeenFeatures {
    std::int64_t pairs = 0;
    std::int64_t branches = 0; ///< with the sides of their boundaries
    std::int64_t configurations = 0;
};

class Lookahead {
public:
    Lookahead(const std::shared_ptr<const MoveRules>& rules, Cell longestWait, Random& random);

    void beginWalk(const WalkStyle& style);

    /// Call it before each step, with where the system is.
    void moveTo(const Configuration& configuration);

    /// Nothing if no input is found that may be sent.
    std::optional<Stimulus> choose();

    /// Whether this walk may take a step from here, and it fires these transitions if any are given.
    bool wouldFire(const Stimulus& stimulus, std::span<const int> transitions);

    /// The step is counted as seen, though it is not taken.
    void giveUp(const Stimulus& stimulus);
    void notePassed(const Stimulus& stimulus);
    void noteFailed(const Stimulus& stimulus);

    /// Whether any step that was last tried from here fires a transition.
    bool seesAWayOn() const { return seesAWayOn_; }

    const SeenFeatures& seen() const { return seen_; }

    /// For each fault of the model that has been met on a shorter way than before, the inputs from here.
    std::vector<Inputs> takeFaults() { return std::exchange(faults_, {}); }

private:
    std::int64_t work() const { return work_ + probe_.work(); }

    bool tryOn(const Situation& from, TriedStep& step);
    std::optional<double> gainOf(const Situation& from, TriedStep& step);
    double costOf(const Stimulus& stimulus) const;
    double weightOf(const TriedStep& step) const;
    int inputAt(const Situation& from, std::size_t turn, bool mayLeaveOut);
    std::optional<double> findStep(const Situation& from, int tries);
    double rollOut(std::size_t kept, int depth, int tries);
    void plan();
    std::optional<Stimulus> drawByWeight(bool& isWeighted);
    void count(const TriedStep& step);

    MachineRef machine_;
    Random& random_;
    StepProbe probe_;
    FeatureFinder finder_;
    InputSource source_;
    FeatureCounts counts_;
    SeenFeatures seen_;
    std::vector<bool> hasWeights_; ///< by state

    WalkStyle style_;
    std::size_t taken_ = 0;     ///< steps of this walk
    std::int64_t allTaken_ = 0; ///< of all walks
    Situation here_;
    bool seesAWayOn_ = true;
    std::deque<Stimulus> plan_;

    int stepsToFollow_ = 0;    ///< before planning again
    std::int64_t work_ = 0;    ///< other than the probe's
    std::int64_t allowed_ = 0; ///< the work up to which it may plan
    std::int64_t credit_;

    Situation ahead_;
    Inputs rollout_;
    TriedStep tried_;
    TriedStep best_;
    std::map<int, std::size_t> faultLengths_; ///< by site
    std::vector<Inputs> faults_;
};

} // namespace pathfront::inline system
