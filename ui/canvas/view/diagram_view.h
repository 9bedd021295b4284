#pragma once

#include "ui/canvas/view/diagram_source.h"
#include "ui/canvas/view/frame_cache.h"

#include <QWidget>

#include <memory>
#include <optional>

namespace pathfront::inline canvas {

/// How near the pointer must be to an edge or a handle, in pixels on screen.
constexpr double pointerReach = 7;

/// The zoomable, pannable picture of a model. Elements are named by the ids of their declarations.
class DiagramView : public QWidget {
    Q_OBJECT

public:
    explicit DiagramView(QWidget* parent = nullptr);

    DiagramSource& source() { return source_; }

    bool isBusy() const { return source_.isBusy(); }

    /// Null until the first layout of a tree is ready.
    const Diagram* diagram() const { return source_.diagram().get(); }

    /// False until a picture of the present diagram and marks is ready.
    bool isPainted() const { return diagram() != nullptr && frames_.isCurrent(); }

    const DiagramMarks& marks() const { return marks_; }

    void setMarks(DiagramMarks marks);

    /// Shows some elements in other places, until endPreview(). Only they are painted for each call.
    /// The containers around the states in `loose` keep their boxes.
    void preview(const Placement& change, const std::set<ElementId>& loose = {});
    void endPreview();

    const QRectF& bounds() const { return bounds_; }

    void panBy(QPointF shift);
    /// Pans to an element, or to the collapsed state that hides it, if that is out of sight.
    void reveal(ElementId element);
    /// Also zooms in on it if it is too small to read, and leaves an opened state that does not hold it.
    void revealClosely(ElementId element);

    double zoom() const { return camera_.zoom; }

    const Camera& camera() const { return camera_; }

    /// Where a click on this widget hits the element; nothing if it is not drawn.
    std::optional<QPoint> clickPoint(ElementId element) const;

public Q_SLOTS:
    void zoomIn();
    void zoomOut();
    /// Shows the whole diagram, and keeps doing so on resizing until the user zooms or pans.
    void fit();

Q_SIGNALS:
    void cameraChanged();

protected:
    /// The preview, if there is one.
    const Diagram& shownDiagram() const { return preview_ ? *preview_ : *diagram(); }

    bool isPanning() const { return grip_.has_value(); }

    void setHovered(ElementId element);

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showDiagram(bool afresh);
    void refreshScene();
    void setCamera(const Camera& camera);
    void zoomBy(double factor, QPointF anchor);
    void showToolTip(QPoint position);

    DiagramSource source_;
    QRectF bounds_;
    DiagramMarks marks_;
    ElementId hovered_ = 0;
    std::optional<Diagram> preview_;
    std::set<ElementId> loose_;  ///< of the preview
    std::set<ElementId> lifted_; ///< painted over the cached picture, which lacks them

    Camera camera_;
    bool fitting_ = true;
    std::optional<QPointF> grip_; ///< where a held button last was

    FrameCache frames_;
};

} // namespace pathfront::inline canvas
