#pragma once

#include "core/generate/faults/invariants.h"
#include "core/generate/suites/goal_set.h"
#include "core/model/syntax/syntax_tree.h"
#include "core/search/effort.h"

#include <algorithm>
#include <stop_token>

// The deep check finds the problems of a model that take a search or a proof: transitions that can never fire, guards
// that hold at once, model faults, and dead ends. The method is our own: most kinds of problem are written as goals on
// a copy of the model, and searched for as a suite's goals are (see initial_coverage.h). Each problem that it reports
// is certain. Every stage has a budget of work, which may leave some unfound, and the whole may take many seconds.

namespace pathfront::inline generate {

struct DeepProblem {
    enum class Kind { NeverFires, Overlap, Fault, DeadEnd };

    Kind kind = Kind::NeverFires;
    Diagnostic diagnostic;        ///< a warning, whose message ends with the last few of the inputs
    std::optional<Inputs> inputs; ///< from the start; the last one shows the problem
};

struct DeepCheck {
    std::vector<DeepProblem> problems;       ///< in file order
    std::vector<InvariantStatus> invariants; ///< one for each of the model's; a broken one is among the problems
    std::vector<FaultReport> faults;         ///< each is among the problems too
    int undecided = 0;                       ///< transitions that were neither fired nor proved never to fire
    std::string whyUndecided;                ///< of the first of those
    int effort = 1;                          ///< that this result had
    bool cutShort = false;
    std::string failure; ///< why it could not go on, such as a lack of memory

    /// Transitions and invariants.
    int unknowns() const {
        return undecided + static_cast<int>(std::ranges::count(invariants, InvariantStatus::Unknown));
    }
};

/// Gives what it has when stopped. Zero threads means one for each core; their number does not change the result.
DeepCheck checkDeeply(const MachineRef& machine, const SyntaxTree& syntax, int threads = 0,
                      const std::stop_token& stop = {}, Effort effort = {});

} // namespace pathfront::inline generate
