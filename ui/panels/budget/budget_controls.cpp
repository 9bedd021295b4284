#include "ui/panels/budget/budget_controls.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>

namespace pathfront::inline panels {

BudgetControls::BudgetControls(const SuiteContext& context, BudgetSession& session)
    : context_(context), session_(session), cap_(spinBox(0, 99'999, 0)),
      seed_(spinBox(0, std::numeric_limits<int>::max(), 1)), endIn_(new QComboBox),
      keep_(new QCheckBox(tr("Keep the suite's tests"))), progress_(new QProgressBar) {
    cap_->setPrefix(tr("≤ "));
    cap_->setSpecialValueText(tr("Any length"));
    describeControl(cap_, tr("Longest test"), tr("The most inputs that a new test may have; 0 for any number"));
    seed_->setPrefix(tr("Seed "));
    describeControl(seed_, tr("Seed"), tr("The same model, options and seed give the same front"));
    describeControl(endIn_, tr("End in"), tr("A state in which every new test must end"));
    endIn_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (QWidget* field : std::initializer_list<QWidget*>{cap_, seed_, endIn_}) {
        field->setMinimumWidth(6 * fontInfo().pixelSize());
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    describeControl(keep_, tr("Keep the suite's tests"),
                    tr("Every point has the tests that are in the suite now, and their inputs count"));
    describeControl(progress_, tr("Progress"), tr("How much of the search is done"));
    progress_->setTextVisible(false);
    progress_->setRange(0, 1000);

    search_ = makeAction({}, tr("Find the &Front of Suites"),
                         tr("Search for the suites that catch the most for each number of inputs"), this,
                         &BudgetControls::start);
    button_ = makeAction({}, {}, {}, this, [this] { session_.isRunning() ? session_.stop() : start(); });
    longer_ = searchLongerAction(this, [this] { session_.searchLonger(); });
    longer_->setToolTip(tr("Go on improving the front, with four times the effort"));
    QPushButton* button = primary(actionButton(button_));
    button->setMinimumWidth(8 * fontInfo().pixelSize()); // so that Stop is where the pointer is
    applyLayout(this, vbox({hbox({{cap_, 4}, {endIn_, 5}, {seed_, 3}}),
                            hbox({keep_, Stretch(1), actionButton(longer_), button}), progress_},
                           6));

    connect(&session, &BudgetSession::changed, this, &BudgetControls::refresh);
    connect(&context.assessment, &SuiteAssessment::replayed, this, &BudgetControls::refresh);
    context.document.listen(Document::Replaced, this, [this] { endIn_->setCurrentIndex(0); });
    context.document.listen(Document::Replaced | Document::MachineChanged, this, [this] {
        listStates();
        refresh();
    });
    listStates();
    refresh();
}

// While the model has errors, the choice stays as it was.
void BudgetControls::listStates() {
    const MachineRef& machine = context_.document.machine();
    if (!machine && endIn_->count() > 0) {
        return;
    }
    const QVariant chosen = endIn_->currentData();
    endIn_->clear();
    endIn_->addItem(tr("End anywhere"), QString());
    for (const State& state : machine ? machine->model().written().states : std::span<const State>()) {
        if (const QString name = QString::fromStdString(state.name); state.kind == State::Kind::Plain) {
            endIn_->addItem(tr("End in %1").arg(name), name);
        }
    }
    endIn_->setCurrentIndex(std::max(endIn_->findData(chosen), 0));
}

void BudgetControls::start() {
    cap_->interpretText();
    seed_->interpretText();
    BudgetSession::Request request;
    request.options.criterion = Criterion::Default;
    request.options.maxLength = cap_->value() > 0 ? std::optional(cap_->value()) : std::nullopt;
    request.options.seed = static_cast<std::uint64_t>(seed_->value());
    if (endIn_->currentIndex() > 0) {
        request.options.endIn = indexOf(context_.document.machine()->model().written().states,
                                        endIn_->currentData().toString().toStdString());
    }
    const std::vector<Replay>& replays = *context_.assessment.replays();
    for (std::size_t row = 0; keep_->isChecked() && row < replays.size(); ++row) {
        request.kept.insert(context_.suite.picks()[row].test.id);
        if (replays[row].status != Replay::Status::Broken) {
            request.options.existing.push_back(replays[row].inputs);
        }
    }
    session_.start(std::move(request));
}

void BudgetControls::refresh() {
    const bool running = session_.isRunning();
    const bool ready = !running && context_.document.machine() && context_.assessment.replays();
    for (QWidget* field : std::initializer_list<QWidget*>{cap_, seed_, endIn_}) {
        field->setEnabled(!running);
    }
    keep_->setEnabled(!running && !context_.suite.picks().empty());
    search_->setEnabled(ready);
    button_->setIconText(running ? tr("Stop") : tr("Find suites"));
    button_->setToolTip(running ? tr("End the search, and keep what it has found") : search_->toolTip());
    button_->setEnabled(running || ready);
    longer_->setEnabled(ready && session_.found() && session_.found()->front.failure.empty());
    progress_->setValue(static_cast<int>(session_.progress() * progress_->maximum()));
}

} // namespace pathfront::inline panels
