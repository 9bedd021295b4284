#pragma once

#include "core/generate/suites/goal_set.h"

#include <QtGlobal>

namespace pathfront::inline generate {

/// A goal for each declared transition, in order, and no more.
InstrumentedModel instrumentTransitions(const Model& model);

/// A goal for each state as written, in order, regions too.
InstrumentedModel instrumentStates(const Machine& machine);
InstrumentedModel instrumentChartPairs(const Machine& machine);

// What the criterion `transitions` adds on a model with time, histories or tokens.

void addTimeGoals(const Machine& machine, InstrumentedModel& result);
void addTimerGoals(const Machine& machine, InstrumentedModel& result);
void addClockGoals(const Machine& machine, InstrumentedModel& result);
void addHistoryGoals(const Machine& machine, InstrumentedModel& result);
void addTokenGoals(const Machine& machine, InstrumentedModel& result);

/// What the criterion `def-use` adds on a model with maps.
void addRereadGoals(const Machine& machine, InstrumentedModel& result);

} // namespace pathfront::inline generate
