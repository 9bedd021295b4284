#pragma once

#include "ui/panels/front/search_record.h"
#include "ui/widgets/chart/plot.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QComboBox;
class QSlider;

namespace pathfront::inline panels {

/// Hypervolume against evaluations, with the controls that replay a search. Each improvement takes the same time.
class Timeline : public QWidget {
    Q_OBJECT

public:
    Timeline();

    /// The first run is the one that is replayed.
    void setRuns(std::vector<FoundFront> runs);
    /// A replay that catches up with a running search follows it to its end.
    void playFromStart();
    /// Goes to the present.
    void skip();

    /// The evaluations up to which the search is shown; nothing for all of it.
    std::optional<std::int64_t> moment() const;

    ChartContent curves() const;
    QList<QStringList> figures() const;

Q_SIGNALS:
    void momentChanged();
    /// By playing or skipping, and not by the slider.
    void ended();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void play();
    void hold();
    void advance();
    void refresh();

    std::vector<FoundFront> runs_;
    std::vector<std::int64_t> moments_;
    Plot* plot_;
    QSlider* slider_;
    QComboBox* speed_;
    QAction* play_;
    QAction* skip_;
    QTimer frames_;
    QElapsedTimer clock_;
    double position_ = 0; ///< of the slider, between its steps
    bool stale_ = true;   ///< the plot's curves, which are made only while they are seen
};

} // namespace pathfront::inline panels
