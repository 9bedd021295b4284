#include "ui/workbench/model_page.h"

#include "ui/search/search_panel.h"
#include "ui/suite/suite_panel.h"
#include "ui/workbench/diagram_pane.h"
#include "ui/workbench/problems_view.h"

#include <QAction>
#include <QTabWidget>

namespace pathfront {
namespace {

/// The diagram takes whatever room the window gains or loses.
void splitAfterDiagram(QSplitter* splitter, QWidget* diagram, QWidget* other) {
    splitter->addWidget(diagram);
    splitter->addWidget(other);
    splitter->setStretchFactor(0, 1);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(1);
}

} // namespace

ModelPage::ModelPage(Workspace& workspace, const SuiteSaver& saver, const QList<QAction*>& toolBarActions)
    : diagram_(new DiagramPane(workspace, toolBarActions)), problems_(new ProblemsView(workspace)),
      panels_(new QTabWidget),
      search_(new SearchPanel(workspace.document, workspace.spotlight, workspace.search, workspace.suite)) {
    auto* left = new QSplitter(Qt::Vertical);
    splitAfterDiagram(left, diagram_, problems_);
    splitAfterDiagram(this, left, panels_);
    setSizes({1, 37 * fontInfo().pixelSize()});
    setFocusProxy(diagram_);

    auto* picks = new SuitePanel(workspace.document, workspace.spotlight, workspace.suite, saver);
    panels_->setAccessibleName(tr("Panels"));
    addPanel(search_, tr("Search"));
    addPanel(picks, tr("Picks"));

    const auto showSearch = [this] { panels_->setCurrentWidget(search_); };
    connect(diagram_, &DiagramPane::targetClicked, this, showSearch);
    connect(&workspace.document, &Document::replaced, this, showSearch);
    connect(&workspace.search, &SearchSession::started, this, showSearch);
    connect(&workspace.suite, &Suite::changed, this, [this, picks, &suite = workspace.suite] {
        panels_->setTabText(panels_->indexOf(picks),
                            suite.picks().empty() ? tr("Picks") : tr("Picks (%1)").arg(suite.picks().size()));
    });
}

void ModelPage::addPanel(QWidget* panel, const QString& title) {
    const int index = panels_->addTab(panel, title);
    auto* action = new QAction(title, this);
    action->setShortcut(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index));
    panels_->setTabToolTip(index, tr("%1 (%2)").arg(title, action->shortcut().toString(QKeySequence::NativeText)));
    connect(action, &QAction::triggered, this, [this, panel] { panels_->setCurrentWidget(panel); });
    panelActions_ << action;
}

QList<QAction*> ModelPage::panelActions() const {
    return QList(panelActions_) << problemsAction();
}

QList<QAction*> ModelPage::diagramActions() const {
    return diagram_->viewActions();
}

QList<QAction*> ModelPage::searchActions() const {
    return search_->menuActions();
}

QAction* ModelPage::problemsAction() const {
    return problems_->toggleAction();
}

} // namespace pathfront
