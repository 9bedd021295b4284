#include "core/analysis/slice.h"

#include "core/analysis/effects.h"
#include "core/model/traversal.h"

namespace pathfront::inline analysis {

Slicer::Slicer(const Machine& machine)
    : model_(machine.model()), reads_(readsOf(model_)), writers_(model_.variables.size()),
      sources_(model_.variables.size()),
      common_{std::vector<bool>(model_.variables.size()), std::vector<bool>(model_.transitions.size())} {
    const std::vector<Effects> effects = effectsOf(model_);
    for (int t = 0; t < std::ssize(effects); ++t) {
        reactions_[{model_.transitions[t].source, model_.transitions[t].input}].push_back(t);
        for (const int variable : effects[t].writes) {
            writers_[variable].push_back(t);
        }
        for (const auto& [written, source] : reads_[t].intoWrite) {
            sources_[written].push_back(source);
        }
    }
    std::vector<int> pending;
    for (int t = 0; t < std::ssize(model_.transitions); ++t) {
        if (const Transition& transition = model_.transitions[t];
            transition.source != transition.target || transition.input == kNoInput) {
            addTransition(t, common_, pending);
        }
    }
    for (const Invariant& invariant : model_.invariants) {
        addReadsOf(invariant.condition, common_, pending);
    }
    // These decide which tokens and waits are worth sending.
    for (const std::optional<int>& variable : {model_.tokensIssued, model_.timeInState}) {
        if (variable) {
            addVariable(*variable, common_, pending);
        }
    }
    close(common_, pending);
}

Slice Slicer::sliceFor(std::span<const ReachTarget> reachTargets) const {
    Slice slice = common_;
    std::vector<int> pending;
    for (const auto [kind, index] : reachTargets) {
        if (kind == ReachTarget::Kind::Transition) {
            addTransition(index, slice, pending);
        } else {
            // A watch counts only if the whole step ends without a fault.
            if (const auto found = reactions_.find({model_.watches[index].state, model_.watches[index].input});
                found != reactions_.end()) {
                addTransition(found->second.back(), slice, pending);
            }
            addReadsOf(model_.watches[index].condition, slice, pending);
        }
    }
    close(slice, pending);
    return slice;
}

void Slicer::addVariable(int variable, Slice& slice, std::vector<int>& pending) const {
    if (!slice.variables[variable]) {
        slice.variables[variable] = true;
        pending.push_back(variable);
    }
}

void Slicer::addTransition(int transition, Slice& slice, std::vector<int>& pending) const {
    const std::vector<int>& reaction =
        reactions_.at({model_.transitions[transition].source, model_.transitions[transition].input});
    for (auto t = std::make_reverse_iterator(std::ranges::upper_bound(reaction, transition));
         t != reaction.rend() && !slice.transitions[*t]; ++t) {
        slice.transitions[*t] = true;
        for (const int variable : reads_[*t].deciding) {
            addVariable(variable, slice, pending);
        }
    }
}

void Slicer::addReadsOf(const Expr& condition, Slice& slice, std::vector<int>& pending) const {
    forEachVariable(model_, condition, [&](int variable) { addVariable(variable, slice, pending); });
}

void Slicer::close(Slice& slice, std::vector<int>& pending) const {
    while (!pending.empty()) {
        const int variable = pending.back();
        pending.pop_back();
        for (const int source : sources_[variable]) {
            addVariable(source, slice, pending);
        }
        for (const int writer : writers_[variable]) {
            addTransition(writer, slice, pending);
        }
    }
}

} // namespace pathfront::inline analysis
