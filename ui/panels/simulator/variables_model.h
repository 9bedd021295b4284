#pragma once

#include "core/engine/simulation.h"
#include "ui/widgets/table_model.h"

namespace pathfront::inline panels {

/// A simulation's variables. One that the last step changed is marked, and has its earlier value beside it.
class VariablesModel : public TableModel {
    Q_OBJECT

public:
    enum Column { Name, Now, Before };

    explicit VariablesModel(QObject* parent);

    /// Null for none. Call again whenever it has moved.
    void show(const Simulation* simulation);

protected:
    int rows() const override;
    QString text(int row, int column) const override;

    bool isQuiet(int /*row*/, int column) const override { return column == Before; }

    QVariant icon(int row) const override;

private:
    /// Nothing if the last step left it as it was.
    std::optional<Value> before(int row) const;

    const Simulation* simulation_ = nullptr;
    std::vector<int> declared_; ///< the variable in each row
};

} // namespace pathfront::inline panels
