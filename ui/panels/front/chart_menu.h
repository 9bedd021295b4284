#pragma once

#include "ui/panels/front/search_record.h"

#include <QMenu>

namespace pathfront::inline panels {

/// What the chart shows, and the ways to export it. The first three settings are remembered.
class ChartMenu : public QMenu {
    Q_OBJECT

public:
    enum class Subject { Front, Hypervolume };

    explicit ChartMenu(QWidget* parent);

    bool usesPaperAxes() const { return paperAxes_->isChecked(); }

    bool showsDominated() const { return dominated_->isChecked(); }

    bool playsNewSearches() const { return autoplay_->isChecked(); }

    /// Each can be laid over the chart, and is until the user says otherwise.
    void setEarlierRuns(std::vector<FoundFront> runs);
    std::vector<FoundFront> overlaidRuns() const;

Q_SIGNALS:
    void changed();
    /// A factor of 0 shows the whole front.
    void zoomRequested(double factor);
    void exportRequested(pathfront::ChartMenu::Subject subject, const QString& suffix);

private:
    QAction* addSetting(const QString& text, const QString& key, bool initially);
    void listRuns();

    QAction* paperAxes_;

    QAction* dominated_;
    QAction* autoplay_;
    QMenu* overlays_;
    std::vector<FoundFront> earlier_;
    QSet<QString> hidden_; ///< by runLabel()
};

} // namespace pathfront::inline panels
