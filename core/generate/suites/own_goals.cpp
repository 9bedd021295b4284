#include "core/generate/goal_tracking.h"
#include "core/generate/suites/criteria.h"

#include <QtGlobal>

namespace pathfront::inline generate {
namespace {

InstrumentedModel instrumentOwnGoals(const Machine& machine) {
    const std::vector<OwnGoal>& goals = machine.model().goals;
    if (goals.empty()) {
        return {machine.model()};
    }
    GoalTracking tracking = trackGoals(machine.model(), goals);
    InstrumentedModel result{std::move(tracking.model)};
    for (std::size_t i = 0; i < goals.size(); ++i) {
        CoverGoal goal{
            .name = goals[i].name, .element = goals[i].id, .ifInfeasible = whyNeverMet(machine.model(), goals[i])};
        for (GoalMoment& moment : tracking.moments[i]) {
            goal.reachTargets.push_back(result.watchOnArrival(moment.state, std::move(moment.condition)));
        }
        result.add(std::move(goal));
    }
    return result;
}

} // namespace

template <>
CriterionDescription describeCriterion<Criterion::Goals>() {
    return {"goals", QT_TRANSLATE_NOOP("Criterion", "Own goals"),
            QT_TRANSLATE_NOOP("Criterion", "Every goal that the model declares is met"), instrumentOwnGoals};
}

} // namespace pathfront::inline generate
