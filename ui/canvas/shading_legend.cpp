#include "ui/canvas/shading_legend.h"

#include "ui/render/shade_signs.h"
#include "ui/theme/controls.h"

#include <QHBoxLayout>
#include <QPainter>

namespace pathfront {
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

QWidget* shadingLegend(const Spotlight& spotlight) {
    auto* legend = new QWidget;
    legend->setAccessibleName(QObject::tr("Legend"));
    auto* row = new QHBoxLayout(legend);
    row->setContentsMargins(10, 3, 10, 3);
    row->setSpacing(16);
    row->addStretch();
    legend->hide();
    QObject::connect(&spotlight, &Spotlight::shadingChanged, legend, [legend, row, &spotlight] {
        qDeleteAll(legend->findChildren<QLabel*>());
        for (const auto& [shade, meaning] : spotlight.shading().legend) {
            row->insertWidget(row->count() - 1, shrinkable(new LegendEntry(shade, meaning)));
        }
        legend->setVisible(!spotlight.shading().legend.empty());
    });
    return legend;
}

} // namespace pathfront
