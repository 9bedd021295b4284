#include "ui/search/front_view.h"

#include "ui/search/front_chart.h"
#include "ui/steps/steps_view.h"
#include "ui/theme/controls.h"
#include "ui/theme/empty_state.h"
#include "ui/theme/icons.h"

#include <QAction>
#include <QEvent>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace pathfront {

FrontView::FrontView(const Document& document, Spotlight& spotlight, Suite& suite)
    : document_(document), suite_(suite), chart_(new FrontChart), name_(headingLabel()), size_(quietLabel()),
      details_(new QStackedWidget), steps_(new StepsView(document, spotlight)), pick_(new QAction(this)),
      simulate_(simulateAction(this)) {
    pick_->setShortcut(Qt::CTRL | Qt::Key_D);

    auto* hint = new EmptyState;
    hint->setMessage(themedIcon("list", Tone::Quiet), tr("Click a point to see its test"),
                     tr("Points on the left are shorter. Higher ones cover more of the transitions that affect the "
                        "target."));
    details_->addWidget(hint);
    details_->addWidget(steps_);
    details_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    details_->setMinimumHeight(90);

    auto* heading = new QHBoxLayout;
    heading->addWidget(shrinkable(name_));
    heading->addWidget(shrinkable(size_), 1);
    heading->addWidget(actionButton(simulate_));
    heading->addWidget(actionButton(pick_));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    layout->addWidget(chart_, 1);
    layout->addLayout(heading);
    layout->addWidget(details_, 1);

    connect(chart_, &FrontChart::chosen, this, &FrontView::choose);
    connect(chart_, &FrontChart::activated, pick_, &QAction::trigger);
    connect(pick_, &QAction::triggered, this, &FrontView::togglePick);
    connect(simulate_, &QAction::triggered, this, [this] { Q_EMIT simulationRequested(choice_->test.trace); });
    connect(&suite, &Suite::changed, this, &FrontView::refreshChart);
    refreshChoice();
}

void FrontView::setFront(const SearchSession::Found& found) {
    if (found.front == found_.front && found.search == found_.search) {
        return;
    }
    const bool grew =
        found.search == found_.search && found.front && found_.front && found.front->target == found_.front->target;
    found_ = found;
    if (!grew) {
        choose(std::nullopt);
    }
    refreshChart();
}

bool FrontView::event(QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        refreshChoice();
    }
    return QWidget::event(event);
}

void FrontView::choose(std::optional<int> index) {
    choice_.reset();
    if (index) {
        choice_ = {testOf(found_.search->machine, *found_.front, *index), found_.front->points[*index]};
    }
    steps_->setTrace(choice_ ? choice_->test.trace : Trace(), choice_ ? found_.search->machine : nullptr);
    details_->setCurrentIndex(choice_ ? 1 : 0);
    refreshChoice();
}

void FrontView::togglePick() {
    if (suite_.contains(choice_->test.id)) {
        suite_.remove({choice_->test.id});
        return;
    }
    const auto& [machine, syntax, options, result] = *found_.search;
    const QString modelFile = document_.isBundled() ? document_.fileName() : document_.path();
    TestSuite search = suiteWithoutTests(machine->model(), modelFile.toStdString(), options, result);
    search.cutShort = search.cutShort || !result.finished;
    suite_.add(choice_->test, std::move(search));
}

void FrontView::refreshChart() {
    std::vector<ChartPoint> points;
    for (std::size_t i = 0; found_.front && i < found_.front->points.size(); ++i) {
        const FrontPoint& point = found_.front->points[i];
        const bool picked =
            !suite_.picks().empty() && suite_.contains(testOf(found_.search->machine, *found_.front, i).id);
        const QString objectives = tr("F1 %L1 · F2 %L2").arg(point.f1, 0, 'f', 3).arg(point.f2, 0, 'f', 3);
        points.push_back({{static_cast<int>(point.stimuli.size()), point.affectingFired},
                          sizeOf(point) + u'\n' + (picked ? tr("%1 · picked").arg(objectives) : objectives),
                          picked});
    }
    chart_->setPoints(std::move(points), found_.front ? found_.front->affectingCount : 0);
    refreshChoice();
}

void FrontView::refreshChoice() {
    const std::optional<int> index = chosenIndex();
    chart_->setSelected(index);
    if (index) {
        // A test is named after its place on the front, which moves as the front grows.
        choice_->test = testOf(found_.search->machine, *found_.front, *index);
        name_->setText(QString::fromStdString(choice_->test.name));
        size_->setText(sizeOf(choice_->point));
    } else if (choice_) {
        name_->setText(tr("Overtaken"));
        size_->setText(tr("The search has since found a better test"));
    } else {
        name_->setText(counted(std::ssize(chart_->points()), tr("%1 test"), tr("%1 tests")));
        size_->setText(tr("on this front"));
    }

    const bool picked = choice_ && suite_.contains(choice_->test.id);
    pick_->setEnabled(choice_ && isVisible());
    simulate_->setEnabled(pick_->isEnabled());
    pick_->setText(picked ? tr("Unpic&k Test") : tr("Pic&k Test"));
    pick_->setIconText(picked ? tr("Picked") : tr("Pick"));
    pick_->setIcon(picked ? themedIcon("check", Tone::Picked) : themedIcon("add"));
    pick_->setToolTip(picked ? tr("Take this test out of the picks") : tr("Keep this test among the picks"));
}

std::optional<int> FrontView::chosenIndex() const {
    if (!choice_) {
        return std::nullopt;
    }
    const std::vector<FrontPoint>& points = found_.front->points;
    const auto point = std::ranges::find(points, choice_->point.stimuli, &FrontPoint::stimuli);
    return point == points.end() ? std::nullopt : std::optional(static_cast<int>(point - points.begin()));
}

QString FrontView::sizeOf(const FrontPoint& point) const {
    return tr("%1 · covers %2 of %3")
        .arg(counted(std::ssize(point.stimuli), tr("%1 input"), tr("%1 inputs")))
        .arg(point.affectingFired)
        .arg(found_.front->affectingCount);
}

} // namespace pathfront
