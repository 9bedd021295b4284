#pragma once

#include "core/engine/cells.h"
#include "core/engine/machine.h"

#include <span>
#include <stop_token>

// A test that fires its target may still pass on a system that lacks it. To *show* the target, a test's outputs must
// differ from those of a machine in which that transition does nothing. The check runs both machines on the test. If
// they agree, a textbook breadth-first search over pairs of their configurations looks for further inputs on which they
// differ. The pairs that it may keep are limited, and are fewer the more variables the model has.

namespace pathfront::inline generate {

class ObservabilityCheck {
public:
    ObservabilityCheck(MachineRef machine, int target);

    bool shows(std::span<const Stimulus> test) const;
    /// The fewest further inputs that were found to show it; empty if it does already. Takes up to about a second.
    std::optional<std::vector<Stimulus>> extension(std::span<const Stimulus> test,
                                                   const std::stop_token& stop = {}) const;

private:
    MachineRef machine_;
    MachineRef lacking_; ///< null for a goal or a state, which has no work of its own to show
};

} // namespace pathfront::inline generate
