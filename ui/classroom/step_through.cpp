#include "ui/classroom/step_through.h"

#include "core/search/mgeo_vsl.h"
#include "ui/canvas/drawing/marking.h"
#include "ui/classroom/archive_chart.h"
#include "ui/classroom/narration.h"
#include "ui/classroom/neighbour_table.h"
#include "ui/document/transition_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QScrollArea>
#include <QSlider>

namespace pathfront::inline classroom {
namespace {

constexpr double kTauStep = 0.25;
constexpr double kGreatestTau = 5;
constexpr int kPlayMilliseconds = 1800;

} // namespace

StepThrough::StepThrough(const Document& document, Selection& selection, Highlight& highlight)
    : document_(document), highlight_(highlight), problems_(new QComboBox), progress_(shrinkable(quietLabel())),
      stages_(new QButtonGroup(this)), sentence_(wordWrapped(headingLabel({}, 1.35))),
      neighbourTable_(new NeighbourTable), diagram_(new DiagramView), chart_(new ArchiveChart),
      tau_(new QSlider(Qt::Horizontal)), tauValue_(headingLabel()) {
    setAccessibleName(tr("Step-through"));
    sentence_->setAlignment(Qt::AlignCenter);
    keepMarked(*diagram_, document, selection, highlight);

    // The strut keeps room for two lines, so that the views below do not move.
    QLabel* strut = headingLabel(QStringLiteral("\n"), 1.35);
    strut->setFixedWidth(0);
    QLayout* words = hbox({{sentence_, 1}, strut});
    applyLayout(this, vbox({buildHeader(), buildStages(), words, {buildViews(), 1}, buildControls()}, 8),
                {16, 10, 16, 10});

    player_.setInterval(kPlayMilliseconds);
    connect(&player_, &QTimer::timeout, this, [this] {
        walk_->forward();
        refresh();
    });
    connect(neighbourTable_, &NeighbourTable::clicked, this, &StepThrough::pointAtString);
    document.listen(Document::Replaced | Document::MachineChanged, this, [this] {
        if (isVisible()) {
            followDocument();
        }
    });
    adopt(Walk::ofPaper(MgeoSettings().tau, seed_), std::nullopt);
}

QLayout* StepThrough::buildHeader() {
    describeControl(problems_, tr("Problem"), tr("The paper's example, or a target transition of the open model"));
    problems_->addItem(tr("The paper's numeric example"));
    problems_->setMinimumContentsLength(24);
    problems_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(problems_, &QComboBox::activated, this, [this](int row) {
        begin(row == 0 ? std::nullopt : std::optional(problems_->currentData().toUInt()));
        setFocus();
    });
    QAction* close = addControl("close", tr("Close"), tr("Leave the step-through"), {}, [this] { Q_EMIT dismissed(); });
    return hbox({headingLabel(tr("M-GEO_vsl, step by step"), 1.15), problems_, {progress_, 1}, actionButton(close)},
                12);
}

QLayout* StepThrough::buildStages() {
    QBoxLayout* row = hbox({}, 4);
    for (int stage = 0; stage < kStageCount; ++stage) {
        const QString title = Narration::title(static_cast<Stage>(stage));
        auto* button = new QPushButton(title);
        describeControl(button, title, tr("Go to this part of the round"));
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        button->setProperty("stage", true);
        stages_->addButton(button, stage);
        row->addWidget(button, 1);
    }
    connect(stages_, &QButtonGroup::idClicked, this,
            [this](int stage) { moveWalk([stage](Walk& walk) { walk.goTo(static_cast<Stage>(stage)); }); });
    return row;
}

QWidget* StepThrough::buildViews() {
    auto* scroller = new QScrollArea;
    scroller->setAccessibleName(tr("This round"));
    scroller->setWidget(neighbourTable_);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    describeControl(diagram_, tr("Path of the string"), tr("The transitions that the string fires, numbered in order"));
    diagram_->source().setLabelMode(LabelMode::NamesOnly);

    QSplitter* side = splitterOf(Qt::Vertical, 1, {{diagram_, 3200}, {chart_, 1800}});
    return splitterOf(Qt::Horizontal, 1, {{scroller, 7300}, {side, 2700}});
}

QAction* StepThrough::addControl(const char* icon, const QString& text, const QString& help,
                                 const QList<QKeySequence>& keys, std::function<void()> act) {
    QAction* action = makeAction(themedIcon(icon), text, help, this, std::move(act));
    action->setShortcuts(keys);
    addAction(action);
    return action;
}

void StepThrough::moveWalk(const std::function<void(Walk&)>& move) {
    setPlaying(false);
    move(*walk_);
    refresh();
}

QLayout* StepThrough::buildControls() {
    // A presenter's remote control sends Page Up and Page Down.
    back_ = addControl("step-back", tr("Back"), tr("Take back one step"), {Qt::Key_Left, Qt::Key_PageUp},
                       [this] { moveWalk(&Walk::back); });
    QAction* forward = addControl("step-forward", tr("Forward"), tr("Take one step"), {Qt::Key_Right, Qt::Key_PageDown},
                                  [this] { moveWalk(&Walk::forward); });
    forward->setIcon(themedIcon("step-forward", Tone::OnAccent));
    play_ = addControl("run", tr("Play"), tr("Go on step by step, or hold"), {Qt::Key_P},
                       [this] { setPlaying(!player_.isActive()); });
    QAction* again =
        addControl("reset", tr("Start Over"), tr("Begin again, with other random numbers"), {Qt::Key_Home}, [this] {
            ++seed_;
            begin(target_);
        });

    describeControl(tau_, tr("Tau"), tr("How strongly the move favours good ranks (+ and -)"));
    tau_->setRange(0, qRound(kGreatestTau / kTauStep));
    tau_->setPageStep(4);
    connect(tau_, &QSlider::valueChanged, this, [this](int steps) {
        walk_->setTau(steps * kTauStep);
        refresh();
    });
    addAction(tr("Lower Tau"), Qt::Key_Minus, this, [this] { tau_->setValue(tau_->value() - 1); });
    addAction(tr("Raise Tau"), this, [this] {
        tau_->setValue(tau_->value() + 1);
    })->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});

    return hbox({actionButton(back_),
                 primary(actionButton(forward)),
                 actionButton(play_),
                 actionButton(again),
                 Stretch{1},
                 quietLabel(tr("random")),
                 {tau_, 2},
                 quietLabel(tr("greedy")),
                 Gap{8},
                 tauValue_},
                8);
}

