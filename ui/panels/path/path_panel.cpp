#include "ui/panels/path/path_panel.h"

#include "ui/panels/path/path_data_view.h"
#include "ui/panels/path/path_lists.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/icons.h"

#include <QAction>
#include <QLineEdit>
#include <QSplitter>
#include <QStackedLayout>
#include <QTabWidget>
#include <QToolButton>
#include <QVBoxLayout>

#include <cmath>

namespace pathfront::inline panels {
namespace {

/// Two digits are already more than the prediction can promise.
QString roughly(double count) {
    constexpr double kLargestSpelledOut = 1e12;
    const double rounded = QString::number(std::max(count, 1.0), 'e', 1).toDouble();
    return rounded < kLargestSpelledOut ? QLocale().toString(rounded, 'f', 0) : QLocale().toString(rounded, 'e', 1);
}

} // namespace

PathPanel::PathPanel(const Document& document, Highlight& highlight, Suite& suite)
    : highlight_(highlight), draft_(new PathDraft(document, this)), pages_(new QStackedLayout), names_(new QLineEdit),
      remark_(shrinkable(quietLabel())), cost_(shrinkable(plainLabel())),
      takeBack_(new QAction(themedIcon("step-back"), tr("Step Back"), this)),
      clear_(new QAction(themedIcon("reset"), tr("Clear Path"), this)) {
    auto* empty = new EmptyState;
    empty->setMessage(themedIcon("warning", Tone::Quiet), tr("The model cannot run yet"),
                      tr("Mend the errors listed under Problems, and the path comes back."));
    auto* found = new PathDataView(document, highlight, suite, *draft_);
    pages_->addWidget(empty);
    pages_->addWidget(buildControls(found));
    (new QVBoxLayout(this))->addLayout(pages_);
    layout()->setContentsMargins(12, 12, 12, 12);

    connect(found, &PathDataView::simulationRequested, this, &PathPanel::simulationRequested);
    connect(draft_, &PathDraft::changed, this, &PathPanel::showPath);
    connect(draft_, &PathDraft::refused, this, &PathPanel::showRemark);
    connect(takeBack_, &QAction::triggered, draft_, &PathDraft::takeBack);
    connect(clear_, &QAction::triggered, this, [this] { draft_->set({}); });
    connect(names_, &QLineEdit::editingFinished, this, [this] {
        if (names_->isModified() && draft_->machine()) {
            draft_->read(names_->text());
        }
    });
    showPath();
}

QLayout* PathPanel::buildPathRow() {
    names_->setPlaceholderText(tr("Click transitions on the diagram, or type their names"));
    names_->setMaxLength(std::numeric_limits<int>::max());
    describeControl(names_, tr("Path"), tr("Transitions from the initial state on, parted by commas"));
    takeBack_->setShortcut(Qt::ALT | Qt::Key_Left);
    takeBack_->setToolTip(tr("Take back the last transition (Alt+Left)"));
    clear_->setToolTip(tr("Start again from the initial state"));
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    row->addWidget(names_, 1);
    for (QAction* action : {takeBack_, clear_}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAccessibleName(action->text());
        row->addWidget(button);
    }
    return row;
}

QWidget* PathPanel::buildControls(QWidget* data) {
    remark_->setWordWrap(true);
    cost_->setWordWrap(true);
    cost_->setToolTip(plainToolTip(tr("From the one metric that fitted a cost study best, so an order of magnitude at "
                                      "best. Run the cost study to fit it to your own models.")));
    auto* offers = new QTabWidget;
    offers->setAccessibleName(tr("Ways to build the path"));
    offers->setProperty("inner", true);
    offers->setTabToolTip(offers->addTab(nextTransitionsList(*draft_), tr("Next Transition")),
                          tr("Extend the path by one transition"));
    offers->setTabToolTip(offers->addTab(completePathsList(*draft_), tr("Complete Paths")),
                          tr("Choose among whole paths"));
    auto* parts = new QSplitter(Qt::Vertical);
    parts->setChildrenCollapsible(false);
    parts->setHandleWidth(8);
    parts->setProperty("gap", true);
    parts->addWidget(offers);
    parts->addWidget(data);
    parts->setSizes({3500, 6500});

    auto* controls = new QWidget;
    auto* column = new QVBoxLayout(controls);
    column->setContentsMargins({});
    column->addLayout(buildPathRow());
    column->addWidget(remark_);
    column->addWidget(parts, 1);
    column->addWidget(cost_);
    return controls;
}

void PathPanel::append(ElementId transition) {
    draft_->append(transition);
}

void PathPanel::setCostModel(const CostModel& fitted) {
    fitted_ = fitted;
    showCost();
}

void PathPanel::showPath() {
    const MachineRef& machine = draft_->machine();
    pages_->setCurrentIndex(machine ? 1 : 0);
    takeBack_->setEnabled(!draft_->path().empty());
    clear_->setEnabled(!draft_->path().empty());
    if (machine) {
        names_->setText(QString::fromStdString(printPath(machine->model(), draft_->path())));
        showRemark();
    }
    showCost();
}

void PathPanel::showRemark() {
    const QString state = QString::fromStdString(draft_->machine()->model().states[draft_->end()].name);
    const QString length = counted(std::ssize(draft_->path()), tr("%1 transition"), tr("%1 transitions"));
    const QString place =
        draft_->path().empty() ? tr("The path starts in %1.").arg(state) : tr("%1, ending in %2.").arg(length, state);
    remark_->setText(place + u' ' + draft_->remark());
}

void PathPanel::showCost() {
    cost_->setVisible(!draft_->path().empty());
    if (!draft_->path().empty()) {
        const double cost =
            fitted_.value_or(CostModel()).predict(metricsOf(draft_->machine()->model(), draft_->path()));
        cost_->setText((fitted_ ? tr("Genetic algorithm: about %1 evaluations, by your cost study")
                                : tr("Genetic algorithm: about %1 evaluations predicted"))
                           .arg(roughly(cost)));
    }
}

void PathPanel::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    highlight_.setPath(draft_->ids());
    Q_EMIT shownChanged(true);
}

void PathPanel::hideEvent(QHideEvent* event) {
    QWidget::hideEvent(event);
    highlight_.setPath({});
    Q_EMIT shownChanged(false);
}

} // namespace pathfront::inline panels
