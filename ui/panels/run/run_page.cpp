#include "ui/panels/run/run_page.h"

#include "core/io/files.h"
#include "core/model/input_error.h"
#include "core/system/run_reports.h"
#include "ui/panels/run/adapter_bar.h"
#include "ui/panels/run/result_details.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table_model.h"

#include <QCoreApplication>
#include <QDir>
#include <QHeaderView>
#include <QStackedLayout>

namespace pathfront::inline panels {
namespace {

/// A row for each test of a run.
class RunResultsModel : public TableModel {
    Q_DECLARE_TR_FUNCTIONS(RunResultsModel)

public:
    enum Column { TestName, Outcome };

    RunResultsModel(const RunSession& session, QObject* parent)
        : TableModel({tr("Test"), tr("Result")}, parent), session_(session) {
        connect(&session, &RunSession::aboutToReset, this, &RunResultsModel::beginResetModel);
        connect(&session, &RunSession::reset, this, &RunResultsModel::endResetModel);
        connect(&session, &RunSession::resultChanged, this,
                [this](int row) { Q_EMIT dataChanged(index(row, TestName), index(row, Outcome)); });
    }

private:
    int rows() const override { return static_cast<int>(session_.results().size()); }

    QString text(int row, int column) const override {
        const TestResult& result = session_.results()[row];
        if (column == TestName) {
            return QString::fromStdString(result.name);
        }
        switch (result.verdict) {
        case TestResult::Verdict::NotRun: return tr("not run");
        case TestResult::Verdict::Passed: return tr("passed");
        case TestResult::Verdict::Stale: return tr("stale");
        case TestResult::Verdict::Inconclusive: return tr("inconclusive");
        case TestResult::Verdict::Failed: break;
        }
        const std::size_t step = result.failure->step;
        QStringList parts{step == 0 ? tr("failed at the reset") : tr("failed at step %1").arg(step)};
        if (result.shrunk && result.shrunk->trace.steps.size() < step) {
            parts << tr("shrunk to %1").arg(result.shrunk->trace.steps.size());
        }
        if (result.flaky) {
            parts << tr("flaky");
        }
        return parts.join(QStringLiteral(" · "));
    }

    bool isQuiet(int row, int column) const override {
        return column == Outcome && session_.results()[row].verdict == TestResult::Verdict::NotRun;
    }

    QVariant icon(int row) const override {
        switch (session_.results()[row].verdict) {
        case TestResult::Verdict::Passed: return themedIcon("check", Tone::Picked);
        case TestResult::Verdict::Failed: return themedIcon("error", Tone::Error);
        case TestResult::Verdict::Inconclusive:
        case TestResult::Verdict::Stale: return themedIcon("warning", Tone::Warning);
        default: return themedIcon("waiting", Tone::Quiet);
        }
    }

