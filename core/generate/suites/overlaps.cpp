#include "core/generate/suites/overlaps.h"

#include "core/analysis/firing_conditions.h"
#include "core/model/print/expression_printer.h"

#include <algorithm>
#include <map>
#include <set>

namespace pathfront::inline generate {
namespace {

/// Parts of a guard, as text, with the value that each must have for it to hold.
using Demands = std::set<std::pair<std::string, bool>>;

void addDemands(const Model& model, int input, Expr part, bool wanted, Demands& demands) {
    if (part.is(Operator::Not)) {
        addDemands(model, input, std::move(part.operands[0]), !wanted, demands);
        return;
    }
    if (part.is(Operator::NotEqual) || part.is(Operator::Greater) || part.is(Operator::GreaterEqual)) {
        part.op = opposite(part.op);
        wanted = !wanted;
    }
    demands.emplace(printExpression(model, part, parametersOf(model, input)), wanted);
    if (part.is(wanted ? Operator::And : Operator::Or)) {
        for (Expr& operand : part.operands) {
            addDemands(model, input, std::move(operand), wanted, demands);
        }
    }
}

bool contradict(const Demands& a, const Demands& b) {
    return std::ranges::any_of(a, [&](const auto& demand) { return b.contains({demand.first, !demand.second}); });
}

} // namespace

std::vector<GuardOverlap> overlapsOf(const Machine& machine) {
    constexpr std::size_t kMostOverlaps = 5000;
    const Model& model = machine.model().written();
    std::map<std::tuple<int, int, std::int64_t, bool>, std::vector<std::pair<int, Demands>>> groups;
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        if (const Transition& transition = model.transitions[t]; transition.guard) {
            Demands& demands = groups[{transition.source, transition.input, transition.after, transition.whenDone}]
                                   .emplace_back(t, Demands())
                                   .second;
            addDemands(model, transition.input, *transition.guard, true, demands);
        }
    }
    std::vector<GuardOverlap> overlaps;
    for (std::size_t gap = 1; !groups.empty() && overlaps.size() < kMostOverlaps; ++gap) {
        std::erase_if(groups, [&](const auto& group) { return group.second.size() <= gap; });
        for (const auto& [trigger, group] : groups) {
            for (std::size_t i = gap; i < group.size() && overlaps.size() < kMostOverlaps; ++i) {
                // To put a special case before a transition from several states is taken as intended.
                const bool meant = model.transitions[group[i - gap].first].family.empty() &&
                                   !model.transitions[group[i].first].family.empty();
                const bool isApart = (!model.wait || model.isChart()) &&
                                     machine.boundsOf(machine.asTried(group[i - gap].first))
                                         .excludes(machine.boundsOf(machine.asTried(group[i].first)));
                if (!meant && !isApart && !contradict(group[i - gap].second, group[i].second)) {
                    overlaps.push_back({group[i - gap].first, group[i].first});
                }
            }
        }
    }
    return overlaps;
}

InstrumentedModel instrumentOverlaps(const Machine& machine, std::span<const GuardOverlap> overlaps) {
    const Model& model = machine.model();
    InstrumentedModel result{model};
    for (const auto [first, second] : overlaps) {
        const Transition& later = model.transitions[machine.asTried(second)];
        Expr both = formulas::binary(Operator::And, guardOf(model.transitions[machine.asTried(first)]), guardOf(later));
        result.add({later.name, later.id, {result.watch(later, std::move(both))}});
    }
    return result;
}

} // namespace pathfront::inline generate
