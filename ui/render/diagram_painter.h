#pragma once

#include "ui/render/diagram.h"
#include "ui/render/marks.h"
#include "ui/render/palette.h"

#include <unordered_set>

class QPainter;

namespace pathfront {

/// Paints a diagram in its own coordinates, on any device and thread. Detail too small to see is left out.
class DiagramPainter {
public:
    DiagramPainter(QPainter& painter, const Diagram& diagram, const DiagramPalette& colours, const DiagramMarks& marks);

    /// Everything that reaches into `area`, but no background.
    void paint(const QRectF& area);
    /// One element again, on top, as it looks under the pointer.
    void paintHovered(ElementId element);

private:
    /// In the order of painting.
    enum class Emphasis { Dimmed, Plain, Hovered, OnPath, Current };

    Emphasis emphasisOfTransition(int index) const;
    Emphasis emphasisOfState(int index) const;
    QColor ink(const QColor& plain, Emphasis emphasis) const;
    QColor lineColour(const QColor& plain, Emphasis emphasis) const;

    void paintEdge(int index, Emphasis emphasis);
    void paintArrow(const Curve& curve, QPointF tip, const QColor& colour, double width);
    void paintState(int index, Emphasis emphasis);
    void paintInitialMark(const QRectF& state, const QColor& colour);
    void paintLabel(int index, Emphasis emphasis);
    void paintBadges(int index);

    QPainter& painter_;
    const Diagram& diagram_;
    const DiagramContent& content_;
    DiagramPalette colours_;
    Typography typography_;
    double zoom_;
    ElementId target_;
    int currentNumber_;
    ElementId current_;
    std::unordered_map<ElementId, std::vector<int>> steps_;
    std::unordered_set<int> visited_;
};

} // namespace pathfront
