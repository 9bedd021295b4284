#include "ui/panels/run/results_model.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

namespace pathfront::inline panels {

RunResultsModel::RunResultsModel(const RunSession& session, QObject* parent)
    : TableModel({tr("Test"), tr("Result"), tr("Cause")}, parent), session_(session) {
    connect(&session, &RunSession::aboutToReset, this, &RunResultsModel::beginResetModel);
    connect(&session, &RunSession::reset, this, [this] {
        arrange();
        endResetModel();
    });
    connect(&session, &RunSession::resultChanged, this, [this](int result) {
        Q_EMIT dataChanged(index(rowOf(result), TestName), index(rowOf(result), CauseOfFailure));
    });
    connect(&session, &RunSession::changed, this, [this] {
        if (session_.exploration() && rows() > 0) { // its failures are still being counted
            Q_EMIT dataChanged(index(0, Outcome), index(rows() - 1, Outcome));
        }
    });
}

void RunResultsModel::arrange() {
    order_.clear();
    for (const Cause& cause : session_.causes()) {
        order_.insert(order_.end(), cause.results.begin(), cause.results.end());
    }
    for (int result = 0; result < std::ssize(session_.results()); ++result) {
        if (session_.results()[result].cause == 0) {
            order_.push_back(result);
        }
    }
}

QString RunResultsModel::outcomeText(const TestResult& result) const {
    switch (result.verdict) {
    case TestResult::Verdict::NotRun: return tr("not run");
    case TestResult::Verdict::Passed: return result.departure.empty() ? tr("passed") : tr("passed · goal not reached");
    case TestResult::Verdict::Stale: return tr("stale");
    case TestResult::Verdict::Inconclusive: return tr("inconclusive");
    case TestResult::Verdict::Failed: break;
    }
    const std::size_t step = result.failure->step;
    QStringList parts{step == 0 ? tr("failed at the reset") : tr("failed at step %1").arg(step)};
    if (session_.exploration()) {
        parts = {counted(session_.causes()[result.cause - 1].failures, tr("%1 walk"), tr("%1 walks"))};
    }
    if (result.shrunk && result.shrunk->trace.steps.size() < step) {
        parts << tr("shrunk to %1").arg(result.shrunk->trace.steps.size());
    }
    if (result.flaky) {
        parts << tr("flaky");
    }
    return parts.join(QStringLiteral(" · "));
}

QString RunResultsModel::text(int row, int column) const {
    const TestResult& result = session_.results()[order_[row]];
    if (column != CauseOfFailure) {
        return column == TestName ? QString::fromStdString(result.name) : outcomeText(result);
    }
    if (result.cause == 0) {
        return {};
    }
    return isQuiet(row, column) ? tr("%1: the same").arg(result.cause)
                                : tr("%1: %2")
                                      .arg(result.cause)
                                      .arg(QString::fromStdString(session_.causes()[result.cause - 1].summary));
}

bool RunResultsModel::isQuiet(int row, int column) const {
    const TestResult& result = session_.results()[order_[row]];
    return column == CauseOfFailure ? row > 0 && result.cause == session_.results()[order_[row - 1]].cause
                                    : column == Outcome && result.verdict == TestResult::Verdict::NotRun;
}

QVariant RunResultsModel::icon(int row) const {
    switch (session_.results()[order_[row]].verdict) {
    case TestResult::Verdict::Passed: return themedIcon("check", Tone::Picked);
    case TestResult::Verdict::Failed: return themedIcon("error", Tone::Error);
    case TestResult::Verdict::Inconclusive:
    case TestResult::Verdict::Stale: return themedIcon("warning", Tone::Warning);
    default: return themedIcon("waiting", Tone::Quiet);
    }
}

} // namespace pathfront::inline panels
