#pragma once

#include "core/model/syntax_tree.h"
#include "ui/render/label_mode.h"

#include <QWidget>

#include <memory>
#include <optional>
#include <vector>

namespace pathfront {

/// The zoomable, pannable canvas that shows a model. Elements are named by the ids of their declarations.
class DiagramView : public QWidget {
    Q_OBJECT

public:
    explicit DiagramView(QWidget* parent = nullptr);
    ~DiagramView() override;

    /// Shows another model, or nothing for null: lays it out in the background, clears the marks and fits it.
    void setTree(std::shared_ptr<const SyntaxTree> tree);
    void setLabelMode(LabelMode mode);
    LabelMode labelMode() const;

    /// True from setTree() until ready().
    bool isBusy() const;

    void setTarget(std::optional<ElementId> transition);
    /// Numbers the transitions from 1 in the order given and dims the rest. An empty path shows everything again.
    void setPath(const std::vector<ElementId>& transitions);
    /// Emphasises one transition of the path, by its index there.
    void setCurrentStep(std::optional<int> index);

    double zoom() const;
    /// Where a click on this widget hits the element; nothing if it is not drawn.
    std::optional<QPoint> clickPoint(ElementId element) const;

public Q_SLOTS:
    void zoomIn();
    void zoomOut();
    /// Shows the whole diagram, and keeps doing so on resizing until the user zooms or pans.
    void fit();
    /// Stops waiting for Graphviz and shows a plain layout.
    void cancelLayout();

Q_SIGNALS:
    void busyChanged(bool busy);
    void ready();
    /// Graphviz gave no layout, so a plain one is shown. The message is plain text.
    void layoutFellBack(const QString& message);
    void transitionClicked(pathfront::ElementId transition);
    void stateClicked(pathfront::ElementId state);
    void zoomChanged(double zoom);
};

} // namespace pathfront
