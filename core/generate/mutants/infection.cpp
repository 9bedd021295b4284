#include "core/generate/mutants/infection.h"

#include "core/analysis/budgets.h"
#include "core/analysis/solver/cell_types.h"
#include "core/analysis/solver/induction.h"
#include "core/model/limits.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace pathfront::inline generate {

Infection::Infection(const MutantSchema& schema, const ValueRanges& ranges, int mutant, Exposure compared)
    : schema_(schema), ranges_(ranges), mutant_(mutant), compared_(compared), sites_(schema.sitesOf(mutant)) {
    std::erase_if(sites_, [&](const MutantSchema::Trigger& trigger) { return !ranges.mayReach(trigger.first); });
}

std::set<MutantSchema::Trigger> Infection::triggersAt(int state) const {
    const Machine& machine = *schema_.machine();
    std::set<MutantSchema::Trigger> triggers;
    for (const int own : {statesAt(state).first, statesAt(state).second}) {
        for (const int transition : machine.leaving(own)) {
            triggers.emplace(state, machine.model().transitions[transition].input);
        }
    }
    return triggers;
}

RunPair Infection::runsAt(int state) {
    const SymbolicRun model = runFrom(terms, *schema_.machine(), ranges_, statesAt(state).first);
    std::map<int, Term> own;
    for (const int cell : infected_[state]) {
        const Type& type = typeOfCell(schema_.machine()->model(), cell);
        const Range any = type.kind == Type::Kind::String ? Range(0, limits::kFileBytes) : ranges_.codes().anyOf(type);
        own[cell] = terms.unknown(Terms::sortOf(type), any, ~cell);
    }
    return {model, mutantRun(terms, schema_, mutant_, model, std::move(own))};
}

std::pair<int, int> Infection::statesAt(int state) const {
    const auto own = std::ssize(schema_.machine()->model().states);
    return state < own ? std::pair(state, state) : pairs_[state - own];
}

JointReaction Infection::react(Terms& own, RunPair runs, MutantSchema::Trigger trigger) const {
    const auto [model, mutant] = statesAt(trigger.first);
    return reactJointly(own, *schema_.machine(), std::move(runs), {model, trigger.second},
                        compared_ == Exposure::Outputs ? std::optional(mutant) : std::nullopt);
}

JointReaction Infection::reactionOn(MutantSchema::Trigger trigger) {
    work_ += 1 + std::ssize(schema_.machine()->leaving(statesAt(trigger.first).first));
    JointReaction reaction = react(terms, runsAt(trigger.first), trigger);
    std::erase_if(reaction.ways, [&](const JointReaction::Way& way) { return !ranges_.mayReach(way.target); });
    for (JointReaction::Way& way : reaction.ways) {
        if (const std::pair states(way.target, way.mutantTarget); states.first != states.second) {
            const auto [found, isNew] =
                numbers_.try_emplace(states, schema_.machine()->model().states.size() + pairs_.size());
            pairs_.insert(pairs_.end(), isNew ? 1 : 0, states);
            way.target = way.mutantTarget = found->second;
        }
    }
    return reaction;
}

std::set<int> Infection::infectedAfter(int source, const JointReaction::Way& way) {
    return cellsApart(schema_, way, infected_[source]);
}

std::optional<Term> Infection::spread(int mostReactions, const std::function<bool(Term)>& isHopeless) {
    std::set<int> visited;
    std::map<MutantSchema::Trigger, Term> differences;
    for (std::set<MutantSchema::Trigger> waiting = sites_; !waiting.empty();) {
        if (mostReactions-- == 0 || work_ > budgets::kTransitionsOfMutantProof) {
            return std::nullopt;
        }
        const MutantSchema::Trigger trigger = waiting.extract(waiting.begin()).value();
        const JointReaction reaction = reactionOn(trigger);
        differences[trigger] = reaction.differs;
        if (isHopeless(reaction.differs)) {
            return Term::True;
        }
        for (const JointReaction::Way& way : reaction.ways) {
            std::set<int> cells = infectedAfter(trigger.first, way);
            const bool isNewPair = statesAt(way.target).first != way.target && visited.insert(way.target).second;
            if (std::set<int>& known = infected_[way.target]; isNewPair || !std::ranges::includes(known, cells)) {
                known.merge(cells);
                waiting.merge(triggersAt(way.target));
            }
        }
    }
    Term differs = Term::False;
    for (const auto& [trigger, difference] : differences) {
        differs = terms.either(differs, difference);
    }
    return differs;
}

std::string Infection::infectedNames() const {
    std::set<std::string> names;
    for (const auto& [state, cells] : infected_) {
        std::ranges::for_each(cells, [&](int cell) {
            const Model& model = schema_.machine()->model();
            const Variable& variable = variableAt(model, cell);
            names.insert(model.isChart() && variable.hidden ? "what happens inside a step" : variable.name);
        });
    }
    return fmt::format("{}", fmt::join(names, ", "));
}

} // namespace pathfront::inline generate
