#pragma once

#include "core/engine/executor.h"

#include <array>

// Batch execution sends one input to many configurations that are in one state, so that a search can score many similar
// tests at once. Each instruction is decoded once for the whole batch, which splits only where a condition holds for
// some configurations and not for others. The technique is that of a textbook vectorised interpreter. A step still
// takes time in proportion to the instructions times the configurations; what it saves is the decoding.

namespace pathfront::inline engine {

class BatchExecutor {
public:
    /// The registers of one configuration, whose state the caller keeps.
    using Frame = Cell*;
    using Frames = std::span<Frame>;

    /// Each frame of a step ends in one call of arrived() or faulted().
    class Listener {
    public:
        virtual ~Listener() = default;

        /// The guard has held and the action has not begun.
        virtual void beforeFiring(int transition, Frames frames) = 0;
        /// `fired` is empty if the input was unexpected.
        virtual void arrived(int state, std::span<const int> fired, Frames frames) = 0;
        virtual void faulted(const Fault& fault, Frame frame) = 0;
    };

    /// Each frame has `notes` cells for the caller's own use, from notesAt() on.
    BatchExecutor(MachineRef machine, int notes);

    int notesAt() const { return notesAt_; }

    std::size_t frameBytes() const { return blank_.size() * sizeof(Cell); }

    /// Makes all frames void if it has to add some.
    void reserve(int frames);

    Frame frame(int index) { return cells_.data() + index * blank_.size() - notesAt_; }

    int indexOf(const Cell* frame) const { return static_cast<int>((frame - cells_.data()) / blank_.size()); }

    /// Starting it makes all frames void.
    Executor& executor() { return executor_; }

    /// Gives a frame the executor's variables, and notes of 0.
    void takeFromExecutor(Frame frame) const;
    /// An executor with the frame's variables and arguments, to ask about guards.
    Executor& inspect(const Cell* frame);

    void copy(const Cell* from, Frame to) const { std::copy(from + notesAt_, from + parametersAt_, to + notesAt_); }

    /// Sets the arguments of the next step, if its input has any.
    void present(int input, const Cells& arguments, Frames frames);
    /// Reorders the frames. False if the step is one for an Executor, because of an over-long chain of inputless
    /// transitions or too many strings; the frames then mean nothing.
    bool send(int state, int input, Frames frames, Listener& listener);

private:
    /// How far a group of frames has got in a step.
    struct Progress : StepProgress {
        unsigned firedCount = 0;
        const Instruction* fire = nullptr; ///< of the action under way
    };

    void run(Progress& progress, Frames frames);
    Frames runRare(const Progress& progress, const Instruction& i, Frames frames);
    template <typename Operation>
    Frames apply(const Progress& progress, const Instruction& i, Operation operation, Frames frames);
    Frames splitAtBranch(Progress& progress, const Instruction* target, Frames frames, std::size_t jumping);
    Frames drop(const Progress& progress, const Interpreter::Halt& halt, Frames frames, std::size_t index);

    std::span<const int> fired(const Progress& progress) const { return {fired_.data(), progress.firedCount}; }

    Executor executor_;
    int notesAt_;
    int parametersAt_;
    int parameterCells_ = 0; ///< of the input last presented
    std::vector<Cell> blank_;
    std::vector<Cell> cells_;
    std::array<int, limits::kInputlessChain + 1> fired_{};
    Listener* listener_ = nullptr;
    bool gaveUp_ = false;
};

} // namespace pathfront::inline engine
