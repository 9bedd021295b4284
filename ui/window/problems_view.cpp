#include "ui/window/problems_view.h"

#include "core/engine/stimuli.h"
#include "core/generate/suites/deep_check.h"
#include "ui/editor/text/notice.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/table_model.h"

#include <QAction>
#include <QHeaderView>

namespace pathfront::inline window {
namespace {

QString deepCheckStatus(const Workspace& workspace) {
    const DeepCheck& result = workspace.deep.result();
    if (!workspace.document.machine()) {
        return ProblemsView::tr("The deep check waits until there are no errors.");
    }
    if (workspace.deep.isBusy()) {
        return ProblemsView::tr("The deep check is still at work.");
    }
    if (!result.failure.empty()) {
        return ProblemsView::tr("The deep check could not finish.");
    }
    return result.unknowns() == 0
               ? ProblemsView::tr("The deep check is done.")
               : counted(result.unknowns(),
                         ProblemsView::tr("The deep check left %1 transition or invariant undecided."),
                         ProblemsView::tr("The deep check left %1 transitions or invariants undecided."));
}

} // namespace

class ProblemsView::Rows : public TableModel {
public:
    struct Problem {
        Diagnostic diagnostic;
        std::optional<Inputs> witness; ///< inputs that show it
        bool isUndecided = false;      ///< it stands for all that the deep check has left open

        bool operator==(const Problem&) const = default;
    };

    using TableModel::TableModel;

    const std::vector<Problem>& problems() const { return problems_; }

    void setProblems(std::vector<Problem> problems) {
        if (problems != problems_) {
            beginResetModel();
            problems_ = std::move(problems);
            endResetModel();
        }
    }

protected:
    int rows() const override { return static_cast<int>(problems_.size()); }

    QString text(int row, int column) const override {
        if (problems_[row].isUndecided && column != Message) {
            return column == Witness ? ProblemsView::tr("Search longer") : QString();
        }
        if (column == Witness) {
            return problems_[row].witness ? ProblemsView::tr("Simulate") : QString();
        }
        const Diagnostic& problem = problems_[row].diagnostic;
        return column == Place
                   ? ProblemsView::tr("Line %1, column %2").arg(problem.position.line).arg(problem.position.column)
                   : QString::fromStdString(problem.message);
    }

    QVariant icon(int row) const override {
        return problems_[row].isUndecided ? themedIcon("waiting", Tone::Quiet)
                                          : iconOf(problems_[row].diagnostic.severity);
    }

    bool isLink(int column) const override { return column == Witness; }

private:
    std::vector<Problem> problems_;
};

ProblemsView::ProblemsView(Workspace& workspace)
    : workspace_(workspace), problems_(new Rows({tr("Place"), tr("Problem"), tr("Witness")}, this)),
      toggle_(new QAction(tr("&Problems"), this)) {
    showAsTable(this, problems_, tr("Problems"), tr("What is wrong with the model, and where"));
    setHeaderHidden(true);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(Message, QHeaderView::Stretch);
    setProperty("flat", true);
    hide();

    toggle_->setCheckable(true);
    toggle_->setIconVisibleInMenu(false);
    toggle_->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_M);
    connect(toggle_, &QAction::toggled, this, &QWidget::setVisible);
    connect(toggle_, &QAction::triggered, this, [this](bool shown) { putAway_ = !shown; });
    connect(this, &QTreeView::activated, this, [this](const QModelIndex& index) { choose(index, true); });
    connect(this, &QTreeView::clicked, this,
            [this](const QModelIndex& index) { choose(index, index.column() == Witness); });
    connect(&workspace.deep, &BackgroundChecker::changed, this, &ProblemsView::refresh);
    workspace.document.listen(Document::Replaced, this, [this] {
        putAway_ = false;
        toggle_->setChecked(false);
        refresh();
    });
    workspace.document.listen(Document::Compiled, this, [this] {
        faults_ = workspace_.search.faults();
        refresh();
    });
    connect(&workspace.search, &SearchSession::resultsChanged, this, &ProblemsView::refreshFaults);
    refresh();
}

