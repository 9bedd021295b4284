#pragma once

#include "core/engine/branching_executor.h"
#include "core/engine/executor.h"
#include "core/generate/mutants/schema.h"

#include <stop_token>

// Lockstep execution runs the model and its mutants on the same inputs, to find which mutants a test catches. The
// mutants share one compiled machine (see schema_builder.h), and the scheduling is our own: a mutant is executed only
// in steps that reach its change, and for as long after as its configuration differs from the model's. An input costs
// one step of the model and one for each such mutant. A mutant that an output has caught is not run again.

namespace pathfront::inline generate {

/// That a test tells a mutant from the model.
struct Kill {
    int mutant = 0;
    int inputs = 0; ///< taken by then
    Exposure by = Exposure::None;
    Exposure before = Exposure::None; ///< how it had been seen until then
    bool operator==(const Kill&) const = default;
};

/// Of an executor's last step, in plain steps. One wait may fire thousands of time-outs, and all variables are copied.
inline std::int64_t costOfStep(const Executor& executor) {
    return 1 + std::ssize(executor.fired()) / 4 + executor.machine().model().variableCells / 64;
}

/// For one thread.
class Lockstep : ExecutionObserver {
public:
    /// How far a test has come.
    struct Position {
        Configuration model;
        /// The mutants that are somewhere else, in order; nowhere if they have overflowed.
        std::vector<std::pair<int, std::optional<Configuration>>> diverged;
        int inputs = -1;                          ///< -1 before the inputless transitions at the start
        int undrawn = 0;                          ///< of those inputs; see undrawn_inputs.h
        std::vector<TimedConfiguration> possible; ///< where a right system may be, if the model leaves it choices
        bool isUnjudged = false;                  ///< one of those did not allow an input, so nothing since then counts
    };

    /// Once it is stopped, a run ends early.
    explicit Lockstep(const MutantSchema& schema, std::stop_token stop = {});

    Position origin() const { return {schema_.machine()->initial()}; }

    /// Sends inputs of the real machine, up to a fault of the model. Gives each exposure that is better than `seen`
    /// has, in order; `seen` is left as it was.
    std::vector<Kill> run(Position& position, std::span<const Stimulus> inputs, std::vector<Exposure>& seen);
    /// The same for a whole test.
    std::vector<Kill> run(std::span<const Stimulus> test, std::vector<Exposure>& seen);

    /// Steps executed so far, each by its cost.
    std::int64_t evaluations() const { return evaluations_; }

private:
    struct Emission {
        int output = 0;
        Value::List arguments;
        int group = 0;
        bool isExpected = false; ///< its cells are those of the model's output in its place, so it has no `arguments`
    };

    using Outputs = std::vector<Emission>;

    static bool passFor(const Outputs& actual, const Outputs& expected);

    void beforeReacting(Executor& executor, int input) override;
    void emitted(const Executor& executor, int output) override;

    bool send(const Configuration& from, Cell selector, const Stimulus& stimulus);
    bool step(Position& position, const Stimulus& stimulus, const Stimulus* real);
    void findOtherReplies(Position& position, const Stimulus* real);
    void follow(int mutant, const Configuration& from, const Stimulus& stimulus, Position& position);
    bool hasRejoined(const Configuration& model) const;

    const MutantSchema& schema_;
    std::stop_token stop_;
    Executor executor_;
    std::vector<Exposure>* seen_ = nullptr;
    std::vector<Kill> catches_;
    bool leading_ = false; ///< the model is running, and no mutant
    std::vector<int> reached_;
    Outputs outputs_;
    Outputs expected_;
    std::vector<Cell> expectedCells_; ///< of the arguments of all of those, one after the other
    std::size_t cellsMatched_ = 0;    ///< by the mutant that is running; past the end once one has differed
    std::vector<bool> isPlain_;       ///< by output: equal cells mean equal arguments
    std::shared_ptr<BranchingExecutor> branching_;       ///< null unless the model has choices
    std::vector<std::pair<Outputs, Locations>> allowed_; ///< whatever the system chooses in this step
    Configuration before_;
    Configuration after_;
    std::int64_t evaluations_ = 0;
};

} // namespace pathfront::inline generate
