#include "ui/suite/picks_model.h"

namespace pathfront {

PicksModel::PicksModel(const Suite& suite, QObject* parent)
    : TableModel({tr("Test"), tr("Target"), tr("Inputs"), tr("Expected outputs")}, parent), suite_(suite) {
    connect(&suite, &Suite::aboutToChange, this, &PicksModel::beginResetModel);
    connect(&suite, &Suite::changed, this, &PicksModel::endResetModel);
}

QString PicksModel::text(int row, int column) const {
    const TestCase& test = suite_.picks()[row].test;
    switch (column) {
    case TestName: return QString::fromStdString(test.name);
    case Target: return QString::fromStdString(test.target);
    case Inputs: return QString::number(test.trace.steps.size());
    default: break;
    }
    std::size_t outputs = test.trace.start.outputs.size();
    for (const Step& step : test.trace.steps) {
        outputs += step.outputs.size();
    }
    return QString::number(outputs);
}

} // namespace pathfront
