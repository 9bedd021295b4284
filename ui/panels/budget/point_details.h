#pragma once

#include "ui/document/highlight.h"
#include "ui/panels/budget/budget_session.h"

#include <QWidget>

class QLabel;
class QTabWidget;

namespace pathfront::inline widgets {
class RowsView;
}

namespace pathfront::inline panels {

class StepsView;

/// One point of the front of suites: its tests, what they cover on the diagram, and what a few more inputs would buy.
class PointDetails : public QWidget {
    Q_OBJECT

public:
    PointDetails(const Document& document, Highlight& highlight);

    /// It is worked out in the background. While the choice keeps moving, as many points are shown as there is time
    /// for.
    void setPoint(std::shared_ptr<const BudgetSession::Found> found, std::optional<std::size_t> point);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Description;

    /// All that a description depends on.
    using Subject = std::tuple<SuitePointRef, SuitePointRef, bool, int>;

    static Description describe(const BudgetSession::Found& found, std::size_t point, const std::stop_token& stop);

    Subject subject() const;
    void catchUp();
    void adopt(std::shared_ptr<const Description> description);
    void showTest(std::optional<int> row);
    void shade();

    Highlight& highlight_;
    QLabel* outlook_;
    QTabWidget* tabs_;
    RowsView* tests_;
    StepsView* steps_;
    RowsView* gains_;

    std::shared_ptr<const BudgetSession::Found> found_;
    std::optional<std::size_t> point_;
    Subject described_;
    std::shared_ptr<const Description> description_;
    Task job_;
};

} // namespace pathfront::inline panels
