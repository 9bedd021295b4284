#include "ui/workbench/invariant_standings.h"

#include <algorithm>

namespace pathfront {
namespace {

InvariantStanding standingOfInvariant(const Invariant& invariant, InvariantStatus status, const DeepCheck& check) {
    using Kind = InvariantStanding::Kind;
    if (status == InvariantStatus::Proved) {
        return {Kind::Proved, QObject::tr("proved"), QObject::tr("Proved: no inputs can break it.")};
    }
    if (status == InvariantStatus::Unknown) {
        return {Kind::Unknown, QObject::tr("unknown"),
                QObject::tr("Unknown: no inputs were found that break it, but it is not proved.")};
    }
    const auto breach = std::ranges::find(check.problems, invariant.span,
                                          [](const DeepProblem& problem) { return problem.diagnostic.span; });
    const QString how =
        breach == check.problems.end() ? QString() : QString::fromStdString('\n' + breach->diagnostic.message);
    return {Kind::Broken, QObject::tr("broken"), QObject::tr("Broken: simulate it from Problems.") + how};
}

} // namespace

InvariantStandings invariantStandingsIn(const Workspace& workspace) {
    InvariantStandings standings;
    if (!workspace.document.machine() || workspace.deep.isBusy()) {
        return standings;
    }
    const DeepCheck& check = workspace.deep.result();
    const std::vector<Invariant>& invariants = workspace.document.machine()->model().invariants;
    for (std::size_t i = 0; i < invariants.size(); ++i) {
        const InvariantStatus status = i < check.invariants.size() ? check.invariants[i] : InvariantStatus::Unknown;
        standings[invariants[i].id] = standingOfInvariant(invariants[i], status, check);
    }
    return standings;
}

} // namespace pathfront
