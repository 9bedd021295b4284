#pragma once

#include "core/engine/machine.h"
#include "core/model/limits.h"

#include <utility>

// These are the rules of a step, for the Executor and the BatchExecutor alike. The first enabled transition on the
// input fires; if there is none, the step ends. Inputless transitions then fire for as long as one is enabled, and at
// last the invariants must hold. They must also hold before each time-out. An executor only runs the code that `next`
// points to, and reports where that code ends.

namespace pathfront::inline engine {

class StepProgress {
public:
    enum class Turn {
        Reaction, ///< `next` tries the state's transitions on `input`
        Continued,
        Ended,
        EndlessChain,
        EndlessWait,
    };

    const Instruction* next = nullptr;
    int state = 0;
    int input = kNoInput;

    /// With kNoInput, for the start of the machine.
    Turn begin(const Machine& machine, int from, int sent) {
        state = from;
        input = sent;
        if (sent == kNoInput) {
            return tryInputless(machine);
        }
        next = machine.reaction(from, sent);
        return next != nullptr ? Turn::Reaction : Turn::Ended;
    }

    /// At a Rest instruction, which `next` has passed.
    void rest(const Machine& machine) { timeouts_ = std::exchange(next, machine.invariants()); }

    /// At a Stop instruction. `fire` is the Fire instruction that came before it, or null.
    Turn stop(const Machine& machine, const Instruction* fire) {
        if (fire != nullptr) {
            state = fire->b;
            return input == kNoInput ? countInputless(machine, fire->a) : tryInputless(machine);
        }
        if (timeouts_ != nullptr) {
            next = std::exchange(timeouts_, nullptr);
            return Turn::Continued;
        }
        return input != kNoInput || isEnding_ ? Turn::Ended : checkInvariants(machine);
    }

    bool isInInvariants() const { return isEnding_ || timeouts_ != nullptr; }

private:
    // A time-out starts a new chain, as it would if it had a wait to itself. Hidden transitions cannot loop by
    // themselves.
    Turn countInputless(const Machine& machine, int fired) {
        const Transition& transition = machine.model().transitions[fired];
        if (transition.fromRest) {
            chain_ = 0;
            return ++timeoutsFired_ > limits::kTimeoutsInOneWait ? Turn::EndlessWait : tryInputless(machine);
        }
        chain_ += transition.hidden ? 0 : 1;
        return chain_ > limits::kInputlessChain ? Turn::EndlessChain : tryInputless(machine);
    }

    Turn tryInputless(const Machine& machine) {
        input = kNoInput;
        next = machine.hasInputless() ? machine.reaction(state, kNoInput) : nullptr;
        return next != nullptr ? Turn::Reaction : checkInvariants(machine);
    }

    Turn checkInvariants(const Machine& machine) {
        isEnding_ = true;
        next = machine.invariants();
        return next != nullptr ? Turn::Continued : Turn::Ended;
    }

    bool isEnding_ = false;
    const Instruction* timeouts_ = nullptr; ///< where the reaction goes on after the invariants
    int chain_ = 0;
    int timeoutsFired_ = 0;
};

} // namespace pathfront::inline engine
