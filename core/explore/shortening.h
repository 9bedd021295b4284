#pragma once

#include "core/engine/inputs.h"
#include "core/explore/move_rules.h"

#include <functional>

namespace pathfront::inline explore {

/// Joins each long series of waits into the fewest that stay within limits::kTimeoutsInOneWait, wherever `isAsGood`
/// allows. A short series is left, since it shows when each time-out comes.
void joinWaits(const MachineRef& machine, Inputs& inputs, const std::function<bool(const Inputs&)>& isAsGood);

/// Leaves out ever shorter stretches of inputs wherever `isAsGood` allows (Zeller and Hildebrandt, 2002), until the
/// inputs that it has been asked about add up to the budget.
void dropNeedless(Inputs& inputs, std::int64_t budget, const std::function<bool(const Inputs&)>& isAsGood);

/// For a long test that counts up to something. It leaves out all uses of one input at a time, and gives an argument
/// its largest or smallest value where that lets the next use go.
void dropByInput(const MoveRules& rules, Inputs& inputs, const std::function<bool(const Inputs&)>& isAsGood);

/// Takes out what leaving out a stretch cannot, wherever `isAsGood` allows: an input that is needed only once, two
/// equal inputs that undo each other, and waits that an earlier one can do. The budget is of transitions fired.
void dropRepeats(const MachineRef& machine, Inputs& inputs, std::int64_t budget,
                 const std::function<bool(const Inputs&)>& isAsGood);

} // namespace pathfront::inline explore
