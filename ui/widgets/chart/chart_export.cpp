#include "ui/widgets/chart/chart_export.h"

#include "core/io/csv.h"
#include "core/io/files.h"
#include "core/model/input_error.h"
#include "ui/widgets/chart/plot.h"
#include "ui/widgets/controls.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

namespace pathfront::inline widgets {
namespace {

constexpr QSize kPrintedSize(720, 440);

QByteArray csvOf(const QList<QStringList>& rows) {
    QString text;
    for (QStringList cells : rows) {
        for (QString& cell : cells) {
            cell = QString::fromStdString(csvCell(cell.toStdString()));
        }
        text += cells.join(u',') + "\r\n";
    }
    return text.toUtf8();
}

QByteArray svgOf(const ChartContent& chart) {
    QBuffer file;
    QSvgGenerator svg;
    svg.setOutputDevice(&file);
    svg.setSize(kPrintedSize);
    svg.setViewBox(QRect({}, kPrintedSize));
    svg.setResolution(QImage(1, 1, QImage::Format_RGB32).logicalDpiX());
    svg.setTitle(chart.up);
    QPainter painter(&svg);
    Plot::print(chart, painter, kPrintedSize);
    painter.end();
    return file.data();
}

QByteArray pngOf(const ChartContent& chart) {
    QImage image(kPrintedSize * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    QPainter painter(&image);
    Plot::print(chart, painter, kPrintedSize);
    painter.end();
    QBuffer file;
    image.save(&file, "png");
    return file.data();
}

} // namespace

void askToExportChart(QWidget* parent, const QString& name, const QString& suffix, ChartContent chart,
                      const QList<QStringList>& figures) {
    const QString path =
        askWhereToSave(parent, Plot::tr("Export Chart"), QString(name).replace(u'/', u'-') + u'.' + suffix, suffix,
                       Plot::tr("%1 files (*.%2)").arg(suffix.toUpper(), suffix));
    if (path.isEmpty()) {
        return;
    }
    chart.cursor.reset();
    const QByteArray bytes = suffix == u"csv" ? csvOf(figures) : suffix == u"svg" ? svgOf(chart) : pngOf(chart);
    try {
        writeFile(path, bytes.toStdString());
    } catch (const InputError& error) {
        showMessage(parent, Plot::tr("Export Chart"), QString::fromUtf8(error.what()));
    }
}

} // namespace pathfront::inline widgets
