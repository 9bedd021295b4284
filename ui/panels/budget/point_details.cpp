#include "ui/panels/budget/point_details.h"

#include "core/generate/budget/budget_suite.h"
#include "core/generate/budget/catch_space.h"
#include "core/generate/outcome.h"
#include "ui/panels/front/search_record.h"
#include "ui/panels/steps/steps_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/rows_view.h"

#include <QLabel>
#include <QSplitter>
#include <QTabWidget>

namespace pathfront::inline panels {
namespace {

constexpr int kMoreInputs = 10;

Shading transitionsFiredBy(const MachineRef& machine, const SuitePoint& point, std::vector<Inputs> tests) {
    for (const TestPrefix& test : point.tests) {
        tests.emplace_back(test.inputs().begin(), test.inputs().end());
    }
    const Model& model = machine->model();
    std::vector<bool> fired(model.transitions.size());
    for (const Inputs& test : tests) {
        std::ranges::for_each(firedBy(machine, test), [&](FiredTransition each) { fired[each.transition] = true; });
    }
    const std::map<Shade, QString> meanings = {{Shade::Done, PointDetails::tr("Fired")},
                                               {Shade::Partial, PointDetails::tr("Fired from some states")},
                                               {Shade::Missing, PointDetails::tr("Not fired")}};
    Shading shading;
    for (int t = 0; t < model.declaredTransitions(); ++t) {
        const Shade own = fired[t] ? Shade::Done : Shade::Missing;
        Shade& shade = shading.shades.try_emplace(model.transitions[t].id, own).first->second;
        shade = shade == own ? own : Shade::Partial;
    }
    for (const auto& [element, shade] : shading.shades) {
        shading.legend.insert(*meanings.find(shade));
    }
    return shading;
}

} // namespace

struct PointDetails::Description {
    MachineRef machine;
    std::vector<TestCase> tests;
    Shading coverage;
    QString outlook;
    std::vector<RowsView::Row> gains;
    Shading gainers;
};

PointDetails::PointDetails(const Document& document, Highlight& highlight)
    : highlight_(highlight), outlook_(elided(quietLabel())), tabs_(new QTabWidget),
      tests_(new RowsView({tr("Inputs"), tr("Test")})), steps_(new StepsView(document, highlight)),
      gains_(new RowsView({tr("In"), tr("Mistake that would be caught")})) {
    describeControl(tests_, tr("Tests of this suite"),
                    tr("Click a test to see its steps, and its path on the diagram"));
    describeControl(gains_, tr("Mutants gained"), tr("The mutants that this suite misses and the larger one catches"));
    addTab(tabs_, splitterOf(Qt::Vertical, 6, {{tests_, 2}, {steps_, 3}}), tr("Tests"),
           tr("The tests of this suite. The diagram shows what they fire."));
    addTab(tabs_, gains_, tr("Next %1 inputs").arg(kMoreInputs),
           tr("What a slightly larger suite would catch besides"));
    tabs_->setAccessibleName(tr("Details of the suite"));
    tabs_->setProperty("minor", true);
    steps_->hide();
    applyLayout(this, vbox({outlook_, {tabs_, 1}}, 4));
    connect(tests_, &RowsView::rowChosen, this, &PointDetails::showTest);
    connect(tabs_, &QTabWidget::currentChanged, this, &PointDetails::shade);
}

PointDetails::Description PointDetails::describe(const BudgetSession::Found& found, std::size_t point,
                                                 const std::stop_token& stop) {
    const SuiteFront& front = found.front;
    const SuitePoint& own = *front.points[point];
    Description description{front.space->machine, testsAt(front, own, stop),
                            transitionsFiredBy(front.space->machine, own, found.request->options.existing)};
    const std::optional<std::size_t> next = nextPointAfter(front, point, kMoreInputs);
    if (!next) {
        description.outlook = tr("No larger suite was found that catches more");
        return description;
    }
    const SuitePoint& larger = *front.points[*next];
    const Upgrade upgrade = upgradeOf(own, larger);
    description.outlook = tr("%1 would catch %2: %3 gained")
                              .arg(counted(larger.inputs - own.inputs, tr("%1 more input"), tr("%1 more inputs")),
                                   QString::fromStdString(percentText(front.shareOf(larger))),
                                   counted(std::ssize(upgrade.gained), tr("%1 mutant"), tr("%1 mutants"))) +
                          (upgrade.lost > 0 ? tr(", %L1 lost").arg(upgrade.lost) : QString());
    description.gainers.legend[Shade::Key] = tr("Has mutants that the larger suite adds");
    for (const int index : upgrade.gained) {
        const Mutant& mutant = front.space->mutants[index];
        description.gains.push_back({{QString::fromStdString(mutant.owner), QString::fromStdString(mutant.change)}});
        description.gainers.shades[mutant.element] = Shade::Key;
    }
    return description;
}

void PointDetails::setPoint(std::shared_ptr<const BudgetSession::Found> found, std::optional<std::size_t> point) {
    found_ = std::move(found);
    point_ = point;
    if (!point_) {
        job_.cancel();
        described_ = {};
        adopt(nullptr);
    }
    catchUp();
}

PointDetails::Subject PointDetails::subject() const {
    const SuiteFront& front = found_->front;
    const std::optional<std::size_t> next = nextPointAfter(front, *point_, kMoreInputs);
    return {front.points[*point_], next ? front.points[*next] : nullptr, front.defaultSuite != nullptr,
            front.catchable};
}

void PointDetails::catchUp() {
    if (!point_ || !isVisible() || job_.isRunning() || subject() == described_) {
        return;
    }
    described_ = subject();
    job_.start(
        [found = found_, point = *point_](const std::stop_token& stop) {
            return std::make_shared<const Description>(describe(*found, point, stop));
        },
        [this](std::shared_ptr<const Description> description) {
            adopt(std::move(description));
            catchUp();
        });
}

void PointDetails::adopt(std::shared_ptr<const Description> description) {
    const bool hasSameTests = description && description_ && description->tests == description_->tests;
    description_ = std::move(description);
    if (!hasSameTests) {
        std::vector<RowsView::Row> rows;
        for (const TestCase& test : description_ ? description_->tests : std::span<const TestCase>()) {
            rows.push_back({{QString::number(test.trace.steps.size()), QString::fromStdString(test.name)}});
        }
        tests_->setRows(std::move(rows));
        steps_->hide();
    }
    outlook_->setText(description_ ? description_->outlook : QString());
    gains_->setRows(description_ ? description_->gains : std::vector<RowsView::Row>());
    shade();
}

void PointDetails::showTest(std::optional<int> row) {
    if (row) {
        steps_->setTrace(description_->tests[*row].trace, description_->machine);
    }
    steps_->setVisible(row.has_value());
    shade();
}

// A selected test has the diagram to itself.
void PointDetails::shade() {
    if (isVisible()) {
        highlight_.setShading(!description_ || steps_->isVisible() ? Shading()
                              : gains_->isVisible()                ? description_->gainers
                                                                   : description_->coverage);
    }
}

void PointDetails::showEvent(QShowEvent* /*event*/) {
    shade();
    catchUp();
}

void PointDetails::hideEvent(QHideEvent* /*event*/) {
    highlight_.setShading({});
}

} // namespace pathfront::inline panels
