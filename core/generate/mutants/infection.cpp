#include "core/generate/mutants/infection.h"

#include "core/analysis/solver/cell_types.h"
#include "core/analysis/solver/induction.h"
#include "core/model/limits.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace pathfront::inline generate {

Infection::Infection(const MutantSchema& schema, const ValueRanges& ranges, int mutant)
    : schema_(schema), ranges_(ranges), mutant_(mutant), sites_(schema.sitesOf(mutant)) {
    std::erase_if(sites_, [&](const MutantSchema::Trigger& trigger) { return !ranges.mayReach(trigger.first); });
}

std::set<MutantSchema::Trigger> Infection::triggersAt(int state) const {
    const Machine& machine = *schema_.machine();
    std::set<MutantSchema::Trigger> triggers;
    for (const int transition : machine.leaving(state)) {
        triggers.emplace(state, machine.model().transitions[transition].input);
    }
    return triggers;
}

RunPair Infection::runsAt(int state) {
    const SymbolicRun model = runFrom(terms, *schema_.machine(), ranges_, state);
    std::map<int, Term> own;
    for (const int cell : infected_[state]) {
        const Type& type = typeOfCell(schema_.machine()->model(), cell);
        const Range any = type.kind == Type::Kind::String ? Range(0, limits::kFileBytes) : ranges_.codes().anyOf(type);
        own[cell] = terms.unknown(Terms::sortOf(type), any, ~cell);
    }
    return {model, mutantRun(terms, schema_, mutant_, model, std::move(own))};
}

JointReaction Infection::reactionOn(MutantSchema::Trigger trigger) {
    JointReaction reaction = reactJointly(terms, *schema_.machine(), runsAt(trigger.first), trigger);
    std::erase_if(reaction.ways, [&](const JointReaction::Way& way) { return !ranges_.mayReach(way.target); });
    return reaction;
}

std::set<int> Infection::infectedAfter(int source, const JointReaction::Way& way) {
    return cellsApart(schema_, way, infected_[source]);
}

std::optional<Term> Infection::spread(int mostReactions) {
    std::map<MutantSchema::Trigger, Term> differences;
    for (std::set<MutantSchema::Trigger> waiting = sites_; !waiting.empty();) {
        if (mostReactions-- == 0) {
            return std::nullopt;
        }
        const MutantSchema::Trigger trigger = waiting.extract(waiting.begin()).value();
        const JointReaction reaction = reactionOn(trigger);
        differences[trigger] = reaction.differs;
        for (const JointReaction::Way& way : reaction.ways) {
            std::set<int> cells = infectedAfter(trigger.first, way);
            if (std::set<int>& known = infected_[way.target]; !std::ranges::includes(known, cells)) {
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
