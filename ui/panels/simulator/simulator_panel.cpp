#include "ui/panels/simulator/simulator_panel.h"

#include "core/engine/stimuli.h"
#include "core/explore/cell_domain.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "ui/panels/simulator/input_list.h"
#include "ui/panels/simulator/variables_model.h"
#include "ui/panels/steps/steps_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/icons.h"

#include "ui/panels/simulator/clock_view.h"
#include "ui/panels/simulator/token_choices.h"
#include <QAction>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QSlider>
#include <QSplitter>
#include <QStackedLayout>
#include <QToolButton>
#include <QVBoxLayout>

namespace pathfront::inline panels {

SimulatorPanel::SimulatorPanel(const Document& document, Highlight& highlight, Suite& suite)
    : document_(document), highlight_(highlight), suite_(suite), pages_(new QStackedLayout), empty_(new EmptyState),
      state_(headingLabel({}, 1.15)), outputs_(plainLabel()), refusal_(plainLabel()), clock_(new ClockView(document)),
      inputs_(new InputList(document)), variables_(new VariablesModel(this)), variablesView_(new QTreeView),
      steps_(new StepsView(document, highlight)), reset_(new QAction(themedIcon("reset"), tr("Reset"), this)),
      back_(new QAction(themedIcon("step-back"), tr("Step Back"), this)),
      forward_(new QAction(themedIcon("step-forward"), tr("Step Forward"), this)),
      play_(new QAction(themedIcon("run"), tr("Play"), this)),
      keep_(new QAction(themedIcon("add"), tr("Keep as Test"), this)) {
    empty_->setMessage(themedIcon("warning", Tone::Quiet), tr("The model cannot run yet"),
                       tr("Mend the errors listed under Problems, and the simulation goes on where it was."));
    pages_->addWidget(empty_);
    pages_->addWidget(buildControls());
    (new QVBoxLayout(this))->addLayout(pages_);
    layout()->setContentsMargins(12, 12, 12, 12);

    document.listen(Document::Replaced, this, [this] { restart({}, 0); });
    document.listen(Document::MachineChanged, this, [this] { restart(Trace(script_), scriptPosition_); });
    connect(inputs_, &InputList::sent, this, &SimulatorPanel::send);
    connect(clock_, &ClockView::sent, this, &SimulatorPanel::send);
    connect(&player_, &QTimer::timeout, this, &SimulatorPanel::playOneStep);
    connect(reset_, &QAction::triggered, this, [this] { restart({}, 0); });
    connect(back_, &QAction::triggered, this, [this] { moveTo(simulation_->position() - 1); });
    connect(forward_, &QAction::triggered, this, [this] { moveTo(simulation_->position() + 1); });
    connect(play_, &QAction::triggered, this, [this] { setPlaying(!player_.isActive()); });
    connect(keep_, &QAction::triggered, this, &SimulatorPanel::keepAsTest);
    connect(steps_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& row) {
        if (!updating_ && row.isValid() && simulation_) {
            moveTo(row.row() + (simulation_->trace().start.fired.empty() ? 1 : 0));
        }
    });
}

SimulatorPanel::~SimulatorPanel() {
    offerInputs(nullptr);
    variables_->show(nullptr);
}

QLayout* SimulatorPanel::buildTransport() {
    reset_->setToolTip(tr("Forget the steps and go back to the start"));
    back_->setToolTip(tr("Take back one step (Alt+Left)"));
    forward_->setToolTip(tr("Take the next step again (Alt+Right)"));
    play_->setToolTip(tr("Play the steps that lie ahead or, if there are none, send inputs at random"));
    keep_->setToolTip(tr("Add the steps taken so far to the tests"));
    back_->setShortcut(Qt::ALT | Qt::Key_Left);
    forward_->setShortcut(Qt::ALT | Qt::Key_Right);

    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    for (QAction* action : {reset_, back_, play_, forward_}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAccessibleName(action->text());
        button->setIconSize({18, 18});
        row->addWidget(button);
    }
    auto* speed = new QSlider(Qt::Horizontal);
    speed->setRange(0, 10);
    describeControl(speed, tr("Speed"), tr("How fast Play goes: from one step in two seconds to 16 in one"));
    connect(speed, &QSlider::valueChanged, this,
            [this](int value) { player_.setInterval(qRound(2000 / std::exp2(value / 2.0))); });
    speed->setValue(3);
    row->addSpacing(8);
    row->addWidget(quietLabel(tr("Speed")));
    row->addSpacing(4);
    row->addWidget(speed, 1);
    row->addSpacing(12);
    row->addWidget(actionButton(keep_));
    return row;
}

QWidget* SimulatorPanel::buildControls() {
    variablesView_->setModel(variables_);
    showAsTable(variablesView_);
    variablesView_->header()->setSectionResizeMode(QHeaderView::Stretch);
    describeControl(variablesView_, tr("Variables"), tr("A filled dot marks those that the last step changed"));

    auto* parts = new QSplitter(Qt::Vertical);
    parts->setChildrenCollapsible(false);
    parts->setHandleWidth(8);
    parts->setProperty("gap", true);
    for (QWidget* part : std::initializer_list<QWidget*>{inputs_, variablesView_, steps_}) {
        parts->addWidget(part);
    }
    parts->setSizes({4200, 2600, 3200});

    auto* controls = new QWidget;
    auto* column = new QVBoxLayout(controls);
    column->setContentsMargins({});
    column->addLayout(buildTransport());
    column->addWidget(shrinkable(state_));
    column->addWidget(shrinkable(outputs_));
    column->addWidget(shrinkable(refusal_));
    refusal_->setWordWrap(true);
    refusal_->hide();
    column->addWidget(clock_);
    column->addWidget(parts, 1);
    return controls;
}

