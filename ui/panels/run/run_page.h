#pragma once

#include "ui/panels/run/run_session.h"
#include "ui/panels/suite/suite_context.h"

#include <QWidget>

class QLabel;
class QStackedLayout;
class QTreeView;

namespace pathfront::inline panels {

class AdapterBar;
class ExploreBar;
class RunResultDetails;
class RunResultsModel;

/// Runs the suite against the user's system or explores that system, and shows what fails. Only its two actions start a
/// command.
class RunPage : public QWidget {
    Q_OBJECT

public:
    explicit RunPage(const SuiteContext& context);
    ~RunPage() override;

    /// Starts or stops a run. Without a command, it asks for one.
    QAction* runAction() const { return run_; }

    /// The same for an exploration.
    QAction* exploreAction() const { return explore_; }

    const RunSession& session() const { return session_; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* buildResults();
    /// Selects a result, unless one is selected.
    void pointOut(int result);
    void rearranged();
    void startOrStop(bool explores);
    void refreshActions();
    void refresh();
    QString summary() const;
    QString explorationSummary() const;
    void saveJunit();

    SuiteContext context_;
    RunSession session_;
    QAction* run_;
    QAction* explore_;
    QAction* saveJunit_;
    AdapterBar* adapter_;
    ExploreBar* exploreBar_;
    QStackedLayout* pages_;
    QLabel* summary_;
    QWidget* chart_;
    QTreeView* list_;
    RunResultsModel* rows_;
    RunResultDetails* details_;
    int selected_ = -1;             ///< among the results
    bool prefersExploring_ = false; ///< which of the two Enter starts
};

} // namespace pathfront::inline panels
