#include "ui/window/model_page.h"

#include "ui/canvas/drawing/inline_editor.h"
#include "ui/editor/forms/inspector.h"
#include "ui/editor/forms/invariant_status_view.h"
#include "ui/editor/forms/outline.h"
#include "ui/editor/text/text_view.h"
#include "ui/panels/budget/budget_panel.h"
#include "ui/panels/export/export_dialog.h"
#include "ui/panels/log/log_panel.h"
#include "ui/panels/path/path_panel.h"
#include "ui/panels/run/run_page.h"
#include "ui/panels/search/search_panel.h"
#include "ui/panels/simulator/simulator_panel.h"
#include "ui/panels/study/study_panel.h"
#include "ui/panels/suite/suite_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/window/diagram_pane.h"
#include "ui/window/import_view.h"
#include "ui/window/problems_view.h"

#include <QAction>
#include <QKeyEvent>
#include <QMenu>
#include <QTabWidget>

#include <algorithm>

namespace pathfront::inline window {
namespace {

/// Side by side where there is room, and otherwise one above the other.
class FoldingSplitter : public QSplitter {
protected:
    void resizeEvent(QResizeEvent* event) override {
        const bool isNarrow = width() < 64 * fontInfo().pixelSize();
        setOrientation(isNarrow ? Qt::Vertical : Qt::Horizontal);
        QSplitter::resizeEvent(event);
    }
};

/// The pane that holds the diagram takes whatever room the window gains or loses.
void fillSplitter(QSplitter* splitter, const QString& name, const QList<QWidget*>& panes, int diagram) {
    for (QWidget* pane : panes) {
        splitter->addWidget(pane);
    }
    splitter->setObjectName(name);
    splitter->setStretchFactor(diagram, 1);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(1);
}

InvariantStatusView statusViewOfInvariant(const Invariant& invariant, InvariantStatus status, const DeepCheck& check) {
    using Kind = InvariantStatusView::Kind;
    if (status == InvariantStatus::Proved) {
        return {Kind::Proved, QObject::tr("proved"), QObject::tr("Proved: no inputs can break it.")};
    }
    if (status == InvariantStatus::Unknown) {
        return {Kind::Unknown, QObject::tr("unknown"),
                QObject::tr("Unknown: no inputs were found that break it, but it is not proved.")};
    }
    const auto breach = std::ranges::find(check.problems, invariant.span,
                                          [](const DeepProblem& problem) { return problem.diagnostic.span; });
    const QString how =
        breach == check.problems.end() ? QString() : QString::fromStdString('\n' + breach->diagnostic.message);
    return {Kind::Broken, QObject::tr("broken"), QObject::tr("Broken: simulate it from Problems.") + how};
}

/// Empty until the deep check is done.
InvariantStatusViews invariantStatusViewsIn(const Workspace& workspace) {
    InvariantStatusViews statusViews;
    if (!workspace.document.machine() || workspace.deep.isBusy()) {
        return statusViews;
    }
    const DeepCheck& check = workspace.deep.result();
    const std::vector<Invariant>& invariants = workspace.document.machine()->model().invariants;
    for (std::size_t i = 0; i < invariants.size(); ++i) {
        const InvariantStatus status = i < check.invariants.size() ? check.invariants[i] : InvariantStatus::Unknown;
        statusViews[invariants[i].id] = statusViewOfInvariant(invariants[i], status, check);
    }
    return statusViews;
}

} // namespace

ModelPage::ModelPage(Workspace& workspace, QAction* saveTests, const QList<QAction*>& toolBarActions)
    : outline_(new Outline(workspace.document, workspace.selection)),
      diagram_(new DiagramPane(workspace, toolBarActions)),
      text_(new TextView(workspace.document, workspace.selection)), problems_(new ProblemsView(workspace)),
      import_(new ImportView(workspace.document, workspace.selection)),
      inspector_(new Inspector(workspace.document, workspace.selection)),
      search_(new SearchPanel(workspace.document, workspace.highlight, workspace.search, workspace.suite)),
      suite_(new SuitePanel({workspace.document, workspace.selection, workspace.highlight, workspace.suite,
                             workspace.assessment, workspace.cover},
                            saveTests)),
      budget_(new BudgetPanel(suite_->context(), workspace.budget)),
      log_(new LogPanel(workspace.document, workspace.selection, workspace.highlight)),
      declare_(new QMenu(tr("Add to &Outline"), this)), panels_(new QTabWidget), views_(new FoldingSplitter),
      middle_(new QSplitter(Qt::Vertical)),
      showOutline_(paneToggle(outline_, "pane-outline", tr("&Outline"), Qt::CTRL | Qt::SHIFT | Qt::Key_O)),
      showText_(paneToggle(text_, "pane-text", tr("Te&xt"), Qt::CTRL | Qt::Key_E)),
      showPanels_(paneToggle(panels_, "pane-panels", tr("P&anels"), Qt::CTRL | Qt::SHIFT | Qt::Key_P)) {
    buildSplitters();
    buildPanels(workspace);
    setFocusProxy(diagram_);
    declare_->addActions(outline_->creationActions());
    showOutline_->setToolTip(tr("Show or hide the list of the model's parts"));
    showText_->setToolTip(tr("Show or hide the model's text"));
    showPanels_->setToolTip(tr("Show or hide the tabs on the right"));
    showText_->setChecked(false);
    connect(showText_, &QAction::triggered, this,
            [this](bool shown) { (shown ? static_cast<QWidget*>(text_) : diagram_)->setFocus(); });
    connect(&workspace.deep, &BackgroundChecker::changed, this, [this, &workspace] {
        const InvariantStatusViews statusViews = invariantStatusViewsIn(workspace);
        outline_->setStatusViews(statusViews);
        inspector_->setStatusViews(statusViews);
    });
    // A line that cannot be read may have no place on the diagram and no form.
    connect(problems_, &ProblemsView::textNeeded, this, [this] { showText_->setChecked(true); });
}

void ModelPage::buildSplitters() {
    const int em = fontInfo().pixelSize();
    fillSplitter(views_, QStringLiteral("views"), {diagram_, text_}, 0);
    fillSplitter(middle_, QStringLiteral("middle"), {views_, problems_, import_}, 0);
    fillSplitter(this, QStringLiteral("page"), {outline_, middle_, panels_}, 1);
    views_->setStretchFactor(1, 1);
    views_->setSizes({40 * em, 40 * em});
    setSizes({15 * em, 1, 37 * em});
}

void ModelPage::buildPanels(Workspace& workspace) {
    auto* simulator = new SimulatorPanel(workspace.document, workspace.highlight, workspace.suite);
    panels_->setAccessibleName(tr("Panels"));
    addPanel(inspector_, tr("Edit"));
    addPanel(simulator, tr("Simulate"));
    addPanel(search_, tr("Search"));
    addPanel(suite_, tr("Suite"));
    auto* run = new RunPage(suite_->context());
    suite_->addView(run, tr("Run"), tr("Results on your real system"), run->runAction(), run->exploreAction());
    connect(&run->session(), &RunSession::resultChanged, this,
            [run, &workspace](int index) { workspace.assessment.noteRun(run->session().results()[index]); });

    const auto simulate = [this, simulator](const Trace& trace) {
        showPanel(simulator);
        simulator->open(trace);
    };
    buildPathAndStudy(workspace, simulate);
    addPanel(budget_, tr("Budget"));
    addPanel(log_, tr("Log"));
    connect(log_, &LogPanel::opened, this, [this] { showPanel(log_); });
    connect(budget_->searchAction(), &QAction::triggered, this, [this] { showPanel(budget_); });
    connect(search_, &SearchPanel::suitesRequested, this, [this, &workspace] {
        workspace.budget.found() || !budget_->searchAction()->isEnabled() ? showPanel(budget_)
                                                                          : budget_->searchAction()->trigger();
    });
    connect(search_, &SearchPanel::simulationRequested, this, simulate);
    connect(problems_, &ProblemsView::simulationRequested, this, [this, simulator](const Trace& trace) {
        showPanel(simulator);
        simulator->openAtLastInput(trace);
    });
    connect(suite_, &SuitePanel::simulationRequested, this, simulate);
    connect(suite_, &SuitePanel::exportRequested, this,
            [this, &workspace](const TestSuite& all, const std::set<std::string>& selected) {
                offerExport(workspace.document, all, selected, workspace.suite.path(), this);
            });
    connect(outline_, &Outline::editRequested, this, [this] {
        showPanel(inspector_);
        inspector_->focusFirstField();
    });
    connect(diagram_->canvas(), &Canvas::transitionClicked, this, [this] {
        if (suite_->isVisible()) {
            showPanel(search_);
        }
    });
    workspace.document.listen(Document::Replaced, this, [this, &document = workspace.document] {
        const bool searchable = document.machine() && !document.machine()->model().transitions.empty();
        showPanel(searchable ? static_cast<QWidget*>(search_) : inspector_);
    });
    connect(&workspace.search, &SearchSession::started, this, [this] { showPanel(search_); });
    for (const QAction* action : suite_->coverActions()) {
        connect(action, &QAction::triggered, this, [this] { showPanel(suite_); });
    }
    connect(&workspace.assessment, &SuiteAssessment::replayed, this, [this, &workspace] {
        const std::size_t tests = workspace.suite.picks().size();
        const int failing = workspace.assessment.failing();
        const QString title = failing > 0 ? tr("Suite (%1 to review)").arg(failing) : tr("Suite (%1)").arg(tests);
        panels_->setTabText(panels_->indexOf(suite_), tests == 0 ? tr("Suite") : title);
    });
}

void ModelPage::buildPathAndStudy(Workspace& workspace, const std::function<void(const Trace&)>& simulate) {
    auto* path = new PathPanel(workspace.document, workspace.highlight, workspace.suite);
    study_ = new StudyPanel(workspace.document);
    addPanel(path, tr("Path"));
    addPanel(study_, tr("Study"));
    connect(path, &PathPanel::simulationRequested, this, simulate);
    connect(path, &PathPanel::shownChanged, diagram_->canvas(), &Canvas::setPicking);
    connect(diagram_->canvas(), &Canvas::transitionClicked, path, [path, &selection = workspace.selection] {
        if (path->isVisible()) {
            path->append(selection.single());
            // The handles of a selected transition would hide its number.
            selection.set({});
        }
    });
    connect(study_, &StudyPanel::costFitted, path, &PathPanel::setCostModel);
}

bool ModelPage::confirmClosingStudy() {
    return study_->confirmDiscard();
}

QAction* ModelPage::paneToggle(QWidget* pane, const char* icon, const QString& text, const QKeySequence& keys) {
    auto* action = new QAction(themedIcon(icon), text, this);
    action->setShortcut(keys);
    action->setIconVisibleInMenu(false);
    action->setCheckable(true);
    action->setChecked(true);
    connect(action, &QAction::toggled, pane, &QWidget::setVisible);
    return action;
}

void ModelPage::addPanel(QWidget* panel, const QString& title) {
    const int index = panels_->addTab(panel, title);
    QAction* action = makeAction({}, title, {}, this, [this, panel] { showPanel(panel); });
    action->setShortcut(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index));
    panels_->setTabToolTip(index, tr("%1 (%2)").arg(title, action->shortcut().toString(QKeySequence::NativeText)));
    panelActions_ << action;
}

