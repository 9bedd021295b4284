#pragma once

#include "core/model/chart/event_queue.h"

// A statechart's time as variables of the core language. Each deadline of each state counts down by itself, and a wait
// moves all of them from one deadline to the next.

namespace pathfront::inline model {

/// Fills Model::timers, in the order of the file, and Model::waitLeft.
void addTimers(const Model& written, Model& model);
/// The action of the input `wait`.
std::vector<Statement> beginningAWait(const Model& model);
Expr isWaiting(const Model& model);
/// Lets time pass up to the next deadline, whose timer is then in hand, or else to the end of the wait.
std::vector<Statement> passingTime(Model& model, EventQueue& events);

} // namespace pathfront::inline model
