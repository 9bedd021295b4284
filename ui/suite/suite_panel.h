#pragma once

#include "ui/document/spotlight.h"
#include "ui/suite/suite_saver.h"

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
    SuitePanel(const Document& document, Spotlight& spotlight, Suite& suite, const SuiteSaver& saver);

private:
    QWidget* buildLists(const SuiteSaver& saver);
    void refresh();
    void showSummary();
    void showSelected();
    void removeSelected();

    Suite& suite_;
    QStackedLayout* pages_;
    QLabel* summary_;
    QTreeView* picks_;
    QLabel* heading_;
    StepsView* steps_;
    QAction* remove_;
    int currentRow_ = 0;
};

} // namespace pathfront
