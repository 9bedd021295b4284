#pragma once

#include "ui/window/workspace.h"

#include "ui/canvas/drawing/canvas_actions.h"

class QLabel;

namespace pathfront::inline window {

/// The canvas under its toolbar.
class DiagramPane : public QWidget {
    Q_OBJECT

public:
    /// `leading` start the toolbar.
    DiagramPane(Workspace& workspace, const QList<QAction*>& leading);

    Canvas* canvas() const { return canvas_; }

    /// The clipboard's actions, Delete and Select All are enabled only while the canvas has the focus, and their
    /// shortcuts belong to the canvas alone.
    const CanvasActions* commands() const { return commands_; }

    /// Other tools draw shorter labels, so their positions may leave no room for ours. Once the model that has just
    /// been imported is drawn, this lays it out afresh if so, as a step that can be undone.
    void tidyImport();

private:
    void layOutAfresh();

    Canvas* canvas_;
    CanvasActions* commands_;
    QLabel* notice_;
};

} // namespace pathfront::inline window
