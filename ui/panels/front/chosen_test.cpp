#include "ui/panels/front/chosen_test.h"

#include "core/generate/fronts/observability.h"
#include "ui/panels/steps/steps_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QEvent>

namespace pathfront::inline panels {

ChosenTest::ChosenTest(const Document& document, Suite& suite)
    : document_(document), suite_(suite), name_(headingLabel()), size_(quietLabel()), offer_(new QFrame),
      weakness_(wordWrapped(shrinkable(plainLabel()))), simulate_(simulateAction(this)) {
    pick_ = makeAction({}, {}, {}, this, &ChosenTest::togglePick);
    pick_->setShortcut(Qt::CTRL | Qt::Key_D);
    extend_ = makeAction(themedIcon("step-forward"), tr("E&xtend Test"),
                         tr("Add the fewest inputs whose outputs show that the target did its work"), this,
                         &ChosenTest::extend);
    extend_->setIconText(tr("Extend"));
    offer_->setProperty("offerBar", true);
    applyLayout(offer_, hbox({{weakness_, 1}, actionButton(extend_)}), {8, 3, 4, 3});
    QLayout* heading = hbox({shrinkable(name_), {shrinkable(size_), 1}, actionButton(simulate_), actionButton(pick_)});
    applyLayout(this, vbox({heading, offer_}));

    connect(simulate_, &QAction::triggered, this, [this] { Q_EMIT simulationRequested(choice_->test.trace); });
    connect(&suite, &Suite::changed, this, &ChosenTest::refresh);
    refresh();
}

void ChosenTest::choose(const FoundFront& found, std::optional<int> index) {
    found_ = found;
    choice_.reset();
    job_.cancel();
    if (index) {
        choice_ = {testOf(found.search->machine, *found.front, *index), found.front->points[*index]};
        checkShowing();
    }
    refresh();
    Q_EMIT changed();
}

void ChosenTest::follow(const FoundFront& found) {
    found_ = found;
    if (const std::optional<int> place = index()) {
        // A test is named after its place on the front, which moves as the front grows.
        choice_->test.name = testOf(found.search->machine, *found.front, *place).name;
    }
    refresh();
}

std::optional<int> ChosenTest::index() const {
    if (!choice_) {
        return std::nullopt;
    }
    const std::vector<FrontPoint>& points = found_.front->points;
    const auto point = std::ranges::find(points, choice_->point.stimuli, &FrontPoint::stimuli);
    return point == points.end() ? std::nullopt : std::optional(static_cast<int>(point - points.begin()));
}

bool ChosenTest::event(QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        refresh();
    }
    return QWidget::event(event);
}

void ChosenTest::checkShowing() {
    job_.start(
        [machine = found_.search->machine, target = found_.front->target, stimuli = choice_->point.stimuli](
            const std::stop_token& stop) { return ObservabilityCheck(machine, target).extension(stimuli, stop); },
        [this](const std::optional<std::vector<Stimulus>>& further) {
            choice_->weak = !further || !further->empty();
            choice_->further = further.value_or(std::vector<Stimulus>());
            const TestCase* kept = picked();
            if (kept != nullptr && !choice_->further.empty() &&
                kept->trace == extendedTest({}, found_.search->machine, choice_->point.stimuli, *further).trace) {
                extend();
            }
            refresh();
        });
}

const TestCase* ChosenTest::picked() const {
    return choice_ ? suite_.find(choice_->test.id) : nullptr;
}

void ChosenTest::togglePick() {
    if (picked() != nullptr) {
        suite_.remove({choice_->test.id});
    } else {
        suite_.add(choice_->test, originOf(*found_.search, document_));
    }
}

void ChosenTest::extend() {
    const auto longer = [this](const TestCase& test) {
        return extendedTest(test, found_.search->machine, choice_->point.stimuli, choice_->further);
    };
    // A pick that has since been changed in the suite is no longer this test, and is left alone.
    if (const TestCase* kept = picked(); kept != nullptr && kept->trace == choice_->test.trace) {
        suite_.update(tr("Extend Test"), {longer(*kept)});
    }
    choice_->test = longer(choice_->test);
    choice_->extended = true;
    refresh();
    Q_EMIT changed();
}

void ChosenTest::refresh() {
    const QString further =
        counted(choice_ ? std::ssize(choice_->further) : 0, tr("%1 more input"), tr("%1 more inputs"));
    if (index()) {
        name_->setText(QString::fromStdString(choice_->test.name));
        size_->setText(choice_->extended ? tr("extended by %1").arg(further) : sizeOf(*found_.front, choice_->point));
        size_->setToolTip(plainToolTip(tr("Found by %1, at evaluation %L2 of run %3")
                                           .arg(QString::fromStdString(choice_->test.foundBy))
                                           .arg(choice_->point.evaluation)
                                           .arg(choice_->point.run)));
    } else {
        const qint64 tests = found_.front ? std::ssize(found_.front->points) : 0;
        name_->setText(choice_ ? tr("Overtaken") : counted(tests, tr("%1 test"), tr("%1 tests")));
        size_->setText(choice_ ? tr("The search has since found a better test") : tr("on this front"));
        size_->setToolTip({});
    }
    const bool weak = choice_ && choice_->weak && !choice_->extended;
    offer_->setVisible(weak);
    if (weak) {
        weakness_->setText(choice_->further.empty()
                               ? tr("This test would pass if %1 did nothing. No inputs were found that show its work.")
                                     .arg(found_.targetName())
                               : tr("This test would pass if %1 did nothing. %2 would show its work.")
                                     .arg(found_.targetName(), further));
    }
    const bool kept = picked() != nullptr;
    pick_->setEnabled(choice_ && isVisible());
    simulate_->setEnabled(pick_->isEnabled());
    extend_->setEnabled(weak && isVisible() && !choice_->further.empty());
    pick_->setText(kept ? tr("Unpic&k Test") : tr("Pic&k Test"));
    pick_->setIconText(kept ? tr("Picked") : tr("Pick"));
    pick_->setIcon(kept ? themedIcon("check", Tone::Picked) : themedIcon("add"));
    pick_->setToolTip(kept ? tr("Take this test out of the suite") : tr("Add this test to the suite"));
}

} // namespace pathfront::inline panels
