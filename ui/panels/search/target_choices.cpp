#include "ui/panels/search/target_choices.h"
#include "core/model/duration.h"

namespace pathfront::inline panels {

void TargetChoices::setMachine(MachineRef machine) {
    beginResetModel();
    machine_ = std::move(machine);
    endResetModel();
}

int TargetChoices::rowCount(const QModelIndex& parent) const {
    const std::size_t transitions = machine_ ? machine_->model().written().transitions.size() : 0;
    return parent.isValid() ? 0 : static_cast<int>(transitions) + 1;
}

QVariant TargetChoices::data(const QModelIndex& index, int role) const {
    if (index.row() <= 0) {
        return role == Qt::DisplayRole ? tr("All transitions") : QVariant();
    }
    const Model& model = machine_->model();
    const Transition& transition = model.transitions[index.row() - 1];
    if (role != Qt::DisplayRole) {
        return role == Qt::UserRole ? transition.id : QVariant();
    }
    std::string caption = transition.name + ": " + model.states[transition.source].name +
                          (transition.stays ? "" : " → " + model.states[transition.target].name);
    if (transition.input != kNoInput) {
        caption += " on " + model.inputs[transition.input].name;
    } else if (transition.after > 0) {
        caption += " after " + printDuration(transition.after);
    }
    return QString::fromStdString(caption);
}

} // namespace pathfront::inline panels
