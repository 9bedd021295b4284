#include "ui/panels/log/log_views.h"

#include "core/system/logs/log_reports.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/table_model.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QTreeView>

namespace pathfront::inline panels {
namespace {

/// A table of a copy of the session's result. Rows stay, and so does the selection, while their number does.
class LogTable : public TableModel {
public:
    LogTable(QStringList headings, const LogSession& session, QObject* parent)
        : TableModel(std::move(headings), parent), session_(session) {}

    void follow() {
        const bool resets = countIn(session_.result()) != rows() || machine != session_.machine();
        if (resets) {
            beginResetModel();
        }
        result = session_.result();
        machine = session_.machine();
        if (resets) {
            endResetModel();
        } else if (rows() > 0) {
            Q_EMIT dataChanged(index(0, 0), index(rows() - 1, columnCount() - 1));
        }
    }

    LogResult result;
    MachineRef machine;

protected:
    virtual int countIn(const LogResult& shown) const = 0;

    int rows() const final { return countIn(result); }

private:
    const LogSession& session_;
};

class LogWayTable : public LogTable {
    Q_DECLARE_TR_FUNCTIONS(LogWayTable)

public:
    enum Column { Number, Line, Input, Outputs, Fired };

    LogWayTable(const LogSession& session, QObject* parent)
        : LogTable({tr("#"), tr("Line"), tr("Input"), tr("Outputs"), tr("Fires")}, session, parent) {}

    const LogStep& stepAt(int row) const { return isFailing(row) ? result.failure->step : result.failure->way[row]; }

    bool isFailing(int row) const { return row == rows() - 1; }

private:
    int countIn(const LogResult& shown) const override {
        return shown.failure ? static_cast<int>(shown.failure->way.size()) + 1 : 0;
    }

    QString text(int row, int column) const override {
        const LogStep& step = stepAt(row);
        switch (column) {
        case Number: return QString::number(row + 1);
        case Line: return QString::number(step.line);
        case Input: return step.input.empty() ? tr("unasked") : QString::fromStdString(step.input);

        case Outputs: return step.outputs.empty() ? tr("none") : QString::fromStdString(step.outputs);
        default: return QString::fromStdString(transitionsInWords(step.fired, machine->model()));
        }
    }

    bool isQuiet(int row, int column) const override {
        return column == Number || (column == Input && stepAt(row).input.empty()) ||
               (column == Outputs && stepAt(row).outputs.empty());
    }

    QVariant icon(int row) const override { return isFailing(row) ? themedIcon("error", Tone::Error) : QVariant(); }
};

class LogCoverageTable : public LogTable {
    Q_DECLARE_TR_FUNCTIONS(LogCoverageTable)

public:
    LogCoverageTable(const LogSession& session, QObject* parent)
        : LogTable({tr("Transition"), tr("Fired")}, session, parent) {}

private:
    int countIn(const LogResult& shown) const override { return static_cast<int>(shown.fired.size()); }

    QString text(int row, int column) const override {
        return column == 0              ? QString::fromStdString(machine->model().transitions[row].name)
               : result.fired[row] == 0 ? tr("never")
                                        : QLocale().toString(static_cast<qlonglong>(result.fired[row]));
    }

    bool isQuiet(int row, int column) const override { return column == 1 && result.fired[row] == 0; }

    QVariant icon(int row) const override {
        return result.fired[row] > 0 ? themedIcon("check", Tone::Picked) : themedIcon("uncovered", Tone::Quiet);
    }
};

class LogGapsTable : public LogTable {
    Q_DECLARE_TR_FUNCTIONS(LogGapsTable)

public:
    LogGapsTable(const LogSession& session, QObject* parent)
        : LogTable({tr("From line"), tr("Case"), tr("Reason")}, session, parent) {}

private:
    int countIn(const LogResult& shown) const override { return static_cast<int>(shown.gaps.size()); }

    QString text(int row, int column) const override {
        const LogGap& gap = result.gaps[row];
        return column == 0 ? QString::number(gap.line)
                           : QString::fromStdString(column == 1 ? gap.caseName : gap.reason);
    }
};

template <typename Table>
class LogView : public QTreeView {
public:
    LogView(const LogSession& session, const QString& name, const QString& help, int flexible)
        : table_(new Table(session, this)), flexible_(flexible) {
        showAsTable(this, table_, name, help);
        connect(&session, &LogSession::changed, this, [this] {
            table_->follow();
            if (isVisible()) {
                refresh();
            }
        });
    }

protected:
    virtual void mark() {}

    virtual void unmark() {}

    void showEvent(QShowEvent* event) override {
        QTreeView::showEvent(event);
        refresh();
    }

