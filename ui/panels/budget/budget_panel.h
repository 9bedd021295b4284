#pragma once

#include "ui/panels/budget/budget_session.h"
#include "ui/panels/suite/suite_context.h"

#include <QWidget>

class QLabel;
class QSpinBox;
class QStackedWidget;

namespace pathfront::inline widgets {
class EmptyState;
}

namespace pathfront::inline panels {

class BudgetControls;
class FrontChart;
class PointDetails;

/// The front of suites, the point that a budget of inputs chooses from it, and the means to make that the suite.
class BudgetPanel : public QWidget {
    Q_OBJECT

public:
    BudgetPanel(const SuiteContext& context, BudgetSession& session);

    QAction* searchAction() const;

private:
    QWidget* buildFrontPage();
    void refresh();
    void advise();
    void refreshChart();
    void refreshChoice();
    void setBudget(int inputs);
    std::optional<std::size_t> chosen() const;
    bool isInUse(const SuitePointRef& point) const;
    void use();
    void exportChart(const QString& suffix);

    SuiteContext context_;
    BudgetSession& session_;
    BudgetControls* controls_;
    QStackedWidget* pages_;
    EmptyState* advice_;
    QWidget* frontPage_;
    FrontChart* chart_;
    QSpinBox* budget_;
    QLabel* share_;
    QLabel* size_;
    QAction* use_;
    PointDetails* details_;
    QLabel* outcome_;

    bool followsKnee_ = true;          ///< until the user sets a budget
    SuitePointRef used_;               ///< the point that was last made the suite
    std::vector<std::string> usedIds_; ///< of the suite's tests then
    Task using_;
};

} // namespace pathfront::inline panels
