#pragma once

#include "core/engine/guard_bounds.h"
#include "core/engine/program.h"
#include "core/model/model.h"

#include <algorithm>
#include <map>
#include <memory>

namespace pathfront::inline engine {

class CodeGenerator;

/// A compiled model. It never changes, so any number of threads may share it.
class Machine {
public:
    /// Code that leaves the two sides of an atomic condition in registers; a bool has only a left side.
    struct ConditionCode {
        int entry = 0;
        int left = 0;
        int right = 0;
    };

    /// The model must have come from lower().
    explicit Machine(Model model);

    const Model& model() const { return model_; }

    const Program& program() const { return program_; }

    /// Before inputless transitions have fired.
    const Configuration& initial() const { return initial_; }

    /// The transitions that leave a state, in file order.
    const std::vector<int>& leaving(int state) const { return leaving_[state]; }

    const std::vector<int>& watchesAt(int state) const { return watchesAt_[state]; }

    struct IndexedWatch {
        int input = kNoInput;
        int watch = 0;
        std::optional<CellBound> bound; ///< one outside which it does not hold
    };

    std::span<const IndexedWatch> watchesOn(int state, int input) const {
        return std::ranges::equal_range(watchesByInput_[state], input, {}, &IndexedWatch::input);
    }

    /// The transition whose guard says when a declared one is enabled, and whose action has all that it then does. That
    /// is itself, unless it has a stand-in.
    int asTried(int transition) const { return standIns_.empty() ? transition : standIns_[transition]; }

    /// The states as written that are active, outer ones too, in file order.
    std::vector<int> activeStates(const Locations& place) const;
    /// The innermost of those, joined by `+`: the `state` of a step.
    std::string stateText(const Locations& place) const;

    bool hasInputless() const { return hasInputless_; }

    /// A state can react to input i only if bit i % 64 is set.
    std::uint64_t expected(std::size_t state) const { return expected_[state]; }

    bool mayExpect(std::size_t state, int input) const { return ((expected_[state] >> (input % 64U)) & 1U) != 0; }

    /// The code that fires the first enabled transition from a state on an input or kNoInput; null if there is none.
    const Instruction* reaction(int state, int input) const {
        const std::uint64_t key = reactionKey(state, input);
        const Reaction& found = reactions_[slotOf(key)];
        return found.key == key ? &program_.code[found.entry] : nullptr;
    }

    /// The code that checks the invariants; null if there are none.
    const Instruction* invariants() const { return invariantsAt_ < 0 ? nullptr : &program_.code[invariantsAt_]; }

    /// Whether any input may ever be not allowed; see Executor::wasAllowed().
    bool restrictsInputs() const { return restrictsInputs_; }

    /// The code of what an input requires in a state; null if it requires nothing.
    const ConditionCode* precondition(int state, int input) const;

    const ConditionCode& conditionCode(int condition) const { return conditions_[condition]; }

    const GuardBounds& boundsOf(int transition) const { return guardBounds_[transition]; }

    /// Which cells hold strings, among the variables' and among an input's arguments.
    const std::vector<int>& stringVariables() const { return stringVariables_; }

    const std::vector<int>& stringArguments(int input) const { return stringArguments_[input]; }

    /// The strings that the model spells out and that are not short, printable ASCII, in order. A parameter without a
    /// domain may take these too.
    const std::vector<std::string>& namedStrings() const { return namedStrings_; }

    bool admitsString(const std::string& text) const;

    bool takesTokens() const { return takesTokens_; }

    /// How many a configuration with these variables has issued.
    Cell tokensIssued(const Cell* variables) const {
        return model_.tokensIssued ? variables[model_.variables[*model_.tokensIssued].offset] : 0;
    }

    /// Which cells of an input's arguments hold tokens.
    const std::vector<int>& tokenArguments(int input) const { return tokenArguments_[input]; }

    /// The value whose cells start at `offset`.
    Value valueOf(const Cells& cells, int offset, const Type& type) const;
    /// The cells of some parameters' values, which must have exactly their types.
    Cells cellsOf(const std::vector<Field>& parameters, const Value::List& values) const;

private:
    struct Reaction {
        std::uint64_t key = 0; ///< 0 in a free slot
        int entry = 0;
    };

    static std::uint64_t reactionKey(int state, int input) {
        return (static_cast<std::uint64_t>(state + 1) << 32U) | static_cast<std::uint32_t>(input);
    }

    std::size_t slotOf(std::uint64_t key) const {
        const std::size_t mask = reactions_.size() - 1;
        std::size_t slot = ((key + (key >> 21U)) * 0x9e3779b97f4a7c15 >> 40U) & mask;
        while (reactions_[slot].key != key && reactions_[slot].key != 0) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    void findStandIns();
    void compileReactions(CodeGenerator& generator);
    void compileTransition(CodeGenerator& generator, int index);
    void compileInvariants(CodeGenerator& generator);
    void compilePreconditions(CodeGenerator& generator);
    void compileWatches(CodeGenerator& generator);
    void compileConditions(CodeGenerator& generator, const Expr& guard);

    Model model_;
    Program program_;
    Configuration initial_;
    std::vector<std::vector<int>> leaving_;
    std::vector<std::vector<int>> watchesAt_;
    std::vector<std::vector<IndexedWatch>> watchesByInput_;
    bool hasInputless_ = false;
    std::vector<int> standIns_; ///< see asTried(); empty if there are none
    std::vector<std::uint64_t> expected_;
    std::vector<Reaction> reactions_; ///< a hash table, since states times inputs can be far more than transitions
    std::vector<ConditionCode> conditions_;
    std::vector<GuardBounds> guardBounds_;

    std::vector<std::string> namedStrings_;
    std::vector<int> stringVariables_;
    std::vector<std::vector<int>> stringArguments_;
    std::vector<std::vector<int>> tokenArguments_;
    bool takesTokens_ = false;
    int invariantsAt_ = -1;
    bool restrictsInputs_ = false;
    /// By input and by the id of a state that it asks about, or 0 for all other states.
    std::map<std::pair<int, ElementId>, ConditionCode> preconditions_;
};

using MachineRef = std::shared_ptr<const Machine>;

} // namespace pathfront::inline engine
