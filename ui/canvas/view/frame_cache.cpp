#include "ui/canvas/view/frame_cache.h"

#include <QPainter>

#include <cmath>

namespace pathfront::inline canvas {
namespace {

/// The most states and transitions that are painted on the GUI thread.
constexpr std::size_t quickToPaint = 80;

/// Faint dots that move with the diagram, and thin out as it shrinks.
void paintGrid(QPainter& painter, const Camera& camera, QSize size, const QColor& colour) {
    constexpr double pitch = 20;
    const double step = pitch * camera.zoom * std::exp2(std::ceil(std::log2(0.9 / camera.zoom)));
    const QPointF first(std::fmod(camera.origin.x(), step), std::fmod(camera.origin.y(), step));
    for (int row = 0; (row - 1) * step < size.height(); ++row) {
        for (int column = 0; (column - 1) * step < size.width(); ++column) {
            painter.fillRect(QRect((first + QPointF(column, row) * step).toPoint(), QSize(1, 1)), colour);
        }
    }
}

} // namespace

void FrameCache::setScene(DiagramScene scene) {
    ++revision_;
    scene_ = std::move(scene);
}

void FrameCache::draw(QPainter& painter, const Camera& camera, QSize size) {
    const CachedFrame wanted{camera, size, painter.device()->devicePixelRatio(), revision_};
    const Diagram& diagram = *scene_.diagram;
    const bool quick = diagram.states().size() + diagram.edges().size() <= quickToPaint;
    if (latest_.shot != wanted) {
        if (quick) {
            latest_ = render(scene_, wanted);
        } else {
            renderLater(wanted, latest_);
        }
    }
    if (latest_.shot == wanted) {
        painter.drawImage(0, 0, latest_.image);
        if (!quick && overview_.shot.revision != revision_) {
            constexpr QSize overviewSize(1600, 1600);
            renderLater({Camera::fitting(diagram.bounds(), overviewSize), overviewSize, 1, revision_}, overview_);
        }
        return;
    }
    painter.fillRect(QRect({}, size), scene_.colours.canvas);
    for (const Frame* frame : {&overview_, &latest_}) {
        // Enlarged much further, a picture is only coloured blocks.
        constexpr double mostEnlarged = 12;
        const CachedFrame& shot = frame->shot;
        if (shot.revision >= firstUsableRevision_ && camera.zoom <= mostEnlarged * shot.camera.zoom) {
            painter.drawImage(camera.toView(shot.camera.toDiagram(QRectF({}, shot.size))), frame->image);
        }
    }
}

FrameCache::Frame FrameCache::render(const DiagramScene& scene, const CachedFrame& shot) {
    QImage image(shot.size * shot.pixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(shot.pixelRatio);
    image.fill(scene.colours.canvas);
    QPainter painter(&image);
    paintGrid(painter, shot.camera, shot.size, scene.colours.grid);
    painter.setTransform(shot.camera.transform());
    DiagramPainter(painter, *scene.diagram, scene.colours, scene.marks)
        .paint(shot.camera.toDiagram(QRectF({}, shot.size)), scene.leftOut);
    painter.end();
    return {shot, std::move(image)};
}

/// One at a time. The next draw() asks for whatever is wanted by then.
void FrameCache::renderLater(const CachedFrame& shot, Frame& destination) {
    if (rendering_.isRunning()) {
        return;
    }
    rendering_.start(
        [scene = scene_, shot] {
            Frame frame{shot, {}}; // stays blank after a failure, and is not tried again until the view changes
            attempt([&] { frame = render(scene, shot); });
            return frame;
        },
        [this, &destination](Frame frame) {
            destination = std::move(frame);
            Q_EMIT improved();
        });
}

} // namespace pathfront::inline canvas
