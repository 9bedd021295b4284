#include "ui/workbench/problems_view.h"

#include "ui/theme/controls.h"
#include "ui/theme/icons.h"

#include <QAction>

namespace pathfront {

ProblemsView::ProblemsView(Workspace& workspace)
    : workspace_(workspace), problems_(new ProblemsModel(this)), toggle_(new QAction(tr("&Problems"), this)) {
    setModel(problems_);
    showAsTable(this);
    setHeaderHidden(true);
    setProperty("flat", true);
    describeControl(this, tr("Problems"), tr("What is wrong with the model, and where"));
    hide();

    toggle_->setCheckable(true);
    toggle_->setIconVisibleInMenu(false);
    toggle_->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_M);
    toggle_->setToolTip(tr("Show or hide the model's problems"));
    connect(toggle_, &QAction::toggled, this, &QWidget::setVisible);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ProblemsView::spotlightProblem);
    connect(&workspace.document, &Document::replaced, this, &ProblemsView::refresh);
    connect(&workspace.search, &SearchSession::resultsChanged, this, &ProblemsView::refreshFaults);
    refresh();
}

QSize ProblemsView::sizeHint() const {
    return {QTreeView::sizeHint().width(), 8 * fontMetrics().height()};
}

void ProblemsView::refreshFaults() {
    if (std::vector<Diagnostic> faults = workspace_.search.faults(); faults != faults_) {
        faults_ = std::move(faults);
        refresh();
    }
}

void ProblemsView::refresh() {
    std::vector<Diagnostic> problems = workspace_.document.problems();
    problems.insert(problems.end(), faults_.begin(), faults_.end());
    const qint64 count = std::ssize(problems);
    problems_->setProblems(std::move(problems));
    resizeColumnToContents(ProblemsModel::Place);

    toggle_->setChecked(count > 0);
    toggle_->setEnabled(count > 0);
    toggle_->setIconText(count == 0 ? tr("No problems") : counted(count, tr("%1 problem"), tr("%1 problems")));
    const QIcon worst =
        workspace_.document.machine() ? themedIcon("warning", Tone::Warning) : themedIcon("error", Tone::Error);
    toggle_->setIcon(count == 0 ? themedIcon("check") : worst);
}

void ProblemsView::spotlightProblem(const QModelIndex& index) {
    const SyntaxTree::Entry* entry =
        index.isValid() ? workspace_.document.syntax()->find(problems_->problems()[index.row()].element) : nullptr;
    if (entry != nullptr && (*entry)->kind == DeclarationKind::Transition) {
        workspace_.spotlight.setTarget(entry->id);
    }
}

} // namespace pathfront
