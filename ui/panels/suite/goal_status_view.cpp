#include "ui/panels/suite/goal_status_view.h"

#include "core/generate/complete/guarantee.h"
#include "core/generate/outcome.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

#include <QCoreApplication>
#include <QLocale>

namespace pathfront::inline panels {

GoalStatusView statusViewOf(const SuiteContext& context, Criterion criterion, const CoverageReport::Entry& goal) {
    if (!goal.tests.empty()) {
        return GoalStatusView::Covered;
    }
    const Goal* verdict = context.cover.verdictOn(criterion, goal.name);
    if (verdict == nullptr) {
        return GoalStatusView::Open;
    }
    if (criterion == Criterion::Default && context.cover.isUnseen(goal.name)) {
        return GoalStatusView::Unseen;
    }
    return verdict->status == GoalStatus::Infeasible ? GoalStatusView::Infeasible
           : verdict->status == GoalStatus::Blocked  ? GoalStatusView::Blocked
                                                     : GoalStatusView::Unknown;
}

QString wordFor(GoalStatusView statusView, Criterion criterion) {
    const bool mutants = countsMutants(criterion);
    switch (statusView) {
    case GoalStatusView::Unseen: return Suite::tr("no output shows");
    case GoalStatusView::Blocked: return Suite::tr("blocked");
    case GoalStatusView::Unknown: return Suite::tr("unknown");
    case GoalStatusView::Infeasible: return mutants ? Suite::tr("equivalent") : Suite::tr("infeasible");
    case GoalStatusView::Covered: return mutants ? Suite::tr("caught") : Suite::tr("covered");
    case GoalStatusView::Open: break;
    }
    return mutants ? Suite::tr("survived") : Suite::tr("not covered");
}

QIcon iconFor(GoalStatusView statusView) {
    switch (statusView) {
    case GoalStatusView::Blocked: return themedIcon("error", Tone::Error);
    case GoalStatusView::Unknown: return themedIcon("warning", Tone::Warning);
    case GoalStatusView::Unseen:
    case GoalStatusView::Infeasible: return themedIcon("blocked", Tone::Quiet);
    case GoalStatusView::Covered: return themedIcon("check", Tone::Picked);
    case GoalStatusView::Open: break;
    }
    return themedIcon("uncovered", Tone::Error);
}

QString titleOf(Criterion criterion) {
    return QCoreApplication::translate("Criterion", descriptionOf(criterion).title);
}

QString explanationOf(Criterion criterion) {
    return QCoreApplication::translate("Criterion", descriptionOf(criterion).explanation);
}

QString coverageSummary(const SuiteContext& context, Criterion criterion) {
    const CoverageReport* coverageReport = context.assessment.coverageOf(criterion);
    if (coverageReport == nullptr) {
        const bool hasErrors = context.document.isCompiled() && !context.document.machine();
        return hasErrors ? Suite::tr("The model has errors") : Suite::tr("Measuring…");
    }
    if (coverageReport->goals.empty()) {
        return coverageReport->failure.empty() ? Suite::tr("No goals in this model")
                                               : QString::fromStdString(coverageReport->failure);
    }
    if (criterion == Criterion::Complete && coverageReport->negativeGoals == 0) {
        return coverageReport->covered > 0 ? Suite::tr("The suite is complete") : Suite::tr("Not known to be complete");
    }
    std::map<GoalStatusView, int> counts;
    for (const CoverageReport::Entry& goal : coverageReport->goals) {
        ++counts[statusViewOf(context, criterion, goal)];
    }
    QStringList parts{Suite::tr("%L1 of %L2 %3")
                          .arg(coverageReport->covered)
                          .arg(coverageReport->goals.size())
                          .arg(wordFor(GoalStatusView::Covered, criterion))};
    for (const GoalStatusView statusView :
         {GoalStatusView::Unseen, GoalStatusView::Infeasible, GoalStatusView::Blocked, GoalStatusView::Unknown}) {
        if (counts[statusView] > 0) {
            parts << QStringLiteral("%L1 %2").arg(counts[statusView]).arg(wordFor(statusView, criterion));
        }
    }
    return parts.join(QStringLiteral(" · "));
}

std::optional<double> coveredShare(const SuiteContext& context, Criterion criterion) {
    const CoverageReport* coverageReport = context.assessment.coverageOf(criterion);
    if (coverageReport == nullptr || coverageReport->goals.empty()) {
        return std::nullopt;
    }
    const auto feasible = std::ranges::count_if(coverageReport->goals, [&](const CoverageReport::Entry& goal) {
        return !isExcused(statusViewOf(context, criterion, goal));
    });
    return feasible > 0 ? coverageReport->covered / static_cast<double>(feasible) : 0;
}

QString caughtHeadline(const SuiteContext& context) {
    const std::optional<double> share = coveredShare(context, Criterion::Default);
    return share && !context.suite.picks().empty()
               ? Suite::tr("Outputs catch %1 of the mutants").arg(QString::fromStdString(percentText(*share)))
               : QString();
}

QString extraGoalsNote(const SuiteContext& context, Criterion criterion) {
    const CoverageReport* coverageReport = context.assessment.coverageOf(criterion);
    if (coverageReport == nullptr || !context.document.machine()) {
        return {};
    }
    QStringList extras;
    const auto transitions = context.document.machine()->model().declaredTransitions();
    if (const auto others = std::ssize(coverageReport->goals) - coverageReport->negativeGoals - transitions;
        criterion == Criterion::Transitions && others > 0) {
        extras << Suite::tr("%L1 on time and tokens").arg(others);
    }
    if (coverageReport->negativeGoals > 0) {
        extras << Suite::tr("%L1 on ignored inputs").arg(coverageReport->negativeGoals);
    }
    return extras.isEmpty() ? QString() : Suite::tr("The goals include %1").arg(QLocale().createSeparatedList(extras));
}

QString guaranteeNote(const SuiteContext& context) {
    constexpr int kLongest = 400;
    const CoverageReport* coverageReport = context.assessment.coverageOf(Criterion::Complete);
    const std::string& guarantee = context.suite.findings().guarantee;
    if (coverageReport == nullptr || coverageReport->goals.empty()) {
        return {};
    }
    if (!coverageReport->goals.front().tests.empty()) {
        return truncated(QString::fromStdString(guarantee), kLongest);
    }
    if (const Goal* verdict = context.cover.verdictOn(Criterion::Complete, std::string(kCompleteGoal))) {
        return Suite::tr("No complete suite can be made: %1.")
            .arg(truncated(QString::fromStdString(verdict->reason), kLongest));
    }
    return guarantee.empty() || context.suite.picks().empty()
               ? QString()
               : Suite::tr("The guarantee has lapsed, because the model or one of its tests has changed.");
}

QString faultsNote(const SuiteContext& context) {
    constexpr int kLongest = 200;
    const std::vector<FaultRecord>& faults = context.cover.faults();
    if (faults.empty()) {
        return {};
    }
    const QString first = truncated(QString::fromStdString(describe(faults.front())), kLongest);
    return faults.size() == 1 ? Suite::tr("The model has a fault: %1").arg(first)
                              : Suite::tr("The model has %L1 faults. The first is %2").arg(faults.size()).arg(first);
}

Shading coverageShading(const SuiteContext& context, Criterion criterion) {
    const CoverageReport* coverageReport = context.assessment.coverageOf(criterion);
    if (coverageReport == nullptr || criterion == Criterion::Complete ||
        (context.suite.picks().empty() && !context.cover.hasVerdicts(criterion))) {
        return {};
    }
    Shading shading;
    for (const CoverageReport::Entry& goal : coverageReport->goals) {
        const GoalStatusView statusView = statusViewOf(context, criterion, goal);
        Shade& shade = shading.shades.try_emplace(goal.element, Shade::Excluded).first->second;
        // What cannot be met does not count against an element.
        if (!isExcused(statusView)) {
            const Shade own = statusView == GoalStatusView::Covered ? Shade::Done : Shade::Missing;
            shade = shade == Shade::Excluded || shade == own ? own : Shade::Partial;
        }
    }
    const std::map<Shade, QString> meanings = {{Shade::Done, Suite::tr("Covered")},
                                               {Shade::Partial, Suite::tr("Partly covered")},
                                               {Shade::Missing, Suite::tr("Not covered")},
                                               {Shade::Excluded, Suite::tr("Infeasible")}};
    const std::map<Shade, QString> ofMutants = {{Shade::Done, Suite::tr("Mutants caught")},
                                                {Shade::Partial, Suite::tr("Some survive")},
                                                {Shade::Missing, Suite::tr("All survive")},
                                                {Shade::Excluded, Suite::tr("All equivalent")}};
    for (const auto& [element, shade] : shading.shades) {
        shading.legend.insert(*(countsMutants(criterion) ? ofMutants : meanings).find(shade));
    }
    return shading;
}

} // namespace pathfront::inline panels
