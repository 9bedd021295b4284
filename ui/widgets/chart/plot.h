#pragma once

#include "ui/widgets/chart/chart.h"

#include <QWidget>

namespace pathfront::inline widgets {

/// Draws a ChartContent, and takes no input. It is the only class that uses Qt Charts.
class Plot : public QWidget {
    Q_OBJECT

public:
    Plot();

    const ChartContent& chart() const;
    void setChart(ChartContent chart);

    QPointF positionOf(QPointF place) const;
    QPointF placeAt(QPointF position) const;

    /// Paints a chart dark on white, whatever the theme.
    static void print(const ChartContent& chart, QPainter& painter, QSize size);

protected:
    bool event(QEvent* event) override;

private:
    class View;

    View* view_;
};

} // namespace pathfront::inline widgets
