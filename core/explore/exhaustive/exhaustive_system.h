#pragma once

#include "core/analysis/slice.h"
#include "core/explore/move_rules.h"
#include "core/explore/watch_recorder.h"

namespace pathfront::inline explore {

/// A slice of a machine as a transition system that misses nothing: the inputs that between them do all that any
/// could, and the form in which configurations with the same future are equal. Safe to share between threads.
class ExhaustiveSystem {
public:
    /// Only the watches given need to be met.
    ExhaustiveSystem(std::shared_ptr<const MoveRules> rules, const Slice& slice, const std::vector<int>& watches);

    const MachineRef& machine() const { return rules_->machine(); }

    /// If some arguments cannot all be sent, why, for a person. It is then of no use.
    const std::string& obstacle() const { return obstacle_; }

    /// Calls `send` with an input and its arguments, for each that may do anything in a configuration.
    template <typename Send>
    void forEachStimulus(int state, const Cells& variables, const Send& send) const {
        for (const Trigger& trigger : triggers_[state]) {
            if (!trigger.reaction.mayHappen(variables.cells.data())) {
                continue;
            }
            if (!trigger.dependsOnVariables) {
                for (const Cells& arguments : argumentSets_[trigger.arguments]) {
                    send(trigger.reaction.input, arguments);
                }
                continue;
            }
            for (const Cells& arguments : waitsOrTokens(trigger, state, variables)) {
                send(trigger.reaction.input, arguments);
            }
        }
    }

    /// About the most that forEachStimulus() sends in a state.
    std::size_t mostStimuli(int state) const { return mostStimuli_[state]; }

    /// Forgets all that cannot change the future. The executor is left anywhere.
    void normalise(int state, Cells& variables, Executor& executor) const;

    /// Notes the watches that it was given.
    const WatchRecorder& recorder() const { return recorder_; }

    bool hasWatches() const { return hasWatches_; }

private:
    struct Trigger {
        MoveRules::Reaction reaction;
        std::size_t arguments = 0; ///< an index into argumentSets_
        bool dependsOnVariables = false;
    };

    void addTrigger(int state, const MoveRules::Reaction& reaction, const Slice& slice);
    std::vector<Cells> waitsOrTokens(const Trigger& trigger, int state, const Cells& variables) const;

    std::shared_ptr<const MoveRules> rules_;
    std::vector<std::vector<Trigger>> triggers_; ///< by state
    std::vector<std::size_t> mostStimuli_;       ///< by state
    std::vector<std::vector<Cells>> argumentSets_;
    std::size_t argumentsKept_ = 0;
    std::vector<int> forgotten_; ///< the variables outside the slice
    bool hasWatches_;
    WatchRecorder recorder_;
    std::string obstacle_;
};

} // namespace pathfront::inline explore
