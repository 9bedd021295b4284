#include "ui/panels/front/chart_menu.h"

#include <QSettings>

namespace pathfront::inline panels {

ChartMenu::ChartMenu(QWidget* parent)
    : QMenu(tr("&Chart"), parent), paperAxes_(addSetting(tr("The Paper's &Axes, F1 and F2"), "chart/paperAxes", false)),

      dominated_(addSetting(tr("&Dominated Candidates"), "chart/dominated", false)),
      autoplay_(addSetting(tr("&Replay New Searches"), "chart/autoplay", true)),
      overlays_(addMenu(tr("&Earlier Runs"))) {

    addSeparator();
    addAction(tr("Zoom &In\t+"), this, [this] { Q_EMIT zoomRequested(1.5); });
    addAction(tr("Zoom &Out\t-"), this, [this] { Q_EMIT zoomRequested(1 / 1.5); });
    addAction(tr("&Whole Front\t0"), this, [this] { Q_EMIT zoomRequested(0); });
    addSeparator();
    for (const Subject subject : {Subject::Front, Subject::Hypervolume}) {
        QMenu* formats = addMenu(subject == Subject::Front ? tr("Export &Front") : tr("Export &Hypervolume"));
        for (const QString& suffix : QStringList{"svg", "png", "csv"}) {
            formats->addAction(suffix.toUpper() + u'…', this,
                               [this, subject, suffix] { Q_EMIT exportRequested(subject, suffix); });
        }
    }
    connect(overlays_, &QMenu::aboutToShow, this, &ChartMenu::listRuns);
}

QAction* ChartMenu::addSetting(const QString& text, const QString& key, bool initially) {
    QAction* action = addAction(text);
    action->setCheckable(true);
    action->setChecked(QSettings().value(key, initially).toBool());
    connect(action, &QAction::toggled, this, [this, key](bool on) {
        QSettings().setValue(key, on);
        Q_EMIT changed();
    });
    return action;
}

void ChartMenu::setEarlierRuns(std::vector<FoundFront> runs) {
    earlier_ = std::move(runs);
}

std::vector<FoundFront> ChartMenu::overlaidRuns() const {
    std::vector<FoundFront> runs = earlier_;
    std::erase_if(runs, [this](const FoundFront& run) { return hidden_.contains(runLabel(run.search->options)); });
    return runs;
}

void ChartMenu::listRuns() {
    overlays_->clear();
    for (const FoundFront& run : earlier_) {
        const QString label = runLabel(run.search->options);
        QAction* action = overlays_->addAction(label, this, [this, label] {
            if (!hidden_.remove(label)) {
                hidden_.insert(label);
            }
            Q_EMIT changed();
        });
        action->setCheckable(true);
        action->setChecked(!hidden_.contains(label));
    }
    if (earlier_.empty()) {
        overlays_->addAction(tr("Run again with another algorithm, seed or tau"))->setEnabled(false);
    }
}

} // namespace pathfront::inline panels
