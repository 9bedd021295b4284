#pragma once

#include "core/engine/machine.h"

#include <QAbstractListModel>

namespace pathfront::inline panels {

/// "All transitions", then each transition. Captions are made as they are shown, so an edit costs nothing here.
class TargetChoices : public QAbstractListModel {
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    void setMachine(MachineRef machine);

    int rowCount(const QModelIndex& parent) const override;
    /// Qt::UserRole gives a transition's ElementId.
    QVariant data(const QModelIndex& index, int role) const override;

private:
    MachineRef machine_;
};

} // namespace pathfront::inline panels
