#include "ui/panels/path/path_data_view.h"

#include "core/generate/paths/path_data.h"
#include "ui/panels/path/path_lists.h"
#include "ui/panels/steps/steps_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QPlainTextEdit>

namespace pathfront::inline panels {
namespace {

/// With a seed by the genetic algorithm, and otherwise guided.
TestSuite searchForData(const MachineRef& machine, const TransitionPath& path, std::optional<std::uint64_t> seed,
                        const std::stop_token& stop) {
    try {
        const PathData data = seed ? geneticData(machine, path, *seed, kMostGenerations, stop)
                                   : guidedData(std::make_shared<MoveRules>(machine), path, stop);
        TestSuite result = suiteOf(machine, path, data);
        result.options.push_back({"algorithm", {std::string(seed ? "ga" : "guided")}});
        result.seed = seed;
        result.cutShort = stop.stop_requested() && !data.stimuli && data.infeasible.empty();
        return result;
    } catch (const std::exception&) {
        return {.goals = {{.reason = failureMessage().toStdString()}}};
    }
}

} // namespace

PathDataView::PathDataView(const Document& document, Highlight& highlight, Suite& suite, const PathDraft& draft)
    : document_(document), suite_(suite), draft_(draft), method_(new QComboBox),
      seed_(spinBox(0, std::numeric_limits<int>::max(), 1)), tabs_(new QTabWidget),
      verdict_(wordWrapped(shrinkable(plainLabel()))), reason_(new QPlainTextEdit),
      steps_(new StepsView(document, highlight)), simulate_(simulateAction(this)) {
    get_ = makeAction({}, {}, {}, this, &PathDataView::startOrStop);
    add_ = makeAction(themedIcon("add"), tr("Add to Suite"), tr("Keep this test in the suite"), this,
                      [this] { suite_.addAll(result_); });
    tabs_->setAccessibleName(tr("About the path"));
    tabs_->setProperty("inner", true);
    addTab(tabs_, metricsList(draft), tr("Metrics"),
           tr("Measures of the path, which hint at how hard its data is to find"));
    addTab(tabs_, buildResult(), tr("Data"), tr("The inputs that make the machine take this path"));
    applyLayout(this, vbox({buildControls(), {tabs_, 1}}));

    // The list of steps takes its path off the diagram when it is hidden, but the draft's is to stay.
    const auto keepPath = [this, &highlight] {
        if (isVisible() && !steps_->isVisible()) {
            highlight.setPath(draft_.ids());
        }
    };
    connect(&job_, &Task::failed, this, &PathDataView::forget);
    connect(&highlight, &Highlight::pathChanged, this, keepPath, Qt::QueuedConnection);
    connect(&draft, &PathDraft::changed, this, &PathDataView::forget);
    connect(&draft, &PathDraft::changed, this, keepPath);
    connect(&suite, &Suite::changed, this, &PathDataView::refreshActions);
    connect(simulate_, &QAction::triggered, this, [this] { Q_EMIT simulationRequested(result_.tests.front().trace); });
    forget();
}

QLayout* PathDataView::buildControls() {
    method_->addItems({tr("Guided"), tr("Genetic algorithm")});
    describeControl(method_, tr("Method"),
                    tr("Guided finds values or proves that there are none. The genetic algorithm is that of Zhao, "
                       "Harman and Li; it may take long, and proves nothing."));
    seed_->setPrefix(tr("Seed "));
    seed_->hide();
    describeControl(seed_, tr("Seed"), tr("The same seed gives the same values"));
    connect(method_, &QComboBox::currentIndexChanged, this, [this](int index) { seed_->setVisible(index == 1); });
    return hbox({primary(actionButton(get_)), method_, seed_, Stretch()});
}

QWidget* PathDataView::buildResult() {
    reason_->setReadOnly(true);
    reason_->setTabChangesFocus(true);
    describeControl(reason_, tr("Reason"), tr("Why the path has no data"));
    QLayout* row = hbox({{verdict_, 1}, actionButton(simulate_), actionButton(add_)});
    return widgetWith(vbox({row, {steps_, 1}, {reason_, 1}, Stretch()}), {0, 6, 0, 0});
}

void PathDataView::forget() {
    job_.cancel();
    result_ = {};
    steps_->hide();
    reason_->hide();
    verdict_->setText(tr("No data yet"));
    refreshActions();
}

void PathDataView::startOrStop() {
    if (job_.isRunning()) {
        halt_.request_stop();
        return;
    }
    forget();
    halt_ = {};
    const auto seed = method_->currentIndex() == 1 ? std::optional<std::uint64_t>(seed_->value()) : std::nullopt;
    const auto work = [machine = draft_.machine(), path = draft_.path(), seed,
                       halt = halt_](const std::stop_token& cancelled) {
        const std::stop_callback onCancel(cancelled, [source = halt]() mutable { source.request_stop(); });
        return searchForData(machine, path, seed, halt.get_token());
    };
    job_.start(work, [this](TestSuite result) { showResult(std::move(result)); });
    verdict_->setText(tr("Searching…"));
    tabs_->setCurrentIndex(1);
    refreshActions();
}

void PathDataView::showResult(TestSuite result) {
    result_ = std::move(result);
    result_.model = document_.path().toStdString();
    const Goal& goal = result_.goals.front();
    const QString cost = counted(result_.evaluations.value_or(0), tr("%1 evaluation"), tr("%1 evaluations"));
    if (goal.status == GoalStatus::Covered) {
        verdict_->setText(tr("Found in %1").arg(cost));
        steps_->setTrace(result_.tests.front().trace, draft_.machine());
        steps_->show();
    } else {
        verdict_->setText((goal.status == GoalStatus::Infeasible ? tr("Proved infeasible in %1")
                           : goal.status == GoalStatus::Blocked  ? tr("Blocked by a model fault, found in %1")
                           : result_.cutShort                    ? tr("Stopped after %1")
                                                                 : tr("Undecided after %1"))
                              .arg(cost));
        reason_->setPlainText(QString::fromStdString(goal.reason));
        reason_->show();
    }
    refreshActions();
}

void PathDataView::refreshActions() {
    const bool running = job_.isRunning();
    get_->setText(running ? tr("Stop") : tr("Get Data"));
    get_->setIcon(themedIcon(running ? "stop" : "run", Tone::OnAccent));
    get_->setToolTip(running ? tr("Stop searching") : tr("Find inputs that fire exactly this path"));
    get_->setEnabled(!draft_.path().empty());
    simulate_->setEnabled(!result_.tests.empty());
    add_->setEnabled(!result_.tests.empty() && !suite_.contains(result_.tests.front().id));
}

} // namespace pathfront::inline panels
