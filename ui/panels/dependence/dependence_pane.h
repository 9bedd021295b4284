#pragma once

#include "ui/document/highlight.h"
#include "ui/document/task.h"
#include "ui/panels/dependence/dependence_graph.h"
#include "ui/widgets/rows_view.h"

#include <QWidget>

class QLabel;

namespace pathfront::inline panels {

class GraphWindow;

/// A target's affecting and critical transitions, each with the chain that explains it. While the pane is visible, the
/// diagram shows them too.
class DependencePane : public QWidget {
    Q_OBJECT

public:
    explicit DependencePane(Highlight& highlight);

    void setSubject(const DependenceSubject& subject);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void analyse();
    void list(std::vector<Influence> influences);
    void explain(std::optional<int> row);

    Highlight& highlight_;
    DependenceSubject subject_;
    std::vector<Influence> influences_;
    QLabel* summary_;
    RowsView* transitions_;
    RowsView* chain_;
    GraphWindow* graph_;
    Task job_;
};

} // namespace pathfront::inline panels