    const RunSession& session_;
};

} // namespace

RunPage::RunPage(const SuiteContext& context)
    : context_(context), session_(context.document), run_(makeAction({}, {}, {}, this, &RunPage::startOrStop)),
      adapter_(new AdapterBar(context.document, run_)), pages_(new QStackedLayout), summary_(elided(plainLabel())),
      list_(new QTreeView), details_(new RunResultDetails(context, session_)) {
    applyLayout(this, vbox({adapter_, {pages_, 1}}), kPageMargins);
    pages_->addWidget(
        new EmptyState(themedIcon("run", Tone::Quiet), tr("Test your real system"),
                       tr("Export the tests as code, and fill in the adapter. Then enter the command that starts the "
                          "bridge beside it, such as python3 NAME_bridge.py, and press Run.")));
    pages_->addWidget(buildResults());

    run_->setShortcut(Qt::Key_F8);
    connect(adapter_, &AdapterBar::commandEntered, this, [this] {
        if (!session_.isRunning()) {
            run_->trigger();
        }
    });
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
    showAsTable(list_, new RunResultsModel(session_, list_), tr("Results"),
                tr("Select a test to see its steps, and where it failed"));
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(RunResultsModel::TestName, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(RunResultsModel::Outcome, QHeaderView::ResizeToContents);
    saveJunit_ = makeAction({}, tr("Save JUnit…"), tr("Write the results as JUnit XML"), this, &RunPage::saveJunit);
    saveJunit_->setIconText(saveJunit_->text()); // newer Qt would drop the ellipsis
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, details_, [this] {
        details_->present(list_->selectionModel()->selectedRows().value(0).row());
        refresh();
    });

    list_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    details_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    return widgetWith(vbox({hbox({{summary_, 1}, actionButton(saveJunit_)}), {list_, 1}, {details_, 2}}));
}

void RunPage::pointOut(int row) {
    if (!list_->selectionModel()->hasSelection()) {
        list_->setCurrentIndex(list_->model()->index(row, 0));
        list_->parentWidget()->layout()->activate(); // the details have just taken most of the room
        list_->scrollTo(list_->currentIndex());
    }
}

void RunPage::startOrStop() {
    if (session_.isRunning()) {
        session_.stop();
        return;
    }
    context_.suite.commitTyping();
    const AdapterOptions options = adapter_->takeOptions();
    if (options.command.empty()) {
        // Once whoever else follows the action has brought this page forward.
        QTimer::singleShot(0, adapter_, qOverload<>(&QWidget::setFocus));
    } else if (context_.document.machine()) {
        session_.start(context_.suite.contents(), {options});
    }
}

void RunPage::refresh() {
    const bool running = session_.isRunning();
    run_->setText(running ? tr("Stop the S&uite") : tr("Run the S&uite"));
    run_->setIconText(running ? tr("Stop") : tr("Run"));
    run_->setIcon(themedIcon(running ? "stop" : "run"));
    run_->setToolTip(running ? tr("End the adapter, and keep the results so far")
                             : tr("Run the suite against your system, and shrink what fails"));
    run_->setEnabled(running || (context_.document.machine() && !context_.suite.picks().empty()));
    adapter_->setLocked(running);
    saveJunit_->setEnabled(!running);
    pages_->setCurrentIndex(session_.results().empty() ? 0 : 1);
    details_->setVisible(list_->selectionModel()->hasSelection());
    summary_->setText(summary());
    summary_->setToolTip(plainToolTip(summary_->text()));
    // A few results leave the room to the failure.
    const int rows = static_cast<int>(session_.results().size());
    const int needed = list_->header()->sizeHint().height() + rows * list_->sizeHintForRow(0) + 2 * list_->frameWidth();
    list_->setMaximumHeight(details_->isHidden() || rows == 0 ? QWIDGETSIZE_MAX : needed);
}

QString RunPage::summary() const {
    const QString counts = QString::fromStdString(summaryOf(session_.results(), session_.faults().size()));
    if (session_.isRunning()) {
        const bool shrinks = session_.isShrinking() && countOf(session_.results(), TestResult::Verdict::Failed) > 0;
        return (shrinks ? tr("Shrinking… %1") : tr("Running… %1")).arg(counts);
    }
    if (!session_.trouble().isEmpty()) {
        return tr("The run broke off: %1").arg(session_.trouble());
    }
    return session_.machine() == context_.document.machine() ? counts : tr("%1 · of an earlier model").arg(counts);
}

void RunPage::saveJunit() {
    const QFileInfo model(context_.document.fileName());
    const QString folder = context_.document.isBundled() ? QString() : QFileInfo(context_.document.path()).path();
    const QString title = tr("Save JUnit XML");
    const QString path = askWhereToSave(this, title, QDir(folder).filePath(model.completeBaseName() + "-results.xml"),
                                        QStringLiteral("xml"), tr("JUnit XML (*.xml)"));
    if (path.isEmpty()) {
        return;
    }
    try {
        writeFile(path, printJunit(session_.results(), session_.faults(), model.completeBaseName().toStdString()));
    } catch (const InputError& error) {
        showMessage(this, title, QString::fromUtf8(error.what()));
    }
}

void RunPage::showEvent(QShowEvent* /*event*/) {
    if (details_->isHidden()) {
        context_.highlight.setShading({});
    }
}

} // namespace pathfront::inline panels