void ModelPage::showPanel(QWidget* panel) {
    showPanels_->setChecked(true);
    panels_->setCurrentWidget(panel);
}

void ModelPage::showSimulator() {
    showPanel(findChild<SimulatorPanel*>());
}

void ModelPage::showSearch() {
    showPanel(search_);
}

void ModelPage::arrangeForPresenting() {
    showOutline_->setChecked(false);
    showText_->setChecked(false);
    setSizes({width() / 4, width() * 3 / 5, width() * 2 / 5});
}

ModelPage::Menus ModelPage::menus() const {
    const CanvasActions::Lists& drawing = diagram_->commands()->lists();
    return {
        .exports = {drawing.exports + QList{suite_->exportAction()}},
        .edit = {drawing.edit, text_->actions()},
        .view = {paneActions() << problemsAction() << import_->toggleAction(), panelActions_, drawing.view},
        .model = {drawing.model, {declare_->menuAction()}},
        .search = {search_->menuActions(), suite_->coverActions(), {budget_->searchAction()}, {log_->openAction()}}};
}

QAction* ModelPage::problemsAction() const {
    return problems_->toggleAction();
}

bool ModelPage::commitTyping() {
    if (!inspector_->commitPending()) {
        showPanel(inspector_);
    } else if (outline_->commitPending() &&
               std::ranges::all_of(diagram_->findChildren<InlineEditor*>(), &InlineEditor::commitTyping)) {
        return true;
    }
    return showMessage(this, tr("Unfinished Field"),
                       tr("What you typed last was refused, so it is not part of the model.\nGo on without it?"),
                       QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Yes;
}

// Not a shortcut of the window, which would clash with the text's own Find.
void ModelPage::keyPressEvent(QKeyEvent* event) {
    event->setAccepted(event->matches(QKeySequence::Find));
    for (QAction* action : diagram_->commands()->lists().edit) {
        if (event->isAccepted() && action->shortcut() == QKeySequence::Find) {
            action->trigger();
        }
    }
}

QVariantMap ModelPage::arrangement() const {
    QVariantMap arrangement{{QStringLiteral("outline"), showOutline_->isChecked()},
                            {QStringLiteral("text"), showText_->isChecked()}};
    for (const QSplitter* splitter : std::initializer_list<const QSplitter*>{this, middle_, views_}) {
        arrangement[splitter->objectName()] = splitter->saveState();
    }
    return arrangement;
}

void ModelPage::setArrangement(const QVariantMap& arrangement) {
    showOutline_->setChecked(arrangement.value(QStringLiteral("outline"), true).toBool());
    showText_->setChecked(arrangement.value(QStringLiteral("text")).toBool());
    for (QSplitter* splitter : std::initializer_list<QSplitter*>{this, middle_, views_}) {
        splitter->restoreState(arrangement.value(splitter->objectName()).toByteArray());
    }
}

} // namespace pathfront::inline window
