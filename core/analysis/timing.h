#pragma once

#include "core/engine/machine.h"

#include <span>

// What searches need to know of a lowered model's clock.

namespace pathfront::inline analysis {

/// With the first way of each choice that the system has in it.
Stimulus waitOf(const Model& model, Cell ms);

/// In ms, in order, each once.
std::vector<Cell> deadlinesOf(const Machine& machine, int state);

/// The ms since the state was entered. The model must have a clock.
Cell timeInState(const Model& model, const Cells& variables);

/// A deadline that is still to come.
struct RunningDeadline {
    int state = 0; ///< as written
    Cell deadline = 0;
    Cell left = 0;   ///< ms
    int choice = -1; ///< of a `within`

    bool operator==(const RunningDeadline&) const = default;
};

/// Those of all active states, flat or not, the nearest first.
std::vector<RunningDeadline> runningDeadlines(const Machine& machine, const Configuration& configuration);
/// The cell of a wait's arguments that says which way one of Model::choices goes.
int cellOfChoice(const Model& model, int choice);

/// Whether two states of a statechart may be counting at once, or a `within` beside any other time-out. No few waits
/// then do all that any could.
bool hasOverlappingTimers(const Model& model);
/// Whether a variable is one of those that keep the time.
bool keepsTime(const Model& model, int variable);

/// What a test sends for a step of withWaits(), or kNoInput. A statechart's time-out stands for its own wait.
int inputThatFires(const Machine& machine, int transition);
/// A path of declared transitions, with the hidden one that lets time pass before each time-out.
std::vector<int> withWaits(const Machine& machine, std::span<const int> path);
/// Also wherever a wait, perhaps of 0, could pass over a deadline whose guard is still false. No timing is left out.
std::vector<int> withAllWaits(const Machine& machine, std::span<const int> path);

/// The part of a time-out's lowered guard that says it is due.
const Expr& dueCondition(const Model& model, int transition);

} // namespace pathfront::inline analysis
