#include "ui/diagram/painting/picture.h"

#include "ui/diagram/painting/diagram_painter.h"

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <cmath>

namespace pathfront::inline diagram {
namespace {

/// Scales through the painter's window, so that no detail is left out as it is for a zoom.
void paintPicture(QPaintDevice& device, const Diagram& diagram, const QRect& area) {
    const DiagramPalette colours = DiagramPalette::paper();
    const DiagramMarks none;
    QPainter painter(&device);
    painter.setWindow(area);
    painter.fillRect(area, colours.canvas);
    DiagramPainter(painter, diagram, colours, none).paint(area);
}

void writeSvg(QBuffer& file, const Diagram& diagram, const QRect& area) {
    QSvgGenerator svg;
    svg.setOutputDevice(&file);
    svg.setResolution(96);
    svg.setSize(area.size());
    svg.setViewBox(QRect({}, area.size()));
    svg.setTitle(QStringLiteral("State diagram"));
    paintPicture(svg, diagram, area);
    // Qt names one family only, and a viewer that lacks it would fall back on a serif.
    file.buffer().replace("font-family=\"Inter\"", "font-family=\"Inter, Arial, sans-serif\"");
}

void writePng(QBuffer& file, const Diagram& diagram, const QRect& area) {
    constexpr double mostPixels = 48e6;
    constexpr double longestSide = 30'000;
    const QSizeF size = area.size();
    const double scale = std::min({2.0, std::sqrt(mostPixels / (size.width() * size.height())),
                                   longestSide / std::max(size.width(), size.height())});
    QImage image((size * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    image.fill(Qt::white);
    paintPicture(image, diagram, area);
    image.save(&file, "PNG");
}

void writePdf(QBuffer& file, const Diagram& diagram, const QRect& area) {
    // Readers refuse a page of more than 200 inches.
    constexpr double longestSide = 14'400;
    const double pointsPerUnit = std::min(0.75, longestSide / std::max(area.width(), area.height()));
    const QSizeF page = (QSizeF(area.size()) * pointsPerUnit).expandedTo({3, 3});
    QPdfWriter pdf(&file);
    pdf.setCreator(QStringLiteral("Pathfront"));
    pdf.setPageSize(QPageSize(page, QPageSize::Point, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    paintPicture(pdf, diagram, area);
}

} // namespace

QByteArray pictureOf(const Diagram& diagram, PictureFormat format) {
    constexpr double margin = 20;
    const QRect area = grown(diagram.bounds(), margin).toAlignedRect();
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    switch (format) {
    case PictureFormat::Svg: writeSvg(file, diagram, area); break;
    case PictureFormat::Png: writePng(file, diagram, area); break;
    case PictureFormat::Pdf: writePdf(file, diagram, area); break;
    }
    return file.data();
}

} // namespace pathfront::inline diagram
