#include "ui/render/diagram_painter.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>

namespace pathfront {
namespace {

// The zooms below which each kind of detail is left out.
constexpr double labelTextZoom = 0.28;
constexpr double stateTextZoom = 0.2;
constexpr double curveZoom = 0.14;

constexpr double labelRadius = 6;
constexpr double badgeHeight = 17;
constexpr double largestBadgeScale = 3;

} // namespace

DiagramPainter::DiagramPainter(QPainter& painter, const Diagram& diagram, const DiagramPalette& colours,
                               const DiagramMarks& marks)
    : painter_(painter), diagram_(diagram), content_(diagram.content()), colours_(colours),
      zoom_(painter.worldTransform().m11()), target_(marks.target), currentNumber_(marks.currentStep + 1),
      current_(marks.currentTransition()), steps_(stepNumbers(marks.path)) {
    painter_.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    for (const auto& [id, numbers] : steps_) {
        if (const auto index = content_.transitionIndex.find(id); index != content_.transitionIndex.end()) {
            visited_.insert({content_.transitions[index->second].source, content_.transitions[index->second].target});
        }
    }
}

void DiagramPainter::paint(const QRectF& area) {
    const QRectF near = grown(area, badgeHeight * largestBadgeScale);
    std::vector<std::pair<Emphasis, int>> shown;
    for (int i = 0; i < std::ssize(content_.transitions); ++i) {
        if (diagram_.edges()[i].bounds.intersects(near)) {
            shown.emplace_back(emphasisOfTransition(i), i);
        }
    }
    std::ranges::sort(shown);
    for (const auto& [emphasis, index] : shown) {
        paintEdge(index, emphasis);
    }
    for (int i = 0; i < std::ssize(content_.states); ++i) {
        if (diagram_.states()[i].intersects(near)) {
            paintState(i, emphasisOfState(i));
        }
    }
    std::erase_if(shown, [&](const auto& item) { return !diagram_.edges()[item.second].label.intersects(near); });
    for (const auto& [emphasis, index] : shown) {
        paintLabel(index, emphasis);
    }
    for (const auto& [emphasis, index] : shown) {
        paintBadges(index);
    }
}

void DiagramPainter::paintHovered(ElementId element) {
    if (const auto state = content_.stateIndex.find(element); state != content_.stateIndex.end()) {
        paintState(state->second, std::max(Emphasis::Hovered, emphasisOfState(state->second)));
    } else if (const auto edge = content_.transitionIndex.find(element); edge != content_.transitionIndex.end()) {
        const Emphasis usual = emphasisOfTransition(edge->second);
        const Emphasis emphasis = usual >= Emphasis::OnPath ? Emphasis::Current : Emphasis::Hovered;
        paintEdge(edge->second, emphasis);
        paintLabel(edge->second, emphasis);
        paintBadges(edge->second);
    }
}

DiagramPainter::Emphasis DiagramPainter::emphasisOfTransition(int index) const {
    const ElementId id = content_.transitions[index].id;
    if (id == current_) {
        return Emphasis::Current;
    }
    if (id == target_ || steps_.contains(id)) {
        return Emphasis::OnPath;
    }
    return steps_.empty() ? Emphasis::Plain : Emphasis::Dimmed;
}

DiagramPainter::Emphasis DiagramPainter::emphasisOfState(int index) const {
    if (steps_.empty()) {
        return Emphasis::Plain;
    }
    return visited_.contains(index) ? Emphasis::OnPath : Emphasis::Dimmed;
}

QColor DiagramPainter::ink(const QColor& plain, Emphasis emphasis) const {
    return emphasis == Emphasis::Dimmed ? blend(colours_.canvas, plain, 0.48) : plain;
}

QColor DiagramPainter::lineColour(const QColor& plain, Emphasis emphasis) const {
    return emphasis >= Emphasis::Hovered ? colours_.accent : ink(plain, emphasis);
}

void DiagramPainter::paintEdge(int index, Emphasis emphasis) {
    const EdgeShape& edge = diagram_.edges()[index];
    const QColor colour = lineColour(colours_.edge, emphasis);
    if (emphasis >= Emphasis::Hovered) {
        const double width = emphasis == Emphasis::Current ? 3.6 : emphasis == Emphasis::OnPath ? 2.3 : 1.7;
        paintArrow(edge.curve, edge.tip, colour, width * std::max(1.0, 0.7 / zoom_));
    } else if (zoom_ >= curveZoom) {
        paintArrow(edge.curve, edge.tip, colour, 1.3);
    } else {
        painter_.setPen(QPen(blend(colours_.canvas, colour, 0.5), 0));
        painter_.drawPolyline(edge.curve.flattened(2));
    }
}

void DiagramPainter::paintArrow(const Curve& curve, QPointF tip, const QColor& colour, double width) {
    const QPolygonF& controls = curve.controls;
    QPainterPath path(controls.first());
    for (qsizetype i = 1; i < controls.size(); i += 3) {
        path.cubicTo(controls[i], controls[i + 1], controls[i + 2]);
    }
    painter_.strokePath(path, QPen(colour, width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));

    const QPointF heading = unitOf(tip - controls.last());
    const QPointF wing = QPointF(-heading.y(), heading.x()) * (3.2 + width * 0.7);
    const QPointF back = controls.last() - heading * 1.5;
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(colour);
    painter_.drawPolygon(QPolygonF({tip, back + wing, controls.last() + heading * 0.1, back - wing}));
}

void DiagramPainter::paintState(int index, Emphasis emphasis) {
    const StateContent& state = content_.states[index];
    const QRectF& box = diagram_.states()[index];
    const QColor border = lineColour(colours_.stateBorder, emphasis);
    if (zoom_ < curveZoom) {
        painter_.fillRect(box, border);
        return;
    }
    if (state.initial) {
        paintInitialMark(box, lineColour(colours_.text, emphasis));
    }
    const bool onPath = emphasis >= Emphasis::OnPath;
    painter_.setBrush(onPath ? colours_.accentWash : ink(colours_.stateFill, emphasis));
    painter_.setPen(QPen(border, onPath ? 2.2 : 1.5));
    painter_.drawRoundedRect(box, stateRadius, stateRadius);
    if (state.final) {
        constexpr double inset = 4;
        painter_.drawRoundedRect(grown(box, -inset), stateRadius - inset, stateRadius - inset);
    }
    if (zoom_ >= stateTextZoom) {
        painter_.setFont(typography_.font(TextStyle::State));
        painter_.setPen(ink(colours_.text, emphasis));
        painter_.drawText(box, Qt::AlignCenter | Qt::TextDontClip, state.caption);
    }
}

void DiagramPainter::paintInitialMark(const QRectF& state, const QColor& colour) {
    const QPointF dot = state.topLeft() + initialDotOffset;
    const QPointF tip = state.topLeft() + QPointF(0.27, 0.27) * stateRadius;
    paintArrow(Curve::through(QPolygonF({dot, tip + unitOf(dot - tip) * arrowLength})), tip, colour, 1.6);
    painter_.drawEllipse(dot, initialDotRadius, initialDotRadius);
}

void DiagramPainter::paintLabel(int index, Emphasis emphasis) {
    const TransitionContent& transition = content_.transitions[index];
    const QRectF& box = diagram_.edges()[index].label;
    const QColor border = lineColour(blend(colours_.canvas, colours_.edge, 0.42), emphasis);
    if (zoom_ < labelTextZoom) {
        painter_.fillRect(box, border);
        return;
    }
    const bool strong = emphasis == Emphasis::Current || transition.id == target_;
    painter_.setBrush(strong ? colours_.accentWash : colours_.canvas);
    painter_.setPen(QPen(border, strong ? 2.2 : 1));
    painter_.drawRoundedRect(box, labelRadius, labelRadius);
    for (const TextRun& run : transition.label.runs) {
        const bool leading = run.style == TextStyle::Input || run.style == TextStyle::Guard;
        painter_.setFont(typography_.font(run.style));
        painter_.setPen(ink(leading ? colours_.text : colours_.mutedText, emphasis));
        painter_.drawText(box.topLeft() + run.baseline, run.text);
    }
}

/// The target's bullseye and the step numbers. They shrink less than the diagram does.
void DiagramPainter::paintBadges(int index) {
    const TransitionContent& transition = content_.transitions[index];
    const bool targeted = transition.id == target_;
    const bool current = transition.id == current_;
    const auto steps = steps_.find(transition.id);
    if (!targeted && steps == steps_.end()) {
        return;
    }
    constexpr double radius = badgeHeight / 2;
    QString text;
    double textWidth = 0;
    if (steps != steps_.end()) {
        text = current ? QString::number(currentNumber_) : compactNumbers(steps->second, 3);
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

} // namespace pathfront
