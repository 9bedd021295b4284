#include "ui/search/targets_model.h"

#include "ui/theme/controls.h"
#include "ui/theme/icons.h"

namespace pathfront {

TargetsModel::TargetsModel(const SearchSession& session, QObject* parent)
    : TableModel({tr("Target"), tr("Tests"), tr("Shortest"), tr("Covers up to")}, parent), session_(session) {
    connect(&session, &SearchSession::machineChanged, this, [this] {
        beginResetModel();
        machine_ = session_.machine();
        endResetModel();
    });
    connect(&session, &SearchSession::resultsChanged, this, &TargetsModel::refresh);
}

void TargetsModel::refresh() {
    const SearchRecord* search = session_.latest();
    // Most polls bring no new front, and repainting for them would take time from the search.
    if (search != nullptr && rows() > 0 && (search->result.finished || search->result.fronts != shown_)) {
        shown_ = search->result.fronts;
        Q_EMIT dataChanged(index(0, Target), index(rowCount() - 1, MostThorough));
    }
}

int TargetsModel::rows() const {
    return machine_ ? static_cast<int>(machine_->model().transitions.size()) : 0;
}

SearchSession::Found TargetsModel::found(int row) const {
    return session_.found(machine_->model().transitions[row].id);
}

const TargetFront* TargetsModel::frontWithPoints(int row) const {
    const TargetFront* front = found(row).front.get();
    return front != nullptr && !front->points.empty() ? front : nullptr;
}

bool TargetsModel::neverFired(int row) const {
    const auto search = found(row).search;
    return frontWithPoints(row) == nullptr && search && search->result.finished && !search->result.cutShort;
}

QString TargetsModel::text(int row, int column) const {
    if (column == Target) {
        return QString::fromStdString(machine_->model().transitions[row].name);
    }
    const TargetFront* front = frontWithPoints(row);
    if (front == nullptr) {
        const QString remark = neverFired(row) ? tr("never fired") : tr("none yet");
        return column == Tests ? remark : QString();
    }
    switch (column) {
    case Tests: return QString::number(front->points.size());
    case Shortest: return counted(std::ssize(front->points.front().stimuli), tr("%1 input"), tr("%1 inputs"));
    default: return tr("%1 of %2").arg(front->points.back().affectingFired).arg(front->affectingCount);
    }
}

bool TargetsModel::isQuiet(int row, int column) const {
    return column != Target && frontWithPoints(row) == nullptr;
}

QVariant TargetsModel::icon(int row) const {
    if (frontWithPoints(row) != nullptr) {
        return session_.isOutOfDate(*found(row).search) ? themedIcon("waiting", Tone::Warning)
                                                        : themedIcon("check", Tone::Picked);
    }
    return neverFired(row) ? themedIcon("warning", Tone::Warning) : themedIcon("waiting", Tone::Quiet);
}

} // namespace pathfront
