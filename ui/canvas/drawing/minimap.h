#pragma once

#include "ui/canvas/view/diagram_view.h"

#include <QImage>

namespace pathfront::inline canvas {

/// The whole diagram in a corner of its view, while some of it is out of sight. A click or a drag goes there.
class Minimap : public QWidget {
    Q_OBJECT

public:
    explicit Minimap(DiagramView& view);

    void setWanted(bool wanted);

protected:
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void follow();
    Camera camera() const;
    QImage preview() const;

    DiagramView& view_;
    QImage preview_; ///< null when out of date
    bool wanted_ = true;
};

} // namespace pathfront::inline canvas
