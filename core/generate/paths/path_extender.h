#pragma once

#include "core/explore/argument_finder.h"
#include "core/generate/paths/path.h"

// The path extender keeps inputs that fire a path as that grows by one transition at a time. The method is our own. It
// looks for arguments for the new step alone, and solves for the whole path only if that fails. Most steps therefore
// cost at most one call of the ArgumentFinder, and the others one more of the path solver, whose budget grows with the
// path.

namespace pathfront::inline generate {

class PathExtender {
public:
    /// A path with inputs that fire it.
    struct PathWithInputs {
        TransitionPath path;
        std::vector<Stimulus> stimuli;
        Configuration end;
        std::vector<int> ahead; ///< inputless transitions that have fired beyond the path
        std::vector<bool> open; ///< by variable: whether its value may depend on arguments
    };

    enum class Outcome {
        Extended,
        Conflict, ///< with values that depend on no argument
        NotFound,
    };

    PathExtender(const std::shared_ptr<const MoveRules>& rules, std::stop_token stop);

    /// The empty path; nothing if the machine faults at the start.
    std::optional<PathWithInputs> start();
    /// Unless it is extended, `witnessed` is to be thrown away.
    Outcome extend(PathWithInputs& witnessed, int transition);

    /// Makes the inputs fire nothing beyond the path, with the same outcomes.
    Outcome end(PathWithInputs& witnessed);
    /// Whether extend() would give Conflict.
    bool isRuledOut(const PathWithInputs& witnessed, int transition);

    bool hasFired(int transition) const { return fired_[transition]; }

    /// Arguments tried, a solver call counting as one.
    std::int64_t evaluations() const { return evaluations_ + finder_.trials(); }

private:
    bool isOpen(const PathWithInputs& witnessed, const Expr& expr) const;
    void spreadOpenness(PathWithInputs& witnessed, const std::vector<Statement>& statements, bool chosen) const;
    Cells waitFor(const Cells& variables, int timeout) const;
    /// Of the executor's last step.
    std::vector<int> declaredFired() const;
    bool send(PathWithInputs& witnessed, int transition, const Cells& arguments);
    bool solve(PathWithInputs& witnessed, int transition);
    /// Takes solved inputs if they fire the whole path.
    bool adopt(PathWithInputs& witnessed, const TransitionPath& whole, std::optional<std::vector<Stimulus>> stimuli);

    MachineRef machine_;
    std::stop_token stop_;
    Executor executor_;
    ArgumentFinder finder_;
    std::map<int, Cells> lastArguments_; ///< by transition
    std::vector<bool> fired_;
    std::int64_t evaluations_ = 0;
};

} // namespace pathfront::inline generate
