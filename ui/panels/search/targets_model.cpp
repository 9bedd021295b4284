#include "ui/panels/search/targets_model.h"

#include "core/generate/fronts/choosing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

namespace pathfront::inline panels {
namespace {

bool neverFired(const FoundFront& found) {
    return !found.hasPoints() && found.search && found.search->result.finished && !found.search->result.cutShort;
}

bool isBlocked(const FoundFront& found) {
    return found.front && !found.front->blocked.empty();
}

} // namespace

TargetsModel::TargetsModel(const SearchSession& session, QObject* parent)
    : TableModel({tr("Target"), tr("Front"), tr("Most thorough")}, parent), session_(session) {}

void TargetsModel::setEntries(std::vector<FoundFront> rows) {
    if (machine_ != session_.machine() || rows.empty()) {
        beginResetModel();
        machine_ = session_.machine();
        rows_ = std::move(rows);
        endResetModel();
    } else {
        rows_ = std::move(rows);
        Q_EMIT dataChanged(index(0, Target), index(rowCount() - 1, Result));
    }
}

QString TargetsModel::text(int row, int column) const {
    const FoundFront& found = rows_[row];
    if (column == Target) {
        return QString::fromStdString(machine_->model().transitions[row].name);
    }
    if (found.hasPoints()) {
        return column == Front ? counted(std::ssize(found.front->points), tr("%1 test"), tr("%1 tests"))
                               : sizeOf(*found.front, found.front->points[*mostThoroughPoint(*found.front)]);
    }
    if (found.infeasible()) {
        return column == Front ? tr("infeasible") : QString::fromStdString(found.front->infeasible);
    }
    if (isBlocked(found)) {
        return column == Front ? tr("blocked") : QString::fromStdString(found.front->blocked);
    }
    return column == Result ? QString() : neverFired(found) ? tr("unknown: never fired") : tr("none yet");
}

bool TargetsModel::isQuiet(int row, int column) const {
    return column != Target && !rows_[row].hasPoints();
}

QVariant TargetsModel::icon(int row) const {
    const FoundFront& found = rows_[row];
    if (found.hasPoints()) {
        return session_.isOutOfDate(*found.search) ? themedIcon("waiting", Tone::Warning)
                                                   : themedIcon("check", Tone::Picked);
    }
    if (found.infeasible()) {
        return themedIcon("blocked", Tone::Quiet);
    }
    return neverFired(found) || isBlocked(found) ? themedIcon("warning", Tone::Warning)
                                                 : themedIcon("waiting", Tone::Quiet);
}

} // namespace pathfront::inline panels
