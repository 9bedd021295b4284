#pragma once

#include "core/engine/trace.h"
#include "ui/widgets/table_model.h"

namespace pathfront::inline panels {

/// A trace with one row for each input. Inputs count from 1, here and on the diagram; the start is 0.
class StepsModel : public TableModel {
    Q_OBJECT

public:
    enum Column { Number, Input, Fired, Outputs, StateAfter };

    explicit StepsModel(QObject* parent = nullptr);

    /// Whether the start has a row of its own, before those of the inputs.
    static bool listsStart(const Trace& trace) { return !trace.start.fired.empty() || !trace.start.outputs.empty(); }

    /// `timed` if the model has the built-in input `wait`.
    void setTrace(const Trace& trace, bool timed = false);

    /// Puts a warning beside an input, counted from 1, or the start. Returns its row, if it has one.
    std::optional<int> flagInput(std::optional<int> number);

    /// The names of the transitions that fire, in order.
    const std::vector<std::string>& path() const { return path_; }

    /// For each of those, the number of its input.
    const std::vector<int>& numbers() const { return numbers_; }

    bool hasOutputs() const;

    /// Where a row's first transition is in path(); nothing for an ignored input.
    std::optional<int> pathIndex(int row) const;

protected:
    int rows() const override { return static_cast<int>(rows_.size()); }

    QString text(int row, int column) const override;
    bool isQuiet(int row, int column) const override;
    QVariant icon(int row) const override;

private:
    struct Row {
        Step step;
        int number = 0;
        int firedBefore = 0;
    };

    void append(const Step& step, int number);
    /// Nothing unless the step lets time pass.
    std::optional<std::int64_t> timeOf(const Step& step) const;

    std::vector<Row> rows_;
    std::optional<int> flagged_;
    bool timed_ = false;
    std::vector<std::string> path_;
    std::vector<int> numbers_;
};

} // namespace pathfront::inline panels
