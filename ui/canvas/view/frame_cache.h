#pragma once

#include "ui/canvas/view/camera.h"
#include "ui/diagram/painting/diagram_painter.h"
#include "ui/document/task.h"

#include <QImage>

namespace pathfront::inline canvas {

/// All that decides how a diagram looks, apart from the camera.
struct DiagramScene {
    std::shared_ptr<const Diagram> diagram;
    DiagramPalette colours;
    DiagramMarks marks;
    std::set<ElementId> leftOut;
};

/// Keeps the painted picture of a view. A small diagram is painted on the spot. A large one is painted on a worker
/// thread while the last picture stands in, moved and scaled, so a frame costs the same at any size of model.
class FrameCache : public QObject {
    Q_OBJECT

public:
    void setScene(DiagramScene scene);

    /// Pictures of earlier scenes no longer stand in.
    void discardPictures() { firstUsableRevision_ = revision_ + 1; }

    /// Whether the picture last drawn was of the present scene.
    bool isCurrent() const { return latest_.shot.revision == revision_; }

    /// Fills a view of `size`.
    void draw(QPainter& painter, const Camera& camera, QSize size);

Q_SIGNALS:
    /// A better picture is ready to be drawn.
    void improved();

private:
    struct CachedFrame {
        Camera camera;
        QSize size;
        double pixelRatio = 1;
        int revision = 0;
        bool operator==(const CachedFrame&) const = default;
    };

    struct Frame {
        CachedFrame shot;
        QImage image;
    };

    static Frame render(const DiagramScene& scene, const CachedFrame& shot);
    void renderLater(const CachedFrame& shot, Frame& destination);

    DiagramScene scene_;
    int revision_ = 0;
    int firstUsableRevision_ = 0;
    Frame latest_;
    Frame overview_; ///< the whole diagram, for what a pan or zoom uncovers
    Task rendering_;
};

} // namespace pathfront::inline canvas
