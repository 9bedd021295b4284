#pragma once

#include "ui/canvas/view/diagram_source.h"

#include <QFrame>

namespace pathfront::inline canvas {

/// While a state is opened alone: the way down to it, with a button for the whole chart and each state around it.
class Breadcrumb : public QFrame {
    Q_OBJECT

public:
    Breadcrumb(DiagramSource& source, QWidget* parent);

private:
    void follow();

    DiagramSource& source_;
    std::vector<std::pair<ElementId, QString>> steps_;
};

} // namespace pathfront::inline canvas
