#include "ui/suite/suite_panel.h"

#include "ui/steps/steps_view.h"
#include "ui/theme/controls.h"
#include "ui/theme/empty_state.h"
#include "ui/theme/icons.h"

#include <QAction>
#include <QFileInfo>
#include <QHeaderView>
#include <QStackedLayout>
#include <QVBoxLayout>

namespace pathfront {

SuitePanel::SuitePanel(const Document& document, Spotlight& spotlight, Suite& suite, QAction* save)
    : suite_(suite), pages_(new QStackedLayout), summary_(quietLabel()), model_(new PicksModel(document, suite, this)),
      picks_(new QTreeView), heading_(headingLabel()), steps_(new StepsView(document, spotlight)),
      remove_(new QAction(themedIcon("remove"), tr("Remove"), this)), simulate_(simulateAction(this)) {
    remove_->setToolTip(tr("Take the selected tests out of the picks"));
    remove_->setShortcut(QKeySequence::Delete);
    remove_->setShortcutContext(Qt::WidgetShortcut);

    picks_->setModel(model_);
    showAsTable(picks_);
    picks_->header()->setSectionResizeMode(QHeaderView::Stretch);
    picks_->header()->setSectionResizeMode(PicksModel::Outputs, QHeaderView::ResizeToContents);
    picks_->header()->setStretchLastSection(false);
    picks_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    picks_->setContextMenuPolicy(Qt::ActionsContextMenu);
    picks_->addActions({simulate_, remove_});
    describeControl(picks_, tr("Picked tests"), tr("Select a test to see its steps and its path"));

    auto* empty = new EmptyState;
    empty->setMessage(themedIcon("list", Tone::Quiet), tr("No tests picked yet"),
                      tr("In Search, click a point of a front and press Pick. Picks from every target and search "
                         "gather here, to be saved as one tests file."));
    pages_->addWidget(empty);
    pages_->addWidget(buildLists(save));
    (new QVBoxLayout(this))->addLayout(pages_);
    layout()->setContentsMargins(12, 12, 12, 12);

    connect(remove_, &QAction::triggered, this, &SuitePanel::removeSelected);
    connect(picks_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &SuitePanel::showSelected);
    connect(simulate_, &QAction::triggered, this,
            [this] { Q_EMIT simulationRequested(suite_.picks()[currentRow_].test.trace); });
    connect(model_, &PicksModel::dataChanged, this, &SuitePanel::showHeading);
    connect(&suite, &Suite::changed, this, &SuitePanel::refresh);
    connect(&suite, &Suite::saved, this, &SuitePanel::showSummary);
    refresh();
}

QWidget* SuitePanel::buildLists(QAction* save) {
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(shrinkable(summary_), 1);
    buttons->addWidget(actionButton(remove_));
    buttons->addWidget(actionButton(save));

    auto* lists = new QWidget;
    auto* layout = new QVBoxLayout(lists);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    layout->addLayout(buttons);
    layout->addWidget(picks_, 2);
    auto* heading = new QHBoxLayout;
    heading->addWidget(shrinkable(heading_), 1);
    heading->addWidget(actionButton(simulate_));
    layout->addLayout(heading);
    layout->addWidget(steps_, 3);
    return lists;
}

void SuitePanel::refresh() {
    const int count = static_cast<int>(suite_.picks().size());
    picks_->setCurrentIndex(picks_->model()->index(std::clamp(currentRow_, 0, std::max(count - 1, 0)), 0));
    showSelected();
    showSummary();
    pages_->setCurrentIndex(count == 0 ? 0 : 1);
}

void SuitePanel::showSummary() {
    summary_->setText(suite_.isModified() ? tr("Not saved")
                                          : tr("Saved as %1").arg(QFileInfo(suite_.path()).fileName()));
    summary_->setToolTip(suite_.path().isEmpty() ? QString() : plainToolTip(suite_.path()));
}

void SuitePanel::showSelected() {
    const QModelIndexList selected = picks_->selectionModel()->selectedRows();
    remove_->setEnabled(!selected.isEmpty());
    simulate_->setEnabled(!selected.isEmpty());
    if (!selected.isEmpty()) {
        currentRow_ = selected.last().row();
    }
    steps_->setTrace(selected.isEmpty() ? Trace() : suite_.picks()[currentRow_].test.trace);
    showHeading();
}

void SuitePanel::showHeading() {
    if (!picks_->selectionModel()->hasSelection()) {
        heading_->setText(tr("Steps"));
        return;
    }
    const QString heading =
        model_->isOutOfDate(currentRow_) ? tr("Out of date: %1 no longer fits the model") : tr("Steps of %1");
    heading_->setText(heading.arg(QString::fromStdString(suite_.picks()[currentRow_].test.name)));
}

void SuitePanel::removeSelected() {
    std::set<std::string> ids;
    for (const QModelIndex& index : picks_->selectionModel()->selectedRows()) {
        ids.insert(suite_.picks()[index.row()].test.id);
    }
    suite_.remove(ids);
}

} // namespace pathfront
