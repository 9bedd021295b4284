#include "ui/panels/budget/budget_panel.h"

#include "core/generate/budget/budget_suite.h"
#include "core/generate/budget/catch_space.h"
#include "core/generate/fronts/choosing.h"
#include "core/generate/outcome.h"
#include "ui/panels/budget/budget_controls.h"
#include "ui/panels/budget/point_details.h"
#include "ui/panels/front/front_chart.h"
#include "ui/panels/front/search_record.h"
#include "ui/widgets/chart/chart_export.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>
#include <QStackedWidget>
#include <QToolButton>

namespace pathfront::inline panels {
namespace {

std::vector<std::string> testIdsOf(const Suite& suite) {
    std::vector<std::string> ids;
    std::ranges::transform(suite.picks(), std::back_inserter(ids),
                           [](const Suite::Pick& pick) { return pick.test.id; });
    return ids;
}

QString testsAndInputsOf(const BudgetSession::Found& found, const SuitePoint& point) {
    return BudgetPanel::tr("%1 · %2").arg(
        counted(std::ssize(point.tests) + std::ssize(found.request->options.existing), BudgetPanel::tr("%1 test"),
                BudgetPanel::tr("%1 tests")),
        counted(point.inputs, BudgetPanel::tr("%1 input"), BudgetPanel::tr("%1 inputs")));
}

} // namespace

BudgetPanel::BudgetPanel(const SuiteContext& context, BudgetSession& session)
    : context_(context), session_(session), controls_(new BudgetControls(context, session)), pages_(new QStackedWidget),
      advice_(new EmptyState), chart_(new FrontChart(FrontChart::Mouse::Sweeping)),
      budget_(spinBox(0, std::numeric_limits<int>::max(), 0)), share_(headingLabel()), size_(elided(quietLabel())),
      details_(new PointDetails(context.document, context.highlight)), outcome_(wordWrapped(shrinkable(plainLabel()))) {
    setMinimumWidth(26 * fontInfo().pixelSize());
    use_ = makeAction({}, tr("Use as Suite"), {}, this, &BudgetPanel::use);
    frontPage_ = buildFrontPage();
    pages_->addWidget(advice_);
    pages_->addWidget(frontPage_);
    applyLayout(this, vbox({controls_, {pages_, 1}}, 8), kPanelMargins);

    connect(chart_, &FrontChart::swept, this, &BudgetPanel::setBudget);
    connect(chart_, &FrontChart::chosen, this, [this](std::optional<int> index) {
        if (index) {
            setBudget(chart_->points()[*index].at.x());
        }
    });
    connect(chart_, &FrontChart::activated, use_, &QAction::trigger);
    connect(budget_, &QSpinBox::valueChanged, this, &BudgetPanel::setBudget);
    connect(&session, &BudgetSession::changed, this, &BudgetPanel::refresh);
    connect(&using_, &Task::failed, this, &BudgetPanel::refresh);
    connect(&context.suite, &Suite::changed, this, &BudgetPanel::refresh);
    context.document.listen(Document::Replaced | Document::MachineChanged | Document::Compiled, this,
                            &BudgetPanel::refresh);
    context.document.listen(Document::Replaced, this, [this] { followsKnee_ = true; });
    refresh();
}

QWidget* BudgetPanel::buildFrontPage() {
    describeControl(chart_, tr("Front of suites"),
                    tr("Each point is a whole suite. Drag along the chart, or use the arrow keys, to choose one.\n"
                       "Space makes it the suite. The wheel zooms."));
    describeControl(budget_, tr("Budget"), tr("The most inputs that the suite may have in all"));
    budget_->setKeyboardTracking(false);
    budget_->setFixedWidth(fontMetrics().horizontalAdvance(u'0') * 10);
    auto* formats = new QMenu(this);
    for (const QString& suffix : QStringList{"svg", "png", "csv"}) {
        formats->addAction(suffix.toUpper() + u'…', this, [this, suffix] { exportChart(suffix); });
    }
    QToolButton* exporting = textToolButton(tr("Export chart"), tr("Write the front as a picture or a table"));
    exporting->setMenu(formats);
    exporting->setPopupMode(QToolButton::InstantPopup);

    // Whatever appears under the chart, its points must stay where the pointer is.
    QWidget* lower = widgetWith(vbox({hbox({share_, {size_, 1}, actionButton(use_)}), outcome_, {details_, 1}}, 4));
    lower->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    lower->setMinimumHeight(160);
    outcome_->hide();
    return widgetWith(vbox({hbox({quietLabel(tr("At most")),
                                  budget_,
                                  {elided(quietLabel(tr("inputs; or drag along the chart"))), 1},
                                  exporting}),
                            {chart_, 6},
                            {lower, 5}},
                           6));
}

QAction* BudgetPanel::searchAction() const {
    return controls_->searchAction();
}

std::optional<std::size_t> BudgetPanel::chosen() const {
    return session_.found() ? bestPointWithin(session_.found()->front, budget_->value()) : std::nullopt;
}

bool BudgetPanel::isInUse(const SuitePointRef& point) const {
    return point == used_ && testIdsOf(context_.suite) == usedIds_;
}

void BudgetPanel::setBudget(int inputs) {
    const QSignalBlocker once(budget_);
    followsKnee_ = false;
    budget_->setValue(inputs);
    refreshChart();
    refreshChoice();
}

void BudgetPanel::refresh() {
    const BudgetSession::Found* found = session_.found().get();
    if (found == nullptr) {
        using_.cancel();
    }
    if (found == nullptr || found->front.points.empty() || !found->front.failure.empty()) {
        details_->setPoint(nullptr, std::nullopt);
        use_->setEnabled(false);
        advise();
        return;
    }
    if (followsKnee_ && !budget_->hasFocus()) {
        std::vector<std::array<std::int64_t, 2>> places;
        places.reserve(found->front.points.size());
        for (const SuitePointRef& point : found->front.points) {
            places.push_back({point->inputs, point->caught});
        }
        const QSignalBlocker notTheUser(budget_);
        budget_->setValue(found->front.points[kneeOf(places)]->inputs);
    }
    refreshChart();
    refreshChoice();
    pages_->setCurrentWidget(frontPage_);
}

void BudgetPanel::advise() {
    const BudgetSession::Found* found = session_.found().get();
    const QIcon front = themedIcon("front", Tone::Quiet);
    if (!context_.document.machine() && context_.document.isCompiled()) {
        advice_->setMessage(themedIcon("error", Tone::Error), tr("The model has errors"),
                            tr("They are listed under the diagram. Click one to go to it."));
    } else if (found != nullptr && !found->front.failure.empty()) {
        advice_->setMessage(themedIcon("error", Tone::Error), tr("The search could not go on"),
                            QString::fromStdString(found->front.failure));
    } else if (session_.isRunning()) {
        advice_->setMessage(front, tr("Looking for suites…"), tr("The front appears with the first."));
    } else if (found != nullptr) {
        advice_->setMessage(front, tr("Stopped before a suite was found"), tr("Press Find suites to search again."));
    } else if (session_.wasDropped()) {
        advice_->setMessage(front, tr("The model has changed"), tr("Press Find suites for the front of this model."));
    } else {
        advice_->setMessage(
            front, tr("How much testing can you afford?"),
            tr("Press Find suites to chart the best suite of every size: its inputs in all, against "
               "the likely mistakes, or mutants, that it catches. Then drag along the chart to choose."));
    }
    pages_->setCurrentWidget(advice_);
}

void BudgetPanel::refreshChart() {
    const BudgetSession::Found& found = *session_.found();
    FrontPicture picture{.ceiling = found.front.catchable, .countsMutants = true, .budget = budget_->value()};
    for (const SuitePointRef& point : found.front.points) {
        picture.points.push_back({.at = {point->inputs, point->caught},
                                  .details = tr("%1\nCatches %L2 of %L3 mutants")
                                                 .arg(testsAndInputsOf(found, *point))
                                                 .arg(point->caught)
                                                 .arg(found.front.catchable),
                                  .picked = isInUse(point),
                                  .label = point == found.front.whole ? tr("default suite") : QString()});
    }

    chart_->setPicture(std::move(picture));
    chart_->setSelected(chosen());
}

void BudgetPanel::refreshChoice() {
    const BudgetSession::Found& found = *session_.found();
    const std::optional<std::size_t> index = chosen();
    const SuitePointRef point = index ? found.front.points[*index] : nullptr;
    const bool inUse = point && isInUse(point);
    share_->setText(point ? tr("%1 caught").arg(QString::fromStdString(percentText(found.front.shareOf(*point))))
                          : tr("No suite fits"));
    size_->setText(!point ? tr("The smallest has %1")
                                .arg(counted(found.front.points.front()->inputs, tr("%1 input"), tr("%1 inputs")))
                          : testsAndInputsOf(found, *point));
    const bool hasKept =
        std::ranges::all_of(found.request->kept, [this](const std::string& id) { return context_.suite.contains(id); });
    if (!inUse) {
        setTextOrHide(outcome_,
                      hasKept ? QString() : tr("A test that these suites keep has been removed. Find suites again."));
    }
    use_->setEnabled(point && !inUse && hasKept && !using_.isRunning());
    use_->setIconText(inUse ? tr("In use") : tr("Use as suite"));
    use_->setIcon(inUse ? themedIcon("check", Tone::Picked) : themedIcon("add"));
    use_->setToolTip(found.request->kept.empty() ? tr("Make these tests the suite, in place of those that it has")
                                                 : tr("Make the suite of the kept tests and these"));
    details_->setPoint(session_.found(), index);
}

void BudgetPanel::use() {
    followsKnee_ = false;
    const std::shared_ptr<const BudgetSession::Found> found = session_.found();
    const SuitePointRef point = found->front.points[chosen().value()];
    const Document& document = context_.document;
    using_.start(
        [found, point, budget = budget_->value(), file = modelFileOf(document)](const std::stop_token& stop) {
            const SuiteOptions& options = found->request->options;
            return suiteWithin(budget, *found->front.space->machine, file, options,
                               resultAt(found->front, *point, options, stop));
        },
        [this, found, point](TestSuite suite) {
            const std::set<std::string>& kept = found->request->kept;
            const auto replaced = std::ranges::count_if(
                context_.suite.picks(), [&](const Suite::Pick& pick) { return !kept.contains(pick.test.id); });
            context_.suite.replaceTests(std::move(suite), kept);
            used_ = point;
            usedIds_ = testIdsOf(context_.suite);
            refresh();
            setTextOrHide(outcome_, replaced == 0
                                        ? tr("This is now the suite. Run, export or save it in the Suite tab.")
                                        : tr("This is now the suite, in place of %1. Undo takes that back.")
                                              .arg(counted(replaced, tr("%1 test"), tr("%1 tests"))));
        });
    use_->setEnabled(false);
}

void BudgetPanel::exportChart(const QString& suffix) {
    if (!session_.found()) {
        return; // the front went while the menu was open
    }
    const BudgetSession::Found& found = *session_.found();
    QList<QStringList> figures{{"inputs", "tests", "caught", "mutants"}};
    for (const SuitePointRef& point : found.front.points) {
        figures << QStringList{QString::number(point->inputs),
                               QString::number(point->tests.size() + found.request->options.existing.size()),
                               QString::number(point->caught), QString::number(found.front.catchable)};
    }
    askToExportChart(this, QStringLiteral("suites"), suffix, chart_->chart(), figures);
}

} // namespace pathfront::inline panels
