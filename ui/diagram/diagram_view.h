#pragma once

#include "ui/diagram/frame_cache.h"
#include "ui/diagram/layout_runner.h"

#include <QWidget>

#include <memory>
#include <optional>
#include <vector>

namespace pathfront {

class BusyNotice;

/// The zoomable, pannable canvas that shows a model. Elements are named by the ids of their declarations.
class DiagramView : public QWidget {
    Q_OBJECT

public:
    explicit DiagramView(QWidget* parent = nullptr);

    /// Shows another model, or nothing for null: lays it out in the background, clears the marks and fits it.
    void setTree(std::shared_ptr<const SyntaxTree> tree);
    void setLabelMode(LabelMode mode);

    LabelMode labelMode() const { return labelMode_; }

    /// For the layouts that follow.
    void setArrangeOptions(const ArrangeOptions& options) { options_ = options; }

    /// True from setTree() until ready().
    bool isBusy() const { return busy_; }

    /// Null until the first layout of a tree is ready.
    const Diagram* diagram() const { return diagram_.get(); }

    void setTarget(std::optional<ElementId> transition);
    /// Numbers the transitions from 1 in the order given and dims the rest. An empty path shows everything again.
    void setPath(const std::vector<ElementId>& transitions);
    /// Emphasises one transition of the path, by its index there.
    void setCurrentStep(std::optional<int> index);

    double zoom() const { return camera_.zoom; }

    const Camera& camera() const { return camera_; }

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

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void startLayout();
    void showDiagram(std::shared_ptr<const Diagram> diagram);
    void setBusy(bool busy);
    void refreshScene();
    void setCamera(const Camera& camera);
    void zoomBy(double factor, QPointF anchor);
    void panBy(QPointF shift);
    void reveal(ElementId element);
    ElementId elementAt(QPointF position) const;
    void setHovered(ElementId element);

    std::shared_ptr<const SyntaxTree> tree_;
    std::shared_ptr<const Diagram> diagram_;
    QRectF bounds_;
    LabelMode labelMode_ = LabelMode::Whole;
    ArrangeOptions options_;
    DiagramMarks marks_;
    ElementId hovered_ = 0;
    bool busy_ = false;

    Camera camera_;
    bool fitting_ = true;
    std::optional<QPointF> grip_; ///< where a held button last was
    bool panning_ = false;

    LayoutRunner layouts_;
    FrameCache frames_;
    BusyNotice* busyNotice_;
};

} // namespace pathfront
