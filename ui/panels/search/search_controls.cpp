#include "ui/panels/search/search_controls.h"

#include "core/generate/fronts/targets.h"
#include "ui/document/transition_text.h"
#include "ui/panels/search/options_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QProgressBar>
#include <QStyledItemDelegate>

#include <numeric>

namespace pathfront::inline panels {
namespace {

constexpr int kProgressSteps = 1000;

QString elapsedText(double seconds) {
    return seconds < 0.1 ? SearchControls::tr("%L1 ms").arg(qCeil(seconds * 1000))
                         : SearchControls::tr("%L1 s").arg(seconds, 0, 'f', 1);
}

} // namespace

/// "All transitions", then each transition, goal and state. Captions are made as they are shown, so an edit costs
/// nothing here.
class TargetChoices : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void setMachine(MachineRef machine) {
        beginResetModel();
        machine_ = std::move(machine);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override {
        const bool hasTargets = machine_ && machine_->model().declaredTransitions() > 0;
        return parent.isValid() ? 0 : 1 + (hasTargets ? targetCount(machine_->model()) : 0);
    }

    /// Qt::UserRole gives a target's ElementId.
    QVariant data(const QModelIndex& index, int role) const override {
        if (index.row() <= 0) {
            return role == Qt::DisplayRole ? SearchControls::tr("All transitions") : QVariant();
        }
        const Model& model = machine_->model();
        const int row = index.row() - 1;
        const Element& element = elementOfTarget(model, row);
        if (role != Qt::DisplayRole) {
            return role == Qt::UserRole ? element.id : QVariant();
        }
        if (!isTransitionTarget(model, row)) {
            const bool isGoal = row - model.declaredTransitions() < std::ssize(model.goals);
            return (isGoal ? SearchControls::tr("Goal %1") : SearchControls::tr("State %1"))
                .arg(QString::fromStdString(element.name));
        }
        const Transition& transition = model.written().transitions[row];
        const QString caption = QString::fromStdString(transition.name) + ": " + sourceName(model, row) +
                                (transition.stays ? QString() : " → " + targetText(model, row));
        const QString trigger = triggerText(model, row);
        return trigger.isEmpty() ? caption : caption + (transition.input != kNoInput ? " on " : " ") + trigger;
    }

private:
    MachineRef machine_;
};

SearchControls::SearchControls(const Document& document, Highlight& highlight, SearchSession& session)
    : document_(document), highlight_(highlight), session_(session), choices_(new TargetChoices(this)),
      targets_(new QComboBox), options_(new OptionsForm), progress_(new QProgressBar),
      elapsed_(shrinkable(quietLabel())) {
    run_ = makeAction(themedIcon("run", Tone::OnAccent), tr("&Run"), {}, this, &SearchControls::run);
    pause_ = makeAction({}, {}, {}, this,
                        [this] { session_.setPaused(session_.status() == SearchSession::Status::Running); });
    stop_ = makeAction(themedIcon("stop"), tr("&Stop"), tr("Stop, and keep what has been found"), this,
                       [this] { session_.stop(); });
    run_->setShortcut(Qt::CTRL | Qt::Key_R);
    pause_->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_R);
    stop_->setShortcut(Qt::CTRL | Qt::Key_Period);
    run_->setIconVisibleInMenu(false);
    buildLayout();

    connect(&session, &SearchSession::statusChanged, this, &SearchControls::refreshActions);
    connect(&session, &SearchSession::resultsChanged, this, &SearchControls::refreshProgress);
    connect(&session, &SearchSession::machineChanged, this, &SearchControls::listTargets);
    connect(targets_, &QComboBox::currentIndexChanged, this, [this, &highlight] {
        highlight.setTarget(target() ? std::optional(targets_->currentData().toUInt()) : std::nullopt);
        Q_EMIT subjectChanged();
    });
    connect(&highlight, &Highlight::targetChanged, this, &SearchControls::showHighlight);
    connect(dependence_, &QToolButton::toggled, this, &SearchControls::subjectChanged);
    connect(options_, &OptionsForm::controlChanged, this, &SearchControls::subjectChanged);
    listTargets();
    refreshProgress();
}

