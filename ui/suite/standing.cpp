#include "ui/suite/standing.h"

#include "core/generate/outcome.h"
#include "ui/theme/icons.h"

#include <QLocale>

namespace pathfront {

Standing standingOf(const SuiteContext& context, Criterion criterion, const Audit::Entry& goal) {
    if (!goal.tests.empty()) {
        return Standing::Covered;
    }
    const Goal* verdict = context.cover.verdictOn(criterion, goal.name);
    if (verdict == nullptr) {
        return Standing::Open;
    }
    return verdict->status == GoalStatus::Infeasible ? Standing::Infeasible
           : verdict->status == GoalStatus::Blocked  ? Standing::Blocked
                                                     : Standing::Unknown;
}

QString wordFor(Standing standing, Criterion criterion) {
    const bool mutants = criterion == Criterion::Mutants;
    switch (standing) {
    case Standing::Blocked: return Suite::tr("blocked");
    case Standing::Unknown: return Suite::tr("unknown");
    case Standing::Infeasible: return mutants ? Suite::tr("equivalent") : Suite::tr("infeasible");
    case Standing::Covered: return mutants ? Suite::tr("caught") : Suite::tr("covered");
    case Standing::Open: break;
    }
    return mutants ? Suite::tr("survived") : Suite::tr("not covered");
}

QIcon iconFor(Standing standing) {
    switch (standing) {
    case Standing::Blocked: return themedIcon("error", Tone::Error);
    case Standing::Unknown: return themedIcon("warning", Tone::Warning);
    case Standing::Infeasible: return themedIcon("blocked", Tone::Quiet);
    case Standing::Covered: return themedIcon("check", Tone::Picked);
    case Standing::Open: break;
    }
    return themedIcon("uncovered", Tone::Error);
}

QString titleOf(Criterion criterion) {
    switch (criterion) {
    case Criterion::States: return Suite::tr("States");
    case Criterion::Pairs: return Suite::tr("Transition pairs");
    case Criterion::DefUse: return Suite::tr("Def-use pairs");
    case Criterion::Conditions: return Suite::tr("Conditions");
    case Criterion::Boundaries: return Suite::tr("Boundaries");
    case Criterion::Requirements: return Suite::tr("Requirements");
    case Criterion::Origins: return Suite::tr("Original transitions");
    case Criterion::Mutants: return Suite::tr("Mutants");
    case Criterion::Transitions: break;
    }
    return Suite::tr("Transitions");
}

QString explanationOf(Criterion criterion) {
    switch (criterion) {
    case Criterion::States: return Suite::tr("Every state is entered");
    case Criterion::Pairs: return Suite::tr("Every transition is followed by each one that can come next");
    case Criterion::DefUse: return Suite::tr("Every assignment reaches each place that reads it");
    case Criterion::Conditions: return Suite::tr("Each part of a guard decides that guard both ways");
    case Criterion::Boundaries: return Suite::tr("Each comparison is tried on its limit and just off it");
    case Criterion::Requirements: return Suite::tr("For every requirement tag, something that bears it is reached");
    case Criterion::Origins: return Suite::tr("Every transition of an imported statechart fires, in any of its copies");
    case Criterion::Mutants: return Suite::tr("Each small mistake that a programmer might make fails a test");
    case Criterion::Transitions: break;
    }
    return Suite::tr("Every transition fires, and an output shows that it did");
}

QString coverageSummary(const SuiteContext& context, Criterion criterion) {
    const Audit* audit = context.review.auditOf(criterion);
    if (audit == nullptr) {
        const bool hasErrors = context.document.isReviewed() && !context.document.machine();
        return hasErrors ? Suite::tr("The model has errors") : Suite::tr("Measuring…");
    }
    if (audit->goals.empty()) {
        return audit->failure.empty() ? Suite::tr("No goals in this model") : QString::fromStdString(audit->failure);
    }
    std::map<Standing, int> counts;
    for (const Audit::Entry& goal : audit->goals) {
        ++counts[standingOf(context, criterion, goal)];
    }
    QStringList parts{Suite::tr("%L1 of %L2 %3")
                          .arg(audit->covered)
                          .arg(audit->goals.size())
                          .arg(wordFor(Standing::Covered, criterion))};
    for (const Standing standing : {Standing::Infeasible, Standing::Blocked, Standing::Unknown}) {
        if (counts[standing] > 0) {
            parts << QStringLiteral("%L1 %2").arg(counts[standing]).arg(wordFor(standing, criterion));
        }
    }
    return parts.join(QStringLiteral(" · "));
}

std::optional<double> coveredShare(const SuiteContext& context, Criterion criterion) {
    const Audit* audit = context.review.auditOf(criterion);
    if (audit == nullptr || audit->goals.empty()) {
        return std::nullopt;
    }
    const auto feasible = std::ranges::count_if(audit->goals, [&](const Audit::Entry& goal) {
        return standingOf(context, criterion, goal) != Standing::Infeasible;
    });
    return feasible > 0 ? audit->covered / static_cast<double>(feasible) : 0;
}

QString extraGoalsNote(const SuiteContext& context, Criterion criterion) {
    const Audit* audit = context.review.auditOf(criterion);
    if (audit == nullptr || !context.document.machine()) {
        return {};
    }
    QStringList extras;
    const auto transitions = std::ssize(context.document.machine()->model().written().transitions);
    if (const auto others = std::ssize(audit->goals) - audit->negativeGoals - transitions;
        criterion == Criterion::Transitions && others > 0) {
        extras << Suite::tr("%L1 on time and tokens").arg(others);
    }
    if (audit->negativeGoals > 0) {
        extras << Suite::tr("%L1 on ignored inputs").arg(audit->negativeGoals);
    }
    return extras.isEmpty() ? QString() : Suite::tr("The goals include %1").arg(QLocale().createSeparatedList(extras));
}

QString faultsNote(const SuiteContext& context) {
    constexpr int kLongest = 200;
    const std::vector<FaultRecord>& faults = context.cover.faults();
    if (faults.empty()) {
        return {};
    }
    QString first = QString::fromStdString(describe(faults.front()));
    if (first.size() > kLongest) {
        first = first.left(kLongest) + u'…';
    }
    return faults.size() == 1 ? Suite::tr("The model has a fault: %1").arg(first)
                              : Suite::tr("The model has %L1 faults. The first is %2").arg(faults.size()).arg(first);
}

Shading coverageShading(const SuiteContext& context, Criterion criterion) {
    const Audit* audit = context.review.auditOf(criterion);
    if (audit == nullptr || (context.suite.picks().empty() && !context.cover.hasVerdicts(criterion))) {
        return {};
    }
    Shading shading;
    for (const Audit::Entry& goal : audit->goals) {
        const Standing standing = standingOf(context, criterion, goal);
        Shade& shade = shading.shades.try_emplace(goal.element, Shade::Excluded).first->second;
        // What cannot be met does not count against an element.
        if (standing != Standing::Infeasible) {
            const Shade own = standing == Standing::Covered ? Shade::Done : Shade::Missing;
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
        shading.legend.insert(*(criterion == Criterion::Mutants ? ofMutants : meanings).find(shade));
    }
    return shading;
}

} // namespace pathfront
