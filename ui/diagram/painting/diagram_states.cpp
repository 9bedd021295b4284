// How DiagramPainter draws states, containers and regions.

#include "ui/diagram/painting/diagram_painter.h"
#include "ui/diagram/painting/large_titles.h"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>

namespace pathfront::inline diagram {
namespace {

/// Containers are only tinted, so that one can be painted over what it holds while it is dragged.
QColor tint(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

/// A strip with its upper corners rounded.
QPainterPath titleBand(const QRectF& box) {
    constexpr QSizeF corner(2 * stateRadius, 2 * stateRadius);
    QPainterPath band(box.topLeft() + QPointF(0, titleHeight));
    band.arcTo({box.topLeft(), corner}, 180, -90);
    band.arcTo({box.topRight() - QPointF(corner.width(), 0), corner}, 90, -90);
    band.lineTo(box.topRight() + QPointF(0, titleHeight));
    return band;
}

QLineF lineAcross(const QRectF& box, double depth) {
    return {box.topLeft() + QPointF(0, depth), box.topRight() + QPointF(0, depth)};
}

} // namespace

void DiagramPainter::paintState(int index, Emphasis emphasis) {
    const StateContent& state = content_.states[index];
    const QRectF& box = diagram_.states()[index];
    if (state.isArea()) {
        paintArea(index, emphasis);
    } else {
        paintHalo(state.id, box, state.isMark ? box.height() / 2 : stateRadius);
    }
    if (zoom_ < curveZoom) {
        if (!state.isArea()) {
            painter_.fillRect(box, lineColour(shaded(state.id, colours_.stateBorder), emphasis));
        }
        return;
    }
    if (state.initial) {
        paintInitialMark(state.isMark ? grown(box, -4) : box, lineColour(colours_.text, emphasis));
    }
    if (state.isMark) {
        paintMark(index, emphasis);
    } else if (!state.isArea()) {
        paintBox(index, emphasis);
    }
    const QPointF inTitle = box.topRight() + QPointF(-titleHeight, titleHeight) / 2;
    paintShade(state.id, state.isArea() ? inTitle : box.bottomRight() - QPointF(2, 2));
    paintProblem(state.id, state.isMark ? box.bottomLeft() : box.topRight() + QPointF(-2, 2));
}

void DiagramPainter::paintBox(int index, Emphasis emphasis) {
    const StateContent& state = content_.states[index];
    const QRectF& box = diagram_.states()[index];
    const QColor border = lineColour(shaded(state.id, colours_.stateBorder), emphasis);
    const bool onPath = emphasis >= Emphasis::OnPath;
    const bool active = emphasis == Emphasis::Current;
    const QColor muted = active ? colours_.onAccent : ink(colours_.mutedText, emphasis);
    painter_.setBrush(active ? colours_.accent : onPath ? colours_.accentWash : ink(colours_.stateFill, emphasis));
    painter_.setPen(
        QPen(border, onPath ? 2.2 : 1.5, state.kind == StateContent::Kind::Region ? Qt::DashLine : Qt::SolidLine));
    painter_.drawRoundedRect(box, stateRadius, stateRadius);
    if (state.final) {
        constexpr double inset = 4;
        painter_.setPen(QPen(active ? colours_.onAccent : border, 1.5));
        painter_.drawRoundedRect(grown(box, -inset), stateRadius - inset, stateRadius - inset);
    }
    if (state.collapsed) {
        // UML's sign for hidden content: two small states and a line.
        const QRectF second(box.bottomRight() - QPointF(21, 14), QSizeF(12, 8));
        const QRectF first = second.translated(-19, 0);
        painter_.setPen(QPen(muted, 1.2));
        painter_.drawLine(first.center(), second.center());
        painter_.drawRoundedRect(first, 3, 3);
        painter_.drawRoundedRect(second, 3, 3);
    }
    if (!state.actionLines.runs.empty() && zoom_ >= labelTextZoom) {
        painter_.setPen(QPen(active ? tint(muted, 140) : tint(border, 110), 1));
        painter_.drawLine(lineAcross(box, titleHeight));
        paintRuns(state.actionLines, box.topLeft() + QPointF(4, titleHeight), muted, muted);
    }
    if (zoom_ >= stateTextZoom) {
        painter_.setFont(typography_.font(TextStyle::State));
        painter_.setPen(active ? colours_.onAccent : ink(colours_.text, emphasis));
        painter_.drawText(zoom_ >= labelTextZoom ? titleIn(box, state) : box, Qt::AlignCenter | Qt::TextDontClip,
                          state.caption);
    }
}

void DiagramPainter::paintMark(int index, Emphasis emphasis) {
    const StateContent& state = content_.states[index];
    const QRectF& box = diagram_.states()[index];
    const QPointF centre = box.center();
    const bool onPath = emphasis >= Emphasis::OnPath;
    painter_.setPen(QPen(lineColour(shaded(state.id, colours_.stateBorder), emphasis), onPath ? 2.2 : 1.5));
    painter_.setBrush(onPath ? colours_.accentWash : ink(colours_.stateFill, emphasis));
    if (state.kind == StateContent::Kind::Choice) {
        painter_.drawPolygon(QPolygonF({{centre.x(), box.top()},
                                        {box.right(), centre.y()},
                                        {centre.x(), box.bottom()},
                                        {box.left(), centre.y()}}));
    } else {
        painter_.drawEllipse(grown(box, -2));
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(emphasis == Emphasis::Current ? colours_.accent : ink(colours_.text, emphasis));
        painter_.drawEllipse(grown(box, -7.5));
    }
    if (zoom_ >= stateTextZoom) {
        painter_.setFont(typography_.font(TextStyle::Input));
        painter_.setPen(emphasis == Emphasis::Current ? colours_.accent : ink(colours_.text, emphasis));
        painter_.drawText(titleIn(box, state), Qt::AlignVCenter | Qt::TextDontClip, state.caption);
    }
}

void DiagramPainter::paintDividers(int region) {
    const int parent = content_.states[region].parent;
    const QRectF& box = diagram_.states()[region];
    const QRectF all = diagram_.states()[parent].adjusted(0, content_.states[parent].header.height(), 0, 0);
    painter_.setPen(QPen(colours_.edge, std::max(1.3, 0.8 / zoom_), Qt::DashLine, Qt::FlatCap));
    if (box.left() > all.left() + 1) {
        painter_.drawLine(box.topLeft(), box.bottomLeft());
    }
    if (box.top() > all.top() + 1) {
        painter_.drawLine(box.topLeft(), box.topRight());
    }
}

void DiagramPainter::paintArea(int index, Emphasis emphasis) {
    const StateContent& state = content_.states[index];
    const QRectF& box = diagram_.states()[index];
    const bool isRegion = state.kind == StateContent::Kind::Region;
    const bool isTile = state.parent >= 0 && content_.states[state.parent].tiled;
    const bool onPath = emphasis >= Emphasis::OnPath;
    const QColor border = lineColour(shaded(state.id, colours_.stateBorder), emphasis);
    painter_.setBrush(Qt::NoBrush);
    if (marks_.selected.contains(state.id)) {
        const double width = 4.5 * std::max(1.0, 0.6 / zoom_);
        painter_.setPen(QPen(tint(colours_.accent, 92), width));
        painter_.drawRoundedRect(grown(box, width / (isTile ? -2 : 2)), stateRadius + width / 2,
                                 stateRadius + width / 2);
    }
    if (isTile) {
        paintDividers(index);
    } else {
        if (!isRegion) {
            const bool active = emphasis == Emphasis::Current;
            painter_.fillPath(titleBand(box), onPath ? tint(colours_.accent, active ? 58 : 30)
                                                     : tint(blend(colours_.text, colours_.accent, 0.4),
                                                            emphasis == Emphasis::Dimmed ? 10 : 24));
            painter_.setPen(QPen(tint(border, 110), 1));
            painter_.drawLine(lineAcross(box, titleHeight));
            if (state.header.height() > titleHeight) {
                painter_.drawLine(lineAcross(box, state.header.height()));
            }
        }
        painter_.setPen(
            QPen(border, std::max(onPath ? 2.2 : 1.5, 0.8 / zoom_), isRegion ? Qt::DashLine : Qt::SolidLine));
        painter_.drawRoundedRect(box, stateRadius, stateRadius);
    }
    if (zoom_ >= labelTextZoom) {
        const QColor muted = ink(colours_.mutedText, emphasis);
        paintRuns(state.actionLines, box.topLeft() + QPointF(titleIndent - 7, titleHeight), muted, muted);
    }
    if (zoom_ >= largeTitleZoom) {
        const QColor name =
            isRegion ? lineColour(shaded(state.id, colours_.mutedText), emphasis) : ink(colours_.text, emphasis);
        painter_.setFont(typography_.font(isRegion ? TextStyle::Input : TextStyle::State));
        painter_.setPen(name);
        painter_.drawText(titleIn(box, state).translated(titleIndent, 0), Qt::AlignVCenter | Qt::TextDontClip,
                          state.caption);
    }
}

void DiagramPainter::paintLargeTitles(const std::set<ElementId>& leftOut) {
    for (const auto& [index, title, scale] : largeTitlesOf(diagram_, zoom_)) {
        const StateContent& state = content_.states[index];
        if (leftOut.contains(state.id)) {
            continue;
        }
        const QSizeF size = title.size() / scale;
        painter_.save();
        painter_.setFont(typography_.font(TextStyle::State));
        painter_.translate(title.topLeft());
        painter_.scale(scale, scale);
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(tint(colours_.stateFill, 235));
        painter_.drawRoundedRect(QRectF({}, size), 4, 4);
        painter_.setPen(lineColour(state.kind == StateContent::Kind::Region ? colours_.mutedText : colours_.text,
                                   emphasisOfState(index)));
        painter_.drawText(QRectF({}, size), Qt::AlignCenter | Qt::TextDontClip, state.caption);
        painter_.restore();
    }
}

void DiagramPainter::paintInitialMark(const QRectF& state, const QColor& colour) {
    const QPointF dot = state.topLeft() + initialDotOffset;
    const QPointF tip = state.topLeft() + QPointF(0.27, 0.27) * stateRadius;
    paintArrow(Curve::through(QPolygonF({dot, tip + unitOf(dot - tip) * arrowLength})), tip, colour, 1.6);
    painter_.drawEllipse(dot, initialDotRadius, initialDotRadius);
}

} // namespace pathfront::inline diagram
