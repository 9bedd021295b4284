#include "ui/diagram/painting/diagram_painter.h"
#include "ui/diagram/painting/shade_signs.h"

#include <QPainter>

#include <algorithm>

// What DiagramPainter puts around and on top of an element to mark it.

namespace pathfront::inline diagram {

void DiagramPainter::paintHalo(ElementId element, const QRectF& box, double radius) {
    if (marks_.selected.contains(element)) {
        const double width = 4.5 * std::max(1.0, 0.6 / zoom_);
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(blend(colours_.canvas, colours_.accent, 0.36));
        painter_.drawRoundedRect(grown(box, width), radius + width, radius + width);
    }
}

void DiagramPainter::paintClock(QPointF centre, const QColor& colour) {
    painter_.setPen(QPen(colour, 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter_.setBrush(Qt::NoBrush);
    painter_.drawEllipse(centre, clockRadius, clockRadius);
    painter_.drawPolyline(QPolygonF({centre + QPointF(0, -2.8), centre, centre + QPointF(2.1, 1.2)}));
}

/// A dashed line from one of a transition's several sources to its label.
void DiagramPainter::paintTether(int transition, int source) {
    if (content_.transitions[transition].stays && content_.transitions[transition].source == source) {
        return;
    }
    const QRectF& label = diagram_.edges()[transition].label;
    const QPointF foot = nearestIn(diagram_.states()[source], label.center());
    painter_.setPen(QPen(colours_.accent, 1.5 * std::max(1.0, 0.7 / zoom_), Qt::DashLine));
    painter_.drawLine(foot, nearestIn(label, foot));
}

void DiagramPainter::paintTethers(ElementId element) {
    constexpr int mostTethers = 24;
    const TransitionContent* transition = content_.transition(element);
    if (transition == nullptr || !transition->hasSeveralSources()) {
        return;
    }
    std::vector<int> sources;
    for (int state = 0; state < std::ssize(content_.states); ++state) {
        if (content_.leaves(*transition, state)) {
            sources.push_back(state);
        }
        if (sources.size() > mostTethers) {
            return;
        }
    }
    for (const int source : sources) {
        paintTether(content_.transitionIndex.at(element), source);
    }
}

std::optional<Shade> DiagramPainter::shadeOf(ElementId element) const {
    for (const DiagramMarks* marks : {&hidden_, &marks_}) {
        if (const auto shade = marks->shading.shades.find(element); shade != marks->shading.shades.end()) {
            return shade->second;
        }
    }
    return std::nullopt;
}

QColor DiagramPainter::shaded(ElementId element, const QColor& plain) const {
    const std::optional<Shade> shade = shadeOf(element);
    return shade ? colourOf(*shade, colours_) : plain;
}

void DiagramPainter::paintShade(ElementId element, QPointF corner) {
    constexpr double leastZoom = 0.14;
    const std::optional<Shade> shade = shadeOf(element);
    if (!shade || zoom_ < leastZoom) {
        return;
    }
    const double scale = std::clamp(0.75 / zoom_, 1.0, largestBadgeScale);
    painter_.save();
    painter_.translate(corner);
    painter_.scale(scale, scale);
    paintShadeSign(painter_, *shade, colours_);
    painter_.restore();
}

/// A crossed disc for an error and a triangle for a warning, so that colour is not the only sign.
void DiagramPainter::paintProblem(ElementId element, QPointF corner) {
    const auto& problems = marks_.problems.contains(element) ? marks_.problems : hidden_.problems;
    const auto problem = problems.find(element);
    if (problem == problems.end()) {
        return;
    }
    const double scale = std::clamp(0.8 / zoom_, 1.0, largestBadgeScale);
    const QPen sign(colours_.canvas, 1.7, Qt::SolidLine, Qt::RoundCap);
    painter_.save();
    painter_.translate(corner);
    painter_.scale(scale, scale);
    painter_.setPen(QPen(colours_.canvas, 1.2));
    if (problem->second.isError) {
        painter_.setBrush(colours_.error);
        painter_.drawEllipse(QPointF(), 8, 8);
        painter_.setPen(sign);
        painter_.drawLines({QLineF(-2.8, -2.8, 2.8, 2.8), QLineF(-2.8, 2.8, 2.8, -2.8)});
    } else {
        painter_.setBrush(colours_.warning);
        painter_.drawPolygon(QPolygonF({{0, -9.5}, {9.5, 7}, {-9.5, 7}}));
        painter_.setPen(sign);
        painter_.drawLines({QLineF(0, -3, 0, 0.8), QLineF(0, 3.8, 0, 3.9)});
    }
    painter_.restore();
}

/// The target's bullseye and the step numbers. They shrink less than the diagram does.
void DiagramPainter::paintBadges(int index) {
    const TransitionContent& transition = content_.transitions[index];
    paintShade(transition.id, diagram_.edges()[index].label.bottomRight() + QPointF(1, -3));
    paintProblem(transition.id, diagram_.edges()[index].label.topLeft() - QPointF(2, 2));
    const bool targeted = transition.id == marks_.target;
    const bool current = transition.id == marks_.currentTransition();
    const auto steps = steps_.find(transition.id);
    if (!targeted && steps == steps_.end()) {
        return;
    }
    constexpr double radius = badgeHeight / 2;
    QString text;
    double textWidth = 0;
    if (steps != steps_.end()) {
        text = current ? QString::number(marks_.currentStep + 1) : compactNumbers(steps->second, 3);
        textWidth = std::max(badgeHeight, typography_.width(TextStyle::Badge, text) + 10);
    }
    const double width = textWidth + (targeted ? badgeHeight : 0);

    // Self-loops' labels are stacked closely, so their badges go beside them and not on a corner.
    const QRectF& label = diagram_.edges()[index].label;
    const bool leftward = label.center().x() < diagram_.states()[transition.source].center().x();
    const QPointF beside(leftward ? label.left() : label.right(), label.top() + radius + 3);
    const QPointF start = !transition.isLoop() ? QPointF(radius - width, -3) : QPointF(leftward ? 3 - width : -3, 0);
    const double scale = std::clamp(1 / zoom_, 1.0, largestBadgeScale);
    painter_.save();
    painter_.translate(transition.isLoop() ? beside : label.topRight());
    painter_.scale(scale, scale);
    painter_.translate(start);
    if (targeted) {
        const QPointF centre(textWidth + radius, 0);
        painter_.setPen(QPen(colours_.accent, 2));
        painter_.setBrush(colours_.canvas);
        painter_.drawEllipse(centre, radius - 1.5, radius - 1.5);
        painter_.setBrush(colours_.accent);
        painter_.drawEllipse(centre, 2.2, 2.2);
    }
    if (!text.isEmpty()) {
        const QRectF pill(0, -radius, textWidth, badgeHeight);
        painter_.setPen(QPen(colours_.canvas, 1.2));
        painter_.setBrush(current ? colours_.text : colours_.accent);
        painter_.drawRoundedRect(pill, radius, radius);
        painter_.setFont(typography_.font(TextStyle::Badge));
        painter_.setPen(colours_.onAccent);
        painter_.drawText(pill, Qt::AlignCenter, text);
    }
    painter_.restore();
}

} // namespace pathfront::inline diagram
