#pragma once

#include "ui/panels/suite/changes_view.h"
#include "ui/panels/suite/suite_context.h"
#include "ui/panels/suite/tests_model.h"

#include <QWidget>

class QLabel;
class QStackedLayout;
class QToolButton;
class QTreeView;

namespace pathfront::inline panels {

class TestDetails;

/// The list of tests, all that can be done to them, and the details of the one that is selected.
class TestsPage : public QWidget {
    Q_OBJECT

public:
    explicit TestsPage(const SuiteContext& context);

    const std::set<std::string>& selectedIds() const { return selected_; }

Q_SIGNALS:
    void simulationRequested(const pathfront::Trace& trace);
    void told(const QString& outcome);
    void selectionChanged();

private:
    QAction* command(const QString& text, const QString& help, const QKeySequence& keys, std::function<void()> act);
    void buildList();
    QWidget* buildBody();

    const TestCase& testAt(int row) const { return context_.suite.picks()[row].test; }

    std::vector<int> selectedRows() const;
    void selectWhere(const std::function<bool(int)>& wanted);
    void restoreSelection();
    void noteSelection();
    void refresh();
    bool hasStatus(int row, Replay::Status status) const;
    void moveSelected(bool down);
    void acceptSelected();
    /// What Repair found for a row, while neither its steps nor the model have changed since; or null.
    const Repair* repairAt(int row) const;
    bool canAccept(int row) const;
    std::vector<ChangesView::Change> changesIn(const std::vector<int>& rows) const;
    void offerChanges(std::size_t count, bool shown);
    void showStepsOrChanges();
    void repairAllOrStop();
    void startRepair(const std::vector<int>& rows);
    void finishRepair(std::vector<Repair> repairs);

    SuiteContext context_;
    TestsModel* model_;
    QTreeView* list_;
    QStackedLayout* pages_;
    QLabel* heading_;
    QAction* simulate_;
    QAction* accept_;
    QAction* repair_;
    QAction* repairAll_;
    QAction* selectSpare_ = nullptr;
    QWidget* repairAllButton_ = nullptr;
    QToolButton* showChanges_ = nullptr;
    QList<QAction*> needSelection_;
    TestDetails* details_;
    std::set<std::string> selected_;
    int currentRow_ = 0;
    std::map<std::string, Repair> repairs_; ///< by id
    Task repairing_;
};

} // namespace pathfront::inline panels
