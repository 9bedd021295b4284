#pragma once

#include "ui/document/spotlight.h"
#include "ui/search/search_session.h"
#include "ui/suite/suite.h"

#include <QWidget>

class QLabel;
class QStackedWidget;

namespace pathfront {

class FrontChart;
class StepsView;

/// One target's front, and under it the steps of the chosen point, which can be picked for the suite.
class FrontView : public QWidget {
    Q_OBJECT

public:
    FrontView(const Document& document, Spotlight& spotlight, Suite& suite);

    /// The chosen point stays chosen for as long as the front comes from the same target and search.
    void setFront(const SearchSession::Found& found);

    QList<QAction*> menuActions() const { return {pick_, simulate_}; }

Q_SIGNALS:
    void simulationRequested(const pathfront::Trace& trace);

protected:
    bool event(QEvent* event) override;

private:
    struct Choice {
        TestCase test;
        FrontPoint point;
    };

    void choose(std::optional<int> index);
    void togglePick();
    void refreshChart();
    void refreshChoice();
    std::optional<int> chosenIndex() const;
    QString sizeOf(const FrontPoint& point) const;

    const Document& document_;
    Suite& suite_;
    FrontChart* chart_;
    QLabel* name_;
    QLabel* size_;
    QStackedWidget* details_;
    StepsView* steps_;
    QAction* pick_;
    QAction* simulate_;
    SearchSession::Found found_;
    std::optional<Choice> choice_;
};

} // namespace pathfront