    void hideEvent(QHideEvent* event) override {
        QTreeView::hideEvent(event);
        unmark();
    }

    void resizeEvent(QResizeEvent* event) override {
        QTreeView::resizeEvent(event);
        fitColumns(this, flexible_);
    }

    Table* table_;

private:
    void refresh() {
        fitColumns(this, flexible_);
        mark();
    }

    int flexible_;
};

class LogWayView : public LogView<LogWayTable> {
    Q_DECLARE_TR_FUNCTIONS(LogWayView)

public:
    LogWayView(const LogSession& session, Highlight& highlight)
        : LogView(session, tr("Way there"), tr("The steps of the case, up to the line that is not allowed"),
                  LogWayTable::Fired),
          highlight_(highlight) {
        connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &LogWayView::markStep);
    }

private:
    void mark() override {
        if (!table_->result.failure) {
            unmark();
            return;
        }
        const LogFailure& failure = *table_->result.failure;
        const Model& model = table_->machine->model();
        std::vector<ElementId> path;
        std::vector<int> numbers;
        for (int row = 0; row < table_->rowCount(); ++row) {
            for (const int transition : table_->stepAt(row).fired) {
                path.push_back(model.transitions[transition].id);
                numbers.push_back(row + 1);
            }
        }
        Shading shading{.legend = {{Shade::Missing, tr("Not allowed here")}}};
        for (const int transition : failure.step.fired) {
            shading.shades[model.transitions[transition].id] = Shade::Missing;
        }
        std::set<ElementId> states;
        for (const int state : failure.states) {
            states.insert(model.states[state].id);
            if (failure.step.fired.empty() && model.states[state].children.empty()) {
                shading.shades[model.states[state].id] = Shade::Missing;
            }
        }
        highlight_.setShading(std::move(shading));
        highlight_.setStates(std::move(states));
        highlight_.setPath(std::move(path), std::move(numbers));
        if (!selectionModel()->hasSelection()) {
            setCurrentIndex(table_->index(table_->rowCount() - 1, 0));
        }
        scrollTo(currentIndex());
        markStep();
    }

    void unmark() override {
        highlight_.setShading({});
        highlight_.setStates({});
        highlight_.setPath({});
    }

    void markStep() {
        const int row = selectionModel()->selectedRows().value(0).row();
        if (isVisible()) {
            const std::vector<int>& numbers = highlight_.numbers();
            const auto first = std::ranges::find(numbers, row + 1);
            highlight_.setStep(first == numbers.end() ? std::nullopt : std::optional<int>(first - numbers.begin()));
        }
    }

    Highlight& highlight_;
};

class LogCoverageView : public LogView<LogCoverageTable> {
    Q_DECLARE_TR_FUNCTIONS(LogCoverageView)

public:
    LogCoverageView(const LogSession& session, Highlight& highlight, Selection& selection)
        : LogView(session, tr("Coverage"), tr("How often the log fired each transition"), 0), highlight_(highlight) {
        connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this, &selection] {
            if (const int row = selectionModel()->selectedRows().value(0).row(); row >= 0) {
                selection.reveal(table_->machine->model().transitions[row].id);
            }
        });
    }

private:
    // Transitions that are declared together, with several sources, may share an id.
    void mark() override {
        const std::map<Shade, QString> meanings = {
            {Shade::Done, tr("In the log")}, {Shade::Partial, tr("Partly")}, {Shade::Missing, tr("Not in the log")}};
        Shading shading;
        for (std::size_t i = 0; i < table_->result.fired.size(); ++i) {
            const Shade own = table_->result.fired[i] > 0 ? Shade::Done : Shade::Missing;
            Shade& shade = shading.shades.try_emplace(table_->machine->model().transitions[i].id, own).first->second;
            shade = shade == own ? own : Shade::Partial;
        }
        for (const auto& [element, shade] : shading.shades) {
            shading.legend.insert(*meanings.find(shade));
        }
        highlight_.setShading(std::move(shading));
    }

    void unmark() override { highlight_.setShading({}); }

    Highlight& highlight_;
};

} // namespace

QWidget* logWayView(const LogSession& session, Highlight& highlight) {
    return new LogWayView(session, highlight);
}

QWidget* logCoverageView(const LogSession& session, Highlight& highlight, Selection& selection) {
    return new LogCoverageView(session, highlight, selection);
}

QWidget* logGapsView(const LogSession& session) {
    return new LogView<LogGapsTable>(session, LogGapsTable::tr("Inconclusive cases"),
                                     LogGapsTable::tr("The first cases that were not judged to their ends"), 2);
}

} // namespace pathfront::inline panels
