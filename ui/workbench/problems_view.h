#pragma once

#include "ui/workbench/problems_model.h"
#include "ui/workbench/workspace.h"

#include <QTreeView>

namespace pathfront {

/// The model's errors and warnings, then the faults that a search met. It opens by itself when there is news.
class ProblemsView : public QTreeView {
    Q_OBJECT

public:
    explicit ProblemsView(Workspace& workspace);

    /// Shows or hides the list, and tells how many problems there are.
    QAction* toggleAction() const { return toggle_; }

    QSize sizeHint() const override;

private:
    void refresh();
    void refreshFaults();
    void spotlightProblem(const QModelIndex& index);

    Workspace& workspace_;
    ProblemsModel* problems_;
    QAction* toggle_;
    std::vector<Diagnostic> faults_;
};

} // namespace pathfront
