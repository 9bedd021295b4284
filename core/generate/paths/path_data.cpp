#include "core/generate/paths/path_data.h"

#include "core/analysis/solver/path_conflict.h"
#include "core/generate/faults/fault_log.h"
#include "core/generate/outcome.h"
#include "core/generate/paths/chart_paths.h"
#include "core/generate/paths/path_extender.h"

namespace pathfront::inline generate {

PathData guidedData(const std::shared_ptr<const MoveRules>& rules, std::span<const int> path,
                    const std::stop_token& stop) {
    if (rules->machine()->model().isChart()) {
        return guidedDataInChart(rules->machine(), path, stop);
    }
    PathExtender extender(rules, stop);
    std::optional<PathExtender::PathWithInputs> witnessed = extender.start();
    if (witnessed &&
        std::ranges::all_of(path,
                            [&](int t) { return extender.extend(*witnessed, t) == PathExtender::Outcome::Extended; }) &&
        extender.end(*witnessed) == PathExtender::Outcome::Extended) {
        return {.stimuli = std::move(witnessed->stimuli), .evaluations = extender.evaluations()};
    }
    PathConflict conflict = witnessed ? conflictIn(rules->machine(), path, stop) : PathConflict{.faulty = Inputs()};
    PathData data{.infeasible = std::move(conflict.reason), .evaluations = extender.evaluations() + 1};
    if (FaultReport report = faultOf(rules->machine(), conflict.faulty.value_or(Inputs())); report.fault) {
        data.fault = std::move(report);
    }
    return data;
}

TestSuite suiteOf(const MachineRef& machine, std::span<const int> path, const PathData& data) {
    Goal goal{.name = "path " + printPath(machine->model(), path), .status = GoalStatus::Covered};
    TestSuite suite{
        .command = "data", .options = {{"path", {printPath(machine->model(), path)}}}, .evaluations = data.evaluations};
    suite.faults.emplace();
    if (data.fault) {
        suite.faults->push_back(recordOf(*machine, *data.fault));
        goal.status = GoalStatus::Blocked;
        goal.reason = reasonBehind(data.fault->fault, machine->model());
    } else if (data.stimuli) {
        const Trace trace = traceOf(machine, *data.stimuli);
        suite.tests.push_back({.id = stableId(goal.name, trace), .name = "path", .goal = goal.name, .trace = trace});
    } else {
        goal.status = data.infeasible.empty() ? GoalStatus::Unknown : GoalStatus::Infeasible;
        goal.reason = data.infeasible.empty() ? "no values were found" : data.infeasible;
    }
    suite.goals.push_back(std::move(goal));
    return suite;
}

} // namespace pathfront::inline generate
