#include "ui/window/problems_model.h"

#include "ui/widgets/icons.h"

namespace pathfront::inline window {

ProblemsModel::ProblemsModel(QObject* parent) : TableModel({tr("Place"), tr("Problem"), tr("Witness")}, parent) {}

void ProblemsModel::setProblems(std::vector<Problem> problems) {
    if (problems != problems_) {
        beginResetModel();
        problems_ = std::move(problems);
        endResetModel();
    }
}

QString ProblemsModel::text(int row, int column) const {
    if (column == Witness) {
        return problems_[row].witness ? tr("Simulate") : QString();
    }
    const Diagnostic& problem = problems_[row].diagnostic;
    return column == Place ? tr("Line %1, column %2").arg(problem.position.line).arg(problem.position.column)
                           : QString::fromStdString(problem.message);
}

QVariant ProblemsModel::icon(int row) const {
    return problems_[row].diagnostic.severity == Severity::Error ? themedIcon("error", Tone::Error)
                                                                 : themedIcon("warning", Tone::Warning);
}

} // namespace pathfront::inline window
