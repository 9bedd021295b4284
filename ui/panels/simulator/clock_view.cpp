#include "ui/panels/simulator/clock_view.h"

#include "core/analysis/timing.h"
#include "core/engine/stimuli.h"
#include "ui/document/document.h"
#include "ui/document/transition_text.h"
#include "ui/panels/simulator/clock.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <ranges>

namespace pathfront::inline panels {

ClockView::ClockView(const Document& document)
    : document_(document), times_(shrinkable(plainLabel())), deadlines_(wordWrapped(shrinkable(quietLabel()))),
      before_(new QPushButton(tr("To Just Before"))), until_(new QPushButton(tr("To the Deadline"))),
      early_(new QPushButton(tr("Fire Early"))), lastWait_{{"ms", {std::int64_t{1000}}}} {
    describeControl(times_, tr("Clock"), tr("Time passes only when you wait"));
    describeControl(deadlines_, tr("Deadlines"),
                    tr("The time-outs that are still to fall due, and the comparisons with now that will change"));
    describeControl(early_, early_->text(), tr("Let the system fire the nearest 'within' now"));
    connect(early_, &QPushButton::clicked, this, [this] { Q_EMIT sent(Stimulus(firingEarly_)); });
    describeControl(before_, before_->text(), tr("Wait until 1 ms before the next deadline"));
    describeControl(until_, until_->text(), tr("Wait until the next deadline falls due"));
    applyLayout(this, vbox({hbox({{times_, 1}, early_}), hbox({{deadlines_, 1}, before_, until_})}, 4), {0, 4, 6, 6});
    connect(before_, &QPushButton::clicked, this, [this] { Q_EMIT sent(waitOf(left_ - 1)); });
    connect(until_, &QPushButton::clicked, this, [this] { Q_EMIT sent(waitOf(left_)); });
    hide();
}

void ClockView::setSimulation(Simulation* simulation) {
    if (wait_ != nullptr) {
        if (wait_->stimulus()) {
            lastWait_ = argumentsOf(simulation_->machine(), *wait_->stimulus());
        }
        wait_->hide();
        std::exchange(wait_, nullptr)->deleteLater();
    }
    simulation_ = simulation != nullptr && simulation->machine().model().wait ? simulation : nullptr;
    setVisible(simulation_ != nullptr);
    comparisons_.reset();
    if (simulation_ != nullptr) {
        comparisons_.emplace(simulation_->machine().model());
        wait_ = new InputRow(document_, *simulation_, *simulation_->machine().model().wait, lastWait_);
        layout()->addWidget(wait_);
        connect(wait_, &InputRow::sent, this, &ClockView::sent);
    }
}

void ClockView::suggest(const Step& step) {
    if (step.input == "wait" && step.arguments.size() == 1 && step.arguments[0].value.as<std::int64_t>() != nullptr) {
        lastWait_ = step.arguments;
    }
}

void ClockView::refresh() {
    constexpr int kMostDeadlines = 4;
    if (simulation_ == nullptr || !comparisons_) {
        return;
    }
    const ClockReading clock = readClock(*simulation_, *comparisons_);
    const Model& model = simulation_->machine().model();
    times_->setText(
        model.isChart()
            ? tr("Clock: %1 in all").arg(spelledTime(clock.total))
            : tr("Clock: %1 in this state, %2 in all").arg(spelledTime(clock.inState), spelledTime(clock.total)));
    QStringList lines;
    for (const ClockReading::Deadline& deadline : std::views::take(clock.ahead, kMostDeadlines)) {
        lines << describeDeadline(deadline);
    }
    if (clock.ahead.size() > kMostDeadlines) {
        lines << tr("and %1 more").arg(clock.ahead.size() - kMostDeadlines);
    }
    deadlines_->setText(lines.isEmpty() ? tr("No deadline ahead") : lines.join(u'\n'));
    left_ = clock.ahead.empty() ? 0 : clock.ahead.front().left;
    offerJump(before_, left_ - 1);
    offerJump(until_, left_);
    offerEarlyFiring();
    wait_->refresh();
}

QString ClockView::describeDeadline(const ClockReading::Deadline& deadline) const {
    const auto& [transition, left, comparison] = deadline;
    if (transition < 0) {
        const std::string text(document_.syntax()->text().substr(comparison.begin, comparison.size()));
        return tr("%1 changes in %2").arg(QString::fromStdString(text).simplified(), spelledTime(left));
    }
    const Model& model = simulation_->machine().model();
    const Transition& timeout = model.written().transitions[transition];
    const QString line = (timeout.isWithin ? tr("%1 within %2") : tr("%1 in %2"))
                             .arg(QString::fromStdString(timeout.declaredName()), spelledTime(left));
    return model.isChart() && !timeout.delay
               ? tr("%1 active for %2: %3").arg(sourceName(model, transition), spelledTime(timeout.after - left), line)
               : line;
}

void ClockView::offerEarlyFiring() {
    const Model& model = simulation_->machine().model();
    const std::vector<RunningDeadline> running = runningDeadlines(simulation_->machine(), simulation_->configuration());
    const auto within = std::ranges::find_if(running, [](const RunningDeadline& each) { return each.choice >= 0; });
    early_->setVisible(std::ranges::any_of(model.written().transitions, &Transition::isWithin));
    if (within != running.end()) {
        firingEarly_ = waitOf(0);
        firingEarly_.arguments.cells[cellOfChoice(model, within->choice)] = 1;
    }
    early_->setEnabled(within != running.end() && !simulation_->inputPreview(firingEarly_).fault);
}

void ClockView::offerJump(QPushButton* button, std::int64_t time) {
    const Fault fault = time > 0 ? simulation_->inputPreview(waitOf(time)).fault : Fault();
    button->setEnabled(time > 0 && !fault);
    if (fault && button == until_) {
        const QString what = QString::fromStdString(describe(fault, simulation_->machine().model()));
        deadlines_->setText(deadlines_->text() + u'\n' + tr("Model fault: %1").arg(what));
    }
}

Stimulus ClockView::waitOf(std::int64_t time) const {
    return makeStimulus(simulation_->machine(), "wait", {{"ms", {time}}});
}

} // namespace pathfront::inline panels
