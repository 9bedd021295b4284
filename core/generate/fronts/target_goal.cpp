#include "core/generate/fronts/target_goal.h"
#include "core/generate/fronts/targets.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace pathfront::inline generate {
namespace {

const double* normalisationTable() {
    static const std::vector<double> table = [] {
        std::vector<double> values(TargetGoal::kSaturation + 1);
        for (int x = 0; x < std::ssize(values); ++x) {
            values[x] = 1 - std::pow(1.001, -x);
        }
        return values;
    }();
    return table.data();
}

std::pair<int, int> triggerOf(const Transition& transition) {
    return {transition.written().source, transition.written().input};
}

} // namespace

/// Adds up the distance over one step.
class TargetGoal::Meter : public ExecutionObserver {
public:
    explicit Meter(const TargetGoal& goal) : goal_(goal) {}

    ExecutionObserver* observer() { return goal_.anyRivals_ ? this : nullptr; }

    void beforeFiring(Executor& executor, int transition) override {
        distance_ += goal_.hasRivals(transition) ? goal_.distanceToRivals(executor, transition) : 0;
    }

    std::optional<int> total(const Executor& executor) {
        if (executor.fault()) {
            return std::nullopt;
        }
        for (const int transition : executor.fired()) {
            distance_ += goal_.costWithoutRivals(transition);
        }
        return std::min(distance_, kSaturation);
    }

private:
    const TargetGoal& goal_;
    int distance_ = 0;
};

TargetGoal::TargetGoal(const Machine& machine, int target, const Dependence& dependence)
    : TargetGoal(machine, target, dependence.setsOf(transitionsBehind(machine.model(), target))) {}

TargetGoal::TargetGoal(const Machine& machine, int target, const TargetSets& sets)
    : target_(target),
      affectingCount_(static_cast<int>(sets.affecting.size()) + (isTransitionTarget(machine.model(), target) ? 0 : 1)),
      members_(machine.model().transitions.size(), affectingCount_), roles_(members_.size()),
      normalised_(normalisationTable()) {
    const std::vector<Transition>& transitions = machine.model().transitions;
    std::set<std::pair<int, int>> triggers;
    int next = 1;
    for (const int member : sets.affecting) {
        members_[member] = member == target ? 0 : next++;
        triggers.insert(triggerOf(transitions[member]));
    }
    for (const ReachTarget own : reachTargetsOf(machine.model(), target)) {
        members_[own.index] = 0;
    }
    for (const int critical : sets.critical) {
        // One that fires together with others acts only after the guards have been tried.
        const bool rivalled =
            machine.asTried(critical) == critical && triggers.contains(triggerOf(transitions[critical]));
        roles_[critical] = rivalled ? Role::CriticalWithRivals : Role::Critical;
        anyRivals_ = anyRivals_ || rivalled;
    }
}

int TargetGoal::distanceToRivals(Executor& executor, int transition) const {
    const std::vector<Transition>& transitions = executor.machine().model().transitions;
    double nearest = kSaturation;
    for (const int sibling : executor.machine().leaving(transitions[transition].source)) {
        if (members_[sibling] < affectingCount_ &&
            triggerOf(transitions[sibling]) == triggerOf(transitions[transition])) {
            nearest = std::min(nearest, executor.distance(sibling));
        }
    }
    return static_cast<int>(std::ceil(nearest));
}

std::optional<int> TargetGoal::start(Executor& executor) const {
    Meter meter(*this);
    executor.start(meter.observer());
    return meter.total(executor);
}

std::optional<int> TargetGoal::send(Executor& executor, int input, const Cells& arguments) const {
    Meter meter(*this);
    executor.send(input, arguments, meter.observer());
    return meter.total(executor);
}

Tally TargetGoal::tally(Executor& executor, std::span<const Stimulus> stimuli,
                        const std::function<void(const Tally&)>& onProgress) const {
    Tally tally;
    std::vector<bool> seen(affectingCount_ + 1);
    seen.back() = true;
    for (std::optional<int> distance = start(executor); distance;) {
        const int before = tally.affecting;
        tally.distance += *distance;
        for (const int transition : executor.fired()) {
            tally.affecting += seen[members_[transition]] ? 0 : 1;
            seen[members_[transition]] = true;
        }
        tally.firedTarget = seen[0];
        if (onProgress && tally.affecting > before) {
            onProgress(tally);
        }
        if (tally.inputs == std::ssize(stimuli)) {
            break;
        }
        distance = send(executor, stimuli[tally.inputs].input, stimuli[tally.inputs].arguments);
        tally.inputs += distance ? 1 : 0;
        tally.unexpected += distance && executor.fired().empty() ? 1 : 0;
    }
    tally.fault = executor.fault();
    return tally;
}

} // namespace pathfront::inline generate
