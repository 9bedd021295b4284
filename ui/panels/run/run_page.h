#pragma once

#include "ui/panels/run/run_session.h"
#include "ui/panels/suite/suite_context.h"

#include <QWidget>

class QLabel;
class QStackedLayout;
class QTreeView;

namespace pathfront::inline panels {

class AdapterBar;
class RunResultDetails;

/// Runs the suite against the user's system, and shows how each test fares. Only runAction() starts a command.
class RunPage : public QWidget {
    Q_OBJECT

public:
    explicit RunPage(const SuiteContext& context);
    ~RunPage() override;

    /// Starts or stops a run. Without a command, it asks for one.
    QAction* runAction() const { return run_; }

    const RunSession& session() const { return session_; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* buildResults();
    /// Selects a result, unless one is selected.
    void pointOut(int row);
    void startOrStop();
    void refresh();
    QString summary() const;
    void saveJunit();

    SuiteContext context_;
    RunSession session_;
    QAction* run_;
    QAction* saveJunit_;
    AdapterBar* adapter_;
    QStackedLayout* pages_;
    QLabel* summary_;
    QTreeView* list_;
    RunResultDetails* details_;
};

} // namespace pathfront::inline panels
