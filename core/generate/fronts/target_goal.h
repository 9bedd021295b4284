#pragma once

#include "core/analysis/dependence/dependence.h"
#include "core/engine/executor.h"

#include <array>
#include <functional>

namespace pathfront::inline generate {

/// All that the two objectives need to know of an execution.
struct Tally {
    int inputs = 0; ///< before the first fault
    int unexpected = 0;
    int affecting = 0; ///< distinct members of T_affecting that fired
    bool firedTarget = false;
    std::int64_t distance = 0;
    Fault fault;
};

/// F1 and F2 of Yano, Martins and de Sousa for one target. A goal or a state counts as a member of its own T_affecting,
/// as a transition does.
class TargetGoal {
public:
    using Objectives = std::array<double, 2>;

    /// From here on 1 - 1.001^-x is exactly 1 in a double, so larger distances need not be told apart.
    static constexpr int kSaturation = 40'000;

    /// The machine must have the target's markers; see targets.h.
    TargetGoal(const Machine& machine, int target, const TargetSets& sets);
    TargetGoal(const Machine& machine, int target, const Dependence& dependence);

    int target() const { return target_; }

    int affectingCount() const { return affectingCount_; }

    /// A transition's place in T_affecting, where the target has place 0; affectingCount() if it is no member.
    int member(int transition) const { return members_[transition]; }

    Objectives objectives(int inputs, int unexpected, int affecting, bool firedTarget, std::int64_t distance) const {
        return {(firedTarget ? 1 : 2) * affectingCount_ - affecting + normalised(distance),
                inputs + normalised(unexpected)};
    }

    Objectives objectives(const Tally& t) const {
        return objectives(t.inputs, t.unexpected, t.affecting, t.firedTarget, t.distance);
    }

    /// F1 tells: it is at most the size of T_affecting if the target fired, and above it if not.
    bool firesTarget(const Objectives& objectives) const { return objectives[0] <= affectingCount_; }

    bool isCritical(int transition) const { return roles_[transition] != Role::Harmless; }

    /// A critical transition costs the distance to the nearest affecting one on its input, if it has such rivals.
    bool hasRivals(int transition) const { return roles_[transition] == Role::CriticalWithRivals; }

    /// To be asked just before the transition's action.
    int distanceToRivals(Executor& executor, int transition) const;

    int costWithoutRivals(int transition) const { return roles_[transition] == Role::Critical ? kGamma : 0; }

    /// One step, and what its critical transitions add to the distance; nothing after a fault.
    std::optional<int> start(Executor& executor) const;
    std::optional<int> send(Executor& executor, int input, const Cells& arguments) const;

    /// Plain execution from the start. `onProgress` sees each beginning of the sequence that fires a further member.
    Tally tally(Executor& executor, std::span<const Stimulus> stimuli,
                const std::function<void(const Tally&)>& onProgress = {}) const;

private:
    /// The paper's gamma.
    static constexpr int kGamma = 1000;

    class Meter;
    enum class Role : std::uint8_t { Harmless, Critical, CriticalWithRivals };

    double normalised(std::int64_t x) const { return normalised_[std::min<std::int64_t>(x, kSaturation)]; }

    int target_;
    int affectingCount_;
    std::vector<int> members_;
    std::vector<Role> roles_;
    bool anyRivals_ = false;
    const double* normalised_;
};

} // namespace pathfront::inline generate
