#include "ui/panels/front/timeline.h"

#include "core/generate/fronts/history.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QSlider>

namespace pathfront::inline panels {

Timeline::Timeline() : plot_(new Plot), slider_(new QSlider(Qt::Horizontal)), speed_(new QComboBox) {
    describeControl(plot_, tr("Hypervolume"), tr("The share of all possible objectives that the front beats"));
    describeControl(slider_, tr("Timeline"), tr("Drag to see the front as it stood after each improvement"));
    describeControl(speed_, tr("Speed"), tr("How fast the search is replayed"));
    for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0}) {
        speed_->addItem(tr("%L1×").arg(speed), speed);
    }
    speed_->setCurrentIndex(speed_->findData(1.0));
    play_ = makeAction({}, {}, {}, this, [this] {
        if (frames_.isActive()) {
            hold();
        } else {
            moment() ? play() : playFromStart();
        }
    });
    skip_ =
        makeAction(themedIcon("step-forward"), tr("Skip"), tr("Go to the end of the search"), this, &Timeline::skip);
    applyLayout(this, vbox({{plot_, 1}, hbox({actionButton(play_), {slider_, 1}, speed_, actionButton(skip_)})}));

    frames_.setInterval(std::chrono::milliseconds(30));
    connect(&frames_, &QTimer::timeout, this, &Timeline::advance);
    connect(slider_, &QSlider::actionTriggered, this, &Timeline::hold);
    connect(slider_, &QSlider::valueChanged, this, [this] {
        refresh();
        Q_EMIT momentChanged();
    });
    slider_->setRange(0, 0);
    refresh();
}

void Timeline::setRuns(std::vector<FoundFront> runs) {
    const bool present = !moment() && !frames_.isActive();
    runs_ = std::move(runs);
    moments_.clear();
    for (const FrontHistoryEntry& entry :
         runs_.empty() ? std::span<const FrontHistoryEntry>() : runs_.front().front->history) {
        if (moments_.empty() || moments_.back() != entry.when) {
            moments_.push_back(entry.when);
        }
    }
    stale_ = true;
    {
        const QSignalBlocker quietly(slider_);
        slider_->setMaximum(std::max(static_cast<int>(moments_.size()) - 1, 0));
        slider_->setValue(present ? slider_->maximum() : slider_->value());
    }
    refresh();
}

void Timeline::playFromStart() {
    slider_->setValue(0);
    play();
}

void Timeline::play() {
    position_ = slider_->value();
    clock_.start();
    frames_.start();
    refresh();
}

void Timeline::hold() {
    frames_.stop();
    refresh();
}

void Timeline::advance() {
    constexpr double kLongestStep = 220; // milliseconds, at normal speed
    constexpr double kLongestReplay = 3500;
    const double last = slider_->maximum();
    const double pace = std::max(1 / kLongestStep, last / kLongestReplay) * speed_->currentData().toDouble();
    position_ = std::min(position_ + pace * static_cast<double>(clock_.restart()), last);
    slider_->setValue(static_cast<int>(position_));
    if (!moment() && (runs_.empty() || runs_.front().search->result.finished)) {
        skip();
    }
}

void Timeline::skip() {
    hold();
    slider_->setValue(slider_->maximum());
    Q_EMIT ended();
}

std::optional<std::int64_t> Timeline::moment() const {
    return slider_->value() < slider_->maximum() ? std::optional(moments_[slider_->value()]) : std::nullopt;
}

ChartContent Timeline::curves() const {
    ChartContent chart{.across = tr("Evaluations"), .up = tr("Hypervolume"), .wholeNumbers = false};
    double end = 4;
    for (const auto& [search, front] : runs_) {
        ChartContent::Line line{runLabel(search->options)};
        // One reference point for all, or their shares could not be compared.
        for (const auto& [when, share] : hypervolumeCurve(*front, runs_.front().search->options.maxLength)) {
            line.places << QPointF(static_cast<double>(when), share);
            end = std::max(end, line.places.last().x());
        }
        chart.lines.push_back(std::move(line));
    }
    chart.range = {0, 0, end * 1.06, 1.001};
    return chart;
}

QList<QStringList> Timeline::figures() const {
    QList<QStringList> rows{{"run", "evaluations", "hypervolume"}};
    for (const ChartContent::Line& line : curves().lines) {
        for (const QPointF place : line.places) {
            rows << QStringList{line.label, QString::number(place.x(), 'f', 0), QString::number(place.y(), 'f', 9)};
        }
    }
    return rows;
}

void Timeline::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void Timeline::refresh() {
    const bool playing = frames_.isActive();
    play_->setText(playing ? tr("Hold") : tr("Replay"));
    play_->setIcon(themedIcon(playing ? "pause" : "run"));
    play_->setToolTip(playing ? tr("Hold the replay where it is") : tr("Watch how the front came to be"));
    play_->setEnabled(slider_->maximum() > 0);
    skip_->setEnabled(playing || moment());
    if (isVisible()) {
        ChartContent chart = std::exchange(stale_, false) ? curves() : plot_->chart();
        chart.cursor = moment();
        chart.across = moment() ? tr("Evaluations: %L1").arg(*moment()) : tr("Evaluations");
        // The front's legend, just above, serves for both.
        for (ChartContent::Line& line : chart.lines) {
            line.label.clear();
        }
        plot_->setChart(std::move(chart));
    }
}

} // namespace pathfront::inline panels
