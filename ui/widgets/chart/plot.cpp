#include "ui/widgets/chart/plot.h"

#include "ui/widgets/chart/chart_marks.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"

#include <QAreaSeries>
#include <QChartView>
#include <QGraphicsLayout>
#include <QGuiApplication>
#include <QLineSeries>
#include <QValueAxis>

namespace pathfront::inline widgets {
namespace {

/// The least of 1, 2, 5, 10, 20... times `unit` that cuts a range into at most so many parts.
double tickInterval(double range, double unit, int parts) {
    for (;; unit *= 10) {
        for (const int digit : {1, 2, 5}) {
            if (digit * unit * parts >= range) {
                return digit * unit;
            }
        }
    }
}

void scaleAxis(QValueAxis* axis, double from, double to, double interval) {
    // While the range changes, a small interval left over from another chart would make a tick for every unit.
    axis->setTickInterval(std::max(axis->tickInterval(), interval));
    axis->setRange(from, to);
    axis->setTickInterval(interval);
}

} // namespace

class Plot::View : public QChartView {
public:
    View() {
        setRenderHint(QPainter::Antialiasing);
        setViewportUpdateMode(FullViewportUpdate);
        setProperty("card", true);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setFocusPolicy(Qt::NoFocus);
        chart()->legend()->hide();
        chart()->setBackgroundVisible(false);
        chart()->setMargins({2, 16, 12, 0});
        chart()->layout()->setContentsMargins(0, 0, 0, 0);
        chart()->setLocalizeNumbers(true);
        chart()->addSeries(area);
        chart()->addAxis(across, Qt::AlignBottom);
        chart()->addAxis(up, Qt::AlignLeft);
        QFont small = font();
        small.setPointSizeF(small.pointSizeF() * 0.9);
        for (QValueAxis* axis : {across, up}) {
            axis->setTickType(QValueAxis::TicksDynamic);
            axis->setTruncateLabels(false);
            axis->setLineVisible(false);
            axis->setLabelsFont(small);
            axis->setTitleFont(small);
            area->attachAxis(axis);
        }
        across->setLabelFormat(QStringLiteral("%.0f"));
        setColors(QGuiApplication::palette());
    }

    void setColors(const QPalette& palette) {
        colors = palette;
        area->setPen(Qt::NoPen);
        area->setBrush(translucent(colors.color(QPalette::Highlight), 0.09F));
        for (QValueAxis* axis : {across, up}) {
            axis->setGridLinePen(QPen(translucent(colors.color(QPalette::Mid), 0.7F), 1));
            axis->setLabelsBrush(colorOf(Tone::Quiet, colors));
            axis->setTitleBrush(colorOf(Tone::Quiet, colors));
        }
        refresh();
    }

    void refresh() {
        const QRectF& range = content.range;
        across->setTitleText(content.across);
        up->setTitleText(content.up);
        up->setLabelFormat(content.wholeNumbers ? QStringLiteral("%.0f") : QStringLiteral("%.1f"));
        scaleAxis(across, range.left(), range.right(), tickInterval(range.width(), 1, range.right() < 1e4 ? 7 : 4));
        scaleAxis(up, range.top(), range.bottom(),
                  tickInterval(range.height(), content.wholeNumbers ? 1 : 0.1, height() < 170 ? 3 : 6));
        while (lines.size() < content.lines.size()) {
            lines.push_back(new QLineSeries);
            chart()->addSeries(lines.back());
            lines.back()->attachAxis(across);
            lines.back()->attachAxis(up);
        }
        for (std::size_t i = 0; i < lines.size(); ++i) {
            lines[i]->setPen(linePen(i, colors));
            lines[i]->replace(i < content.lines.size() ? stairs(content.lines[i].places, range.right())
                                                       : QList<QPointF>());
        }
        area->upperSeries()->replace(content.ceiling && !lines.empty() ? lines.front()->points() : QList<QPointF>());
        viewport()->update();
    }

    /// From the units of the axes to the scene.
    QTransform projection() const {
        chart()->layout()->activate();
        return fitting(content.range, chart()->plotArea());
    }

    ChartContent content;
    QPalette colors;
    QValueAxis* across = new QValueAxis;
    QValueAxis* up = new QValueAxis;
    QAreaSeries* area = new QAreaSeries(new QLineSeries(this));
    std::vector<QLineSeries*> lines;

protected:
    void resizeEvent(QResizeEvent* event) override {
        QChartView::resizeEvent(event);
        refresh();
    }

    void drawForeground(QPainter* painter, const QRectF& /*exposed*/) override {
        painter->setFont(across->labelsFont());
        drawChartMarks(*painter, content, chart()->plotArea(), colors);
        if (parentWidget() != nullptr && parentWidget()->hasFocus()) {
            painter->setPen(translucent(colors.color(QPalette::Highlight), 0.5F));
            painter->setBrush(Qt::NoBrush);
            painter->drawRoundedRect(mapToScene(viewport()->rect()).boundingRect().adjusted(0.5, 0.5, -0.5, -0.5), 5,
                                     5);
        }
    }
};

Plot::Plot() : view_(new View) {
    applyLayout(this, vbox({view_}));
}

const ChartContent& Plot::chart() const {
    return view_->content;
}

void Plot::setChart(ChartContent chart) {
    view_->content = std::move(chart);
    view_->refresh();
}

QPointF Plot::positionOf(QPointF place) const {
    return view_->viewportTransform().map(view_->projection().map(place)) + view_->viewport()->pos();
}

QPointF Plot::placeAt(QPointF position) const {
    return (view_->projection() * view_->viewportTransform()).inverted().map(position - view_->viewport()->pos());
}

void Plot::print(const ChartContent& chart, QPainter& painter, QSize size) {
    View view;
    view.content = chart;
    view.setColors(themePalette(false));
    view.setAttribute(Qt::WA_DontShowOnScreen);
    view.resize(size);
    view.show();
    view.chart()->layout()->activate();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRect({}, size), Qt::white);
    view.render(&painter, QRect({}, size));
}

bool Plot::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::PaletteChange:
    case QEvent::StyleChange: view_->setColors(QGuiApplication::palette()); break;
    case QEvent::FocusIn:
    case QEvent::FocusOut: view_->viewport()->update(); break;
    default: break;
    }
    return QWidget::event(event);
}

} // namespace pathfront::inline widgets
