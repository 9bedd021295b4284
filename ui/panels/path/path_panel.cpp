#include "ui/panels/path/path_panel.h"

#include "ui/panels/path/path_data_view.h"
#include "ui/panels/path/path_lists.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QLineEdit>
#include <QStackedLayout>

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
      remark_(wordWrapped(shrinkable(quietLabel()))), cost_(wordWrapped(shrinkable(plainLabel()))) {
    auto* found = new PathDataView(document, highlight, suite, *draft_);
    applyLayout(this, vbox({pages_}), kPanelMargins);
    pages_->addWidget(new EmptyState(themedIcon("warning", Tone::Quiet), tr("The model cannot run yet"),
                                     tr("Mend the errors listed under Problems, and the path comes back.")));
    pages_->addWidget(buildControls(found));

    connect(found, &PathDataView::simulationRequested, this, &PathPanel::simulationRequested);
    connect(draft_, &PathDraft::changed, this, &PathPanel::showPath);
    connect(draft_, &PathDraft::refused, this, &PathPanel::showRemark);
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
    takeBack_ = makeAction(themedIcon("step-back"), tr("Step Back"), tr("Take back the last transition (Alt+Left)"),
                           draft_, &PathDraft::takeBack);
    takeBack_->setShortcut(Qt::ALT | Qt::Key_Left);
    clear_ = makeAction(themedIcon("reset"), tr("Clear Path"), tr("Start again from the initial state"), this,
                        [this] { draft_->set({}); });
    return hbox({{names_, 1}, actionToolButton(takeBack_), actionToolButton(clear_)}, 2);
}

QWidget* PathPanel::buildControls(QWidget* data) {
    cost_->setToolTip(plainToolTip(tr("From the one metric that fitted a cost study best, so an order of magnitude at "
                                      "best. Run the cost study to fit it to your own models.")));
    auto* offers = new QTabWidget;
    offers->setAccessibleName(tr("Ways to build the path"));
    offers->setProperty("inner", true);
    addTab(offers, nextTransitionsList(*draft_), tr("Next Transition"), tr("Extend the path by one transition"));
    addTab(offers, completePathsList(*draft_), tr("Complete Paths"), tr("Choose among whole paths"));
    QSplitter* parts = splitterOf(Qt::Vertical, 8, {{offers, 3500}, {data, 6500}});
    return widgetWith(vbox({buildPathRow(), remark_, {parts, 1}, cost_}));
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
    const QString state = draft_->endText();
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

void PathPanel::showEvent(QShowEvent* /*event*/) {
    highlight_.setPath(draft_->ids());
    Q_EMIT shownChanged(true);
}

void PathPanel::hideEvent(QHideEvent* /*event*/) {
    highlight_.setPath({});
    Q_EMIT shownChanged(false);
}

} // namespace pathfront::inline panels
