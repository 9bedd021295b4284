#include "ui/suite/picks_model.h"

#include "core/engine/stimuli.h"
#include "core/model/input_error.h"
#include "core/model/printer.h"
#include "ui/theme/icons.h"

namespace pathfront {
namespace {

bool stillHolds(const Trace& trace, const MachineRef& machine) {
    std::string inputs;
    for (const Step& step : trace.steps) {
        inputs += printCall(step.input, step.arguments) + ' ';
    }
    try {
        return traceOf(machine, parseStimuli(*machine, inputs)) == trace;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

PicksModel::PicksModel(const Document& document, const Suite& suite, QObject* parent)
    : TableModel({tr("Test"), tr("Target"), tr("Inputs"), tr("Outputs")}, parent), document_(document), suite_(suite) {
    connect(&suite, &Suite::aboutToChange, this, &PicksModel::beginResetModel);
    connect(&suite, &Suite::changed, this, [this] {
        outOfDate_.clear();
        endResetModel();
    });
    connect(&document, &Document::machineChanged, this, [this] {
        outOfDate_.clear();
        if (rowCount() > 0) {
            Q_EMIT dataChanged(index(0, TestName), index(rowCount() - 1, TestName));
        }
    });
}

bool PicksModel::isOutOfDate(int row) const {
    const auto [known, isNew] = outOfDate_.try_emplace(row);
    if (isNew) {
        known->second = !document_.machine() || !stillHolds(suite_.picks()[row].test.trace, document_.machine());
    }
    return known->second;
}

QVariant PicksModel::icon(int row) const {
    return isOutOfDate(row) ? themedIcon("warning", Tone::Warning) : themedIcon("check", Tone::Picked);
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
