#pragma once

#include "core/engine/fault.h"
#include "core/engine/inputs.h"
#include "core/generate/mutants/mutant.h"

#include <map>
#include <set>
#include <span>

namespace pathfront::inline generate {

/// Cuts a model's mutants into runs for a MutantSchema each. A run is about as large as the model, so that compiling
/// them all takes time in proportion to the mutants.
std::vector<std::span<const Mutant>> batchesOf(const Model& model, std::span<const Mutant> mutants);

/// One machine that can be the model or any of some mutants, which are numbered from 0. Safe to share between threads.
class MutantSchema {
public:
    /// A state, and an input or kNoInput.
    using Trigger = std::pair<int, int>;

    /// The mutants, one of batchesOf(), must outlive it.
    MutantSchema(MachineRef real, std::span<const Mutant> mutants);

    const MachineRef& real() const { return real_; }

    /// See SchemaModel.
    const MachineRef& machine() const { return machine_; }

    int boot() const { return boot_; }

    int selectorCell() const { return selectorCell_; }

    std::span<const Mutant> mutants() const { return mutants_; }

    /// The real transitions in which a mutant's change is executed.
    const std::vector<int>& transitionsOf(int mutant) const { return owners_[ownerOf_[mutant]].transitions; }

    /// Where a real transition is tried.
    Trigger triggerOf(int transition) const;
    /// All in which a mutant's change may be executed. Transitions that fire together act in a state of their own.
    std::set<Trigger> sitesOf(int mutant) const;

    /// Calls `visit` with each mutant that may react otherwise than the model.
    template <typename Visit>
    void forEachAt(Trigger trigger, const Visit& visit) const {
        for (auto [each, end] = ownersAt_.equal_range(trigger); each != end; ++each) {
            for (int mutant = owners_[each->second].first; mutant < owners_[each->second].end; ++mutant) {
                visit(mutant);
            }
        }
    }

    /// The cells that can decide an output, a state or a crash, in order. The selector's is not among them.
    const std::vector<int>& observedCells() const { return observedCells_; }

private:
    struct Owner {
        int first = 0; ///< of its mutants
        int end = 0;
        std::vector<int> transitions;
    };

    MachineRef real_;
    MachineRef machine_;
    std::span<const Mutant> mutants_;
    int boot_ = 0;
    int selectorCell_ = 0;
    std::vector<Owner> owners_;
    std::vector<int> ownerOf_;
    std::multimap<Trigger, int> ownersAt_;
    std::set<std::pair<ElementId, int>> actingIn_; ///< the states in which the schema's copies of a transition act
    std::vector<int> observedCells_;
};

/// Whether a system would fail to reply. After a number has outgrown its type, nothing is known of a mutant.
bool isCrash(FaultKind fault);

} // namespace pathfront::inline generate
