#include "ui/panels/simulator/simulator_panel.h"

#include "core/engine/stimuli.h"
#include "core/explore/cell_domain.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "ui/panels/simulator/clock_view.h"
#include "ui/panels/simulator/happenings_view.h"
#include "ui/panels/simulator/input_list.h"
#include "ui/panels/steps/steps_model.h"
#include "ui/panels/steps/steps_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table_model.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QSlider>
#include <QStackedLayout>

namespace pathfront::inline panels {

/// A simulation's variables. One that the last step changed is marked, and has its earlier value beside it.
class VariablesModel : public TableModel {
    Q_DECLARE_TR_FUNCTIONS(VariablesModel)

public:
    enum Column { Name, Now, Before };

    explicit VariablesModel(QObject* parent) : TableModel({tr("Variable"), tr("Value"), tr("Was")}, parent) {}

    /// Null for none. Call again whenever it has moved.
    void show(const Simulation* simulation) {
        if (simulation != simulation_) {
            beginResetModel();
            simulation_ = simulation;
            declared_.clear();
            for (int i = 0; simulation != nullptr && i < std::ssize(simulation->machine().model().variables); ++i) {
                if (!simulation->machine().model().variables[i].hidden) {
                    declared_.push_back(i);
                }
            }
            endResetModel();
        } else if (rows() > 0) {
            Q_EMIT dataChanged(index(0, Name), index(rows() - 1, Before));
        }
    }

private:
    int rows() const override { return static_cast<int>(declared_.size()); }

    QString text(int row, int column) const override {
        if (column == Name) {
            return QString::fromStdString(simulation_->machine().model().variables[declared_[row]].name);
        }
        const std::optional<Value> value =
            column == Now ? simulation_->variable(declared_[row], simulation_->position()) : before(row);
        return value ? QString::fromStdString(printValue(*value)) : QString();
    }

    bool isQuiet(int /*row*/, int column) const override { return column == Before; }

    QVariant icon(int row) const override {
        return before(row) ? themedIcon("changed", Tone::Accent) : themedIcon("unchanged", Tone::Quiet);
    }

    /// Nothing if the last step left it as it was.
    std::optional<Value> before(int row) const {
        const std::size_t now = simulation_->position();
        Value earlier = simulation_->variable(declared_[row], now == 0 ? 0 : now - 1);
        return earlier == simulation_->variable(declared_[row], now) ? std::nullopt : std::optional(std::move(earlier));
    }

    const Simulation* simulation_ = nullptr;
    std::vector<int> declared_; ///< the variable in each row
};

SimulatorPanel::SimulatorPanel(const Document& document, Highlight& highlight, Suite& suite)
    : document_(document), highlight_(highlight), suite_(suite), pages_(new QStackedLayout),
      state_(shrinkable(headingLabel({}, 1.15))), outputs_(shrinkable(plainLabel())),
      refusal_(wordWrapped(shrinkable(plainLabel()))), clock_(new ClockView(document)),
      inputs_(new InputList(document)), happenings_(new HappeningsView(document)), variables_(new VariablesModel(this)),
      variablesView_(new QTreeView), steps_(new StepsView(document, highlight)) {
    applyLayout(this, vbox({pages_}), kPanelMargins);
    pages_->addWidget(
        new EmptyState(themedIcon("warning", Tone::Quiet), tr("The model cannot run yet"),
                       tr("Mend the errors listed under Problems, and the simulation goes on where it was.")));
    pages_->addWidget(buildControls());

    document.listen(Document::Replaced, this, [this] { restart({}, 0); });
    document.listen(Document::MachineChanged, this, [this] { restart(Trace(script_), scriptPosition_); });
    connect(inputs_, &InputList::sent, this, &SimulatorPanel::send);
    connect(clock_, &ClockView::sent, this, &SimulatorPanel::send);
    connect(&player_, &QTimer::timeout, this, &SimulatorPanel::playOneStep);
    connect(steps_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& row) {
        if (!updating_ && row.isValid() && simulation_) {
            moveTo(row.row() + (StepsModel::listsStart(simulation_->trace()) ? 0 : 1));
        }
    });
}

SimulatorPanel::~SimulatorPanel() {
    offerInputs(nullptr);
    variables_->show(nullptr);
}

