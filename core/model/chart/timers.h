#pragma once

#include "core/model/chart/event_queue.h"

// A statechart's time as variables of the core language. Each deadline of each state counts down by itself, and a wait
// moves all of them from one deadline to the next.

namespace pathfront::inline model {

/// Fills Model::timers, in the order of the file, and Model::waitLeft.
void addTimers(const Model& written, Model& model);
/// What entering its state does to a timer.
Statement startingTimer(const Model& written, const Model& model, const Timer& timer);
/// The action of the input `wait`.
std::vector<Statement> beginningAWait(const Model& model);
/// That a wait is going on, or that a time that was worked out on entry is up already.
Expr isTimeToPass(const Model& written, const Model& model);
/// Lets time pass up to the next deadline, whose timer is then in hand, or else to the end of the wait.
std::vector<Statement> passingTime(const Model& written, Model& model, EventQueue& events);

} // namespace pathfront::inline model
