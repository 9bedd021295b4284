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
    connect(toggle_, &QAction::triggered, this, [this](bool shown) { putAway_ = !shown; });
    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated}) {
        connect(this, signal, this, &ProblemsView::reveal);
    }
    connect(&workspace.document, &Document::replaced, this, [this] {
        putAway_ = false;
        toggle_->setChecked(false);
        refresh();
    });
    connect(&workspace.document, &Document::reviewed, this, [this] {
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
    std::vector<Diagnostic> problems = workspace_.document.problems();
    problems.insert(problems.end(), faults_.begin(), faults_.end());
    const qint64 count = std::ssize(problems);
    problems_->setProblems(std::move(problems));
    resizeColumnToContents(ProblemsModel::Place);

    toggle_->setChecked(toggle_->isChecked() || (count > 0 && !putAway_));
    toggle_->setIconText(count == 0 ? tr("No problems") : counted(count, tr("%1 problem"), tr("%1 problems")));
    const QIcon worst =
        workspace_.document.review().machine ? themedIcon("warning", Tone::Warning) : themedIcon("error", Tone::Error);
    toggle_->setIcon(count == 0 ? themedIcon("check") : worst);
}

void ProblemsView::reveal(const QModelIndex& index) {
    const Diagnostic problem = problems_->problems()[index.row()];
    const SyntaxTree::Entry* entry = workspace_.document.syntax()->find(problem.element);
    if (entry == nullptr || (*entry)->broken || entry->inLayout) {
        Q_EMIT textNeeded();
    }
    // While a large model is being checked, the spans are those of an earlier text.
    workspace_.selection.reveal(entry != nullptr ? entry->id : 0,
                                workspace_.document.isReviewed() ? problem.span : Span());
}

} // namespace pathfront
