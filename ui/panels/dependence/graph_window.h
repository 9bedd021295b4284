#pragma once

#include "ui/document/task.h"
#include "ui/panels/dependence/dependence_graph.h"

#include <QDialog>

class QCheckBox;
class QGraphicsPathItem;
class QGraphicsView;
class QLabel;

namespace pathfront::inline panels {

/// The dependence graph, laid out by Graphviz, in a window of its own.
class GraphWindow : public QDialog {
    Q_OBJECT

public:
    explicit GraphWindow(QWidget* parent);

    void setSubject(const DependenceSubject& subject);

Q_SIGNALS:
    void transitionClicked(int transition);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void layOut();
    void draw();
    void drawEdge(int index);
    void followSelection();
    void fit();

    DependenceSubject subject_;
    DependenceGraph graph_;
    QGraphicsView* view_;
    QCheckBox* everyEdge_;
    QLabel* note_;
    std::vector<QGraphicsPathItem*> edges_;
    Task job_;
};

} // namespace pathfront::inline panels
