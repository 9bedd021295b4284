#include "ui/panels/suite/cover_session.h"

#include "core/generate/complete/guarantee.h"
#include "core/generate/fingerprint.h"
#include "core/generate/outcome.h"
#include "core/model/name_table.h"
#include "core/search/effort.h"
#include "ui/widgets/controls.h"

namespace pathfront::inline panels {

CoverSession::CoverSession(const Document& document, Suite& suite) : document_(document), suite_(suite) {
    connect(&job_, &Task::failed, this, &CoverSession::changed);
    connect(&suite, &Suite::changed, this, [this] {
        recallFaults();
        if (recallProofs()) {
            Q_EMIT changed();
        }
    });
}

void CoverSession::start(SuiteOptions options) {
    Q_ASSERT(document_.machine());
    progress_ = {};
    const auto asked = std::make_shared<const SuiteOptions>(std::move(options));
    job_.start<SuiteProgress>(
        [machine = document_.machine(), asked](const Reporter<SuiteProgress>& reporter) {
            SuiteSearch search(machine, *asked);
            reporter.follow(search, [&] { reporter.report(search.snapshot()); });
            return search.takeResult();
        },
        [this](const SuiteProgress& progress) {
            progress_ = progress;
            Q_EMIT progressed();
        },
        [this, machine = document_.machine(), asked](const SuiteResult& result) { finish(*machine, *asked, result); });
    Q_EMIT changed();
}

const Goal* CoverSession::verdictOn(Criterion criterion, const std::string& goal) const {
    const auto verdicts = verdicts_.find(criterion);
    if (verdicts == verdicts_.end()) {
        return nullptr;
    }
    const auto found = verdicts->second.find(goal);
    return found == verdicts->second.end() ? nullptr : &found->second;
}

void CoverSession::finish(const Machine& machine, const SuiteOptions& options, const SuiteResult& result) {
    const Criterion promised = options.criterion == Criterion::Default ? Criterion::Transitions : options.criterion;
    verdicts_[promised].clear();
    for (const auto* some : {&result.verdicts, &result.otherVerdicts}) {
        for (const Goal& verdict : *some) {
            if (verdict.status != GoalStatus::Covered) {
                verdicts_[valueIn(criterionNames(), verdict.criterion).value_or(promised)][verdict.name] = verdict;
            }
        }
    }
    const bool soughtMutants = std::ranges::count(options.criteria(), Criterion::Default) > 0;
    if (result.mutants) {
        noteMutants(*result.mutants, soughtMutants);
    }
    const bool isOpen = (soughtMutants && result.mutants && result.mutants->count(MissedMutant::Why::Open) > 0) ||
                        std::ranges::any_of(result.verdicts,
                                            [](const Goal& goal) {
                                                return goal.status == GoalStatus::Unknown && goal.name != kCompleteGoal;
                                            }) ||
                        std::ranges::count(result.invariants, InvariantStatus::Unknown) > 0;
    nextEfforts_[options.criterion] =
        isOpen || result.cutShort ? std::optional(Effort::after(options.effort.value_or(1))) : std::nullopt;
    TestSuite found = suiteOf(machine, document_.path().toStdString(), options, result);
    const bool hasGoals = outcomeOf(found).goals() > 0;
    addFaults(faults_, found.faults.value());
    const int added = suite_.addAll(std::move(found));
    const QString outcome = added > 0 ? counted(added, tr("Added %1 test."), tr("Added %1 tests."))
                            : hasGoals || result.cutShort
                                ? tr("No test was added.")
                                : tr("This criterion has no goals on this model, so it checks nothing.");
    Q_EMIT changed();
    if (!result.failure.empty()) {
        Q_EMIT finished(tr("The search failed: %1.").arg(QString::fromStdString(result.failure)));
    } else {
        Q_EMIT finished(result.cutShort ? tr("Stopped early. %1").arg(outcome) : outcome);
    }
}

void CoverSession::noteMutants(const MutantTally& mutants, bool wereSought) {
    using Why = MissedMutant::Why;
    for (const auto& [name, why, reason] : mutants.missed) {
        if (why == Why::Unseen) {
            unseen_.insert(name);
        } else if (why == Why::Equivalent) {
            verdicts_[Criterion::Mutants][name] = {name, GoalStatus::Infeasible, reason};
        }
        if (why != Why::Open) {
            verdicts_[Criterion::Default][name] = {name, GoalStatus::Infeasible, reason};
        } else if (wereSought) {
            verdicts_[Criterion::Default].try_emplace(name, Goal{name, GoalStatus::Unknown, reason});
        }
    }
}

void CoverSession::recallFaults() {
    recalling_.cancel();
    if (document_.machine() && outcomeOf(suite_.findings()).faults > 0) {
        recalling_.start([machine = document_.machine(),
                          stored = std::make_shared<const TestSuite>(TestSuite{
                              .faults = suite_.findings().faults})] { return remainingFaults(machine, *stored); },
                         [this](std::vector<FaultRecord> faults) {
                             if (addFaults(faults_, std::move(faults))) {
                                 Q_EMIT progressed();
                             }
                         });
    }
}

// True if the suite knows of any that were not known here.
bool CoverSession::recallProofs() {
    if (!document_.machine()) {
        return false;
    }
    std::string fingerprint;
    bool anyNew = false;
    if (const auto& mutants = suite_.findings().mutants; mutants && !hasVerdicts(Criterion::Default)) {
        fingerprint = fingerprintOf(document_.machine()->model());
        if (anyNew = mutants->fingerprint == fingerprint; anyNew) {
            noteMutants(*mutants, false);
        }
    }
    for (const Goal& goal : suite_.findings().goals) {
        const std::optional<Criterion> criterion = valueIn(criterionNames(), goal.criterion);
        if (!criterion || (goal.status != GoalStatus::Infeasible && goal.status != GoalStatus::Blocked) ||
            verdictOn(*criterion, goal.name) != nullptr) {
            continue;
        }
        if (fingerprint.empty()) {
            fingerprint = fingerprintOf(document_.machine()->model());
        }
        if (goal.fingerprint == fingerprint) {
            verdicts_[*criterion][goal.name] = goal;
            anyNew = true;
        }
    }
    return anyNew;
}

void CoverSession::forget() {
    wasDropped_ = wasDropped_ || isRunning();
    job_.cancel();
    verdicts_.clear();
    unseen_.clear();
    nextEfforts_.clear();
    faults_.clear();
}

void CoverSession::recall() {
    recallFaults();
    recallProofs();
    Q_EMIT changed();
    if (std::exchange(wasDropped_, false)) {
        Q_EMIT finished(tr("The search was dropped, because the model changed."));
    }
}

} // namespace pathfront::inline panels
