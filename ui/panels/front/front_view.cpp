#include "ui/panels/front/front_view.h"

#include "core/generate/fronts/observability.h"
#include "core/model/name_table.h"
#include "ui/panels/front/choice_bar.h"
#include "ui/panels/front/chosen_test.h"
#include "ui/panels/front/comparison.h"
#include "ui/panels/front/front_figures.h"
#include "ui/panels/front/mutant_shares.h"
#include "ui/panels/front/timeline.h"
#include "ui/panels/steps/steps_view.h"
#include "ui/widgets/chart/chart_export.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QStackedWidget>

namespace pathfront::inline panels {

FrontView::FrontView(const Document& document, Highlight& highlight, Suite& suite)
    : highlight_(highlight), suite_(suite), rules_(new ChoiceBar), menu_(new ChartMenu(this)), chart_(new FrontChart),
      chosen_(new ChosenTest(document, suite)), tabs_(new QTabWidget), stepsPage_(new QStackedWidget),
      steps_(new StepsView(document, highlight)),
      table_(
          new RowsView({tr("Test"), tr("Inputs"), tr("Covers"), tr("F1"), tr("F2"), tr("Mutants %"), tr("Found by")})),
      comparison_(new Comparison(highlight)), timeline_(new Timeline), shares_(new MutantShares(this)) {
    buildLayout();
    connectParts();
    menu_->menuAction()->setEnabled(false);
}

void FrontView::buildLayout() {
    auto* hint = new EmptyState(themedIcon("list", Tone::Quiet), tr("Click a point to see its test"),
                                tr("Points on the left are shorter. Higher ones are more thorough."));
    hint->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored); // the chart needs the room more
    stepsPage_->addWidget(hint);
    stepsPage_->addWidget(steps_);
    describeControl(table_, tr("Tests on the front"), tr("The chart's points. Click a heading to sort them."));

    addTab(tabs_, stepsPage_, tr("Steps"), tr("The inputs and outputs of the chosen test"));
    addTab(tabs_, table_, tr("Table"), tr("All the tests on this front"));
    addTab(tabs_, comparison_, tr("Compare"), tr("What a longer test adds"));
    addTab(tabs_, timeline_, tr("History"), tr("Replay how the search found this front"));
    tabs_->setAccessibleName(tr("Details"));
    tabs_->setProperty("minor", true);
    tabs_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    // Whatever appears under the chart, its points must stay where the pointer is.
    QWidget* lower = widgetWith(vbox({chosen_, {tabs_, 1}}));
    lower->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    lower->setMinimumHeight(140);

    QToolButton* options = textToolButton(tr("Chart"), tr("Axes, dominated candidates, earlier runs, zoom and export"));
    options->setMenu(menu_);
    options->setPopupMode(QToolButton::InstantPopup);
    applyLayout(this, vbox({hbox({{rules_, 1}, options}), {chart_, 5}, {lower, 6}}, 6));
}

void FrontView::connectParts() {
    const auto chooseFreely = [this](std::optional<int> index) {
        rules_->release();
        choose(index);
    };
    connect(chart_, &FrontChart::chosen, this, chooseFreely);
    connect(table_, &RowsView::rowChosen, this, chooseFreely);
    connect(rules_, &ChoiceBar::ruleChosen, this,
            [this](const ChoiceRule& rule) { choose(found_.front ? rule(*found_.front) : std::nullopt); });
    connect(chart_, &FrontChart::compared, this, &FrontView::compareWith);
    connect(chart_, &FrontChart::hovered, this, &FrontView::preview);
    connect(chart_, &FrontChart::activated, chosen_->pickAction(), &QAction::trigger);
    connect(table_, &RowsView::doubleClicked, chosen_->pickAction(), &QAction::trigger);
    connect(chosen_, &ChosenTest::simulationRequested, this, &FrontView::simulationRequested);
    connect(chosen_, &ChosenTest::changed, this, [this] {
        const TestCase* test = chosen_->test();
        beforePreview_.reset();
        steps_->setTrace(test != nullptr ? test->trace : Trace(), test != nullptr ? found_.search->machine : nullptr);
        stepsPage_->setCurrentIndex(test != nullptr ? 1 : 0);
        refreshChoice();
    });
    connect(tabs_, &QTabWidget::currentChanged, this, [this] {
        tabBeforeReplay_ = nullptr;
        if (tabs_->currentWidget() != timeline_) {
            timeline_->skip();
        }
        refreshChoice();
    });
    connect(timeline_, &Timeline::momentChanged, this, &FrontView::refreshChart);
    connect(timeline_, &Timeline::ended, this, [this] {
        if (tabBeforeReplay_ != nullptr) {
            tabs_->setCurrentWidget(std::exchange(tabBeforeReplay_, nullptr));
        }
    });
    connect(menu_, &ChartMenu::changed, this, [this] {
        timeline_->setRuns(runs());
        refreshChart();
    });
    connect(menu_, &ChartMenu::zoomRequested, this,
            [this](double factor) { factor > 0 ? chart_->zoomBy(factor) : chart_->resetZoom(); });
    connect(menu_, &ChartMenu::exportRequested, this, &FrontView::exportChart);
    connect(shares_, &MutantShares::changed, this, &FrontView::refreshPoints);
    connect(&suite_, &Suite::changed, this, &FrontView::refreshPoints);
}

