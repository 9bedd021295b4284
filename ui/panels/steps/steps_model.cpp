#include "ui/panels/steps/steps_model.h"

#include "core/model/choices.h"
#include "core/model/duration.h"
#include "core/model/print/printer.h"
#include "ui/widgets/icons.h"

namespace pathfront::inline panels {
namespace {

template <typename Items, typename Print>
QString commaList(const Items& items, Print print) {
    QStringList parts;
    for (const auto& item : items) {
        parts << QString::fromStdString(print(item));
    }
    return parts.join(QStringLiteral(", "));
}

} // namespace

StepsModel::StepsModel(QObject* parent)
    : TableModel({tr("#"), tr("Input"), tr("Fires"), tr("Expected outputs"), tr("State")}, parent) {}

void StepsModel::setTrace(const Trace& trace, bool timed) {
    beginResetModel();
    timed_ = timed;
    rows_.clear();
    flagged_.reset();
    path_.clear();
    numbers_.clear();
    if (listsStart(trace)) {
        append(trace.start, 0);
    }
    for (int number = 0; const Step& step : trace.steps) {
        append(step, ++number);
    }
    endResetModel();
}

void StepsModel::append(const Step& step, int number) {
    rows_.push_back({step, number, static_cast<int>(path_.size())});
    path_.insert(path_.end(), step.fired.begin(), step.fired.end());
    numbers_.resize(path_.size(), number);
}

std::optional<std::int64_t> StepsModel::timeOf(const Step& step) const {
    const bool waits = timed_ && step.input == "wait" && step.arguments.size() == 1;
    const auto* time = waits ? step.arguments.front().value.as<std::int64_t>() : nullptr;
    return time != nullptr ? std::optional(*time) : std::nullopt;
}

std::optional<int> StepsModel::flagInput(std::optional<int> number) {
    const int row = number.value_or(-1) - (!rows_.empty() && rows_.front().step.input.empty() ? 0 : 1);
    const std::optional<int> flagged = row >= 0 && row < rows() ? std::optional(row) : std::nullopt;
    if (std::exchange(flagged_, flagged) != flagged) {
        Q_EMIT dataChanged(index(0, Number), index(rows() - 1, Number));
    }
    return flagged_;
}

bool StepsModel::hasOutputs() const {
    return std::ranges::any_of(rows_, [](const Row& row) { return !row.step.outputs.empty(); });
}

QVariant StepsModel::icon(int row) const {
    return row == flagged_ ? themedIcon("warning", Tone::Warning) : QVariant();
}

std::optional<int> StepsModel::pathIndex(int row) const {
    return rows_[row].step.fired.empty() ? std::nullopt : std::optional(rows_[row].firedBefore);
}

QString StepsModel::text(int row, int column) const {
    const auto& [step, number, before] = rows_[row];
    const int fired = static_cast<int>(step.fired.size());
    switch (column) {
    case Number: return QString::number(number);
    case Input:
        if (const auto time = timeOf(step)) {
            return tr("wait %1").arg(QString::fromStdString(printDuration(*time)));
        }
        return step.input.empty()
                   ? tr("at the start")
                   : QString::fromStdString(printCall(step.input, step.arguments) + printChoices(step.choices));
    case Fired:
        return fired > 0      ? commaList(step.fired, std::identity())
               : number == 0  ? QString()
               : timeOf(step) ? tr("time passes")
                              : tr("ignored");
    case Outputs:
        return step.outputs.empty() ? tr("none") : commaList(step.outputs, [](const Output& output) {
            return printCall(output.name, output.arguments);
        });
    default: return QString::fromStdString(step.state);
    }
}

bool StepsModel::isQuiet(int row, int column) const {
    const Step& step = rows_[row].step;
    return (step.fired.empty() && (column == Fired || (!timeOf(step) && !step.input.empty()))) || column == Number ||
           (column == Input && step.input.empty()) || (column == Outputs && step.outputs.empty());
}

} // namespace pathfront::inline panels
