#pragma once

#include <QChartView>

#include <vector>

class QAreaSeries;
class QLineSeries;
class QValueAxis;

namespace pathfront {

/// Draws for FrontChart. It is the only class that uses Qt Charts.
class FrontPlot : public QChartView {
    Q_OBJECT

public:
    struct Marker {
        QPoint at;
        int points = 0; ///< that share this place
        bool hovered = false;
        bool selected = false;
        bool picked = false;
    };

    FrontPlot();

    void setLine(const QList<QPoint>& places, int ceiling);
    void setMarkers(std::vector<Marker> markers, bool focused);
    QPoint positionOf(QPoint place) const;

protected:
    void changeEvent(QEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;

private:
    void takeColors();
    void drawCeiling(QPainter& painter) const;
    void drawMarker(QPainter& painter, const Marker& marker) const;

    QLineSeries* line_;
    QAreaSeries* area_;
    QValueAxis* inputs_;
    QValueAxis* covered_;
    std::vector<Marker> markers_; ///< in the order of drawing
    int ceiling_ = 0;
    bool focused_ = false;
};

} // namespace pathfront
