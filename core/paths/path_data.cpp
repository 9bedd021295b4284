#include "core/paths/path_data.h"

#include "core/paths/path_extender.h"
#include "core/solve/path_conflict.h"

namespace pathfront {

PathData guidedData(const std::shared_ptr<const MoveRules>& rules, std::span<const int> path,
                    const std::stop_token& stop) {
    PathExtender extender(rules, stop);
    std::optional<PathExtender::Witnessed> witnessed = extender.start();
    if (witnessed && std::ranges::all_of(path, [&](int t) {
            return extender.extend(*witnessed, t) == PathExtender::Outcome::Extended;
        })) {
        return {.stimuli = std::move(witnessed->stimuli), .evaluations = extender.evaluations()};
    }
    return {.infeasible = witnessed ? conflictIn(*rules->machine(), path, stop).value_or("")
                                    : "the machine faults before any input",
            .evaluations = extender.evaluations() + 1};
}

TestSuite suiteOf(const MachineRef& machine, std::span<const int> path, const PathData& data) {
    Goal goal{.name = "path " + printPath(machine->model(), path), .status = GoalStatus::Covered};
    TestSuite suite{
        .command = "data", .options = {{"path", {printPath(machine->model(), path)}}}, .evaluations = data.evaluations};
    if (data.stimuli) {
        const Trace trace = traceOf(machine, *data.stimuli);
        suite.tests.push_back({.id = stableId(goal.name, trace), .name = "path", .goal = goal.name, .trace = trace});
    } else {
        goal.status = data.infeasible.empty() ? GoalStatus::Unknown : GoalStatus::Infeasible;
        goal.reason = data.infeasible.empty() ? "no values were found" : data.infeasible;
    }
    suite.goals.push_back(std::move(goal));
    return suite;
}

} // namespace pathfront
