#pragma once

#include "ui/document/highlight.h"
#include "ui/document/task.h"
#include "ui/panels/front/chart_menu.h"
#include "ui/panels/front/front_chart.h"
#include "ui/panels/suite/suite.h"
#include "ui/widgets/rows_view.h"

class QStackedWidget;
class QTabWidget;

namespace pathfront::inline panels {

class ChoiceBar;
class ChosenTest;
class Comparison;
class MutantShares;
class StepsView;
class Timeline;

/// One target's front, the test chosen from it, and tabs for its steps, a table, a comparison and the history.
class FrontView : public QWidget {
    Q_OBJECT

public:
    FrontView(const Document& document, Highlight& highlight, Suite& suite);

    /// The chosen point stays chosen for as long as the front comes from the same target and search.
    void setFront(const FoundFront& found, const std::vector<FoundFront>& earlier);

    /// Plays the search from its start, unless the user has switched that off.
    void introduce();

    QList<QAction*> menuActions() const;

Q_SIGNALS:
    void simulationRequested(const pathfront::Trace& trace);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void buildLayout();
    void connectParts();
    std::vector<FoundFront> runs() const;
    void choose(std::optional<int> index);
    void compareWith(int index);
    void flagPoints();
    void refreshPoints();
    void refreshChart();
    void refreshChoice();
    void refreshComparison();
    void preview(std::optional<int> index);
    void highlightPoint(std::optional<int> index);
    void exportChart(ChartMenu::Subject subject, const QString& suffix);

    Highlight& highlight_;
    Suite& suite_;
    ChoiceBar* rules_;
    ChartMenu* menu_;
    FrontChart* chart_;
    ChosenTest* chosen_;
    QTabWidget* tabs_;
    QStackedWidget* stepsPage_;
    StepsView* steps_;
    RowsView* table_;
    Comparison* comparison_;
    Timeline* timeline_;
    MutantShares* shares_;

    FoundFront found_;
    std::vector<FoundFront> earlier_;
    std::vector<ChartPoint> points_;
    std::vector<std::vector<Stimulus>> weak_; ///< the inputs of points that do not show the target
    std::optional<int> compared_;
    QWidget* tabBeforeReplay_ = nullptr;
    /// The path, numbers and step that were highlighted.
    std::optional<std::tuple<std::vector<ElementId>, std::vector<int>, std::optional<int>>> beforePreview_;
    Task flagging_;
};

} // namespace pathfront::inline panels
