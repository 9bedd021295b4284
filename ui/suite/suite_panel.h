#pragma once

#include "ui/document/spotlight.h"
#include "ui/suite/picks_model.h"

#include <QWidget>

class QLabel;
class QStackedLayout;
class QTreeView;

namespace pathfront {

class StepsView;

/// The picked tests, with the steps of the selected one.
class SuitePanel : public QWidget {
    Q_OBJECT

public:
    SuitePanel(const Document& document, Spotlight& spotlight, Suite& suite, QAction* save);

Q_SIGNALS:
    void simulationRequested(const pathfront::Trace& trace);

private:
    QWidget* buildLists(QAction* save);
    void refresh();
    void showSummary();
    void showSelected();
    void showHeading();
    void removeSelected();

    Suite& suite_;
    QStackedLayout* pages_;
    QLabel* summary_;
    PicksModel* model_;
    QTreeView* picks_;
    QLabel* heading_;
    StepsView* steps_;
    QAction* remove_;
    QAction* simulate_;
    int currentRow_ = 0;
};

} // namespace pathfront
