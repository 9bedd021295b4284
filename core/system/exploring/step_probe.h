#pragma once

#include "core/engine/interpreter.h"
#include "core/engine/machine.h"

namespace pathfront::inline system {

/// A configuration as the probe holds it. Its strings may be numbered in any order.
struct ProbePosition {
    int state = 0;
    Cells variables;
};

/// Tries steps on the model as the Executor takes them, and notes each comparison and output on the way.
class StepProbe : InstructionHook {
public:
    enum class Outcome { Taken, NotAllowed, Faulted };

    struct Comparison {
        int site = 0; ///< its place in the program
        bool isOrdering = false;
        double gap = 0; ///< the left side less the right
        bool jumps = false;
    };

    explicit StepProbe(MachineRef machine);
    StepProbe(const StepProbe&) = delete;
    StepProbe& operator=(const StepProbe&) = delete;

    /// Positions from before this call are of no more use.
    void adopt(const Configuration& configuration, ProbePosition& position);

    Outcome send(const ProbePosition& from, const Stimulus& stimulus);

    // These tell of the last step.
    int state() const { return state_; }

    const Cell* variables() const { return interpreter_.registers(); }

    const Cell* arguments() const { return variables() + machine_->program().parametersAt; }

    void save(ProbePosition& position) const;

    std::span<const int> fired() const { return fired_; }

    std::span<const Comparison> comparisons() const { return comparisons_; }

    /// A hash of the `emit` statements that ran, with any codes that they gave, such as 404; 0 if none did.
    std::uint64_t emitted() const { return emitted_; }

    /// A hash of the abstractions of their arguments.
    std::uint64_t outputs() const { return outputs_; }

    /// Tells one fault from another.
    int faultSite() const { return faultSite_; }

    /// Instructions run so far.
    std::int64_t work() const { return work_; }

private:
    Action before(const Instruction& instruction, Cell* registers) override;
    void place(const Cells& cells, int at, const std::vector<int>& stringCells);
    bool isAllowed(int input);
    void noteOutput(const Instruction& emit, int site);

    MachineRef machine_;
    std::vector<Cell> codes_; ///< the larger numbers that the program spells out, in order
    Interpreter interpreter_;
    int state_ = 0;
    std::vector<int> fired_;
    std::vector<Comparison> comparisons_;
    std::uint64_t emitted_ = 0;
    std::uint64_t outputs_ = 0;
    int faultSite_ = 0;
    std::int64_t work_ = 0;
};

} // namespace pathfront::inline system
