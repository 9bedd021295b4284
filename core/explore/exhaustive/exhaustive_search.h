#pragma once

#include "core/analysis/ranges/range_codes.h"
#include "core/engine/inputs.h"
#include "core/explore/exhaustive/exhaustive_system.h"
#include "core/explore/exhaustive/packed_store.h"
#include "core/search/job.h"

// The exhaustive search visits every configuration of a slice, breadth first, as an explicit model checker does
// (Holzmann, 1997). It gives a test with the fewest inputs for each reach target that it meets, and once it is complete
// the others are infeasible. It is apart from the Explorer for speed: threads expand parts of the frontier against a
// packed store that does not change meanwhile, and what they find is then added in order, so that the result does not
// depend on their number. Time grows with the steps, and memory by about 20 bytes and a packed row a configuration.

namespace pathfront::inline explore {

class ExhaustiveSearch {
public:
    /// The machine must start without a fault.
    explicit ExhaustiveSearch(ExhaustiveSystem system);

    const ExhaustiveSystem& system() const { return system_; }

    /// Goes on until it is complete, has taken so many steps in all, holds so many bytes, or `isEnough()` says so.
    void run(std::int64_t steps, std::size_t bytes, Job& job, const std::function<bool()>& isEnough);

    bool isComplete() const { return expanded_ == store_.size(); }

    /// Each counts for more in a model with many variables.
    std::int64_t steps() const { return steps_; }

    std::size_t bytes() const { return store_.bytes() + parents_.capacity() * sizeof(Id); }

    std::int64_t configurations() const { return store_.size(); }

    /// Every test of so many inputs has been tried.
    int depth() const;
    /// A cell of the variables that has many values, has lately taken a more distant one, and may by its range take
    /// very many more; if there is any.
    std::optional<int> growingCell(const Ranges& overall) const;

    bool hasMet(ReachTarget reachTarget) const { return firstMeetings_.contains(reachTarget); }

    /// Of one that it has met. Nothing if the real machine faults on the way, in a variable that the search forgets.
    std::optional<Inputs> witnessOf(ReachTarget reachTarget) const;

    bool hasMetAFault() const { return !faults_.empty(); }

    /// For each fault that it has met.
    std::vector<Inputs> faultyInputs() const;

private:
    using Id = PackedStore::Id;
    static constexpr Id kBeforeStart = UINT32_MAX;

    class Expander;
    struct Findings;

    std::vector<Cell> firstRow();
    void toRow(int state, const Cells& variables, std::vector<Cell>& row);
    int fromRow(std::span<const Cell> row, Cells& variables) const;
    std::int64_t fitIntoBatch(std::int64_t count) const;
    void take(const Findings& findings);
    /// Real inputs to a configuration, and then one after which `isWanted` holds.
    std::optional<Inputs>
    inputsThrough(Id last, const std::function<bool(const Executor&, const WatchRecorder&)>& isWanted) const;

    ExhaustiveSystem system_;
    StringPool texts_;                        ///< those that are no literals
    std::map<ReachTarget, Id> firstMeetings_; ///< the configuration before the step
    std::vector<bool> hasFired_;
    std::vector<std::pair<Fault, Id>> faults_;
    PackedStore store_;
    std::vector<Id> parents_{kBeforeStart};

    std::size_t widestState_ = 0; ///< the most stimuli of any state
    Id expanded_ = 0;
    std::int64_t steps_ = 0;
};

} // namespace pathfront::inline explore
