#pragma once

#include "core/engine/inputs.h"
#include "core/engine/machine.h"
#include "core/generate/fronts/front.h"

#include <algorithm>

namespace pathfront::inline generate {

/// The inputs up to the first fault, and that fault; none if they all run.
FaultReport faultOf(const MachineRef& machine, Inputs inputs);
/// Leaves out each input that the same operation faults without.
FaultReport shortened(const MachineRef& machine, FaultReport report);

/// Each fault once, with the shortest sequence seen to cause it.
class FaultLog {
public:
    /// Calls `makeStimuli` only if `length` beats what is known.
    template <typename MakeStimuli>
    void note(const Fault& fault, std::size_t length, MakeStimuli makeStimuli) {
        const auto known = std::ranges::find(reports_, fault, &FaultReport::fault);
        if (known == reports_.end()) {
            reports_.push_back({fault, makeStimuli()});
        } else if (length < known->stimuli.size()) {
            known->stimuli = makeStimuli();
        }
    }

    /// A report without a fault is ignored.
    void note(const FaultReport& report);

    const std::vector<FaultReport>& reports() const { return reports_; }

    /// The first that is no invariant's, and that shorter waits would not avoid; null if there is none.
    const Fault* faultyOperation(const Model& model) const;

    /// Only the shortest for each invariant, and for each operation of a transition from several states.
    std::vector<FaultReport> distinct(const Model& model) const;

    void clear() { reports_.clear(); }

private:
    std::vector<FaultReport> reports_;
};

} // namespace pathfront::inline generate
