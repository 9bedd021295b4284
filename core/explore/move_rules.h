#pragma once

#include "core/engine/machine.h"

namespace pathfront {

/// What all move graphs of one machine have in common. Safe to share between threads.
class MoveRules {
public:
    explicit MoveRules(MachineRef machine);

    const MachineRef& machine() const { return machine_; }

private:
    MachineRef machine_;
};

} // namespace pathfront
