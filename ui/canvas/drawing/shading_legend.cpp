#include "ui/canvas/drawing/shading_legend.h"

#include "ui/diagram/painting/shade_signs.h"
#include "ui/widgets/controls.h"

#include <QHBoxLayout>
#include <QPainter>

namespace pathfront::inline canvas {
namespace {

class LegendEntry : public QLabel {
public:
    LegendEntry(Shade shade, const QString& meaning) : shade_(shade) {
        setTextFormat(Qt::PlainText);
        setText(meaning);
        setToolTip(plainToolTip(meaning));
        setIndent(2 * static_cast<int>(shadeSignRadius) + 5);
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QLabel::paintEvent(event);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(shadeSignRadius, height() / 2.0);
        paintShadeSign(painter, shade_, DiagramPalette::from(palette()));
    }

private:
    Shade shade_;
};

} // namespace

QWidget* shadingLegend(const Highlight& highlight) {
    auto* legend = new QWidget;
    legend->setAccessibleName(QObject::tr("Legend"));
    auto* row = new QHBoxLayout(legend);
    row->setContentsMargins(10, 3, 10, 3);
    row->setSpacing(16);
    row->addStretch();
    legend->hide();
    QObject::connect(&highlight, &Highlight::shadingChanged, legend, [legend, row, &highlight] {
        qDeleteAll(legend->findChildren<QLabel*>());
        for (const auto& [shade, meaning] : highlight.shading().legend) {
            row->insertWidget(row->count() - 1, shrinkable(new LegendEntry(shade, meaning)));
        }
        legend->setVisible(!highlight.shading().legend.empty());
    });
    return legend;
}

} // namespace pathfront::inline canvas
