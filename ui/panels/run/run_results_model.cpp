#include "ui/panels/run/run_results_model.h"

#include "ui/widgets/icons.h"

namespace pathfront::inline panels {

RunResultsModel::RunResultsModel(const RunSession& session, QObject* parent)
    : TableModel({tr("Test"), tr("Result")}, parent), session_(session) {
    connect(&session, &RunSession::aboutToReset, this, &RunResultsModel::beginResetModel);
    connect(&session, &RunSession::reset, this, &RunResultsModel::endResetModel);
    connect(&session, &RunSession::resultChanged, this,
            [this](int row) { Q_EMIT dataChanged(index(row, TestName), index(row, Outcome)); });
}

QString RunResultsModel::text(int row, int column) const {
    const TestResult& result = session_.results()[row];
    if (column == TestName) {
        return QString::fromStdString(result.name);
    }
    switch (result.verdict) {
    case TestResult::Verdict::NotRun: return tr("not run");
    case TestResult::Verdict::Passed: return tr("passed");
    case TestResult::Verdict::Stale: return tr("stale");
    case TestResult::Verdict::Inconclusive: return tr("inconclusive");
    case TestResult::Verdict::Failed: break;
    }
    const std::size_t step = result.failure->step;
    QStringList parts{step == 0 ? tr("failed at the reset") : tr("failed at step %1").arg(step)};
    if (result.shrunk && result.shrunk->trace.steps.size() < step) {
        parts << tr("shrunk to %1").arg(result.shrunk->trace.steps.size());
    }
    if (result.flaky) {
        parts << tr("flaky");
    }
    return parts.join(QStringLiteral(" · "));
}

bool RunResultsModel::isQuiet(int row, int column) const {
    return column == Outcome && session_.results()[row].verdict == TestResult::Verdict::NotRun;
}

QVariant RunResultsModel::icon(int row) const {
    switch (session_.results()[row].verdict) {
    case TestResult::Verdict::Passed: return themedIcon("check", Tone::Picked);
    case TestResult::Verdict::Failed: return themedIcon("error", Tone::Error);
    case TestResult::Verdict::Inconclusive:
    case TestResult::Verdict::Stale: return themedIcon("warning", Tone::Warning);
    default: return themedIcon("waiting", Tone::Quiet);
    }
}

} // namespace pathfront::inline panels
