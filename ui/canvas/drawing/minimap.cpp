#include "ui/canvas/drawing/minimap.h"

#include "ui/widgets/controls.h"

#include <QMouseEvent>
#include <QPainter>

namespace pathfront::inline canvas {

Minimap::Minimap(DiagramView& view) : QWidget(&view), view_(view) {
    describeControl(this, tr("Minimap"), tr("The whole diagram. Click or drag to go somewhere."));
    setAttribute(Qt::WA_NoMousePropagation);
    setFixedSize(180, 130);
    setCursor(Qt::OpenHandCursor);
    connect(&view, &DiagramView::cameraChanged, this, &Minimap::follow);
    connect(&view.source(), &DiagramSource::changed, this, [this] {
        preview_ = {};
        follow();
    });
    lower();
    follow();
}

void Minimap::setWanted(bool wanted) {
    wanted_ = wanted;
    follow();
}

void Minimap::follow() {
    constexpr int margin = 10;
    const bool overflows =
        !view_.bounds().isEmpty() && !QRectF(view_.rect()).contains(view_.camera().toView(view_.bounds()));
    move(view_.width() - width() - margin, view_.height() - height() - margin);
    setVisible(wanted_ && overflows);
    update();
}

Camera Minimap::camera() const {
    return Camera::fitting(view_.bounds(), size());
}

QImage Minimap::preview() const {
    const DiagramPalette colours = DiagramPalette::from(palette());
    const Diagram& diagram = *view_.diagram();
    QImage image(size() * devicePixelRatio(), QImage::Format_RGB32);
    image.setDevicePixelRatio(devicePixelRatio());
    image.fill(colours.canvas);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    const Camera map = camera();
    painter.setPen(QPen(blend(colours.canvas, colours.edge, 0.45), 0));
    for (const EdgeShape& edge : diagram.edges()) {
        painter.drawPolyline(map.transform().map(edge.curve.flattened(2)));
    }
    painter.setPen(QPen(colours.stateBorder, 0));
    for (std::size_t i = 0; i < diagram.states().size(); ++i) {
        if (const QRectF box = map.toView(diagram.states()[i]); diagram.content().states[i].isArea()) {
            painter.drawRect(box);
        } else {
            painter.fillRect(grown(box, 0.5), colours.stateBorder);
        }
    }
    painter.end();
    return image;
}

void Minimap::changeEvent(QEvent* /*event*/) {
    preview_ = {};
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    if (preview_.isNull()) {
        preview_ = preview();
    }
    const DiagramPalette colours = DiagramPalette::from(palette());
    const QRect frame = rect().adjusted(0, 0, -1, -1);
    QPainter painter(this);
    painter.drawImage(0, 0, preview_);
    painter.setPen(blend(colours.canvas, colours.edge, 0.6));
    painter.drawRect(frame);
    QColor wash = colours.accent;
    wash.setAlpha(30);
    painter.setPen(colours.accent);
    painter.setBrush(wash);
    painter.drawRect(camera().toView(view_.camera().toDiagram(QRectF(view_.rect()))).intersected(frame));
}

void Minimap::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    const QPointF goal = camera().toDiagram(nearestIn(rect(), event->position()));
    view_.panBy(QRectF(view_.rect()).center() - view_.camera().toView(goal));
}

} // namespace pathfront::inline canvas