QSize ProblemsView::sizeHint() const {
    return {QTreeView::sizeHint().width(), 6 * fontMetrics().height()};
}

void ProblemsView::refreshFaults() {
    if (std::vector<Diagnostic> faults = workspace_.search.faults(); faults != faults_) {
        faults_ = std::move(faults);
        refresh();
    }
}

void ProblemsView::refresh() {
    std::vector<Rows::Problem> problems;
    for (const Diagnostic& problem : workspace_.document.problems()) {
        problems.push_back({problem});
    }
    // What the deep check finds comes unasked and late, so it must not move the diagram under the pointer.
    const bool callsForList = !problems.empty() || !faults_.empty();
    std::vector<Diagnostic> findings;
    for (const DeepProblem& found : workspace_.deep.result().problems) {
        problems.push_back({found.diagnostic, found.inputs});
        findings.push_back(found.diagnostic);
    }
    for (const Diagnostic& fault : faults_) {
        if (std::ranges::find(findings, fault.span, &Diagnostic::span) == findings.end()) {
            problems.push_back({fault});
        }
    }
    workspace_.highlight.setFindings(std::move(findings));
    const qint64 count = std::ssize(problems);
    const DeepCheck& deep = workspace_.deep.result();
    if (deep.unknowns() > 0) {
        const QString why = workspace_.deep.isBusy() ? QString() : QString::fromStdString(deep.whyUndecided);
        problems.push_back(
            {.diagnostic = {.message = (deepCheckStatus(workspace_) + ' ' + why).trimmed().toStdString()},
             .isUndecided = true});
    }
    problems_->setProblems(std::move(problems));
    resizeColumnToContents(Place);
    resizeColumnToContents(Witness);
    toggle_->setToolTip(tr("Show or hide the model's problems. %1").arg(deepCheckStatus(workspace_)));

    toggle_->setChecked(toggle_->isChecked() || (callsForList && !putAway_));
    const bool settled = !workspace_.deep.isBusy() && deep.failure.empty() && deep.unknowns() == 0;
    toggle_->setIconText(count > 0 ? counted(count, tr("%1 problem"), tr("%1 problems"))
                         : settled ? tr("No problems")
                                   : tr("No problems so far"));
    const QIcon worst = iconOf(workspace_.document.compileResult().machine ? Severity::Warning : Severity::Error);
    toggle_->setIcon(count > 0 ? worst : settled ? themedIcon("check") : themedIcon("waiting", Tone::Quiet));
}

void ProblemsView::choose(const QModelIndex& index, bool simulates) {
    if (index.row() < 0 || index.row() >= std::ssize(problems_->problems())) {
        return;
    }
    // Revealing may commit a field, and so change the model and this list.
    const Rows::Problem problem = problems_->problems()[index.row()];
    if (problem.isUndecided) {
        if (simulates) {
            workspace_.deep.searchLonger();
        }
        return;
    }
    const MachineRef machine = workspace_.document.machine();
    reveal(problem.diagnostic);
    if (simulates && problem.witness && machine) {
        simulate(*machine, *problem.witness);
    }
}

void ProblemsView::reveal(const Diagnostic& problem) {
    const SyntaxTree::Entry* entry = workspace_.document.syntax()->find(problem.element);
    if (entry == nullptr || (*entry)->broken || entry->inLayout) {
        Q_EMIT textNeeded();
    }
    // While a large model is being checked, the spans are those of an earlier text.
    workspace_.selection.reveal(entry != nullptr ? entry->id : 0,
                                workspace_.document.isCompiled() ? problem.span : Span());
}

void ProblemsView::simulate(const Machine& machine, std::span<const Stimulus> witness) {
    // Not by executing them, which would leave out an input that faults.
    Trace trace;
    for (const Stimulus& stimulus : witness) {
        trace.steps.push_back({machine.model().inputs[stimulus.input].name, argumentsOf(machine, stimulus)});
    }
    Q_EMIT simulationRequested(trace);
}

} // namespace pathfront::inline window
