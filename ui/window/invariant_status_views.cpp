#include "ui/window/invariant_status_views.h"

#include <algorithm>

namespace pathfront::inline window {
namespace {

InvariantStatusView statusViewOfInvariant(const Invariant& invariant, InvariantStatus status, const DeepCheck& check) {
    using Kind = InvariantStatusView::Kind;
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

InvariantStatusViews invariantStatusViewsIn(const Workspace& workspace) {
    InvariantStatusViews statusViews;
    if (!workspace.document.machine() || workspace.deep.isBusy()) {
        return statusViews;
    }
    const DeepCheck& check = workspace.deep.result();
    const std::vector<Invariant>& invariants = workspace.document.machine()->model().invariants;
    for (std::size_t i = 0; i < invariants.size(); ++i) {
        const InvariantStatus status = i < check.invariants.size() ? check.invariants[i] : InvariantStatus::Unknown;
        statusViews[invariants[i].id] = statusViewOfInvariant(invariants[i], status, check);
    }
    return statusViews;
}

} // namespace pathfront::inline window
