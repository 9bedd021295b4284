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
    for (const Transition& transition : model_.transitions) {
        if (transition.source != transition.target || transition.input == kNoInput) {
            addReaction(transition.source, transition.input, common_, pending);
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
            addReaction(model_.transitions[index].source, model_.transitions[index].input, slice, pending);
        } else {
            addReaction(model_.watches[index].state, model_.watches[index].input, slice, pending);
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

void Slicer::addReaction(int state, int input, Slice& slice, std::vector<int>& pending) const {
    const auto found = reactions_.find({state, input});
    if (found == reactions_.end() || slice.transitions[found->second.front()]) {
        return;
    }
    for (const int transition : found->second) {
        slice.transitions[transition] = true;
        for (const int variable : reads_[transition].deciding) {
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
            addReaction(model_.transitions[writer].source, model_.transitions[writer].input, slice, pending);
        }
    }
}

} // namespace pathfront::inline analysis
