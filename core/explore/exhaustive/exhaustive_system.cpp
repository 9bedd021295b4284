#include "core/explore/exhaustive/exhaustive_system.h"

#include "core/explore/exhaustive/argument_sets.h"

#include <algorithm>
#include <map>

namespace pathfront::inline explore {

ExhaustiveSystem::ExhaustiveSystem(std::shared_ptr<const MoveRules> rules, const Slice& slice,
                                   const std::vector<int>& watches)
    : rules_(std::move(rules)), triggers_(machine()->model().states.size()), argumentSets_{{Cells()}},
      hasWatches_(!watches.empty()) {
    const Model& model = machine()->model();
    std::map<std::pair<int, int>, std::pair<std::vector<int>, std::vector<int>>> reactions;
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        if (slice.transitions[t] && model.transitions[t].input != kNoInput) {
            reactions[{model.transitions[t].source, model.transitions[t].input}].first.push_back(t);
        }
    }
    for (int watch = 0; watch < std::ssize(model.watches); ++watch) {
        recorder_.ignore(watch);
    }
    for (const int watch : watches) {
        recorder_.ignore(watch, false);
        if (const auto found = reactions.find({model.watches[watch].state, model.watches[watch].input});
            found != reactions.end()) {
            found->second.second.push_back(watch);
        }
    }
    for (const auto& [trigger, parts] : reactions) {
        if (obstacle_.empty()) {
            addTrigger(trigger.first, trigger.second, parts.first, parts.second, slice);
        }
    }
    for (int variable = 0; variable < std::ssize(model.variables); ++variable) {
        if (!slice.variables[variable]) {
            forgotten_.push_back(variable);
        }
    }
}

void ExhaustiveSystem::addTrigger(int state, int input, std::span<const int> transitions, std::span<const int> watches,
                                  const Slice& slice) {
    constexpr std::size_t kMostArgumentsKept = 2'000'000;
    const Model& model = machine()->model();
    Trigger& trigger = triggers_[state].emplace_back(Trigger{input});
    trigger.dependsOnVariables = input == model.wait || !machine()->tokenArguments(input).empty();
    if (input != model.wait && model.inputs[input].cells > 0) {
        ArgumentSet set = argumentSetOf(*rules_, input, transitions, watches, slice.variables);
        argumentsKept_ += set.all.size();
        obstacle_ = argumentsKept_ > kMostArgumentsKept ? "its parameters have too many values" : set.obstacle;
        trigger.arguments = argumentSets_.size();
        argumentSets_.push_back(std::move(set.all));
    }
    if (transitions.size() == 1 && watches.empty()) {
        std::ranges::copy_if(machine()->boundsOf(transitions.front()).bounds, std::back_inserter(trigger.bounds),
                             [&](const CellBound& bound) { return bound.cell < model.variableCells; });
        // The narrowest bound is the likeliest to fail.
        std::ranges::stable_partition(trigger.bounds, [](const CellBound& bound) { return bound.low == bound.high; });
    }
}

std::vector<Cells> ExhaustiveSystem::waitsOrTokens(const Trigger& trigger, int state, const Cells& variables) const {
    std::vector<Cells> all;
    if (trigger.input == machine()->model().wait) {
        for (const Cell ms : rules_->timeAndTokens().waits(state, variables)) {
            all.push_back({{ms}});
        }
        return all;
    }
    for (const Cell token : rules_->timeAndTokens().tokens(variables)) {
        for (const Cells& arguments : argumentSets_[trigger.arguments]) {
            all.emplace_back(arguments).cells[machine()->tokenArguments(trigger.input).front()] = token;
        }
    }
    return all;
}

void ExhaustiveSystem::normalise(int state, Cells& variables, Executor& executor) const {
    for (const int variable : forgotten_) {
        rules_->forget(variable, variables);
    }
    rules_->forgetDead(state, variables, executor);
    if (rules_->timeAndTokens().issuesTokens()) {
        rules_->timeAndTokens().renumberTokens(variables);
    }
}

} // namespace pathfront::inline explore
