#include "ui/diagram/painting/diagram_painter.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <ranges>

namespace pathfront::inline diagram {
namespace {

constexpr double labelRadius = 6;

} // namespace

DiagramPainter::DiagramPainter(QPainter& painter, const Diagram& diagram, const DiagramPalette& colours,
                               const DiagramMarks& marks)
    : painter_(painter), diagram_(diagram), content_(diagram.content()), colours_(colours),
      zoom_(painter.worldTransform().m11()), marks_(marks), steps_(stepNumbers(marks)),
      hidden_(marksOfHidden(marks, content_)) {
    painter_.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    followPath();
    findActive();
}

void DiagramPainter::findActive() {
    for (const ElementId id : marks_.active) {
        const auto shown = content_.stateIndex.find(content_.shownAs(id));
        for (int state = shown == content_.stateIndex.end() ? -1 : shown->second; state >= 0;
             state = content_.states[state].parent) {
            active_.insert(state);
        }
    }
}

void DiagramPainter::followPath() {
    auto state =
        static_cast<int>(std::ranges::find(content_.states, true, &StateContent::initial) - content_.states.begin());
    for (const ElementId id : marks_.path) {
        const TransitionContent* transition = content_.transition(id);
        if (transition == nullptr) {
            if (const auto hider = content_.stateIndex.find(content_.shownAs(id)); hider != content_.stateIndex.end()) {
                visited_.insert(state = hider->second);
            }
            continue;
        }
        for (const ForkTarget& target : transition->moreTargets) {
            visited_.insert(target.state);
        }
        if (!transition->hasSeveralSources() || state == std::ssize(content_.states) ||
            !content_.leaves(*transition, state)) {
            state = transition->source;
        } else {
            taken_.emplace(content_.transitionIndex.at(id), state);
        }
        visited_.insert(state);
        state = transition->stays ? state : transition->target;
        visited_.insert(state);
    }
    for (const int inner : visited_) {
        for (int outer = content_.states[inner].parent; outer >= 0; outer = content_.states[outer].parent) {
            aroundPath_.insert(outer);
        }
    }
}

void DiagramPainter::paint(const QRectF& area, const std::set<ElementId>& leftOut) {
    const QRectF near = grown(area, badgeHeight * largestBadgeScale);
    std::vector<int> states;
    std::vector<int> transitions;
    for (int i = 0; i < std::ssize(content_.states); ++i) {
        if (diagram_.states()[i].intersects(near) && !leftOut.contains(content_.states[i].id)) {
            states.push_back(i);
        }
    }
    for (int i = 0; i < std::ssize(content_.transitions); ++i) {
        if (diagram_.edges()[i].bounds.intersects(near) && !leftOut.contains(content_.transitions[i].id)) {
            transitions.push_back(i);
        }
    }
    // What is left out is being dragged, and a tether would stay behind.
    if (leftOut.empty()) {
        for (const auto& [transition, source] : taken_) {
            paintTether(transition, source);
        }
        if (marks_.selected.size() == 1) {
            paintTethers(*marks_.selected.begin());
        }
    }
    paintLayers(states, std::move(transitions), near);
    paintLargeTitles(leftOut);
}

void DiagramPainter::paintOnly(const std::set<ElementId>& elements) {
    constexpr std::size_t mostInFull = 60;
    constexpr std::size_t mostOutlined = 600;
    const QRectF area = painter_.worldTransform().inverted().mapRect(QRectF(painter_.window()));
    std::vector<int> states;
    std::vector<int> transitions;
    for (const ElementId id : elements) {
        if (content_.state(id) && diagram_.boxOf(id)->intersects(area)) {
            states.push_back(content_.stateIndex.at(id));
        } else if (content_.transition(id)) {
            transitions.push_back(content_.transitionIndex.at(id));
        }
    }
    std::ranges::sort(states);
    if (transitions.size() > mostInFull) {
        painter_.setRenderHint(QPainter::Antialiasing, false);
        painter_.setPen(QPen(colours_.edge, 0));
        for (const int index : std::views::take(transitions, mostOutlined)) {
            painter_.drawPolyline(diagram_.edges()[index].curve.flattened(2));
        }
        painter_.setRenderHint(QPainter::Antialiasing);
        transitions.clear();
    }
    paintLayers(states, std::move(transitions), area);
}

void DiagramPainter::paintPreview(const EdgeShape& edge) {
    paintArrow(edge.curve, edge.tip, colours_.accent, 2 * std::max(1.0, 0.7 / zoom_));
}

void DiagramPainter::paintLayers(const std::vector<int>& states, std::vector<int> transitions, const QRectF& area) {
    std::ranges::stable_sort(transitions, {}, [this](int index) { return emphasisOfTransition(index); });
    const auto paintStates = [&](bool areas) {
        for (const int index : states) {
            if (content_.states[index].isArea() == areas) {
                paintState(index, emphasisOfState(index));
            }
        }
    };
    paintStates(true);
    for (const int index : transitions) {
        paintEdge(index, emphasisOfTransition(index));
    }
    paintStates(false);
    for (const int index : transitions) {
        const TransitionContent& transition = content_.transitions[index];
        paintHistory(diagram_.edges()[index], transition.history, emphasisOfTransition(index));
        for (std::size_t i = 0; i < transition.moreTargets.size(); ++i) {
            paintHistory(diagram_.edges()[index].branches[i], transition.moreTargets[i].history,
                         emphasisOfTransition(index));
        }
    }
    std::erase_if(transitions, [&](int index) { return !diagram_.edges()[index].label.intersects(area); });
    for (const int index : transitions) {
        paintLabel(index, emphasisOfTransition(index));
    }
    for (const int index : transitions) {
        paintBadges(index);
    }
}

void DiagramPainter::paintHovered(ElementId element) {
    if (const auto state = content_.stateIndex.find(element); state != content_.stateIndex.end()) {
        if (content_.states[state->second].isArea()) {
            painter_.setPen(QPen(colours_.accent, 1.7));
            painter_.setBrush(Qt::NoBrush);
            painter_.drawRoundedRect(diagram_.states()[state->second], stateRadius, stateRadius);
        } else {
            paintState(state->second, std::max(Emphasis::Hovered, emphasisOfState(state->second)));
        }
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
    if (id == marks_.currentTransition()) {
        return Emphasis::Current;
    }
    if (stressesTarget(id) || steps_.contains(id)) {
        return Emphasis::OnPath;
    }
    if (marks_.selected.contains(id)) {
        return Emphasis::Hovered;
    }
    // Someone who simulates is choosing among the ways out of the current state.
    const auto leadsOn = [&](int state) { return content_.leaves(content_.transitions[index], state); };
    return steps_.empty() || std::ranges::any_of(active_, leadsOn) ? Emphasis::Plain : Emphasis::Dimmed;
}

DiagramPainter::Emphasis DiagramPainter::emphasisOfState(int index) const {
    const ElementId id = content_.states[index].id;
    if (active_.contains(index)) {
        return Emphasis::Current;
    }
    if (visited_.contains(index)) {
        return Emphasis::OnPath;
    }
    if (marks_.selected.contains(id)) {
        return Emphasis::Hovered;
    }
    return steps_.empty() || aroundPath_.contains(index) ? Emphasis::Plain : Emphasis::Dimmed;
}

QColor DiagramPainter::ink(const QColor& plain, Emphasis emphasis) const {
    return emphasis == Emphasis::Dimmed ? blend(colours_.canvas, plain, 0.48) : plain;
}

QColor DiagramPainter::lineColour(const QColor& plain, Emphasis emphasis) const {
    return emphasis >= Emphasis::Hovered ? colours_.accent : ink(plain, emphasis);
}

void DiagramPainter::paintEdge(int index, Emphasis emphasis) {
    const EdgeShape& edge = diagram_.edges()[index];
    const QColor colour = lineColour(shaded(content_.transitions[index].id, colours_.edge), emphasis);
    const auto paintLine = [&](const EdgeShape& line) {
        if (emphasis >= Emphasis::Hovered) {
            const double width = emphasis == Emphasis::Current ? 3.6 : emphasis == Emphasis::OnPath ? 2.3 : 1.7;
            paintArrow(line.curve, line.tip, colour, width * std::max(1.0, 0.7 / zoom_));
        } else if (zoom_ >= curveZoom) {
            paintArrow(line.curve, line.tip, colour, 1.3);
        } else {
            painter_.setPen(QPen(blend(colours_.canvas, colour, 0.5), 0));
            painter_.drawPolyline(line.curve.flattened(2));
        }
    };
    if (content_.transitions[index].stays) {
        painter_.setPen(QPen(colour, emphasis >= Emphasis::Hovered ? 2.3 : 1.3));
        painter_.drawLine(edge.curve.controls.first(), edge.tip);
    } else {
        paintLine(edge);
        std::ranges::for_each(edge.branches, paintLine);
    }
    if (const auto foot = zoom_ >= labelTextZoom ? edge.leaderFoot() : std::nullopt) {
        painter_.setPen(QPen(colour, 1, Qt::DotLine));
        painter_.drawLine(*foot, edge.label.center());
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

void DiagramPainter::paintHistory(const EdgeShape& edge, History history, Emphasis emphasis) {
    if (!edge.history || zoom_ < curveZoom) {
        return;
    }
    painter_.setPen(QPen(lineColour(colours_.stateBorder, emphasis), 1.4));
    painter_.setBrush(colours_.canvas);
    painter_.drawEllipse(*edge.history, historyRadius, historyRadius);
    painter_.setFont(typography_.font(TextStyle::Badge));
    painter_.setPen(lineColour(colours_.text, emphasis));
    painter_.drawText(rectAround(*edge.history, QSizeF(2, 2) * historyRadius), Qt::AlignCenter | Qt::TextDontClip,
                      history == History::Deep ? QStringLiteral("H*") : QStringLiteral("H"));
}

void DiagramPainter::paintRuns(const Label& label, QPointF corner, const QColor& leading, const QColor& other) {
    for (const TextRun& run : label.runs) {
        painter_.setFont(typography_.font(run.style));
        painter_.setPen(run.style == TextStyle::Input || run.style == TextStyle::Guard ? leading : other);
        painter_.drawText(corner + run.baseline, run.text);
    }
}

void DiagramPainter::paintLabel(int index, Emphasis emphasis) {
    const TransitionContent& transition = content_.transitions[index];
    const QRectF& box = diagram_.edges()[index].label;
    const QColor border = lineColour(shaded(transition.id, blend(colours_.canvas, colours_.edge, 0.42)), emphasis);
    paintHalo(transition.id, box, labelRadius);
    if (zoom_ < labelTextZoom) {
        painter_.fillRect(box, border);
        return;
    }
    const bool strong = emphasis == Emphasis::Current || stressesTarget(transition.id);
    // What stays is part of its state, and has its colour.
    const QColor fill = transition.stays ? ink(colours_.stateFill, emphasis) : colours_.canvas;
    painter_.setBrush(strong ? colours_.accentWash : fill);
    painter_.setPen(QPen(border, strong ? 2.2 : 1));
    painter_.drawRoundedRect(box, labelRadius, labelRadius);
    if (transition.label.clock) {
        paintClock(box.topLeft() + *transition.label.clock, ink(colours_.text, emphasis));
    }
    paintRuns(transition.label, box.topLeft(), ink(colours_.text, emphasis), ink(colours_.mutedText, emphasis));
}

} // namespace pathfront::inline diagram
