#pragma once

#include "core/generate/faults/invariants.h"
#include "core/generate/suites/goal_set.h"
#include "core/model/syntax/syntax_tree.h"

#include <stop_token>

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
    bool cutShort = false;
    std::string failure; ///< why it could not go on, such as a lack of memory
};

/// The problems that take a search or a proof: transitions that can never fire, guards that hold at once, model faults,
/// and dead ends. Each one is certain, but the budget of work may leave some unfound. It may take many seconds, and
/// gives what it has when stopped. Zero threads means one for each core; their number does not change the result.
DeepCheck checkDeeply(const MachineRef& machine, const SyntaxTree& syntax, int threads = 0,
                      const std::stop_token& stop = {});

} // namespace pathfront::inline generate