QList<QAction*> FrontView::menuActions() const {
    return chosen_->menuActions() << menu_->menuAction();
}

void FrontView::setFront(const FoundFront& found, const std::vector<FoundFront>& earlier) {
    if (found == found_ && earlier == earlier_) {
        return;
    }
    const bool grew =
        found.search == found_.search && found.front && found_.front && found.front->target == found_.front->target;
    if (!grew) {
        rules_->release();
        choose(std::nullopt);
        weak_.clear();
        chart_->resetZoom();
    }
    if (found.front != found_.front) {
        compared_.reset();
    }
    found_ = found;
    earlier_ = earlier;
    menu_->setEarlierRuns(earlier);
    chosen_->follow(found);
    timeline_->setRuns(runs());
    shares_->follow(found.front && found.front->mutants ? FoundFront() : found);
    flagPoints();
    refreshPoints();
}

void FrontView::choose(std::optional<int> index) {
    timeline_->skip();
    compared_.reset();
    // A click may be on a point of a front that has since changed or gone.
    const bool exists = index && found_.hasPoints() && *index < std::ssize(found_.front->points);
    chosen_->choose(found_, exists ? index : std::nullopt);
}

void FrontView::introduce() {
    if (menu_->playsNewSearches()) {
        QWidget* before = tabs_->currentWidget();
        tabs_->setCurrentWidget(timeline_);
        tabBeforeReplay_ = before;
        timeline_->playFromStart();
    }
}

void FrontView::showEvent(QShowEvent* /*event*/) {
    menu_->menuAction()->setEnabled(true);
    refreshChoice();
}

void FrontView::hideEvent(QHideEvent* /*event*/) {
    menu_->menuAction()->setEnabled(false);
    beforePreview_.reset();
    highlight_.setPath({});
}

std::vector<FoundFront> FrontView::runs() const {
    if (!found_.hasPoints()) {
        return {};
    }
    std::vector<FoundFront> runs = menu_->overlaidRuns();
    runs.insert(runs.begin(), found_);
    return runs;
}

void FrontView::compareWith(int index) {
    compared_ = index;
    tabs_->setCurrentWidget(comparison_);
    refreshComparison();
}

void FrontView::flagPoints() {
    if (!found_.hasPoints()) {
        flagging_.cancel();
        return;
    }
    flagging_.start(
        [machine = found_.search->machine, front = found_.front](const std::stop_token& stop) {
            const ObservabilityCheck observability(machine, front->target);
            std::vector<std::vector<Stimulus>> weak;
            for (const FrontPoint& point : front->points) {
                if (!stop.stop_requested() && !observability.shows(point.stimuli)) {
                    weak.push_back(point.stimuli);
                }
            }
            return weak;
        },
        [this](std::vector<std::vector<Stimulus>> weak) {
            if (weak != weak_) {
                weak_ = std::move(weak);
                refreshPoints();
            }
        });
}

