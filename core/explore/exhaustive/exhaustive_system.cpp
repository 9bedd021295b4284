#include "core/explore/exhaustive/exhaustive_system.h"

#include "core/explore/exhaustive/argument_sets.h"

#include <algorithm>

namespace pathfront::inline explore {

ExhaustiveSystem::ExhaustiveSystem(std::shared_ptr<const MoveRules> rules, const Slice& slice,
                                   const std::vector<int>& watches)
    : rules_(std::move(rules)), triggers_(machine()->model().states.size()), mostStimuli_(triggers_.size()),
      argumentSets_{{Cells()}}, hasWatches_(!watches.empty()) {
    const Model& model = machine()->model();
    for (int watch = 0; watch < std::ssize(model.watches); ++watch) {
        recorder_.ignore(watch);
    }
    std::ranges::for_each(watches, [&](int watch) { recorder_.ignore(watch, false); });
    for (int state = 0; state < std::ssize(model.states); ++state) {
        for (const MoveRules::Reaction& reaction : rules_->reactions(state)) {
            if (slice.transitions[reaction.transitions.front()] && obstacle_.empty()) {
                addTrigger(state, reaction, slice);
            }
        }
    }
    for (int variable = 0; variable < std::ssize(model.variables); ++variable) {
        if (!slice.variables[variable]) {
            forgotten_.push_back(variable);
        }
    }
}

void ExhaustiveSystem::addTrigger(int state, const MoveRules::Reaction& reaction, const Slice& slice) {
    constexpr std::size_t kMostArgumentsKept = 2'000'000;
    const Model& model = machine()->model();
    const int input = reaction.input;
    Trigger& trigger = triggers_[state].emplace_back(reaction);
    trigger.dependsOnVariables = input == model.wait || !machine()->tokenArguments(input).empty();
    if (input != model.wait && model.inputs[input].cells > 0) {
        std::vector<int> watches;
        for (const Machine::IndexedWatch& indexed : machine()->watchesOn(state, input)) {
            if (!recorder_.isIgnored(indexed.watch)) {
                watches.push_back(indexed.watch);
            }
        }
        ArgumentSet set = argumentSetOf(*rules_, input, reaction.transitions, watches, slice.variables);
        argumentsKept_ += set.all.size();
        obstacle_ = argumentsKept_ > kMostArgumentsKept ? "its parameters have too many values" : set.obstacle;
        trigger.arguments = argumentSets_.size();
        argumentSets_.push_back(std::move(set.all));
    }
    constexpr std::size_t kWaitsOrTokens = 8;
    mostStimuli_[state] += argumentSets_[trigger.arguments].size() * (trigger.dependsOnVariables ? kWaitsOrTokens : 1);
}

std::vector<Cells> ExhaustiveSystem::waitsOrTokens(const Trigger& trigger, int state, const Cells& variables) const {
    std::vector<Cells> all;
    if (trigger.reaction.input == machine()->model().wait) {
        return rules_->timeAndTokens().waitArguments(state, variables, true);
    }
    for (const Cell token : rules_->timeAndTokens().tokens(variables)) {
        for (const Cells& arguments : argumentSets_[trigger.arguments]) {
            all.emplace_back(arguments).cells[machine()->tokenArguments(trigger.reaction.input).front()] = token;
        }
    }
    return all;
}

void ExhaustiveSystem::normalise(int state, Cells& variables, Executor& executor) const {
    for (const int variable : forgotten_) {
        rules_->forget(variable, variables);
    }
    rules_->forgetDead(state, variables, executor);
    rules_->timeAndTokens().shiftTime(variables);
    if (rules_->timeAndTokens().issuesTokens()) {
        rules_->timeAndTokens().renumberTokens(variables);
    }
}

} // namespace pathfront::inline explore