void StepThrough::showEvent(QShowEvent* /*event*/) {
    followDocument();
    pointAtString();
}

void StepThrough::hideEvent(QHideEvent* /*event*/) {
    setPlaying(false);
    if (target_) {
        highlight_.setPath({});
    }
}

void StepThrough::followDocument() {
    if (std::exchange(machine_, document_.machine()) == document_.machine()) {
        return;
    }
    problems_->setMaxCount(1);
    problems_->setMaxCount(std::numeric_limits<int>::max());
    if (machine_ && !machine_->model().inputs.empty()) {
        const Model& model = machine_->model();
        for (int i = 0; i < model.declaredTransitions(); ++i) {
            problems_->addItem(
                tr("Target %1: %2 → %3")
                    .arg(QString::fromStdString(model.transitions[i].name), sourceName(model, i), targetText(model, i)),
                model.transitions[i].id);
        }
    }
    if (target_) {
        begin(highlight_.target());
    }
}

void StepThrough::begin(std::optional<ElementId> target) {
    setPlaying(false);
    analysing_.cancel();
    const double tau = walk_->round().tau;
    // A declaration with several sources has several rows.
    const bool chosen = target && problems_->currentData().toUInt() == *target;
    const int row = chosen ? problems_->currentIndex() : target ? problems_->findData(*target) : -1;
    problems_->setCurrentIndex(std::max(row, 0));
    if (row < 0) {
        adopt(Walk::ofPaper(tau, seed_), std::nullopt);
        return;
    }
    progress_->setText(tr("Analysing the model…"));
    analysing_.start(
        [machine = machine_, row, tau, seed = seed_] { return Walk::ofModel(machine, row - 1, tau, seed); },
        [this, target](const std::shared_ptr<Walk>& walk) { adopt(walk, target); });
}

void StepThrough::adopt(std::shared_ptr<Walk> walk, std::optional<ElementId> target) {
    walk_ = std::move(walk);
    target_ = target;
    diagram_->setVisible(target.has_value());
    refresh();
}

void StepThrough::setPlaying(bool playing) {
    playing ? player_.start() : player_.stop();
    play_->setIcon(themedIcon(playing ? "pause" : "run"));
    play_->setText(playing ? tr("Pause") : tr("Play"));
}

void StepThrough::refresh() {
    const Round& round = walk_->round();
    const auto spent = round.evaluations - (walk_->stage() < Stage::Evaluate ? std::ssize(round.neighbours) : 0);
    progress_->setText(tr("Round %1 · start %2 · %3")
                           .arg(round.number)
                           .arg(round.start)
                           .arg(counted(spent, tr("%1 evaluation"), tr("%1 evaluations"))));
    stages_->button(static_cast<int>(walk_->stage()))->setChecked(true);
    sentence_->setText(Narration::sentence(*walk_));
    back_->setEnabled(!walk_->isAtStart());
    const QSignalBlocker blocker(tau_);
    tau_->setValue(qRound(round.tau / kTauStep));
    tauValue_->setText(tr("τ = %L1").arg(round.tau, 0, 'f', 2));
    neighbourTable_->present(walk_);
    pointAtString();
    Q_EMIT changed();
}

void StepThrough::pointAtString() {
    const std::optional<int> neighbour = neighbourTable_->singledOut();
    chart_->present(walk_, neighbour);
    if (target_ && isVisible()) {
        if (std::exchange(drawn_, document_.syntax()) != document_.syntax()) {
            diagram_->source().setTree(drawn_);
        }
        highlight_.setTarget(target_);
        highlight_.setPath(neighbour ? walk_->round().neighbours[*neighbour].path : walk_->round().parent.path);
    }
}

} // namespace pathfront::inline classroom
