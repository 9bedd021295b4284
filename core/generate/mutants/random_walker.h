#pragma once

#include "core/engine/inputs.h"
#include "core/explore/argument_finder.h"

// The random walker makes walks whose arguments often satisfy a guard, lie on a boundary, or are near a value of the
// model's. Each walk has its own random weight for each transition, so that some repeat a few steps very often (swarm
// testing: Groce and others, 2012). A step tries a bounded number of transitions and arguments and never asks the
// solver, so the time is linear in the length of the walk.

namespace pathfront::inline generate {

/// With it, an argument finder never asks the solver, which would take as long as thousands of steps.
std::stop_token withoutSolver();

/// For one thread.
class RandomWalker {
public:
    struct WalkOptions {
        int length = 0;
        std::vector<int> inputs; ///< to be tried often, also where they are ignored
        int favourite = -1;      ///< a transition to come back to
    };

    /// `guide` is the machine with a watch on each boundary.
    RandomWalker(const MachineRef& guide, std::uint64_t seed)
        : RandomWalker(std::make_shared<MoveRules>(guide), seed) {}

    RandomWalker(std::shared_ptr<const MoveRules> guide, std::uint64_t seed);

    /// From a settled configuration: `lead`, and then random inputs. None of them faults.
    Inputs walk(const Configuration& from, std::span<const Stimulus> lead, const WalkOptions& walkOptions);

    Random random;
    bool sendsUndrawn = true; ///< see undrawn_inputs.h

private:
    Stimulus next(const WalkOptions& walkOptions);
    std::optional<int> chooseTransition(const WalkOptions& walkOptions, std::span<const int> refused);
    std::optional<Cells> argumentsFor(int transition);
    std::optional<Cells> waitToADeadline(int input);
    Cells varied(int input, const Cells& arguments);
    Cell valueFor(const CellDomain& domain);
    std::optional<std::string> heldText();
    double landmark();

    std::shared_ptr<const MoveRules> rules_;
    const Machine& machine_;
    Executor executor_;
    ArgumentFinder finder_;
    std::vector<double> constants_;
    std::vector<std::pair<int, bool>> numberCells_; ///< of the variables, and whether each is a real
    Configuration here_;
    std::uint64_t biasSeed_ = 0; ///< of this walk: decides the weights of the transitions
    double bias_ = 0;            ///< how far apart those are
    double wildness_ = 0;        ///< how often its arguments are varied
    double unguidedShare_ = 0;   ///< how often it sends an input without looking at the state
};

} // namespace pathfront::inline generate
