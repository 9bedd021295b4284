#pragma once

#include "ui/widgets/chart/plot.h"

namespace pathfront::inline panels {

struct ChartPoint {
    QPoint at;          ///< inputs, and affecting transitions covered or mutants caught
    QPointF objectives; ///< F2, F1
    QString details;    ///< plain text for its tooltip
    bool picked = false;
    bool flagged = false;          ///< it does not show its target
    bool isShortest = false;       ///< see FrontPoint
    std::optional<double> mutants; ///< the percentage that it catches
    QString label;                 ///< shown in place of that
};

/// Lists of points go from the shortest to the longest.
struct FrontPicture {
    struct Run {
        QString label;
        std::vector<ChartPoint> points;
    };

    std::vector<ChartPoint> points;
    int ceiling = 0; ///< the most that a point can cover
    QString label;
    bool paperAxes = false;
    bool countsMutants = false;                  ///< heights are then shown as percentages of the ceiling
    std::optional<int> budget;                   ///< inputs, marked by a line
    std::optional<std::vector<ChartPoint>> past; ///< drawn in place of `points` during a replay
    std::vector<ChartPoint> dominated;
    std::vector<Run> others;
};

/// A front as a step line, with points to choose by mouse or keys. Points may share a place.
class FrontChart : public Plot {
    Q_OBJECT

public:
    /// With `Sweeping`, the left button moves along the inputs instead of selecting and panning.
    enum class Mouse { Selecting, Sweeping };

    explicit FrontChart(Mouse mouse = Mouse::Selecting);

    void setPicture(FrontPicture picture);
    void setSelected(std::optional<int> index);
    void setCompared(std::optional<int> index);

    const std::vector<ChartPoint>& points() const { return picture_.points; }

    std::optional<int> selected() const { return selected_; }

    QPoint positionOf(int index) const;

    void zoomBy(double factor);
    void resetZoom();

Q_SIGNALS:
    /// The user asks for another selection, or for none.
    void chosen(std::optional<int> index);
    /// The user asks to compare the selected point with this one.
    void compared(int index);
    void hovered(std::optional<int> index);
    /// The user has pressed at, or dragged to, so many inputs.
    void swept(int inputs);
    /// The user asks to pick the selected point, or to put it back.
    void activated();

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QPointF placeOf(const ChartPoint& point) const;
    QList<QPointF> placesOf(const std::vector<ChartPoint>& points) const;
    QRectF wholeRange() const;
    void zoomAbout(QPointF place, double factor);
    void showRange(QRectF range);
    /// The points at the nearest place, if that is near enough.
    std::vector<int> pointsNear(QPoint position) const;
    QString toolTipAt(QPoint position) const;
    void setHovered(std::optional<int> index);
    bool sweep(const QMouseEvent* event);
    std::vector<ChartContent::Marker> markersOf(const std::vector<ChartPoint>& shown, const QRectF& range) const;
    void redraw();

    Mouse mouse_;
    FrontPicture picture_;
    std::optional<int> selected_;
    std::optional<int> compared_;
    std::optional<int> hovered_;
    std::optional<QRectF> zoom_;
    QPointF grip_; ///< the place that a drag holds on to
};

} // namespace pathfront::inline panels
