#pragma once

#include "core/engine/batch_executor.h"
#include "core/generate/faults/fault_log.h"
#include "core/generate/fronts/parameter_species.h"
#include "core/generate/fronts/target_goal.h"

#include <stop_token>

// The batch evaluator gives the exact objectives of all neighbours of a string in M-GEO_vsl, for models whose
// configurations seldom recur. The method is our own. After its changed species a neighbour gets the same inputs as its
// parent, the string itself. So all go through the string together, and those that are in one state take each step as
// one batch of a BatchExecutor. For n inputs that is still O(n^2) steps at worst, but they share the decoding. It
// declines a string whose neighbours would need more than kMostBytes of memory.

namespace pathfront::inline generate {

class BatchEvaluator : BatchExecutor::Listener {
public:
    using Objectives = TargetGoal::Objectives;

    BatchEvaluator(const MachineRef& machine, std::shared_ptr<const ParameterSpecies> species,
                   std::shared_ptr<const TargetGoal> goal, std::stop_token stop);

    /// False if this string needs another evaluator.
    bool evaluate(const SpeciesString<Cells>& parent, const Mutations<Cells>& mutations,
                  std::span<Objectives> objectives, FaultLog& faults);

    /// Counted since the last call; see EvaluatorChooser.
    std::int64_t takeWork() { return std::exchange(work_, 0); }

private:
    using Frame = BatchExecutor::Frame;
    using Frames = BatchExecutor::Frames;

    /// What a frame keeps beside its variables. The members of T_affecting that it fired come last, as bits.
    enum Note : std::uint8_t { kState, kAnswered, kDistance, kRivalDistance, kFired };

    /// A neighbour, or the parent.
    struct Lane {
        bool differs = false; ///< from the parent, so that it has a frame of its own
        int inputs = 0;
        Fault fault;
    };

    struct Arguments {
        std::uint64_t evaluation = 0; ///< that they belong to
        bool areNone = false;
        std::vector<int> species;
        Cells ofParent;
        std::vector<Cells> ofNeighbours; ///< by place in `species`
    };

    /// A group that has left its state to take a step.
    struct Departure {
        int state = 0;
        std::vector<Frame> frames;
    };

    void beforeFiring(int transition, Frames frames) override;
    void arrived(int state, std::span<const int> fired, Frames frames) override;
    void faulted(const Fault& fault, Frame frame) override;

    Cell& note(Frame frame, int which) const { return frame[notesAt_ + which]; }

    bool expects(int state, int input) const { return machine_->mayExpect(state, input); }

    bool begin();
    Frame fork(int neighbour);
    void join(int state, Frames frames);
    void disband();
    const Arguments& argumentsOf(int input);
    void present(int input, Frames frames);
    void forkParameterNeighbours(int input);
    std::span<Departure> depart(int input);
    bool sendToAll(int input);
    bool passPosition();
    void passAppended();
    void noteFired(int state, std::span<const int> fired, Frames frames) const;
    Objectives finish(int lane, FaultLog& faults);

    MachineRef machine_;
    std::shared_ptr<const ParameterSpecies> species_;
    std::shared_ptr<const TargetGoal> goal_;
    std::stop_token stop_;
    int firedWords_;
    BatchExecutor batchExecutor_;
    int notesAt_;
    std::vector<Arguments> arguments_;       ///< by input
    std::vector<std::vector<Frame>> groups_; ///< by state
    std::vector<int> occupied_;              ///< the states whose groups are not empty

    // The string whose neighbours are being evaluated.
    const SpeciesString<Cells>* parent_ = nullptr;
    const Mutations<Cells>* mutations_ = nullptr;
    std::uint64_t evaluation_ = 0;
    std::vector<Lane> lanes_; ///< the neighbours, then the parent
    Frame parentFrame_ = nullptr;
    int position_ = 0;
    std::int64_t work_ = 0;

    // Kept only to spare allocations.
    std::vector<Cells> parameters_;
    std::vector<Departure> departures_;
    std::vector<Frame>* moving_ = nullptr; ///< the group that is taking its step
};

} // namespace pathfront::inline generate
