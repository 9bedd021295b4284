#pragma once

#include "ui/panels/budget/budget_session.h"
#include "ui/panels/suite/suite_context.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QProgressBar;
class QSpinBox;

namespace pathfront::inline panels {

/// The options of the search for the front of suites, its buttons, and how far it has come.
class BudgetControls : public QWidget {
    Q_OBJECT

public:
    BudgetControls(const SuiteContext& context, BudgetSession& session);

    QAction* searchAction() const { return search_; }

private:
    void start();
    void listStates();
    void refresh();

    SuiteContext context_;
    BudgetSession& session_;
    QSpinBox* cap_;
    QSpinBox* seed_;
    QComboBox* endIn_;
    QCheckBox* keep_;
    QProgressBar* progress_;
    QAction* search_;
    QAction* button_; ///< that, or Stop
    QAction* longer_;
};

} // namespace pathfront::inline panels
