#pragma once

#include "ui/panels/suite/suite_context.h"

// Where each goal stands, from the suite's coverage and the last search's verdicts, and how that is shown.

namespace pathfront::inline panels {

/// In the order in which they need attention.
enum class GoalStatusView { Blocked, Open, Unknown, Unseen, Infeasible, Covered };

/// No test can meet it, so it does not count against the suite.
inline bool isExcused(GoalStatusView statusView) {
    return statusView == GoalStatusView::Unseen || statusView == GoalStatusView::Infeasible;
}

GoalStatusView statusViewOf(const SuiteContext& context, Criterion criterion, const CoverageReport::Entry& goal);
QString wordFor(GoalStatusView statusView, Criterion criterion);
QIcon iconFor(GoalStatusView statusView);

QString titleOf(Criterion criterion);
QString explanationOf(Criterion criterion);

/// "24 of 28 covered · 3 infeasible · 1 unknown"
QString coverageSummary(const SuiteContext& context, Criterion criterion);
/// "Outputs catch 98.5% of the mutants"; empty until that is measured.
QString caughtHeadline(const SuiteContext& context);
/// Of the goals that are not proved infeasible. None if there are no goals, or they have yet to be measured.
std::optional<double> coveredShare(const SuiteContext& context, Criterion criterion);
/// Which goals there are besides those that the criterion's title promises, if any.
QString extraGoalsNote(const SuiteContext& context, Criterion criterion);
/// The model faults that stand in the suite's way, in words; empty if none is known.
QString faultsNote(const SuiteContext& context);

/// The suite's guarantee, that it has lapsed, or why the last search could give none; empty if there is nothing to say.
QString guaranteeNote(const SuiteContext& context);

/// Empty while there is neither a test nor a verdict.
Shading coverageShading(const SuiteContext& context, Criterion criterion);

} // namespace pathfront::inline panels