void SearchControls::buildLayout() {
    describeControl(targets_, tr("Target"),
                    tr("The transition that tests must fire, or the goal or state that they must reach. You can also "
                       "click a transition on the diagram."));
    targets_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    targets_->setItemDelegate(new QStyledItemDelegate(targets_));
    targets_->setModel(choices_);
    targets_->setMaxVisibleItems(16);
    describeControl(progress_, tr("Progress"), tr("How much of the search is done"));
    progress_->setRange(0, kProgressSteps);
    progress_->setTextVisible(false);

    QToolButton* fold = textToolButton(tr("Options"), tr("Show or hide the settings of the search"));
    fold->setIcon(themedIcon("chevron-right"));
    fold->setIconSize({12, 12});
    fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    fold->setCheckable(true);
    connect(fold, &QToolButton::toggled, this, [this, fold](bool open) {
        fold->setIcon(themedIcon(open ? "chevron-down" : "chevron-right"));
        options_->setVisible(open);
    });

    dependence_ = textToolButton(tr("Dependence"), tr("Show which transitions affect the target, and why"));
    dependence_->setCheckable(true);
    dependence_->setProperty("chip", true);
    QToolButton* pause = actionToolButton(pause_);
    connect(pause_, &QAction::changed, pause, [this, pause] { pause->setAccessibleName(pause_->iconText()); });

    QLayout* first = hbox({quietLabel(tr("Target")), {targets_, 1}, primary(actionButton(run_))});
    QLayout* second =
        hbox({options_->algorithmField(), fold, dependence_, Stretch(), elapsed_, pause, actionToolButton(stop_)});
    applyLayout(this, vbox({first, second, options_, progress_}, 6));
    options_->hide();
}

std::optional<int> SearchControls::target() const {
    return targets_->currentIndex() > 0 ? std::optional(targets_->currentIndex() - 1) : std::nullopt;
}

void SearchControls::setTarget(std::optional<int> transition) {
    targets_->setCurrentIndex(transition.value_or(-1) + 1);
}

ControlKind SearchControls::controlKind() const {
    return options_->options().control;
}

bool SearchControls::wantsDependence() const {
    return dependence_->isChecked();
}

void SearchControls::listTargets() {
    {
        const QSignalBlocker keepTarget(targets_);
        const int chosen = targets_->currentIndex();
        choices_->setMachine(session_.machine());
        targets_->setCurrentIndex(chosen < targets_->count() ? chosen : 0);
        showHighlight();
    }
    if (!target() && document_.machine()) {
        highlight_.setTarget(std::nullopt);
    }
    refreshActions();
    Q_EMIT subjectChanged();
}

void SearchControls::showHighlight() {
    // A declaration with several sources has several rows, and the one that is chosen stays so.
    if (target() && highlight_.target() == targets_->currentData().toUInt()) {
        return;
    }
    targets_->setCurrentIndex(highlight_.target() ? std::max(targets_->findData(*highlight_.target()), 0) : 0);
}

void SearchControls::run() {
    // A number that is still being typed counts, as it would after a click on Run.
    if (QWidget* editing = options_->focusWidget(); editing != nullptr && editing->hasFocus()) {
        targets_->setFocus();
    }
    FrontOptions options = options_->options();
    options.targets.resize(target() ? 1 : document_.machine()->model().declaredTransitions());
    std::iota(options.targets.begin(), options.targets.end(), target().value_or(0));
    dependence_->setChecked(false);
    session_.start(std::move(options));
}

void SearchControls::refreshActions() {
    const bool idle = session_.status() == SearchSession::Status::Idle;
    const bool paused = session_.status() == SearchSession::Status::Paused;
    const bool hasTargets = targets_->count() > 1;
    const bool canRun = hasTargets && document_.machine();
    const QString whyOff = document_.machine() ? tr("Run is off because the model has no transitions")
                                               : tr("Run is off because the model has errors");
    run_->setEnabled(idle && canRun);
    run_->setToolTip(canRun ? tr("Search for tests that fire the target") : whyOff);
    pause_->setEnabled(!idle);
    pause_->setText(paused ? tr("R&esume") : tr("&Pause"));
    pause_->setIcon(themedIcon(paused ? "run" : "pause"));
    pause_->setToolTip(paused ? tr("Go on with the search") : tr("Hold the search where it is"));
    stop_->setEnabled(!idle);
    targets_->setEnabled(hasTargets);
    options_->setEnabled(idle);
    options_->algorithmField()->setEnabled(idle);
    dependence_->setEnabled(hasTargets);
}

void SearchControls::refreshProgress() {
    const SearchRecord* search = session_.latest();
    progress_->setValue(search != nullptr ? qRound(search->result.progress * kProgressSteps) : 0);
    elapsed_->setText(search != nullptr ? elapsedText(search->result.seconds) : QString());
}

} // namespace pathfront::inline panels
