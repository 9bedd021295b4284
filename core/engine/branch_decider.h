#pragma once

#include "core/engine/interpreter.h"
#include "core/engine/machine.h"
#include "core/engine/zone.h"

// The decider lets the interpreter run code whose course is not fixed: the system makes choices, and some ints depend
// on moments that only a zone describes. Such a register holds the offset of an UncertainTime, and the decider its gap.
// Where both ways are possible it takes one and narrows the zone; running the code again after nextRun() takes the
// next, depth first. An operation that is no sum, comparison or quotient of times is run for each value that its
// operand can have.

namespace pathfront::inline engine {

class BranchDecider : public InstructionHook {
public:
    explicit BranchDecider(const Machine& machine);

    /// Before each run. `gaps` is by cell of the variables, or empty.
    void beginRun(const Zone& from, const std::vector<MomentGap>& gaps, MomentGap ofWait);

    /// False if every way has been run, which makes it ready for other code.
    bool nextRun();

    /// Forgets the ways that are left.
    void giveUp() { decisions_.clear(); }

    Action before(const Instruction& instruction, Cell* registers) override;

    /// `a + b`, or nothing if that depends on more than two moments.
    std::optional<UncertainTime> sum(UncertainTime a, UncertainTime b) const;

    std::span<const MomentGap> gapsOfVariables() const {
        return std::span(gaps_).subspan(program_.temporaries, model_.variableCells);
    }

    Zone zone;
    std::map<int, int> waysTaken; ///< in this run, by choice; 0 unless it is here

private:
    struct Decision {
        Cell taken = 0;
        Cell ways = 0;
    };

    Cell decide(Cell ways);

    MomentGap& gapAt(int location) { return gaps_[program_.temporaries + location]; }

    void copyGaps(int into, int from, int cells);
    void fix(int location);
    UncertainTime combined(int left, int right, bool subtracts);
    Cell quotientOf(int location, Cell divisor);
    bool isAtMost(int left, int right, Cell more);

    bool isEqual(int left, int right) { return !isAtMost(left, right, -1) && isAtMost(left, right, 0); }

    Action atChoice(const Instruction& jump, int choice);
    Action atJump(const Instruction& jump);
    Action atOperation(const Instruction& instruction);

    const Model& model_;
    const Program& program_;
    Cell* registers_ = nullptr;
    std::vector<MomentGap> gaps_; ///< by register, from the first temporary
    std::vector<Decision> decisions_;
    std::size_t decided_ = 0;
};

} // namespace pathfront::inline engine
