#include "ui/panels/suite/cover_bar.h"

#include "core/generate/complete/complete_suite.h"
#include "ui/panels/run/example_systems.h"
#include "ui/panels/suite/goal_status_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>

namespace pathfront::inline panels {

CoverBar::CoverBar(const SuiteContext& context)
    : context_(context), criteria_(new QComboBox), cap_(spinBox(0, 99'999, 0)),
      negative_(new QCheckBox(tr("Negative tests"))), progress_(new QProgressBar), headline_(shrinkable(plainLabel())),
      summary_(plainLabel()), extraGoals_(elided(quietLabel())), faults_(wordWrapped(shrinkable(plainLabel()))),
      extraStates_(spinBox(0, CompleteSuiteOptions::kMostExtraStates, 0)), margin_(spinBox(0, 3'600'000, 0)),
      guarantee_(wordWrapped(shrinkable(plainLabel()))) {
    guarantee_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    extraStates_->setPrefix(tr("Extra states: "));
    describeControl(extraStates_, tr("Extra states"),
                    tr("How many states more than the model a wrong system may have, and still be caught"));
    margin_->setPrefix(tr("Margin: "));
    margin_->setSuffix(tr(" ms"));
    margin_->setSpecialValueText(tr("No margin"));
    margin_->setSingleStep(10);
    margin_->setKeyboardTracking(false);
    describeControl(margin_, tr("Margin"),
                    tr("How far every input keeps from each deadline, for a system with a real clock"));
    faults_->setProperty("notice", true);
    QFont bold = headline_->font();
    bold.setBold(true);
    headline_->setFont(bold);
    faults_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    for (const auto& [criterion, name] : criterionNames()) {
        criteria_->addItem(titleOf(criterion), static_cast<int>(criterion));
        criteria_->setItemData(criteria_->count() - 1, explanationOf(criterion), Qt::ToolTipRole);
    }
    describeControl(criteria_, tr("Criterion"), tr("What the suite should cover"));
    cap_->setPrefix(tr("≤ "));
    cap_->setSpecialValueText(tr("Any length"));
    describeControl(cap_, tr("Longest test"), tr("The most inputs that a new test may have; 0 for any number"));
    describeControl(negative_, tr("Negative tests"),
                    tr("Also send, in each state, the inputs that it must ignore, and expect no output"));
    everything_ =
        makeAction({}, tr("Cover &Everything"), tr("Add a small set of tests that meets every goal that can be met"),
                   this, [this] { start(false); });
    everything_->setIconText(tr("Cover everything"));
    gaps_ = makeAction({}, tr("Fill the &Gaps"), tr("Add tests only for the goals that the suite misses"), this,
                       [this] { start(true); });
    gaps_->setIconText(tr("Fill the gaps"));
    longer_ =
        searchLongerAction(this, [this] { start(true, context_.cover.nextEffort(context_.assessment.criterion())); });
    longerButton_ = actionButton(longer_);
    button_ =
        makeAction({}, {}, {}, this, [this] { context_.cover.isRunning() ? context_.cover.stop() : start(true); });
    progress_->setTextVisible(false);
    progress_->setRange(0, 1000);
    describeControl(progress_, tr("Coverage"),
                    tr("The share of the feasible goals that is covered, or of the search that is done"));

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(criteria_, 0, 0);
    grid->addWidget(cap_, 0, 1);
    grid->addWidget(primary(actionButton(button_)), 0, 2);
    grid->addWidget(progress_, 1, 0);
    grid->addWidget(optionsButton(), 1, 1);
    grid->addWidget(negative_, 1, 2);
    grid->addWidget(extraStates_, 2, 0);
    grid->addWidget(margin_, 2, 1, 1, 2);
    grid->addWidget(headline_, 3, 0, 1, 3);
    grid->addLayout(hbox({{shrinkable(summary_), 1}, longerButton_}), 4, 0, 1, 3);
    grid->addWidget(extraGoals_, 5, 0, 1, 3);
    grid->addWidget(guarantee_, 6, 0, 1, 3);
    grid->addWidget(faults_, 7, 0, 1, 3);
    context.document.listen(Document::Replaced, this, [this] {
        joined_.clear();
        endIn_.clear();
        context_.assessment.setMargin(exampleSystemOf(context_.document).margin);
    });
    grid->setColumnStretch(0, 1);

    connect(criteria_, &QComboBox::activated, this,
            [this] { context_.assessment.setCriterion(static_cast<Criterion>(criteria_->currentData().toInt())); });
    connect(margin_, &QSpinBox::valueChanged, &context.assessment, &SuiteAssessment::setMargin);
    connect(negative_, &QCheckBox::clicked, &context.assessment, &SuiteAssessment::setNegative);
    for (const auto signal : {&CoverSession::changed, &CoverSession::progressed}) {
        connect(&context.cover, signal, this, &CoverBar::refresh);
    }
    for (const auto signal : {&SuiteAssessment::replayed, &SuiteAssessment::coverageReported}) {
        connect(&context.assessment, signal, this, &CoverBar::refresh);
    }
    refresh();
}

QWidget* CoverBar::optionsButton() {
    auto* button = new QPushButton(tr("Also"));
    describeControl(button, tr("Also"), tr("Further criteria for the same tests, and a state in which they must end"));
    options_ = new QMenu(button);
    button->setMenu(options_);
    connect(options_, &QMenu::aboutToShow, this, &CoverBar::fillOptions);
    return button;
}

void CoverBar::fillOptions() {
    qDeleteAll(options_->findChildren<QMenu*>());
    options_->clear();
    const auto addChoice = [this](QMenu* menu, QString title, bool isChosen, const auto& choose) {
        QAction* action = menu->addAction(title.replace(u'&', QStringLiteral("&&")));
        action->setCheckable(true);
        action->setChecked(isChosen);
        connect(action, &QAction::triggered, this, [this, choose](bool checked) {
            choose(checked);
            refresh();
        });
    };
    QMenu* endings = options_->addMenu(tr("End Every Test In"));
    addChoice(endings, tr("Any State"), endIn_.empty(), [this](bool /*checked*/) { endIn_.clear(); });
    const MachineRef machine = context_.document.machine();
    for (const State& state : machine ? machine->model().written().states : std::span<const State>()) {
        if (state.kind == State::Kind::Plain) {
            addChoice(endings, QString::fromStdString(state.name), state.name == endIn_,
                      [this, name = state.name](bool checked) { endIn_ = checked ? name : ""; });
        }
    }
    options_->addSeparator();
    for (const auto& each : criterionNames()) {
        if (const Criterion criterion = each.first; criterion != context_.assessment.criterion()) {
            addChoice(options_, titleOf(criterion), joined_.contains(criterion), [this, criterion](bool checked) {
                joined_.erase(criterion);
                if (checked) {
                    joined_.insert(criterion);
                }
            });
        }
    }
}

void CoverBar::start(bool onlyGaps, std::optional<int> effort) {
    cap_->interpretText();
    extraStates_->interpretText();
    margin_->interpretText();
    SuiteOptions options{.criterion = context_.assessment.criterion(),
                         .maxLength = cap_->value() > 0 ? std::optional(cap_->value()) : std::nullopt,
                         .effort = effort,
                         .negative = context_.assessment.isNegative(),
                         .joined = {joined_.begin(), joined_.end()},
                         .endIn = indexOf(context_.document.machine()->model().written().states, endIn_),
                         .extraStates = extraStates_->value(),
                         .margin = margin_->isHidden() ? 0 : context_.assessment.margin()};
    for (const Replay& test : *context_.assessment.replays()) {
        if (onlyGaps && test.status != Replay::Status::Broken) {
            options.existing.push_back(test.inputs);
        }
    }
    context_.cover.start(std::move(options));
}

void CoverBar::refresh() {
    const Criterion criterion = context_.assessment.criterion();
    const Criterion promised = context_.assessment.promisedCriterion();
    const bool running = context_.cover.isRunning();
    const bool ready = !running && context_.assessment.replays();
    const QAction* offer = context_.suite.picks().empty() ? everything_ : gaps_;
    criteria_->setCurrentIndex(criteria_->findData(static_cast<int>(criterion)));
    criteria_->setEnabled(!running);
    cap_->setEnabled(!running);
    extraStates_->setEnabled(!running);
    extraStates_->setVisible(criterion == Criterion::Complete || joined_.contains(Criterion::Complete));
    if (const auto margin = static_cast<int>(std::min<std::int64_t>(context_.assessment.margin(), margin_->maximum()));
        margin != margin_->value()) {
        const QSignalBlocker blocker(margin_);
        margin_->setValue(margin);
    }
    margin_->setEnabled(!running);
    if (const MachineRef& machine = context_.document.machine()) {
        margin_->setVisible(machine->model().wait.has_value());
    }
    negative_->setChecked(context_.assessment.isNegative());
    negative_->setEnabled(!running);
    everything_->setEnabled(ready);
    gaps_->setEnabled(ready);
    longer_->setEnabled(ready && context_.cover.nextEffort(criterion));
    longerButton_->setVisible(!running && context_.cover.nextEffort(criterion));
    button_->setIconText(running ? tr("Stop") : offer->iconText());
    button_->setToolTip(running ? tr("End the search, and keep what it has found") : offer->toolTip());
    button_->setEnabled(running || ready);

    double share = 0;
    if (running) {
        const SuiteProgress now = context_.cover.progress();
        share = now.progress;
        summary_->setText(now.goals == 0 ? tr("Searching…")
                                         : tr("Searching… %L1 of %L2 %4 · %L3 %5")
                                               .arg(now.covered)
                                               .arg(now.goals)
                                               .arg(now.infeasible)
                                               .arg(wordFor(GoalStatusView::Covered, promised),
                                                    wordFor(GoalStatusView::Infeasible, promised)));
    } else {
        share = coveredShare(context_, criterion).value_or(0);
        summary_->setText(coverageSummary(context_, promised));
    }
    QStringList notes{extraGoalsNote(context_, promised)};
    if (const CoverageReport* own = context_.assessment.coverageOf(Criterion::Goals);
        criterion == Criterion::Default && own != nullptr && !own->goals.empty()) {
        notes << tr("Own goals: %1").arg(coverageSummary(context_, Criterion::Goals));
    }
    for (const Criterion also : joined_) {
        notes << (also == criterion ? QString() : tr("Also: %1").arg(titleOf(also)));
    }
    notes << (endIn_.empty() ? QString() : tr("Tests end in %1").arg(QString::fromStdString(endIn_)));
    notes.removeAll(QString());
    setTextOrHide(headline_, running ? QString() : caughtHeadline(context_));
    setTextOrHide(extraGoals_, notes.join(QStringLiteral(" · ")));
    setTextOrHide(guarantee_, running ? QString() : guaranteeNote(context_));
    setTextOrHide(faults_, faultsNote(context_));
    progress_->setValue(static_cast<int>(share * progress_->maximum()));
}

} // namespace pathfront::inline panels