void FrontView::refreshPoints() {
    points_ = found_.front ? chartPointsOf(*found_.front) : std::vector<ChartPoint>();
    std::vector<RowsView::Row> rows;
    for (std::size_t i = 0; i < points_.size(); ++i) {
        const FrontPoint& found = found_.front->points[i];
        const std::string target = found_.targetName().toStdString();
        // Telling whether a point is picked takes a replay, which few are worth.
        const bool likely = std::ranges::any_of(suite_.picks(), [&](const Suite::Pick& pick) {
            return pick.test.target == target && pick.test.f2.value_or(found.f2) == found.f2;
        });
        ChartPoint& point = points_[i];
        point.picked = likely && suite_.contains(testOf(found_.search->machine, *found_.front, i).id);
        point.flagged = std::ranges::find(weak_, found.stimuli) != weak_.end();
        const std::optional<int> mutants = found_.front->mutants;
        point.mutants = mutants ? 100.0 * found.caught / std::max(*mutants, 1) : shares_->percentOf(found);
        const QString caught = point.mutants ? QString::number(*point.mutants, 'f', 1) : QString();
        point.details += point.mutants ? tr("\nCatches %1% of the model's mutants").arg(caught) : QString();
        point.details += point.flagged ? tr("\nIts outputs do not show that the target did its work.") : QString();
        rows.push_back({{found_.pointName(i), QString::number(point.at.x()), QString::number(found.affectingFired),
                         QString::number(found.f1, 'f', 3), QString::number(found.f2, 'f', 3), caught,
                         QString::fromStdString(nameIn(kFoundByNames, found.foundBy))},
                        point.picked    ? themedIcon("check", Tone::Picked)
                        : point.flagged ? themedIcon("warning", Tone::Warning)
                                        : themedIcon("front", Tone::Quiet)});
    }
    table_->setRows(std::move(rows));
    refreshChart();
    refreshChoice();
}

void FrontView::refreshChart() {
    FrontPicture picture{.points = points_, .paperAxes = menu_->usesPaperAxes()};
    const std::optional<std::int64_t> moment = timeline_->moment();
    if (found_.hasPoints()) {
        picture.countsMutants = found_.front->mutants.has_value();
        picture.paperAxes = picture.paperAxes && !picture.countsMutants;
        picture.ceiling = found_.front->ceiling();
        picture.label = runLabel(found_.search->options);
        if (moment) {
            picture.past = chartPointsAt(*found_.front, *moment);
        }
        if (menu_->showsDominated()) {
            picture.dominated = dominatedAt(*found_.front, moment.value_or(INT64_MAX));
        }
        for (const auto& [search, front] : menu_->overlaidRuns()) {
            picture.others.push_back({runLabel(search->options), chartPointsOf(*front)});
        }
    }
    chart_->setPicture(std::move(picture));
}

void FrontView::refreshChoice() {
    chart_->setSelected(chosen_->index());
    table_->selectRow(chosen_->index());
    refreshComparison();
    // The steps highlight their own path. A comparison has its shading, which a path would dim.
    if (isVisible() && !steps_->isVisible() && !beforePreview_) {
        highlightPoint(comparison_->isVisible() ? std::nullopt : chosen_->index());
    }
}

void FrontView::refreshComparison() {
    const std::optional<int> index = chosen_->index();
    if (!index || !comparison_->isVisible() || points_.size() < 2) {
        chart_->setCompared(std::nullopt);
        comparison_->clear();
        return;
    }
    const int neighbour = *index > 0 ? *index - 1 : 1;
    const int other = compared_.value_or(neighbour);
    chart_->setCompared(other);
    other == *index ? comparison_->clear()
                    : comparison_->compare(found_, std::min(*index, other), std::max(*index, other));
}

void FrontView::preview(std::optional<int> index) {
    if (index && index != chosen_->index()) {
        if (!beforePreview_) {
            beforePreview_.emplace(highlight_.path(), highlight_.numbers(), highlight_.step());
        }
        highlightPoint(index);
    } else if (const auto before = std::exchange(beforePreview_, std::nullopt)) {
        const auto& [path, numbers, step] = *before;
        highlight_.setPath(path, numbers);
        highlight_.setStep(step);
    }
}

void FrontView::highlightPoint(std::optional<int> index) {
    std::vector<ElementId> path;
    std::vector<int> numbers;
    if (index) {
        for (const auto [transition, input] : firedBy(found_.search->machine, found_.front->points[*index].stimuli)) {
            if (const Transition& fired = found_.search->machine->model().transitions[transition]; !fired.hidden) {
                path.push_back(fired.id);
                numbers.push_back(input);
            }
        }
    }
    highlight_.setPath(std::move(path), std::move(numbers));
}

void FrontView::exportChart(ChartMenu::Subject subject, const QString& suffix) {
    if (!found_.hasPoints()) {
        return; // the front went while the menu was open
    }
    timeline_->skip();
    if (subject == ChartMenu::Subject::Front) {
        askToExportChart(this, found_.targetName() + "-front", suffix, chart_->chart(),
                         figuresOf(runs(), menu_->showsDominated()));
    } else {
        askToExportChart(this, found_.targetName() + "-hypervolume", suffix, timeline_->curves(), timeline_->figures());
    }
}

} // namespace pathfront::inline panels