void SimulatorPanel::open(const Trace& trace) {
    restart(trace, 0);
}

void SimulatorPanel::openAtLastInput(const Trace& trace) {
    if (trace.steps.empty()) {
        open(trace);
        return;
    }
    offerInputs(nullptr);
    clock_->suggest(trace.steps.back());
    inputs_->suggest(trace.steps.back());
    restart(trace, trace.steps.size() - 1);
}

// A hidden panel only notes what to do, so that it costs typing nothing.
void SimulatorPanel::restart(const Trace& trace, std::size_t position) {
    setPlaying(false);
    script_ = trace;
    scriptPosition_ = position;
    offerInputs(nullptr);
    variables_->show(nullptr);
    simulation_.reset();
    refusal_->hide();
    stale_ = !isVisible();
    if (stale_) {
        return;
    }
    pages_->setCurrentIndex(document_.machine() ? 1 : 0);
    if (!document_.machine()) {
        highlight_.setState(std::nullopt);
        return;
    }
    simulation_ = std::make_unique<Simulation>(document_.machine());
    try {
        for (const Stimulus& stimulus : stimuliOf(simulation_->machine(), trace)) {
            if (simulation_->send(stimulus)) {
                break;
            }
        }
    } catch (const InputError& error) {
        refusal_->setText(
            tr("Input %1 cannot be sent: %2.").arg(simulation_->position() + 1).arg(QString::fromUtf8(error.what())));
        refusal_->show();
    }
    simulation_->moveTo(position);
    offerInputs(simulation_.get());
    showTrace();
}

void SimulatorPanel::offerInputs(Simulation* simulation) {
    clock_->setSimulation(simulation);
    inputs_->setSimulation(simulation);
}

void SimulatorPanel::send(const Stimulus& stimulus) {
    simulation_->send(stimulus);
    refusal_->hide();
    script_ = simulation_->trace();
    scriptPosition_ = simulation_->position();
    showTrace();
}

void SimulatorPanel::moveTo(std::size_t position) {
    simulation_->moveTo(position);
    scriptPosition_ = simulation_->position();
    showPosition();
}

void SimulatorPanel::showTrace() {
    steps_->setTrace(simulation_->trace());
    showPosition();
}

void SimulatorPanel::showPosition() {
    const QScopedValueRollback guard(updating_, true);
    const Trace& trace = simulation_->trace();
    const Model& model = simulation_->machine().model();
    const std::size_t position = simulation_->position();
    const State& state = model.states[simulation_->state()];
    state_->setText((state.final ? tr("In %1, a final state") : tr("In %1")).arg(QString::fromStdString(state.name)));

    QStringList outputs;
    for (const Output& output : (position == 0 ? trace.start : trace.steps[position - 1]).outputs) {
        outputs << QString::fromStdString(printCall(output.name, output.arguments));
    }
    outputs_->setText(trace.fault
                          ? tr("Model fault at the start: %1").arg(QString::fromStdString(describe(trace.fault, model)))
                      : !outputs.isEmpty() ? tr("Output: %1").arg(outputs.join(QStringLiteral(", ")))
                      : position == 0      ? tr("Send an input to begin.")
                                           : tr("No output"));
    clock_->refresh();
    inputs_->refresh();
    variables_->show(simulation_.get());
    variablesView_->setVisible(variables_->rowCount() > 0);
    const int row = static_cast<int>(position) - (trace.start.fired.empty() ? 1 : 0);
    steps_->setCurrentIndex(steps_->model()->index(row, 0));
    highlight_.setState(state.id);
    reset_->setEnabled(!trace.steps.empty());
    back_->setEnabled(position > 0);
    keep_->setEnabled(position > 0);
    forward_->setEnabled(position < trace.steps.size());
}

void SimulatorPanel::setPlaying(bool playing) {
    playing ? player_.start() : player_.stop();
    play_->setIcon(themedIcon(playing ? "pause" : "run"));
    play_->setText(playing ? tr("Pause") : tr("Play"));
}

void SimulatorPanel::playOneStep() {
    constexpr int kAttempts = 300;
    if (forward_->isEnabled()) {
        forward_->trigger();
        setPlaying(forward_->isEnabled());
        return;
    }
    const std::vector<int> inputs = simulation_->expectedInputs();
    for (int attempt = 0; attempt < kAttempts && !inputs.empty(); ++attempt) {
        Stimulus stimulus{inputs[random_.below(static_cast<int>(inputs.size()))]};
        drawCells(simulation_->machine(), domainsOf(simulation_->machine(), stimulus.input), stimulus.arguments,
                  random_);
        for (const int cell : simulation_->machine().tokenArguments(stimulus.input)) {
            stimulus.arguments.cells[cell] = random_.below(static_cast<int>(tokensIssuedIn(*simulation_)) + 1);
        }
        if (const auto step = simulation_->inputPreview(stimulus).step; step && !step->fired.empty()) {
            send(stimulus);
            return;
        }
    }
    setPlaying(false);
}

void SimulatorPanel::keepAsTest() {
    TestCase test{.name = "simulation", .trace = simulation_->trace()};
    test.trace.steps.resize(simulation_->position());
    test.id = stableId(test.goal, test.trace);
    suite_.add(std::move(test), {.model = document_.path().toStdString()});
    keep_->setEnabled(false);
}

void SimulatorPanel::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    if (stale_) {
        restart(Trace(script_), scriptPosition_);
    } else if (simulation_) {
        showPosition();
    }
}

void SimulatorPanel::hideEvent(QHideEvent* event) {
    QWidget::hideEvent(event);
    setPlaying(false);
    highlight_.setState(std::nullopt);
}

} // namespace pathfront::inline panels
