#include "core/generate/mutants/missed_resets.h"

#include "core/analysis/effects.h"
#include "core/model/traversal.h"

#include <algorithm>
#include <set>

namespace pathfront::inline generate {

std::vector<std::vector<MissedReset>> missedResetsIn(const Model& model) {
    constexpr std::size_t kMostForOneWay = 8;
    std::vector<std::vector<MissedReset>> after(model.transitions.size());
    if (model.isChart()) {
        return after;
    }
    std::vector<std::set<int>> readIn(model.states.size());
    std::vector<int> waysInto(model.states.size());
    for (const Transition& transition : model.transitions) {
        std::ranges::copy(effectsOf(model, transition).reads,
                          std::inserter(readIn[transition.source], readIn[transition.source].end()));
        waysInto[transition.target] += transition.source != transition.target ? 1 : 0;
    }
    std::vector<std::vector<MissedReset>> resetsIn(model.states.size());
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        const Transition& transition = model.transitions[t];
        std::vector<MissedReset>& resets = resetsIn[transition.source];
        // With one way in, it would be the same as dropping the statement.
        for (int i = 0; i < std::ssize(transition.action) && waysInto[transition.source] > 1; ++i) {
            const Statement& statement = transition.action[i];
            if (statement.kind == Statement::Kind::Assign && !statement.generated && resets.size() < kMostForOneWay &&
                transition.source != transition.target && statement.operands[0].kind == Expr::Kind::Variable &&
                !readIn[transition.source].contains(statement.operands[0].index) &&
                fixedValue(model, statement.operands[1]) != nullptr &&
                *fixedValue(model, statement.operands[1]) == model.variables[statement.operands[0].index].initial) {
                resets.push_back({t, i});
            }
        }
    }
    for (std::size_t t = 0; t < after.size(); ++t) {
        if (const Transition& way = model.transitions[t]; way.source != way.target) {
            after[t] = resetsIn[way.target];
        }
    }
    return after;
}

} // namespace pathfront::inline generate
