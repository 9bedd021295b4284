#include "ui/panels/run/run_page.h"

#include "core/generate/outcome.h"
#include "core/system/run_reports.h"
#include "ui/panels/run/adapter_bar.h"
#include "ui/panels/run/exploration_view.h"
#include "ui/panels/run/junit_file.h"
#include "ui/panels/run/result_details.h"
#include "ui/panels/run/results_model.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QDir>
#include <QHeaderView>
#include <QStackedLayout>

namespace pathfront::inline panels {
RunPage::RunPage(const SuiteContext& context)
    : context_(context), session_(context.document), run_(makeAction({}, {}, {}, this, [this] { startOrStop(false); })),
      explore_(makeAction({}, {}, {}, this, [this] { startOrStop(true); })),
      adapter_(new AdapterBar(context.document, run_, explore_)), exploreBar_(new ExploreBar),
      pages_(new QStackedLayout), summary_(elided(plainLabel())), chart_(new ExplorationChart(session_)),
      list_(new QTreeView), rows_(new RunResultsModel(session_, list_)),
      details_(new RunResultDetails(context, session_)) {
    applyLayout(this, vbox({adapter_, exploreBar_, {pages_, 1}}), kPageMargins);
    pages_->addWidget(
        new EmptyState(themedIcon("run", Tone::Quiet), tr("Test your real system"),
                       tr("Export the tests as code, and fill in the adapter. Then enter the command that starts the "
                          "bridge beside it, such as python3 NAME_bridge.py, and press Run. Explore needs no tests: "
                          "it chooses inputs as it goes.")));
    pages_->addWidget(buildResults());

    run_->setShortcut(Qt::Key_F8);
    explore_->setShortcut(Qt::SHIFT | Qt::Key_F8);
    connect(adapter_, &AdapterBar::commandEntered, this, [this] {
        if (!session_.isRunning()) {
            (run_->isEnabled() && !prefersExploring_ ? run_ : explore_)->trigger();
        }
    });
    connect(&session_, &RunSession::reset, this, &RunPage::rearranged);
    connect(&session_, &RunSession::changed, this, &RunPage::refresh);
    connect(&session_, &RunSession::changed, this, [this] {
        if (!session_.results().empty() && outcomeOf(session_.results()) == RunOutcome::Inconclusive) {
            pointOut(0);
        }
    });
    connect(&context.assessment, &SuiteAssessment::replayed, this, &RunPage::refresh);
    connect(&session_, &RunSession::resultChanged, this, [this](int row) {
        if (const TestResult& result = session_.results()[row]; result.failure || !result.staleness.empty()) {
            pointOut(row);
        }
    });
    refresh();
}

// The views go first, as they read the session.
RunPage::~RunPage() {
    delete pages_->widget(1);
}

QWidget* RunPage::buildResults() {
    showAsTable(list_, rows_, tr("Results"), tr("Select a test to see its steps, and where it failed"));
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(RunResultsModel::CauseOfFailure, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(RunResultsModel::Outcome, QHeaderView::ResizeToContents);
    saveJunit_ = makeAction({}, tr("Save JUnit…"), tr("Write the results as JUnit XML"), this, &RunPage::saveJunit);
    saveJunit_->setIconText(saveJunit_->text()); // newer Qt would drop the ellipsis
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, details_, [this] {
        selected_ = rows_->resultAt(list_->selectionModel()->selectedRows().value(0).row());
        details_->present(selected_);
        refresh();
    });

    list_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    details_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    chart_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    return widgetWith(vbox({hbox({{summary_, 1}, actionButton(saveJunit_)}), {chart_, 3}, {list_, 2}, {details_, 4}}));
}

void RunPage::rearranged() {
    list_->setColumnHidden(RunResultsModel::CauseOfFailure, session_.causes().empty());
    const bool hasShortNames = session_.exploration() && !session_.causes().empty();
    list_->header()->setSectionResizeMode(RunResultsModel::TestName,
                                          hasShortNames ? QHeaderView::ResizeToContents : QHeaderView::Stretch);
    if (selected_ >= std::ssize(session_.results())) {
        selected_ = -1;
    }
    if (selected_ >= 0 || !session_.causes().empty()) {
        pointOut(selected_ >= 0 ? selected_ : rows_->resultAt(0));
    }
}

void RunPage::pointOut(int result) {
    if (!list_->selectionModel()->hasSelection()) {
        list_->setCurrentIndex(rows_->index(rows_->rowOf(result), 0));
        list_->parentWidget()->layout()->activate(); // the details have just taken most of the room
        list_->scrollTo(list_->currentIndex());
    }
}

void RunPage::startOrStop(bool explores) {
    if (session_.isRunning()) {
        session_.stop();
        return;
    }
    prefersExploring_ = explores;
    context_.suite.commitTyping();
    const AdapterOptions options = adapter_->takeOptions();
    if (options.command.empty()) {
        // Once whoever else follows the action has brought this page forward.
        QTimer::singleShot(0, adapter_, qOverload<>(&QWidget::setFocus));
    } else if (context_.document.machine()) {
        selected_ = -1;
        explores ? session_.explore({.run = {options}, .seed = exploreBar_->seed()}, exploreBar_->seconds())
                 : session_.start(context_.suite.contents(), {options});
    }
}

void RunPage::refreshActions() {
    const bool isIdle = !session_.isRunning() && context_.document.machine();
    const bool explores = session_.isRunning() && session_.exploration();
    const bool runs = session_.isRunning() && !explores;
    const QString stopping = tr("End the adapter, and keep the results so far");
    run_->setText(runs ? tr("Stop the S&uite") : tr("Run the S&uite"));
    run_->setIconText(runs ? tr("Stop") : tr("Run"));
    run_->setIcon(themedIcon(runs ? "stop" : "run"));
    run_->setToolTip(runs ? stopping : tr("Run the suite against your system, and shrink what fails"));
    run_->setEnabled(runs || (isIdle && !context_.suite.picks().empty()));
    explore_->setText(explores ? tr("Stop Explorin&g") : tr("Start Explorin&g"));
    explore_->setIconText(explores ? tr("Stop") : tr("Explore"));
    explore_->setIcon(explores ? themedIcon("stop") : QIcon());
    explore_->setToolTip(explores ? stopping : tr("Test your system with inputs that are chosen as it runs"));
    explore_->setEnabled(explores || isIdle);
    saveJunit_->setEnabled(!session_.isRunning());
}

void RunPage::refresh() {
    const bool explores = session_.exploration().has_value();
    refreshActions();
    adapter_->setLocked(session_.isRunning());
    exploreBar_->setEnabled(!session_.isRunning());
    pages_->setCurrentIndex(session_.results().empty() && !explores ? 0 : 1);
    chart_->setVisible(explores);
    list_->setVisible(!session_.results().empty());
    if (isVisible()) {
        details_->shadeDiagram();
    }
    details_->setVisible(list_->selectionModel()->hasSelection());
    summary_->setText(summary());
    QString help = summary_->text();
    for (const FaultRecord& fault : session_.faults()) {
        help += tr("\nThe model has a fault: %1").arg(QString::fromStdString(describe(fault)));
    }
    summary_->setToolTip(plainToolTip(help));
    // A few results leave the room to the failure.
    const int rows = static_cast<int>(session_.results().size());
    const int needed = list_->header()->sizeHint().height() + rows * list_->sizeHintForRow(0) + 2 * list_->frameWidth();
    list_->setMaximumHeight((details_->isHidden() && !explores) || rows == 0 ? QWIDGETSIZE_MAX : needed);
}

QString RunPage::explorationSummary() const {
    const Exploration& exploration = *session_.exploration();
    const QString state = session_.isShrinking() ? tr("Shrinking…")
                          : session_.isRunning() ? tr("Exploring…")
                                                 : QString::fromStdString(verdictOf(exploration));
    return tr("%1 · seed %3 · %2")
        .arg(state, counted(exploration.coverage.steps, tr("%1 input"), tr("%1 inputs")),
             QString::number(exploration.seed));
}

QString RunPage::summary() const {
    const QString counts = session_.exploration()
                               ? explorationSummary()
                               : QString::fromStdString(summaryOf(session_.results(), session_.faults().size()));
    if (session_.isRunning()) {
        const bool shrinks = session_.isShrinking() && countOf(session_.results(), TestResult::Verdict::Failed) > 0;
        return session_.exploration() ? counts : (shrinks ? tr("Shrinking… %1") : tr("Running… %1")).arg(counts);
    }
    if (!session_.trouble().isEmpty()) {
        return tr("The run broke off: %1").arg(session_.trouble());
    }
    return session_.machine() == context_.document.machine() ? counts : tr("%1 · of an earlier model").arg(counts);
}

void RunPage::saveJunit() {
    const QFileInfo model(context_.document.fileName());
    const QString folder = context_.document.isBundled() ? QString() : QFileInfo(context_.document.path()).path();
    offerToSaveJunit(this, QDir(folder).filePath(model.completeBaseName()),
                     printJunit(session_.results(), session_.faults(), model.completeBaseName().toStdString(),
                                session_.exploration() ? &*session_.exploration() : nullptr));
}

void RunPage::showEvent(QShowEvent* /*event*/) {
    details_->shadeDiagram();
}

} // namespace pathfront::inline panels
