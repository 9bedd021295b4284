#pragma once

#include <QWidget>

#include <optional>
#include <vector>

namespace pathfront {

class FrontPlot;

struct ChartPoint {
    QPoint at;       ///< inputs, affecting transitions covered
    QString details; ///< plain text for its tooltip
    bool picked = false;
};

/// A front as a step line, with points to choose by mouse or keys. Points may share a place.
class FrontChart : public QWidget {
    Q_OBJECT

public:
    explicit FrontChart(QWidget* parent = nullptr);

    /// Shortest first. `ceiling` is the most that a point can cover.
    void setPoints(std::vector<ChartPoint> points, int ceiling);
    void setSelected(std::optional<int> index);

    const std::vector<ChartPoint>& points() const { return points_; }

    std::optional<int> selected() const { return selected_; }

    QPoint positionOf(int index) const;

Q_SIGNALS:
    /// The user asks for another selection, or for none.
    void chosen(std::optional<int> index);
    /// The user asks to pick the selected point, or to put it back.
    void activated();

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// The points at the nearest place, if that is near enough.
    std::vector<int> pointsNear(QPoint position) const;
    QString toolTipAt(QPoint position) const;
    void setHovered(std::optional<QPoint> place);
    void showMarkers();

    FrontPlot* plot_;
    std::vector<ChartPoint> points_;
    std::optional<int> selected_;
    std::optional<QPoint> hovered_;
};

} // namespace pathfront
