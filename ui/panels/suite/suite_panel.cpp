#include "ui/panels/suite/suite_panel.h"

#include "ui/panels/suite/cover_bar.h"
#include "ui/panels/suite/coverage_pages.h"
#include "ui/panels/suite/goal_status_view.h"
#include "ui/panels/suite/tests_page.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QFileInfo>

namespace pathfront::inline panels {

SuitePanel::SuitePanel(const SuiteContext& context, QAction* save)
    : context_(context), cover_(new CoverBar(context)), tabs_(new QTabWidget), tests_(new TestsPage(context)),
      goals_(goalsPage(context)), requirements_(requirementsPage(context)),
      outcome_(wordWrapped(shrinkable(plainLabel()))), fileState_(elided(quietLabel())) {
    export_ = makeAction({}, tr("E&xport Tests…"), tr("Write the tests as code or as a document"), this, [this] {
        context_.suite.commitTyping();
        Q_EMIT exportRequested(context_.suite.contents(), tests_->selectedIds());
    });
    export_->setIconText(tr("Export…"));
    outcome_->hide();
    tabs_->setAccessibleName(tr("Views of the suite"));
    tabs_->setProperty("inner", true);
    addTab(tabs_, tests_, tr("Tests"), tr("The tests and their steps"));
    addTab(tabs_, goals_, tr("Goals"), tr("A verdict on each goal of the criterion"));
    addTab(tabs_, criteriaPage(context), tr("Criteria"), tr("Coverage of every criterion"));
    addTab(tabs_, requirements_, tr("Requirements"), tr("Which tests meet each requirement"));

    footer_ = hbox({{fileState_, 1}, actionButton(export_), actionButton(save)});
    applyLayout(this, vbox({cover_, {tabs_, 1}, outcome_, footer_}), kPanelMargins);

    connect(tests_, &TestsPage::simulationRequested, this, &SuitePanel::simulationRequested);
    connect(tests_, &TestsPage::told, this, &SuitePanel::tell);
    connect(tests_, &TestsPage::selectionChanged, this, &SuitePanel::shade);
    connect(tabs_, &QTabWidget::currentChanged, this, &SuitePanel::shade);
    connect(&context.assessment, &SuiteAssessment::coverageReported, this, &SuitePanel::shade);
    connect(&context.cover, &CoverSession::changed, this, [this] {
        tell({});
        shade();
    });
    connect(&context.cover, &CoverSession::finished, this, [this](const QString& outcome) {
        tabs_->setCurrentWidget(tabs_->currentWidget() == tests_ ? goals_ : tabs_->currentWidget());
        tell(outcome);
    });
    connect(&context.suite, &Suite::changed, this, &SuitePanel::showFileState);
    connect(&context.suite, &Suite::saved, this, &SuitePanel::showFileState);
    context.document.listen(Document::Replaced, this, [this] { tabs_->setCurrentWidget(tests_); });
    showFileState();
}

QList<QAction*> SuitePanel::coverActions() const {
    return cover_->menuActions() + actions();
}

void SuitePanel::addView(QWidget* view, const QString& title, const QString& help, QAction* action, QAction* second) {
    addedViews_.append(view);
    addTab(tabs_, view, title, help);
    for (int place = 1; QAction * each : {action, second}) {
        if (each == nullptr) {
            continue;
        }
        QPushButton* button = actionButton(each);
        footer_->insertWidget(place++, button);
        addAction(each);
        connect(each, &QAction::triggered, this, [this, view] {
            tabs_->setCurrentWidget(view);
            tell({});
        });
        const auto offer = [this, view, button, action, each] {
            button->setVisible(tabs_->currentWidget() != view && (each == action || !action->isEnabled()));
        };
        connect(tabs_, &QTabWidget::currentChanged, button, offer);
        connect(action, &QAction::enabledChanged, button, offer);
    }
}

void SuitePanel::showFileState() {
    const Suite& suite = context_.suite;
    qint64 inputs = 0;
    for (const Suite::Pick& pick : suite.picks()) {
        inputs += std::ssize(pick.test.trace.steps);
    }
    QStringList parts;
    if (!suite.picks().empty()) {
        parts << counted(inputs, tr("%1 input"), tr("%1 inputs"));
    }
    if (suite.isModified() || !suite.path().isEmpty()) {
        parts << (suite.isModified() ? tr("Not saved") : tr("Saved as %1").arg(QFileInfo(suite.path()).fileName()));
    }
    fileState_->setText(parts.join(QStringLiteral(" · ")));
    fileState_->setToolTip(suite.path().isEmpty() ? QString() : plainToolTip(suite.path()));
    export_->setEnabled(!suite.picks().empty());
    tell({});
}

void SuitePanel::tell(const QString& outcome) {
    setTextOrHide(outcome_, outcome);
}

// A selected test has the diagram to itself.
void SuitePanel::shade() {
    if (!isVisible() || addedViews_.contains(tabs_->currentWidget())) {
        return;
    }
    const bool showsPath = tabs_->currentWidget() == tests_ && !tests_->selectedIds().empty();
    const Criterion criterion =
        tabs_->currentWidget() == requirements_ ? Criterion::Requirements : context_.assessment.criterion();
    context_.highlight.setShading(showsPath ? Shading() : coverageShading(context_, criterion));
}

void SuitePanel::showEvent(QShowEvent* /*event*/) {
    context_.assessment.setWatched(true);
    shade();
}

void SuitePanel::hideEvent(QHideEvent* /*event*/) {
    context_.assessment.setWatched(false);
    context_.highlight.setShading({});
}

} // namespace pathfront::inline panels
