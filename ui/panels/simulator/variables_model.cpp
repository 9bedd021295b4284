#include "ui/panels/simulator/variables_model.h"

#include "core/model/print/printer.h"
#include "ui/widgets/icons.h"

namespace pathfront::inline panels {

VariablesModel::VariablesModel(QObject* parent) : TableModel({tr("Variable"), tr("Value"), tr("Was")}, parent) {}

void VariablesModel::show(const Simulation* simulation) {
    if (simulation != simulation_) {
        beginResetModel();
        simulation_ = simulation;
        declared_.clear();
        for (int i = 0; simulation != nullptr && i < std::ssize(simulation->machine().model().variables); ++i) {
            if (!simulation->machine().model().variables[i].hidden) {
                declared_.push_back(i);
            }
        }
        endResetModel();
    } else if (rows() > 0) {
        Q_EMIT dataChanged(index(0, Name), index(rows() - 1, Before));
    }
}

int VariablesModel::rows() const {
    return static_cast<int>(declared_.size());
}

std::optional<Value> VariablesModel::before(int row) const {
    const std::size_t now = simulation_->position();
    Value earlier = simulation_->variable(declared_[row], now == 0 ? 0 : now - 1);
    return earlier == simulation_->variable(declared_[row], now) ? std::nullopt : std::optional(std::move(earlier));
}

QString VariablesModel::text(int row, int column) const {
    if (column == Name) {
        return QString::fromStdString(simulation_->machine().model().variables[declared_[row]].name);
    }
    const std::optional<Value> value =
        column == Now ? simulation_->variable(declared_[row], simulation_->position()) : before(row);
    return value ? QString::fromStdString(printValue(*value)) : QString();
}

QVariant VariablesModel::icon(int row) const {
    return before(row) ? themedIcon("changed", Tone::Accent) : themedIcon("unchanged", Tone::Quiet);
}

} // namespace pathfront::inline panels