QLayout* SimulatorPanel::buildTransport() {
    reset_ = makeAction(themedIcon("reset"), tr("Reset"), tr("Forget the steps and go back to the start"), this,
                        [this] { restart({}, 0); });
    back_ = makeAction(themedIcon("step-back"), tr("Step Back"), tr("Take back one step (Alt+Left)"), this,
                       [this] { moveTo(simulation_->position() - 1); });
    forward_ = makeAction(themedIcon("step-forward"), tr("Step Forward"), tr("Take the next step again (Alt+Right)"),
                          this, [this] { moveTo(simulation_->position() + 1); });
    play_ = makeAction(themedIcon("run"), tr("Play"),
                       tr("Play the steps that lie ahead or, if there are none, send inputs at random"), this,
                       [this] { setPlaying(!player_.isActive()); });
    keep_ = makeAction(themedIcon("add"), tr("Keep as Test"), tr("Add the steps taken so far to the tests"), this,
                       &SimulatorPanel::keepAsTest);
    back_->setShortcut(Qt::ALT | Qt::Key_Left);
    forward_->setShortcut(Qt::ALT | Qt::Key_Right);

    const auto buttonFor = [](QAction* action) {
        QToolButton* button = actionToolButton(action);
        button->setIconSize({18, 18});
        return button;
    };
    auto* speed = new QSlider(Qt::Horizontal);
    speed->setRange(0, 10);
    describeControl(speed, tr("Speed"), tr("How fast Play goes: from one step in two seconds to 16 in one"));
    connect(speed, &QSlider::valueChanged, this,
            [this](int value) { player_.setInterval(qRound(2000 / std::exp2(value / 2.0))); });
    speed->setValue(3);
    return hbox({buttonFor(reset_),
                 buttonFor(back_),
                 buttonFor(play_),
                 buttonFor(forward_),
                 Gap{8},
                 quietLabel(tr("Speed")),
                 Gap{4},
                 {speed, 1},
                 Gap{12},
                 actionButton(keep_)},
                2);
}

QWidget* SimulatorPanel::buildControls() {
    showAsTable(variablesView_, variables_, tr("Variables"), tr("A filled dot marks those that the last step changed"));
    variablesView_->header()->setSectionResizeMode(QHeaderView::Stretch);
    refusal_->hide();
    QSplitter* parts =
        splitterOf(Qt::Vertical, 8, {{inputs_, 4200}, {happenings_, 3200}, {variablesView_, 2600}, {steps_, 3200}});
    return widgetWith(vbox({buildTransport(), state_, outputs_, refusal_, clock_, {parts, 1}}));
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
        highlight_.setStates({});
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
        const QString cause = QString::fromUtf8(error.what());
        setTextOrHide(refusal_, tr("Input %1 cannot be sent: %2.").arg(simulation_->position() + 1).arg(cause));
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
    const int row = static_cast<int>(position) - (StepsModel::listsStart(trace) ? 0 : 1);
    steps_->setCurrentIndex(steps_->model()->index(row, 0));
    happenings_->present(*simulation_);
    showActiveStates();
    reset_->setEnabled(!trace.steps.empty());
    back_->setEnabled(position > 0);
    keep_->setEnabled(position > 0);
    forward_->setEnabled(position < trace.steps.size());
}

void SimulatorPanel::showActiveStates() {
    std::set<ElementId> active;
    QStringList innermost;
    bool ended = false;
    for (const int index : simulation_->activeStates()) {
        const State& state = simulation_->machine().model().written().states[index];
        active.insert(state.id);
        ended = ended || (state.final && state.parent == kNoState);
        if (state.children.empty()) {
            innermost << QString::fromStdString(state.name);
        }
    }
    state_->setText((ended ? tr("In %1, a final state") : tr("In %1")).arg(innermost.join(QStringLiteral(" + "))));
    highlight_.setStates(std::move(active));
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
            stimulus.arguments.cells[cell] = random_.below(static_cast<int>(simulation_->tokensIssued()) + 1);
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

void SimulatorPanel::showEvent(QShowEvent* /*event*/) {
    if (stale_) {
        restart(Trace(script_), scriptPosition_);
    } else if (simulation_) {
        showPosition();
    }
}

void SimulatorPanel::hideEvent(QHideEvent* /*event*/) {
    setPlaying(false);
    highlight_.setStates({});
}

} // namespace pathfront::inline panels
